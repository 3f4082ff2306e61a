"""What a spec means."""

import hashlib
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from attrs import asdict, evolve, field, frozen

from valdsl.compiler.declarations import Declaration
from valdsl.compiler.nested import Nested
from valdsl.compiler.spaces import Space
from valdsl.data.sources import DataSource, Table
from valdsl.designs import Design, FromFile
from valdsl.designs.kfold import FiveByTwo, KFold
from valdsl.diagnostics import Diagnostic, Span
from valdsl.inference.comparing import DefaultTest, Test
from valdsl.inference.gating import Gate
from valdsl.inference.selecting import Best, Rule
from valdsl.limits import DEFAULT_LIMITS, Limits
from valdsl.metrics import Metric
from valdsl.terms import arguments_of, spell


def _read_only(mapping: Mapping[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType(dict(mapping))


def _with_levels(scheme: Design | Nested) -> Design | Nested:
    """As the inner design, `from_file` means the file's inner splits."""
    if isinstance(scheme, Nested) and isinstance(scheme.inner, FromFile):
        return evolve(scheme, inner=evolve(scheme.inner, level=0))
    return scheme


@frozen(kw_only=True)
class Plan:
    """Checked and immutable. What the spec leaves out is empty, and comes from the caller."""

    scheme: Design | Nested = field(converter=_with_levels)
    tests: tuple[Test, ...] = ()
    rule: Rule | None = None
    refit: bool = False
    gates: tuple[Gate, ...] = ()
    seed: int = 0
    # A lone data set may have the name "".
    data: Mapping[str, DataSource] = field(factory=dict, converter=_read_only, hash=False)
    models: tuple[Declaration, ...] = ()
    metrics: tuple[Metric, ...] = ()
    prefilter: Space | None = field(default=None, eq=str)
    prefilter_span: Span | None = field(default=None, eq=False)
    # Where the `let` statements name what could also be a column.
    lets: Mapping[str, Span] = field(factory=dict, converter=_read_only, eq=False)
    limits: Limits = field(default=DEFAULT_LIMITS, eq=False)
    # Warnings and notes that need no data.
    diagnostics: tuple[Diagnostic, ...] = field(default=(), eq=False)

    @property
    def design(self) -> Design:
        """The design that assesses: under `nested`, the outer one."""
        return self.scheme.outer if isinstance(self.scheme, Nested) else self.scheme

    @property
    def nested(self) -> Nested | None:
        return self.scheme if isinstance(self.scheme, Nested) else None

    @property
    def designs(self) -> tuple[Design, ...]:
        return (self.design, self.nested.inner) if self.nested else (self.design,)

    @property
    def text(self) -> str:
        """The plan's line, in canonical form."""
        stages = [str(test) if isinstance(test, DefaultTest) else f"compare {test}" for test in self.tests]
        stages += [f"select {self.rule}"] * bool(self.rule) + ["refit"] * self.refit
        return " then ".join(map(str, [self.scheme, *stages, *self.gates]))

    @property
    def canonical(self) -> str:
        """The whole spec, with one spelling for one meaning. A table's path and format are left out."""
        lines = [f"seed {self.seed}"] * bool(self.seed)
        for name, source in self.data.items():
            lines.append(f"data {f'{spell(name)} = ' if name else ''}{_roles(source)}")
        lines += [f"prefilter {self.prefilter}"] * bool(self.prefilter) + list(map(str, self.models))
        lines += [f"metrics {', '.join(map(str, self.metrics))}"] * bool(self.metrics)
        is_implied = self.rule == Best() and (self.refit or self.design.shape.reserve)
        plain = evolve(self, scheme=_without_aliases(self.scheme), rule=None if is_implied else self.rule)
        return "\n".join([*lines, plain.text])

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.canonical.encode(errors="backslashreplace")).hexdigest()[:16]


def _without_aliases(scheme: Any) -> Any:
    if isinstance(scheme, Nested):
        return evolve(scheme, outer=_without_aliases(scheme.outer), inner=_without_aliases(scheme.inner))
    return KFold(**asdict(scheme, recurse=False)) if isinstance(scheme, FiveByTwo) else scheme


def _roles(source: DataSource) -> DataSource:
    source = evolve(source, drop=tuple(sorted(source.drop)))
    if not isinstance(source, Table):
        return source
    roles = {role.name: getattr(source, role.name) for role in arguments_of(DataSource)}
    # These two change what models see, in a file of any format.
    return Table(na=tuple(sorted(source.na)), text=tuple(sorted(source.text)), **roles)
