"""What is refused before parsing."""

import re

from valdsl.diagnostics import Source, Span, error
from valdsl.limits import Limits
from valdsl.syntax.tokens import depths

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


def screen(source: Source, limits: Limits) -> None:
    limits.check("spec_bytes", len(source.text.encode(errors="replace")), "the spec has {} bytes")
    if found := _NOT_TEXT.search(source.text):
        message = f"the spec holds U+{ord(found[0]):04X}, which is not text"
        raise error("syntax", message, "save it with the encoding UTF-8", Span(source, *found.span()))
    for at, depth in depths(source.text):
        if depth > limits.nesting:
            limits.check("nesting", depth, "brackets are nested {} deep here", Span(source, at, at + 1))
