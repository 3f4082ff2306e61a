"""The model that `refit` makes, unless an earlier run has stored it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from valdsl.arrays import Estimator
from valdsl.binding import Experiment
from valdsl.execution import Options, Runner, refit


class Final(NamedTuple):
    setting: Mapping[str, Any]
    # The candidate, counted from the first of its row; the text; how often.
    warnings: Sequence[tuple[int, str, int]]
    # None where it is only on disk.
    model: Estimator = None


class Shelf(Protocol):
    def find_refit(self, experiment: Experiment, row: int) -> Final | None: ...

    def keep_refit(self, experiment: Experiment, row: int, final: Final) -> None: ...


def final_of(runner: Runner, row: int, shelf: Shelf | None) -> Final:
    experiment = runner.experiment
    first = experiment.members[experiment.models[row]][0] if experiment.plan.nested else row
    if final := shelf.find_refit(experiment, row) if shelf else None:
        runner.warnings.update({(first + place, text): times for place, text, times in final.warnings})
        return final
    before = Counter(runner.warnings)
    made = refit(runner, row)
    heard = [(number - first, text, times) for (number, text), times in (runner.warnings - before).items()]
    final = Final(dict(made.candidate.setting), heard, made.model)
    if shelf:
        shelf.keep_refit(experiment, row, final)
    return final


def model_of(final: Final, experiment: Experiment, row: int, options: Options) -> Estimator:
    """A stored model is fitted again rather than unpickled: someone else may have written the folder."""
    if final.model is not None:
        return final.model
    with Runner(experiment, Options(jobs=options.jobs, optimize=options.optimize)) as runner:
        return refit(runner, row).model
