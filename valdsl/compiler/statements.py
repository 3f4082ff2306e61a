"""A spec's statements, with those that it takes over by `use`, sorted by kind."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import TypeVar

from valdsl.diagnostics import Collector, Diagnostic, Span, error
from valdsl.limits import Limits
from valdsl.syntax import nodes, parse, read_source

S = TypeVar("S", bound=nodes.Node)


class Statements:
    def __init__(self, spec: nodes.Spec, limits: Limits, problems: Collector) -> None:
        self._limits, self._problems = limits, problems
        self._read: set[Path] = set()
        self._bytes = len(spec.source.text)
        self._by_subject: dict[Hashable, nodes.Statement] = {}
        here = (spec.source.path.resolve(),) if spec.source.path else ()
        for statement in self._expanded(spec, here, depth=0):
            self._add(statement)

    def all(self, kind: type[S]) -> list[S]:
        return [statement for statement in self._by_subject.values() if isinstance(statement, kind)]

    def one(self, kind: type[S]) -> S | None:
        return next(iter(self.all(kind)), None)

    def _expanded(self, spec: nodes.Spec, users: tuple[Path, ...], depth: int) -> Iterator[nodes.Statement]:
        for statement in spec.statements:
            if not isinstance(statement, nodes.Use):
                yield statement
                continue
            with self._problems.catching(statement.span):
                self._limits.check("use_depth", depth + 1, "`use` goes {} files deep")
                source = read_source(folder_of(statement.span) / statement.path, self._limits)
                assert source.path is not None
                path = source.path.resolve()
                if path in users:
                    raise error("bad-argument", f"`{statement.path}` uses itself", "remove this `use`")
                if path not in self._read:  # two specs may well use the same third
                    self._read.add(path)
                    self._bytes += len(source.text)
                    self._limits.check(
                        "spec_bytes", self._bytes, "with those that it uses, the spec has {} bytes"
                    )
                    yield from self._expanded(parse(source, self._limits), (*users, path), depth + 1)
            self._problems.stop_on_errors()

    def _add(self, statement: nodes.Statement) -> None:
        subject = _subject(statement)
        if (first := self._by_subject.setdefault(subject, statement)) is not statement:
            elsewhere = "" if first.span.source == statement.span.source else f" of {first.span.source.name}"
            hint = f"it is also on line {first.span.line}{elsewhere}; keep one of them"
            if subject == "`data`":
                hint = "for several data sets, give each a name: `data NAME = ...`"
            self._problems.add([Diagnostic("bad-argument", f"{subject} is set twice", hint, statement.span)])


def folder_of(span: Span) -> Path:
    """Paths are relative to the spec that names them."""
    return span.source.path.parent if span.source.path else Path()


def _subject(statement: nodes.Statement) -> str:
    keyword = type(statement).__name__.lower()
    match statement:
        case nodes.Protocol():
            return "the plan"
        case nodes.Model(name=name) | nodes.Let(name=name) | nodes.Data(name=name) if name:
            return f"`{keyword} {name.text}`"
    return f"`{keyword}`"
