"""What was meant as one name or number, but is none."""

import re

from valdsl.diagnostics import Span, ValdslError
from valdsl.syntax.mistakes.stop import Stop, shortened

_RUN = re.compile(r"""[^][(){}\s,=|#"':<>]*""")
_AMOUNT = re.compile(r"([+-]?[0-9.]+) *([A-Za-z]+|%)")
_UNITS = {
    spelling: unit
    for unit, names in {"h": "hour hr", "d": "day", "w": "week wk", "mo": "month mon", "y": "year yr"}.items()
    for name in names.split()
    for spelling in (unit, name, name + "s")
} | {"%": "%", "percent": "%"}
_DURATIONS = "a duration is a whole number and then `h`, `d`, `w`, `mo` or `y`, like `36h`"


def unit_apart(stop: Stop) -> ValdslError | None:
    """`30 days`, `25 %`."""
    if stop.previous.type == "NUMBER" and stop.found.text.lower() in _UNITS:
        return _bad_number(stop, Span(stop.found.source, stop.span(stop.previous).start, stop.found.end))
    return None


def malformed_word(stop: Stop) -> ValdslError | None:
    """`30days`, `my-model`, `row.names`, `os.getcwd()`."""
    span = _run_around(stop.found)
    word = shortened(span.text)
    if not re.search(r"\w", word) or span == stop.found:
        return None
    if re.match(r"[+-]?\.?[0-9]", word):
        return _bad_number(stop, span)
    if "." in word and span.source.text.startswith("(", span.end):
        hint = f"a spec holds no Python: write `{word.rpartition('.')[2]}` if it is a registered step"
        return stop.error(f"`{word}` cannot be called: a name has no dots", hint, span)
    if "." in word and any(token.type == "REQUIRE" for token in stop.statement[-3:]):
        model = span.text.rpartition(".")[0]
        if stop.found.start < span.start + len(model):
            span, word = Span(span.source, span.start, span.start + len(model)), shortened(model)
    sign = re.search(r"\W", word)
    if not sign:
        return None
    hint = f'put it in quotes: `"{word}"`'
    if sign[0] == "." and "/" not in word:
        hint += " (a spec holds no Python)"
    return stop.error(f"`{word}` is not a name, because of the `{sign[0]}`", hint, span)


def _bad_number(stop: Stop, span: Span) -> ValdslError:
    word = shortened(span.text)
    amount = _AMOUNT.fullmatch(word)
    unit = _UNITS.get(amount[2].lower()) if amount else None
    if amount and unit and (unit == "%" or amount[1].isdecimal()):
        hint = f"write `{amount[1]}{unit}`"
    elif amount and (unit or amount[2] in ("m", "min", "s")):
        hint = _DURATIONS
    elif re.fullmatch(r"[0-9.e+-]+[*/^]+[0-9.e+-]+", word):
        hint = "a spec does no arithmetic: write the result"
    else:
        hint = f'if it is a name or a date, put it in quotes: `"{word}"`'
    return stop.error(f"`{word}` is not a number, a percentage or a duration", hint, span)


def _run_around(found: Span) -> Span:
    """All that touches `found` without a space, bracket or separator between."""
    text = found.source.text
    after = _run_length(text[found.start :])
    before = _run_length(text[: found.start][::-1]) if after else 0
    return Span(found.source, found.start - before, found.start + after)


def _run_length(text: str) -> int:
    run = _RUN.match(text)
    return run.end() if run else 0
