"""Jinja2, set up so that every value is escaped."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from valdsl.diagnostics.wording import printable
from valdsl.output.content.blocks import one_line


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.jinja").render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"line": one_line, "lines": printable, "prose": _prose}
    return environment


def _prose(text: str) -> Markup:
    """What stands in backticks is set as code."""
    pieces = re.split(r"`([^`]+)`", one_line(text))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in enumerate(pieces))
