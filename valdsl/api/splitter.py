"""A design as scikit-learn's `cv=`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from attrs import evolve, frozen

from valdsl.api.arguments import overridden
from valdsl.api.plan import Plan, compile
from valdsl.arrays import Array
from valdsl.binding import Experiment, Inputs, bind
from valdsl.binding.targets import has_fractions
from valdsl.data import Table
from valdsl.diagnostics import error


@frozen(eq=False, slots=False)
class Splitter:
    text: str
    groups: Any = None
    time: Any = None
    seed: int | None = None

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Array, Array]]:
        experiment = self._bound(X, y, groups)
        positions = experiment.dataset.row_names
        return ((positions[train], positions[test]) for train, test, _ in experiment.scheme.outer)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        if known := self.plan().compiled.design.shape.splits:
            return known
        sized = next((each for each in (X, y, groups, self.groups, self.time) if each is not None), None)
        if sized is None:
            raise error(
                "bad-argument", f"the number of splits of `{self.text}` depends on the rows", "pass `X`"
            )
        return self._bound(sized, y, groups).scheme.outer.size

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.split.add_request(param="groups", alias=True)
        return request

    def plan(self) -> Plan:
        plan = compile(self.text)
        if plan.compiled.text != str(plan.compiled.design) or plan.compiled.design.shape.reserve:
            hint = "give one design with two sides, such as `kfold(5)`; `valdsl.run` takes the rest"
            raise error("bad-argument", f"`{plan.compiled.text}` is more than a way to split rows", hint)
        return plan

    def _bound(self, X: Any, y: Any, groups: Any) -> Experiment:
        """Binding checks the splits for leaks. It is shown only the columns that they depend on."""
        compiled = self.plan().compiled
        size = X.shape[0] if hasattr(X, "shape") else len(X)
        roles = {"groups": self.groups if groups is None else groups, "time": self.time}
        if not getattr(compiled.design, "stratified", False):
            y = np.arange(size) + 0.5
        elif y is None:
            raise error("bad-argument", "`stratified` needs the target", "pass `y`")
        if not (compiled.design.columns or any(isinstance(role, str) for role in roles.values())):
            X = np.arange(size)[:, None]
        task = "regression" if has_fractions(np.asarray(y)) else "classification"
        plan = evolve(
            overridden(compiled, self.seed, None), data={"": Table(task=task)}, models=(), metrics=()
        )
        return bind(plan, Inputs(X=X, y=y, models=None, **roles), need_models=False).experiments[0]

    def __repr__(self) -> str:
        return f"valdsl.splitter({self.text!r})"


def splitter(design: str, *, groups: Any = None, time: Any = None, seed: int | None = None) -> Splitter:
    """A design for any `cv=` of scikit-learn's. Groups may also be passed to `split`, as usual there."""
    made = Splitter(design, groups, time, seed)
    made.plan()
    return made
