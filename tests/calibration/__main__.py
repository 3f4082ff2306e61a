"""The calibration study: `python -m tests.calibration --help`."""

import re
from itertools import groupby

import click

from tests.calibration import choice, confirmation, revision
from tests.calibration.measurement import measure

SETS = {"choice": choice.CELLS, "revision": revision.CELLS, "confirmation": confirmation.CELLS}
HEADER = (
    "| Design | Problem | Metric | Default | False | Power | Covers estimate | Covers difference | Width "
    "| Published: false, power |\n|---|---|---|---|--:|--:|--:|--:|--:|---|"
)


def row(cell, rates):
    def shown(name, digits):
        text = f"{100 * getattr(rates, name):.{digits}f}"
        return f"**{text} miss**" if name in rates.misses else text

    published = [
        f"{name} {100 * false:.1f}, {100 * power:.0f}" for name, (false, power) in rates.published.items()
    ]
    columns = [
        f"`{cell.design}`",
        cell.problem.name,
        rates.metric,
        rates.method + (f" ({rates.withheld:.1%} withheld)" if rates.withheld else ""),
        shown("false", 1),
        shown("power", 0),
        shown("covers_estimate", 1),
        shown("covers_difference", 1),
        f"{rates.width:.1f}",
        "; ".join(published),
    ]
    return f"| {' | '.join(columns)} |"


@click.command()
@click.option("--set", "sets", type=click.Choice(list(SETS)), multiple=True, help="All unless given.")
@click.option("--cells", "pattern", default="", help="A regular expression for the design and the problem.")
@click.option("--data-sets", type=click.IntRange(2), default=1000, show_default=True, help="Per cell.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(sets, pattern, data_sets, seed):
    """Print false winners, power and coverage as Markdown."""
    wanted = [(name, cell) for name in sets or SETS for cell in SETS[name] if re.search(pattern, str(cell))]
    if not wanted:
        raise click.UsageError(f"no cell matches `{pattern}`")
    missed = []
    for name, members in groupby(wanted, key=lambda pair: pair[0]):
        click.echo(f"### {name.capitalize()}\n\n{HEADER}")
        for _, cell in members:
            for rates in measure(cell, data_sets, seed):
                click.echo(row(cell, rates))
                missed.append(bool(rates.misses))
        click.echo()
    click.echo(f"{sum(missed)} of {len(missed)} rows miss a target.")


if __name__ == "__main__":
    main()
