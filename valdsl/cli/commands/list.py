"""`valdsl list`."""

from pathlib import Path

import click

from valdsl.cli.reporting import reported
from valdsl.cli.spec import import_models

# Spelled out, so that completion imports nothing; a test holds it to `listing.KINDS`.
KINDS = (
    "designs",
    "tests",
    "rules",
    "gates",
    "metrics",
    "choices",
    "searches",
    "sources",
    "imports",
    "steps",
    "models",
)


@click.command("list", epilog=f"Kinds: {', '.join(KINDS)}.")
@click.argument(
    "wanted",
    required=False,
    metavar="[KIND or NAME]",
    shell_complete=lambda context, parameter, start: [kind for kind in KINDS if kind.startswith(start)],
)
@click.option(
    "--models",
    type=click.Path(path_type=Path),
    multiple=True,
    metavar="FILE.py",
    help="Calls valdsl.register.",
)
@reported
def command(wanted: str | None, models: tuple[Path, ...]) -> None:
    """List what a spec can name, with its parameters."""
    from rich.console import Console

    from valdsl.output.listing import listing
    from valdsl.output.terminal import Page

    for path in models:
        import_models(path)
    Console().print(Page(listing(wanted)))
