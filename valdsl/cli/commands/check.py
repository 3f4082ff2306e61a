"""`valdsl check`."""

import click

from valdsl.cli.reporting import json_option, reported, show_diagnostics
from valdsl.cli.spec import Request, takes_spec
from valdsl.diagnostics import counted


@click.command("check")
@takes_spec
@json_option
@reported
def command(request: Request, as_json: bool) -> None:
    """Find every mistake that needs no fit."""
    plan = request.plan()
    from valdsl.binding.inputs import Inputs, has_data

    diagnostics = plan.check(**request.inputs)
    show_diagnostics(diagnostics, as_json, plan=plan.compiled.text, fingerprint=plan.fingerprint)
    if not as_json:
        warnings = sum(each.severity == "warning" for each in diagnostics)
        scope = (
            ""
            if has_data(plan.compiled, Inputs(X=request.data))
            else " With no data, only the text was checked."
        )
        verdict = f"No errors, {counted(warnings, 'warning')}." if warnings else "No errors or warnings."
        click.echo(verdict + scope)
