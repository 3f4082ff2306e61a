"""Facts about tokens that the parser, its messages and the formatter share."""

import re
from collections.abc import Iterator

from lark import Token

from valdsl.diagnostics import Source, Span

CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
DEPTH_CHANGE = dict.fromkeys(CLOSER_OF, 1) | dict.fromkeys(CLOSER_OF.values(), -1)
JOINERS = ("THEN", "VBAR", "COMMA")  # a line that ends in one of these goes on
CONSTANTS = {"true": True, "false": False, "none": None, "True": True, "False": False, "None": None}

_BRACKETS_AMID_TEXT = re.compile(r"""[][(){}]|"[^"\n]*"?|'[^'\n]*'?|#.*""")


def span_of(token: Token, source: Source) -> Span:
    return Span(source, token.start_pos or 0, token.end_pos or 0)


def depths(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """The position of each bracket from `start` on, and how many are open after it. Needs no parse."""
    depth = 0
    for found in _BRACKETS_AMID_TEXT.finditer(text, start):
        if change := DEPTH_CHANGE.get(found[0]):
            depth += change
            yield found.start(), depth
