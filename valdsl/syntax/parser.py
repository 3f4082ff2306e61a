"""Text to Lark's tree, which keeps every token."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, cast

from lark import Lark, ParseTree, Token, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from valdsl.diagnostics import Source, Span, ValdslError, error
from valdsl.limits import Limits
from valdsl.syntax.mistakes import explain, refuse_stray_characters
from valdsl.syntax.numbers import number_at
from valdsl.syntax.screening import screen
from valdsl.syntax.tokens import DEPTH_CHANGE, JOINERS, span_of

# Time and memory go by tokens, not bytes. A megabyte of column names passes; one of `a|a|a` does not.
_BYTES_PER_TOKEN = 4


class _JoinLines(PostLex):
    """Drops the line ends that end no statement."""

    always_accept = ("NEWLINE",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth, unfinished = 0, False
        for token in stream:
            if token.type != "NEWLINE" or not (depth or unfinished):
                depth += DEPTH_CHANGE.get(token.value, 0)
                unfinished = token.type in JOINERS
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
    most_tokens = max(limits.spec_bytes // _BYTES_PER_TOKEN, 100_000)
    parser: Any = _lark().parse_interactive(source.text, start)  # Lark leaves its methods untyped
    read: list[Token] = []
    try:
        for token in parser.iter_parse():
            if token.type == "NAME" and not token.isascii():
                refuse_stray_characters(span_of(token, source))
            elif token.type in ("NUMBER", "DURATION"):
                number_at(span_of(token, source))  # so that the first mistake is the one reported
            read.append(token)
            if len(read) > most_tokens:
                raise _too_many(most_tokens, span_of(token, source))
        return cast(ParseTree, parser.feed_eof())
    except UnexpectedCharacters as problem:
        at = problem.pos_in_stream or 0
        found = Span(source, at, at + 1)
    except UnexpectedToken as problem:
        if read and read[-1] is problem.token:
            read.pop()
        if problem.token.type in ("NEWLINE", "$END"):
            end = span_of(read[-1], source).end if read else 0
            found = Span(source, end, end)
        else:
            found = span_of(problem.token, source)
    raise explain(found, read, parser.accepts())


def _too_many(most: int, span: Span) -> ValdslError:
    message = f"the spec has over {most:,} names, values and signs, which is the limit"
    hint = (
        f"make it smaller, or raise the limit `spec_bytes`: it allows one for every {_BYTES_PER_TOKEN} bytes"
    )
    return error("too-large", message, hint, span)
