"""A term's attrs fields are its arguments: they drive checking, listing and its canonical text."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeVar

import attrs

from valdsl.diagnostics import Span
from valdsl.terms.kinds import BOOLEAN, Kind
from valdsl.terms.values import spell


class Argument(NamedTuple):
    name: str
    kind: Kind
    doc: str
    default: Any  # `attrs.NOTHING` where the argument is required
    positional: bool = False
    is_flag: bool = False


def argument(kind: Kind, doc: str, *, positional: bool = False) -> dict[str, Any]:
    """The `metadata` of a field that a spec can set. One whose default is `None` also takes `none`."""
    return {"kind": kind, "doc": doc, "positional": positional}


def flag(doc: str) -> dict[str, Any]:
    """The `metadata` of a field that a bare word turns on."""
    return {"kind": BOOLEAN, "doc": doc, "is_flag": True}


@attrs.frozen
class Place:
    """Where a term and each of its arguments were written."""

    span: Span | None = None
    arguments: Mapping[str, Span] = attrs.field(factory=dict)


@attrs.frozen(kw_only=True)
class Term:
    """Anything written as `name(arguments)`. The first line of a subclass's docstring is its summary.

    A subclass checks how its arguments go together in `__attrs_post_init__`, raising `ValdslError`.
    """

    name: ClassVar[str]
    place: Place = attrs.field(factory=Place, eq=False, repr=False)

    def at(self, argument: str = "") -> Span | None:
        """Where to underline: the argument if it was written, or else the whole term."""
        return self.place.arguments.get(argument, self.place.span)

    def __str__(self) -> str:
        """The canonical text: one spelling for one meaning, with defaults left out."""
        parts = []
        for each in arguments_of(type(self)):
            value = getattr(self, each.name)
            if each.positional and value is not None:
                parts.append(spell(value))
            elif value != each.default:
                parts.append(each.name if each.is_flag else f"{each.name}={spell(value)}")
        return f"{self.name}({', '.join(parts)})" if parts else self.name


@cache
def _arguments_of(term: type) -> tuple[Argument, ...]:
    found = [
        Argument(name=field.name, default=field.default, **field.metadata)
        for field in attrs.fields(term)
        if "kind" in field.metadata
    ]
    return tuple(sorted(found, key=lambda each: (not each.positional, not each.is_flag)))


def arguments_of(term: type) -> tuple[Argument, ...]:
    """A term's arguments in canonical order: positional ones, flags, then the rest."""
    return _arguments_of(term)


T = TypeVar("T", bound=Term)


def registry(*terms: type[T]) -> dict[str, type[T]]:
    return {term.name: term for term in terms}
