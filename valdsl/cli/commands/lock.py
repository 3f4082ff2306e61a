"""`valdsl lock`."""

import click

from valdsl.cli.reporting import reported
from valdsl.cli.spec import Request, takes_spec


@click.command("lock")
@takes_spec
@click.option("--protocol", is_flag=True, help="Lock the protocol alone, for sites with other data.")
@click.option("--scores", is_flag=True, help="Run the spec, and lock its scores too.")
@reported
def command(request: Request, protocol: bool, scores: bool) -> None:
    """Write NAME.lock: the protocol, data, splits, models and versions."""
    parts = request.plan().lock(**request.inputs, protocol=protocol, scores=scores)
    click.echo(f"Locked: {', '.join(parts)}.")
