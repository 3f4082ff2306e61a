"""What the count of each class on each side of a split can show."""

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.binding.scheme import Level, place_of
from valdsl.designs import Design, Splits
from valdsl.designs.design import RandomDesign
from valdsl.diagnostics import Diagnostic, counted
from valdsl.metrics import Metric, Target


@frozen
class Census:
    """The rows of each class on each side of some splits."""

    target: Target
    design: Design
    splits: Splits
    level: Level
    first: int
    trained: Array
    tested: Array

    @property
    def _can_stratify(self) -> bool:
        is_unstratified = isinstance(self.design, RandomDesign) and not self.design.stratified
        return (
            is_unstratified
            and bool(self.target.class_count)
            and not self.design.cuts_by_time(self.splits.rows)
        )

    def _first(self, faulty: Array) -> tuple[str, str, int]:
        split, code = np.argwhere(faulty)[0]
        kind = f"bin {code}" if self.target.classes is None else f"class `{self.target.classes[code]}`"
        return place_of(self.level, self.first + split), kind, int(self.tested[split, code])

    def too_few(self) -> Diagnostic | None:
        least = getattr(self.design, "min_per_class", None) or 0
        if not (self.tested < least).any():
            return None
        where, kind, count = self._first(self.tested < least)
        return Diagnostic(
            "impossible-split",
            f"{where} tests {counted(count, 'row')} of {kind}, but `min_per_class` is {least:,}",
            "use fewer or larger test sets, or merge rare classes",
            self.design.at("min_per_class"),
        )

    def untrained(self) -> Diagnostic | None:
        if self.target.classes is None or self.trained.all():
            return None
        where, kind, _ = self._first(self.trained == 0)
        hint = (
            "add the flag `stratified`" if self._can_stratify else "merge rare classes, or train on more rows"
        )
        message = f"the training rows of {where} have no row of {kind}, so no model can predict it"
        return Diagnostic("class-missing", message, hint, self.design.at())

    def undefined(self, metric: Metric) -> Diagnostic | None:
        if self.target.classes is None:
            faulty = self.tested.sum(axis=1, keepdims=True) < 2
        else:
            faulty = self.tested == 0
            if metric.needs_positive and self.target.class_count == 2:
                faulty[:, 1 - self.target.ranked_classes[0]] = False
        if not faulty.any():
            return None
        where, kind, _ = self._first(faulty)
        lack = "only one row" if self.target.classes is None else f"no row of {kind}"
        remedy = "add the flag `stratified`" if self._can_stratify else "use fewer and larger test sets"
        return Diagnostic(
            "metric-undefined",
            f"`{metric}` has no value on the test set of {where}, which has {lack}",
            f"{remedy}, or score all predictions together with `{evolve(metric, pooled=True)}`",
            self.design.at(),
        )

    def weightless(self) -> Diagnostic | None:
        weights = self.target.weights
        if weights is None or self.splits.shape.pooled or weights.all():
            return None
        _, tested = self.splits.counts(
            (weights > 0).astype(np.intp), 2, range(self.first, self.first + len(self.tested))
        )
        if tested[:, 1].all():
            return None
        where = place_of(self.level, self.first + int(tested[:, 1].argmin()))
        hint = "leave out the rows of weight 0, or use larger test sets"
        return Diagnostic(
            "metric-undefined", f"every test row of {where} has the weight 0", hint, self.design.at()
        )
