"""A plan bound to one table and its models."""

from collections.abc import Mapping
from functools import cached_property

from attrs import evolve, field, frozen

from valdsl.arrays import Estimator
from valdsl.binding.scheme import ALL_ROWS, Scheme, fit_count
from valdsl.compiler import Plan
from valdsl.data import Dataset, DataSource
from valdsl.designs import Shape
from valdsl.diagnostics import Diagnostic, Span
from valdsl.inference.methods import METHODS, Method, default_method
from valdsl.inference.selecting import Best, Rule
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric, Output, Target
from valdsl.models.candidates import Candidate, Model


@frozen(kw_only=True, eq=False, slots=False)
class Experiment:
    plan: Plan
    name: str  # of the data set, where the spec has several
    dataset: Dataset
    target: Target
    models: tuple[Model, ...]
    # The plan's or the default, then any others that its tests and gates need.
    metrics: tuple[Metric, ...]
    scheme: Scheme
    # Already fitted, and already applied to `dataset`.
    prefilter: Estimator = None
    diagnostics: tuple[Diagnostic, ...] = ()
    # The names of methods by metric, where they must not follow today's defaults.
    pinned_methods: Mapping[str, str] = field(factory=dict)

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """Of all models, in order. Tasks name a candidate by its place here."""
        return tuple(candidate for model in self.models for candidate in model.candidates)

    @cached_property
    def members(self) -> dict[Model, range]:
        """Each model's places in `candidates`."""
        places, start = {}, 0
        for model in self.models:
            places[model] = range(start, start := start + len(model.candidates))
        return places

    @property
    def tuned(self) -> list[Model]:
        """The models that need inner splits."""
        return [model for model in self.models if self.plan.nested and len(model.candidates) > 1]

    @cached_property
    def row_names(self) -> tuple[str, ...]:
        """What the result has a row for: models under `nested`, and otherwise candidates."""
        if self.plan.nested:
            return tuple(model.name for model in self.models)
        return tuple(name for model in self.models for name in model.candidate_names)

    @property
    def rule(self) -> Rule | None:
        """`split` and `refit` cannot do without a choice, so they imply `select best`."""
        return self.plan.rule or (Best() if self.plan.refit or self.plan.design.shape.reserve else None)

    @property
    def reads(self) -> frozenset[Output]:
        return frozenset({"value"}).union(*(metric.reads for metric in self.metrics))  # type: ignore[return-value]

    @property
    def source(self) -> DataSource | None:
        return self.plan.data.get(self.name) or next(iter(self.plan.data.values()), None)

    @property
    def data_span(self) -> Span | None:
        return self.source.at() if self.source else None

    @property
    def inner_levels(self) -> list[int]:
        """Those that a run of the plan can use."""
        outer = self.scheme.outer
        on_all_rows = self.plan.refit or outer.shape.needs_full_fit
        return [*range(outer.size), *[ALL_ROWS] * on_all_rows] if self.plan.nested else []

    @cached_property
    def inner_fits(self) -> int:
        """Of one candidate, over all outer splits."""
        if not self.plan.nested:
            return 0
        outer = range(fit_count(self.scheme.outer))
        if self.plan.nested.inner.shape.splits:
            return len(outer) * fit_count(self.scheme.at(0))
        return sum(fit_count(self.scheme.at(self.level_of(number))) for number in outer)

    def level_of(self, number: int) -> int:
        """The inner splits that tune the outer fit of this number."""
        return number if number < self.scheme.outer.size else ALL_ROWS

    @property
    def fits(self) -> int:
        """Of whole pipelines, before any optimising."""
        inner = self.inner_fits * sum(len(model.candidates) for model in self.tuned) if self.tuned else 0
        return inner + fit_count(self.scheme.outer) * len(self.row_names)

    def method(self, metric: Metric) -> Method:
        """What gives this metric's intervals and default test."""
        usual = default_method(self.setting(metric))
        pinned = self.pinned_methods.get(str(metric), usual.name)
        return usual if pinned == usual.name else METHODS[pinned]

    def setting(self, metric: Metric, shape: Shape | None = None) -> Setting:
        return evolve(self._setting, metric=metric, shape=shape or self._setting.shape)

    @cached_property
    def _setting(self) -> Setting:
        target = self.target
        return Setting(
            shape=self.scheme.outer.shape,
            task=target.task,
            names=self.row_names or None,
            rows=len(self.dataset),
            classes=target.class_count or None,
            groups=None if target.groups is None else int(target.groups.max()) + 1,
            timed=self.plan.design.cuts_by_time(self.scheme.rows),
            weighted=target.weights is not None,
        )
