"""`valdsl report`."""

from pathlib import Path

import click

from valdsl.cli.reporting import reported


@click.command("report")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--methods", is_flag=True, help="Print the methods paragraph instead.")
@click.option("--table", type=click.Choice(["estimates", "comparisons"]), help="Print this table instead.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "csv", "latex"]),
    help="Of the table; markdown by default.",
)
@reported
def command(folder: Path, methods: bool, table: str | None, form: str | None) -> None:
    """Write DIR/report.html from a run stored with --out."""
    from valdsl.output.paper.methods import methods_text
    from valdsl.output.paper.tables import FORMATS
    from valdsl.sharing import load_record

    record = load_record(folder)
    if methods:
        click.echo(methods_text(record.summary).encode())
    if table or form:
        click.echo(FORMATS[form or "markdown"](record.summary, table or "estimates").encode(), nl=False)
    if not (methods or table or form):
        from valdsl.output.pages.report import write_report

        click.echo(f"wrote {click.format_filename(write_report(record, folder))}")
