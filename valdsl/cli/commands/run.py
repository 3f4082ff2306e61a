"""`valdsl run`."""

from pathlib import Path

import click

from valdsl.cli.reporting import BAD_INPUT, FAILED_CHECK, FAILED_MODEL, json_option, reported, show, show_json
from valdsl.cli.spec import Request, takes_spec
from valdsl.diagnostics import counted


@click.command("run")
@takes_spec
@json_option
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Store the run here; reuse what applies."
)
@click.option("--jobs", type=int, metavar="N", help="Cores to use; all by default. 1 stays in one process.")
@click.option("--no-optimize", is_flag=True, help="Fit every step of every candidate on every split.")
@click.option("--scheduler", metavar="ADDRESS", help="Fit on this Dask cluster.")
@reported
def command(
    request: Request,
    as_json: bool,
    out: Path | None,
    jobs: int | None,
    no_optimize: bool,
    scheduler: str | None,
) -> int:
    """Run a spec and print its results."""
    bound = request.plan().bind(**request.inputs)
    from valdsl.api.running import execute
    from valdsl.execution import LocalCrew

    show(bound.diagnostics)
    record = execute(bound, jobs=jobs, optimize=not no_optimize, out=out, scheduler=scheduler)
    LocalCrew.dismiss_idle()
    show(record.diagnostics[len(bound.diagnostics) :])
    if out and record.fits_reused:
        click.echo(f"Reused {counted(record.fits_reused, 'fit')}.", err=True)
    if as_json:
        show_json(record.summary)
    else:
        from rich.console import Console

        from valdsl.output.terminal import result_view

        for part in result_view(record):
            Console().print(part)
    if record.unstored:
        return BAD_INPUT
    return FAILED_MODEL if record.has_failed_model else FAILED_CHECK * record.has_failed_gate
