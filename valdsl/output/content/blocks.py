"""The pieces that every view is made of. Their text is plain, but for names in backticks in sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from valdsl.diagnostics.wording import printable


class Sheet(NamedTuple):
    """The first cell of a row names it. Other columns hold numbers, but for those in `words`."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = ()


class Sentence(NamedTuple):
    text: str
    # `aside` explains how to read a sheet; `pass` and `fail` are a gate's; a list has `term` and `meaning`.
    tone: str = "plain"


Block = Sheet | Sentence


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


def aside(text: str) -> Sentence:
    return Sentence(text, "aside")


def one_line(text: object) -> str:
    """Users' text, unable to drive a terminal or to pass for another row."""
    return printable(str(text)).replace("\n", "\\n").replace("\t", "\\t")
