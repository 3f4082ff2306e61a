"""The caller's estimators, with or without a grid, as candidates."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from valdsl.arrays import Estimator
from valdsl.diagnostics import did_you_mean, error
from valdsl.limits import Limits
from valdsl.models.candidates import Candidate, label
from valdsl.models.parameters import is_estimator, library_of, parameters_of
from valdsl.models.seeding import seeded
from valdsl.models.step import Step, with_parameters

Grid = Mapping[str, Any]


@frozen(eq=False)
class Tuned:
    estimator: Estimator
    grids: tuple[Grid, ...] = ({},)

    @property
    def size(self) -> int | None:
        """How many candidates the grids have; None if one has a distribution."""
        if any(hasattr(values, "rvs") for grid in self.grids for values in grid.values()):
            return None
        return sum(math.prod(map(len, grid.values())) for grid in self.grids)

    def candidates(self, sample: int | None, seed: int, limits: Limits) -> list[Candidate]:
        """In the order of `GridSearchCV` or, for a `sample`, of `RandomizedSearchCV`."""
        from sklearn.model_selection import ParameterGrid, ParameterSampler

        size = self.size
        if size is None and sample is None:
            hint = "add `search=random(20)` to `nested`, or list the values"
            raise error("bad-argument", "a grid with a distribution needs a random search", hint)
        count = min(n for n in (size, sample) if n is not None)
        limits.check("candidates", count, "the grid has {} candidates")
        grids = list(self.grids)
        settings = (
            ParameterGrid(grids) if count == size else ParameterSampler(grids, count, random_state=seed)
        )
        maker = _StepMaker(seed)
        return [
            Candidate(tuple(maker.steps(self.estimator, each)), {k: label(each[k]) for k in sorted(each)})
            for each in settings
        ]


def tune(estimator: Estimator, grid: Grid | Sequence[Grid]) -> Tuned:
    """A model with settings to choose from. `grid` is what `GridSearchCV` takes: a map, or a list of them."""
    grids = (grid,) if isinstance(grid, Mapping) else tuple(grid)
    if not grids or not all(isinstance(each, Mapping) for each in grids):
        raise error(
            "bad-argument", "a grid is a map from parameters to values", 'write it like `{"C": [1, 10]}`'
        )
    for name, values in (item for each in grids for item in each.items()):
        is_list = (isinstance(values, Sequence) and not isinstance(values, str)) or getattr(
            values, "ndim", 0
        ) == 1
        if not hasattr(values, "rvs") and not (is_list and len(values)):
            hint = f'write it like `{{"{name}": [...]}}`'
            raise error("bad-argument", f"the values of `{name}` must be a list of one or more", hint)
    return Tuned(as_tuned(estimator).estimator, tuple(dict(each) for each in grids))


def as_tuned(model: object) -> Tuned:
    if isinstance(model, Tuned):
        return model
    if isinstance(model, type):
        hint = f"pass an instance: `{model.__name__}()`"
        raise error("bad-argument", f"`{model.__name__}` is a class, not a model", hint)
    if not is_estimator(model):
        hint = "a model is an object with `fit` and `predict`"
        raise error("bad-argument", f"a `{type(model).__name__}` is not a model", hint)
    return Tuned(model)


class _StepMaker:
    """Takes pipelines apart, and makes each distinct step once however many candidates have it."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._made: dict[object, tuple[Step, Grid]] = {}

    def steps(self, estimator: Estimator, setting: Grid) -> list[Step]:
        if estimator is None or isinstance(estimator, str):
            return []
        cls: type = type(estimator)
        if cls.__name__ == "Pipeline" and library_of(cls) in ("sklearn", "imblearn"):
            parts = dict(estimator.steps)
            if all(key.partition("__")[0] in parts for key in setting):
                return [
                    step
                    for name, part in parts.items()
                    for step in self.steps(setting.get(name, part), _within(name, setting))
                ]
        key = (id(estimator), *((name, id(value)) for name, value in setting.items()))
        if key not in self._made:  # the setting is kept, so that its values' ids are not reused
            self._made[key] = Step(seeded(_set(estimator, setting), self._seed)), setting
        return [self._made[key][0]]


def _within(step: str, setting: Grid) -> Grid:
    prefix = f"{step}__"
    return {key.removeprefix(prefix): value for key, value in setting.items() if key.startswith(prefix)}


def _set(estimator: Estimator, setting: Grid) -> Estimator:
    try:
        return with_parameters(estimator, setting) if setting else estimator
    except (ValueError, AttributeError) as problem:
        known = estimator.get_params() if hasattr(estimator, "get_params") else parameters_of(estimator)
        name = next((key for key in setting if key not in known), None)
        owner = type(estimator).__name__
        if name is None:
            raise error("bad-argument", f"`{owner}` refuses its grid: {problem}") from problem
        raise error(
            "unknown-name", f"`{owner}` has no parameter `{name}`", did_you_mean(name, known)
        ) from None
