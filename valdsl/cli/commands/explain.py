"""`valdsl explain`."""

import click

from valdsl.cli.reporting import reported
from valdsl.cli.spec import Request, takes_spec


@click.command("explain")
@takes_spec
@reported
def command(request: Request) -> None:
    """Show the compiled plan, its rewrites and its fits."""
    outline = request.plan().outline(**request.inputs)
    from rich.console import Console

    from valdsl.output.terminal import tree_view

    Console().print(tree_view(outline))
