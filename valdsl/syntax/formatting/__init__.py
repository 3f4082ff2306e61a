"""The one layout of a spec."""

from valdsl.diagnostics import Source, error
from valdsl.limits import DEFAULT_LIMITS, Limits
from valdsl.syntax.formatting.layout import lay_out
from valdsl.syntax.formatting.pieces import Cutter
from valdsl.syntax.parser import parse_tree


def format_source(source: Source, limits: Limits = DEFAULT_LIMITS) -> str:
    """The same statements and comments in the same order, within 88 columns where a line can break."""
    try:
        text = lay_out(Cutter(source).cut(parse_tree(source, limits)))
    except RecursionError:  # only where the caller has raised the limit
        raise error("too-large", "brackets are nested too deep to format", "name parts with `let`") from None
    limits.check("spec_bytes", len(text.encode()), "the formatted spec would have {} bytes")
    return text
