"""`valdsl list`."""

import click

from valdsl.cli.reporting import reported


@click.command("list")
@reported
def command() -> None:
    """List the designs, tests, metrics and steps, with their parameters."""
    from valdsl.compiler.compiling import SCHEMES
    from valdsl.inference.comparing import TESTS
    from valdsl.metrics import METRICS
    from valdsl.models.catalog import estimator_names
    from valdsl.terms import arguments_of

    for terms in (SCHEMES, TESTS, METRICS):
        for name, term in terms.items():
            click.echo(f"{name}({', '.join(each.name for each in arguments_of(term))})")
    click.echo("\n".join(estimator_names()))
