"""What every test has in common."""

from collections.abc import Sequence
from itertools import combinations
from typing import ClassVar

from attrs import evolve, field, frozen

from valdsl.arrays import Array
from valdsl.diagnostics import Diagnostic, error
from valdsl.inference.comparing.checks import check
from valdsl.inference.comparing.comparison import Verdict
from valdsl.inference.comparing.finding import Finding, Pair
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS, Metric
from valdsl.stats import Outcome
from valdsl.stats.adjustment import ADJUSTMENTS
from valdsl.stats.outcome import ALTERNATIVES, side
from valdsl.terms import Term, argument
from valdsl.terms.kinds import PROBABILITY, TEXT, Kind, one_of, term_from

METRIC = term_from(METRICS, "a metric")
_SIDES = ("two_sided", "greater", "less")
_ALTERNATIVE = Kind(" or ".join(_SIDES), lambda value: value in (*_SIDES, *ALTERNATIVES), side, _SIDES)
# A bare `none` arrives as None.
_ADJUSTMENT = evolve(
    one_of(*ADJUSTMENTS),
    fits=lambda value: value in (*ADJUSTMENTS, None),
    convert=lambda value: str(value or "none"),
)


@frozen(kw_only=True)
class Test(Term):
    """A subclass gives its textbook answer in `find`, and says where it does not apply or hold."""

    __test__ = False  # for pytest

    reference: ClassVar[str | None] = None
    # What a small p-value shows.
    claim: ClassVar[Verdict] = "different"
    # Whether it is a test of one score per data set, when there are several.
    spans_data_sets: ClassVar[bool] = False

    alpha: float = field(default=0.05, metadata=argument(PROBABILITY, "The accepted risk of a false finding"))
    metric: Metric | None = field(default=None, metadata=argument(METRIC, "The first metric unless given"))
    baseline: str | None = field(default=None, metadata=argument(TEXT, "Test each model against this one"))
    alternative: str = field(
        default="two-sided", metadata=argument(_ALTERNATIVE, "With greater, first minus second is above 0")
    )
    adjust: str = field(default="holm", metadata=argument(_ADJUSTMENT, "How to allow for several pairs"))

    def metric_for(self, first: Metric) -> Metric:
        """The metric that is compared, given the first of the run."""
        return self.metric or first

    def pair_count(self, rows: int) -> int:
        return rows * (rows - 1) // 2 if self.baseline is None else max(rows - 1, 0)

    def pairs(self, names: Sequence[str]) -> list[tuple[int, int]]:
        if self.baseline is None:
            return list(combinations(range(len(names)), 2))
        bases = [at for at, name in enumerate(names) if name == self.baseline]
        return [(at, base) for base in bases for at in range(len(names)) if at != base]

    def check(self, setting: Setting) -> list[Diagnostic]:
        """Everything that can be known before a fit."""
        return check(self, setting)

    def within_data_set(self) -> "Test":
        """The test for each one of several data sets."""
        return self.recast(DefaultTest) if self.spans_data_sets else self

    def recast(self, kind: type["Test"]) -> "Test":
        """Another test, with the same common arguments."""
        return kind(
            place=self.place,
            alpha=self.alpha,
            metric=self.metric,
            baseline=self.baseline,
            alternative=self.alternative,
            adjust=self.adjust,
        )

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        """Why it cannot be computed here, as the rest of a sentence about the test, and a hint."""
        return None

    def dependence(self, setting: Setting) -> str | None:
        """The assumption that the design breaks, as the rest of a sentence about the test."""
        return None

    def smallest_p(self, scores: int, pairs: int) -> float:
        """The least adjusted p-value that so many scores per model can give."""
        return 0.0

    def all_one_way(self, scores: int, pairs: int) -> float:
        """The adjusted chance that every difference has the same sign: the floor of a test of signs."""
        tests = pairs if self.adjust in ("holm", "bonferroni") else 1
        return 0.5**scores * (2 if self.alternative == "two-sided" else 1) * tests

    def find(self, pair: Pair) -> Finding:
        raise NotImplementedError

    def on_scores(self, first: Array, second: Array) -> Finding:
        """Where `spans_data_sets`: the answer on one score per split or data set."""
        raise NotImplementedError

    def omnibus(self, scores: Scores) -> Outcome | None:
        """A test of all models at once, which must reject before any pair counts."""
        return None

    def confirm(self, pair: Pair, finding: Finding) -> Finding | None:
        """The default method's answer, unless the finding already is that."""
        default = Finding.of_default(pair, self.alternative)
        return None if finding.test == default.test and finding.is_as_cautious_as(default) else default

    def otherwise(self, pair: Pair, finding: Finding) -> tuple[Verdict, float | None] | None:
        """A verdict besides the `claim` that the evidence may support, and its p-value."""
        return None

    def _require_two_sides(self, hint: str) -> None:
        if self.alternative != "two-sided":
            raise error("bad-argument", f"`{self.name}` has no one-sided form", hint, self.at("alternative"))


class DefaultTest(Test):
    """The test that suits the design."""

    name = "compare"

    def find(self, pair: Pair) -> Finding:
        return Finding.of_default(pair, self.alternative)
