"""`valdsl init`."""

import os
import shlex
from pathlib import Path

import click

from valdsl.cli.reporting import reported, show
from valdsl.diagnostics import error
from valdsl.diagnostics.wording import printable


@click.command("init")
@click.argument("data", type=click.Path(path_type=Path))
@click.option("--target", required=True, metavar="COL", help="The column to predict.")
@click.option("--group", metavar="COL", help="The column whose rows stay together.")
@click.option("--time", metavar="COL", help="The column that orders rows in time.")
@click.option(
    "--with", "options", multiple=True, metavar="OPTION", help="How to read the file, such as dates=dmy."
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The spec to write; by default, named after DATA in the current folder.",
)
@reported
def command(
    data: Path, target: str, group: str | None, time: str | None, options: tuple[str, ...], out: Path | None
) -> None:
    """Write a starter spec for a table, and print it."""
    spec = out or Path(f"{Path(data.name.removesuffix('.gz')).stem}.val")
    if os.path.lexists(spec):
        raise error("bad-argument", f"`{spec}` exists, and is left as it is", "name a new file with `--out`")
    if not spec.parent.is_dir():
        raise error("bad-argument", f"there is no folder `{spec.parent}`", "make it, or change `--out`")
    from valdsl.output.starter.writing import Wish, starter

    path = (
        data
        if data.is_absolute()
        else Path(os.path.relpath(data.parent.resolve() / data.name, spec.parent.resolve()))
    )
    text, warnings = starter(
        Wish(path=path.as_posix(), spec=spec, target=target, group=group, time=time, options=options)
    )
    try:
        with spec.open("xb") as file:
            file.write(text.encode())
    except OSError as problem:
        raise error("bad-store", f"`{spec}` cannot be written: {problem.strerror}") from problem
    click.echo(text.encode())
    show(warnings)
    click.echo(printable(f"wrote {spec}; run it with: valdsl run {shlex.quote(str(spec))}"), err=True)
