"""How commands end: diagnostics, JSON and the exit status."""

import functools
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from valdsl.diagnostics import Diagnostic, ValdslError

FAILED_CHECK, BAD_INPUT, FAILED_MODEL, INTERRUPTED = 1, 2, 3, 130
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object, even on failure.")


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        title, colon, rest = str(diagnostic).partition(":")
        click.echo(
            f"{click.style(title, fg=_COLOURS[diagnostic.severity], bold=True)}{colon}{rest}\n", err=True
        )


def show_json(value: Mapping[str, Any]) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def show_diagnostics(diagnostics: Iterable[Diagnostic], as_json: bool, **more: Any) -> None:
    if as_json:
        show_json({**more, "diagnostics": [each.to_dict() for each in diagnostics]})
    else:
        show(diagnostics)


def reported(command: Callable[..., int | None]) -> Callable[..., None]:
    """Turns a command's returned status, mistakes and Ctrl-C into the way that the process ends."""

    @functools.wraps(command)
    def ending(**options: Any) -> None:
        as_json = options.get("as_json", False)
        try:
            status = command(**options)
        except ValdslError as problem:
            show_diagnostics(problem.diagnostics, as_json)
            status = BAD_INPUT
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            if as_json:
                show_diagnostics((), as_json, interrupted=True)
            os._exit(INTERRUPTED)  # an abandoned fit may still be running in its thread
        sys.exit(status or 0)

    return ending
