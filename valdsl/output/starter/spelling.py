"""Users' text inside a spec."""

import textwrap

from valdsl.diagnostics import error
from valdsl.output.content.blocks import one_line
from valdsl.terms import spell

_WIDTH = 96


def spelled(name: str) -> str:
    """A column's name, which matches whatever its spaces."""
    return quoted(" ".join(name.split()) if one_line(name) != name else name)


def quoted(text: str) -> str:
    """A spec's texts have no escapes, so some cannot be written at all."""
    if one_line(text) != text or ('"' in text and "'" in text):
        message = f"a spec cannot spell `{one_line(text)}`"
        raise error("bad-data", message, "rename it, without control characters or both kinds of quote")
    return spell(text)


def comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(one_line(text), _WIDTH, break_on_hyphens=False)]
