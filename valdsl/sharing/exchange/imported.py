"""Serves the models that were run elsewhere, as if their fits had been stored."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from attrs import evolve, frozen

from valdsl.arrays import Array
from valdsl.binding import Experiment
from valdsl.compiler.elsewhere import Elsewhere
from valdsl.diagnostics import Collector, error
from valdsl.execution import Ledger
from valdsl.execution.performing import blank
from valdsl.execution.tasks import Outcome, Task
from valdsl.metrics.predictions import OUTPUTS
from valdsl.sharing.exchange.matching import matched, own_lines
from valdsl.sharing.exchange.outputs import Outputs
from valdsl.sharing.store.packing import part_of

# For each candidate, its arrays as an entry of the store has them, for all outer splits.
Imports = Mapping[int, Mapping[str, Array]]


def read_imports(experiment: Experiment) -> Imports:
    files = {each.name: each.elsewhere for each in experiment.plan.models}
    found, problems = {}, Collector()
    for model, members in experiment.members.items():
        if file := files.get(model.name):
            with problems.catching(model.span):
                found[members[0]] = _arrays(file, model.name, experiment)
    problems.stop_on_errors()
    return found


def _arrays(file: Elsewhere, name: str, experiment: Experiment) -> dict[str, Array]:
    outer = experiment.scheme.outer
    if experiment.plan.refit:
        raise error(
            "bad-argument", f"`{name}` was run elsewhere, so `refit` cannot fit it", "leave out `refit`"
        )
    if outer.shape.needs_full_fit or outer.shape.scores_all_rows:
        message = f"`{outer.shape.estimator}` needs predictions of training rows, and `{name}` has none"
        raise error("bad-argument", message, "use `estimator=oob`")
    tests = [outer.test(number) for number in range(outer.size)]
    sides = {"tested": tests} | ({"extra": [np.asarray(outer[0].extra)]} if outer.shape.reserve else {})
    needed = [np.concatenate(own) for own in zip(*sides.values(), strict=True)]
    lines = own_lines(file, name, experiment)
    lines = lines.iloc[matched(file, lines, experiment, needed)]
    outputs = Outputs(file, lines, np.concatenate(needed), experiment).read()
    everyone = np.zeros(len(experiment.dataset), dtype=np.intp)
    arrays, start = {"train_sizes": outer.counts(everyone, 1, range(outer.size))[0][:, 0]}, 0
    for side, own in sides.items():
        rows = np.concatenate(own)
        arrays |= {f"{side}.rows": rows, f"{side}.sizes": np.array(list(map(len, own)))}
        for output in OUTPUTS:
            arrays[f"{side}.{output}"] = values = blank(output, 1, len(rows), experiment.target)
            if output in outputs:
                values[0] = outputs[output][start : start + len(rows)]
        start += len(rows)
    return arrays


@frozen
class Imported:
    """A ledger that leaves all other candidates to `rest`."""

    imports: Imports
    rest: Ledger | None

    def recall(self, request: Task) -> tuple[Sequence[Outcome], Sequence[Task]]:
        known = []
        for number in self.imports.keys() & request.candidates:
            arrays = self.imports[number]
            chosen = np.isin(np.arange(len(arrays["train_sizes"])), request.numbers)
            known.append(part_of(arrays, [0], chosen, evolve(request, candidates=(number,)), Counter()))
        own = evolve(request, candidates=tuple(n for n in request.candidates if n not in self.imports))
        if not own.candidates:
            return known, ()
        stored, missing = self.rest.recall(own) if self.rest else ((), [own])
        return [*known, *stored], missing

    def record(self, outcome: Outcome | None) -> None:
        if self.rest:
            self.rest.record(outcome)

    def close(self) -> None:
        if self.rest:
            self.rest.close()
