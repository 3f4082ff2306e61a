"""The one way that a diagnostic is shown as text."""

import unicodedata

from valdsl.diagnostics.source import Span
from valdsl.diagnostics.wording import printable

_BEFORE, _AFTER = 50, 70  # characters of a long line shown around the mistake


def render(title: str, message: str, span: Span | None, hint: str | None) -> str:
    lines = [f"{title}: {message}"]
    if span:
        lines += _excerpt(span)
    if hint:
        lines.append(f"  hint: {hint}")
    return printable("\n".join(lines))


def _excerpt(span: Span) -> list[str]:
    text, line_start = span.source.text, span.start - span.column + 1
    first = max(line_start, span.start - _BEFORE) if span.column > _AFTER else line_start
    before = ("..." if first > line_start else "") + text[first : span.start]
    rest = text[span.start : span.start + _AFTER + _BEFORE + 1].partition("\n")[0]
    if len(rest) > _AFTER + _BEFORE:
        rest = rest[:_AFTER] + "..."
    underline = " " * _width(before) + "^" * max(1, _width(rest[: span.end - span.start]))
    margin = " " * len(str(span.line))
    return [
        f" {margin}--> {span.source.name}:{span.line}:{span.column}",
        f" {span.line} | {before}{rest}".replace("\t", " ").rstrip(),
        f" {margin} | {underline}",
    ]


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in printable(text)
    )
