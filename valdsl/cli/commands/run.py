"""`valdsl run`."""

from pathlib import Path

import click

from valdsl.cli.reporting import FAILED_CHECK, FAILED_MODEL, json_option, reported, show, show_json
from valdsl.cli.spec import Request, takes_spec


@click.command("run")
@takes_spec
@json_option
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Store the run here; reuse what applies."
)
@click.option("--jobs", type=int, metavar="N", help="Cores to use; all by default. 1 stays in one process.")
@click.option("--no-optimize", is_flag=True, help="Fit every step of every candidate on every split.")
@reported
def command(request: Request, as_json: bool, out: Path | None, jobs: int | None, no_optimize: bool) -> int:
    """Run a spec and print its results."""
    bound = request.plan().bind(**request.inputs)
    from valdsl.api.running import execute
    from valdsl.execution import LocalCrew

    show(bound.diagnostics)
    record = execute(bound, jobs=jobs, optimize=not no_optimize, out=out)
    LocalCrew.dismiss_idle()
    show(record.diagnostics[len(bound.diagnostics) :])
    if as_json:
        show_json(record.summary)
    else:
        from rich.console import Console

        from valdsl.output.terminal import result_view

        for part in result_view(record):
            Console().print(part)
    return FAILED_MODEL if record.has_failed_model else FAILED_CHECK * record.has_failed_gate
