"""Text to Lark's tree, which keeps every token."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from lark import Lark, ParseTree, Token, UnexpectedInput
from lark.lark import PostLex

from valdsl.diagnostics import Source, Span, error
from valdsl.limits import Limits
from valdsl.syntax.screening import CLOSERS, OPENERS, screen


class _JoinLines(PostLex):
    """Drops the line ends that end no statement."""

    always_accept = ("NEWLINE",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth, unfinished = 0, False
        for token in stream:
            if token.type != "NEWLINE" or not (depth or unfinished):
                depth += (token.value in OPENERS) - (token.value in CLOSERS)
                unfinished = token.type in ("THEN", "VBAR", "COMMA")
                yield token


@cache
def _lark() -> Lark:
    return Lark(
        files("valdsl.grammar").joinpath("valdsl.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["spec", "lone_expression"],
        postlex=_JoinLines(),
        keep_all_tokens=True,
    )


def parse_tree(source: Source, limits: Limits, start: str = "spec") -> ParseTree:
    screen(source, limits)
    try:
        return _lark().parse(source.text, start)
    except UnexpectedInput as problem:
        at = problem.pos_in_stream or 0
        raise error("syntax", "this is not expected here", None, Span(source, at, at + 1)) from None


def span_of(token: Token, source: Source) -> Span:
    return Span(source, token.start_pos or 0, token.end_pos or 0)
