"""Phrases that many messages share."""

import difflib
import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def did_you_mean(word: str, known: Iterable[str], offers: int = 1) -> str | None:
    """The nearest right spellings or, where none is near, what there is to choose from."""
    spellings = {name.lower(): name for name in known}
    word = word[:100].lower()
    if near := difflib.get_close_matches(word, spellings, n=1 if word in spellings else offers):
        likeness = [difflib.SequenceMatcher(None, each, word).ratio() for each in near]
        close = [each for each, ratio in zip(near, likeness, strict=True) if ratio > likeness[0] - 0.03]
        return f"did you mean {listed(sorted(spellings[each] for each in close), 'or')}?"
    return f"choose from {listed(spellings.values(), 'or', most=16)}" if spellings else None


def listed(names: Iterable[object], last: str = "and", most: int = 6) -> str:
    """`a`, `b` and `c`; a long list is cut short."""
    quoted = [f"`{name}`" for name in names]
    if len(quoted) > most:
        quoted[most - 1 :] = [f"{len(quoted) - most + 1:,} more"]
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Users' text with control characters spelled out, so that it cannot drive a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
