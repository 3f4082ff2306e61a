"""The values of numbers, percentages and durations."""

import math
import re
from decimal import Decimal

from valdsl.diagnostics import Span, error
from valdsl.terms import Duration, Percent

_LONGEST = 400  # characters: enough for any float in full, and far below what `int` refuses
_WHOLE = re.compile(r"([+-]?[0-9]+)([a-z]*)")


def number_at(span: Span) -> int | float | Duration:
    text = span.text.replace("_", "")
    if len(text) > _LONGEST:
        message = f"this number has {len(text):,} characters; the limit is {_LONGEST}"
        raise error("too-large", message, "write a shorter one, or put it in quotes if it is text", span)
    if text.endswith("inf"):
        return float(text)
    digits = text.removesuffix("%")
    value = float(digits.rstrip("hdwmoy"))
    if math.isinf(value):
        raise error("too-large", f"`{text}` is too large for a number", "write `inf` for no bound", span)
    if value == 0 and Decimal(re.split("[eEhdwmy]", digits)[0]):
        raise error("bad-argument", f"`{text}` is too small to be told from 0", "write `0`", span)
    if whole := _WHOLE.fullmatch(text):
        return Duration(int(whole[1]), whole[2]) if whole[2] else int(text)
    return value if digits == text else Percent(Decimal(repr(value)).scaleb(-2))
