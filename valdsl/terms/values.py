"""The values of the language that Python lacks, and how any value is spelled."""

import re
from collections.abc import Mapping
from decimal import Decimal

from attrs import frozen

_BARE = re.compile(r"[^\W\d]\w*")
_RESERVED = frozenset({"true", "false", "none", "True", "False", "None", "inf", "then"})


class Word(str):
    """Text that was written without quotes."""


class Percent(float):
    """A fraction that was written as a percentage: `25%` is `Percent(0.25)`."""

    def __str__(self) -> str:
        return f"{Decimal(repr(float(self))).scaleb(2).normalize():f}%"


@frozen
class Duration:
    """A length of time. The unit is `h`, `d`, `w`, or the calendar's `mo` or `y`."""

    count: int
    unit: str

    def __str__(self) -> str:
        return f"{self.count}{self.unit}"


def spell(value: object) -> str:
    """A value as a spec would write it."""
    match value:
        case None | bool():
            return str(value).lower()
        case str():
            if _BARE.fullmatch(value) and value not in _RESERVED:
                return str(value)
            return f"'{value}'" if '"' in value else f'"{value}"'
        case list() | tuple():
            return f"[{', '.join(map(spell, value))}]"
        case Mapping():
            return "{" + ", ".join(f"{spell(key)}: {spell(item)}" for key, item in value.items()) + "}"
    return str(value)
