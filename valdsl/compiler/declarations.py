"""`model` statements."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import field, frozen
from numpy.random import RandomState

from valdsl.arrays import Estimator
from valdsl.compiler.calls import make_term
from valdsl.compiler.elsewhere import Elsewhere
from valdsl.compiler.pipelines import pipeline_space
from valdsl.compiler.scope import Scope
from valdsl.compiler.spaces import Pick, Point, Space
from valdsl.compiler.statements import folder_of
from valdsl.compiler.steps import find_registered
from valdsl.diagnostics import Span, error
from valdsl.limits import Limits
from valdsl.models.candidates import Candidate
from valdsl.models.seeding import seeded
from valdsl.models.step import Step
from valdsl.models.steps import link
from valdsl.syntax import nodes
from valdsl.terms import spell


@frozen
class Declaration:
    """Without a `space`, the model is the caller's: the one passed or registered as `borrows`.

    Or it was run `elsewhere`.
    """

    name: str
    space: Space | None = field(default=None, eq=str)
    borrows: str | None = None
    span: Span | None = field(default=None, eq=False)
    elsewhere: Elsewhere | None = None

    def __str__(self) -> str:
        steps = self.space or self.elsewhere or spell(self.borrows)
        return f"model {spell(self.name)}" + ("" if self.borrows == self.name else f" = {steps}")

    def count(self, sample: int | None) -> int:
        assert self.space is not None
        if self.space.size is None and sample is None:
            message = f"`{self.name}` has a distribution, which needs a random search"
            hint = (
                "add `search=random(20)` to `nested`, or list values with `linspace`, `logspace` or `range`"
            )
            raise error("bad-argument", message, hint, self.span)
        return min(n for n in (self.space.size, sample) if n is not None)

    def points(self, sample: int | None, seed: int, limits: Limits) -> list[Point]:
        """A sample is that of `RandomizedSearchCV(random_state=seed)`."""
        from sklearn.utils.random import sample_without_replacement

        space, count = self.space, self.count(sample)
        assert space is not None
        limits.check("candidates", count, f"`{self.name}` has {{}} candidates", self.span)
        if count == space.size:
            return [space.at(index) for index in range(count)]
        if space.size is not None and space.size < 2**31:
            drawn = sample_without_replacement(space.size, count, random_state=seed)
            return [space.at(int(index), by_name=True) for index in drawn]
        generator = RandomState(seed)
        return [space.draw(generator) for _ in range(count)]


def declare(statement: nodes.Model, scope: Scope) -> Declaration:
    name, span = statement.name.text, statement.span
    if statement.steps is None:
        return Declaration(name, borrows=name, span=span)
    steps = scope.resolve(statement.steps)
    if isinstance(steps, nodes.Name) and find_registered(steps.text):
        return Declaration(name, borrows=steps.text, span=span)
    if isinstance(steps, nodes.Call) and steps.name.text == Elsewhere.name:
        folder = folder_of(steps.span).absolute()
        made = make_term(Elsewhere, steps.arguments, steps.span, scope, folder=folder)
        return Declaration(name, span=span, elsewhere=made)
    return Declaration(name, pipeline_space(steps, scope, parameter="model"), span=span)


def candidates_of(points: Iterable[Point], seed: int) -> list[Candidate]:
    steps: dict[int, tuple[Estimator, Step]] = {}

    def step(estimator: Estimator) -> Step:
        if id(estimator) not in steps:  # the estimator is kept, so that its id is not reused
            steps[id(estimator)] = estimator, Step(seeded(estimator, seed))
        return steps[id(estimator)][1]

    return [Candidate(tuple(map(step, link(point.value))), _setting(point.picks)) for point in points]


def _setting(picks: Sequence[Pick]) -> dict[str, Any]:
    """A parameter's name is enough, unless two choices have it."""
    uses = Counter(pick.parameter for pick in picks)
    setting: dict[str, Any] = {}
    for pick in picks:
        key = f"{pick.owner}.{pick.parameter}" if pick.owner and uses[pick.parameter] > 1 else pick.parameter
        numbered = (key if number == 1 else f"{key}{number}" for number in range(1, len(picks) + 1))
        setting[next(each for each in numbered if each not in setting)] = pick.value
    return setting
