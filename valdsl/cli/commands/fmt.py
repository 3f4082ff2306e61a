"""`valdsl fmt`."""

from pathlib import Path

import click

from valdsl.cli.reporting import FAILED_CHECK, reported
from valdsl.diagnostics import error
from valdsl.files import write_whole
from valdsl.limits import DEFAULT_LIMITS


@click.command("fmt")
@click.argument("specs", nargs=-1, type=click.Path(path_type=Path), metavar="SPEC...")
@click.option("-e", "text", metavar="TEXT", help="Print this text in the one layout.")
@click.option("--check", "only_check", is_flag=True, help="Change nothing; fail if a file would change.")
@reported
def command(specs: tuple[Path, ...], text: str | None, only_check: bool) -> int:
    """Rewrite specs in the one layout, comments kept."""
    from valdsl.syntax import format_source, read_source, source_of

    if bool(specs) == (text is not None):
        raise error(
            "bad-argument", "give some specs, or one text", 'name `.val` files, or write `-e "kfold(5)"`'
        )
    if text is not None:
        tidy = format_source(source_of(text), DEFAULT_LIMITS)
        if not only_check:
            click.echo(tidy, nl=False)
        return FAILED_CHECK * (only_check and tidy.strip() != text.strip())
    sources = {path: read_source(path, DEFAULT_LIMITS) for path in specs}
    layouts = {path: format_source(source, DEFAULT_LIMITS) for path, source in sources.items()}
    untidy = [path for path in specs if layouts[path] != sources[path].text]
    for path in untidy:
        if not only_check:
            write_whole(path, layouts[path].encode())
        click.echo(f"{'would reformat' if only_check else 'reformatted'} {path}", err=True)
    return FAILED_CHECK * (only_check and bool(untidy))
