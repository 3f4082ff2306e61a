"""`valdsl verify`."""

import click

from valdsl.cli.reporting import FAILED_CHECK, json_option, reported, show_diagnostics
from valdsl.cli.spec import Request, takes_spec


@click.command("verify")
@takes_spec
@json_option
@click.option("--protocol", is_flag=True, help="Check the protocol alone; no data is needed.")
@click.option("--scores", is_flag=True, help="Run the spec again, and compare its scores too.")
@reported
def command(request: Request, as_json: bool, protocol: bool, scores: bool) -> int:
    """Say which parts differ from NAME.lock."""
    found = request.plan().verify(**request.inputs, protocol=protocol, scores=scores)
    show_diagnostics(found.diagnostics, as_json, passed=bool(found), same=found.same)
    if found.same and not as_json:
        click.echo(f"As locked: {', '.join(found.same)}.")
    return FAILED_CHECK * (not found)
