"""What is refused before parsing, since the parser takes seconds over a megabyte of tokens."""

import re

from valdsl.diagnostics import Source, Span, error
from valdsl.limits import Limits

OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")

_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
_BRACKETS_AMID_TEXT = re.compile(r"""[][(){}]|"[^"\n]*"?|'[^'\n]*'?|#.*""")


def screen(source: Source, limits: Limits) -> None:
    limits.check("spec_bytes", len(source.text.encode(errors="replace")), "the spec has {} bytes")
    if found := _NOT_TEXT.search(source.text):
        message = f"the spec holds U+{ord(found[0]):04X}, which is not text"
        raise error("syntax", message, "save it with the encoding UTF-8", Span(source, *found.span()))
    depth = 0
    for found in _BRACKETS_AMID_TEXT.finditer(source.text):
        depth += (found[0] in OPENERS) - (found[0] in CLOSERS)
        if depth > limits.nesting:
            limits.check("nesting", depth, "brackets are nested {} deep here", Span(source, *found.span()))
