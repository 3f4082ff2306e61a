"""From text to a syntax tree. Nothing here imports a numerical library, so mistakes are answered at once."""

from valdsl.syntax.builder import parse, parse_expression
from valdsl.syntax.formatting import format_source
from valdsl.syntax.reading import read_source, source_of

__all__ = ["format_source", "parse", "parse_expression", "read_source", "source_of"]
