"""The rounds that end in outer test predictions for every row of the result."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from valdsl.binding.scheme import fit_count, place_of
from valdsl.execution.choosing import Choice, choose
from valdsl.execution.gathering import evidence_in, failures_in
from valdsl.execution.runner import Runner
from valdsl.execution.tasks import Task
from valdsl.inference.evidence import Evidence
from valdsl.metrics import Output
from valdsl.models.candidates import Model


class Loss(NamedTuple):
    """Why a row has no result."""

    candidate: int | None  # within its model
    where: str
    why: str


@frozen(kw_only=True, eq=False)
class Assessment:
    """Rows are those of the result: models under `nested`, and otherwise candidates."""

    # The rows that did not fail, in order, and what they predicted; None if there are none.
    sound: tuple[int, ...]
    evidence: Evidence | None
    failures: Mapping[int, Loss]
    choices: Mapping[tuple[Model, int], Choice]


def assess(runner: Runner) -> Assessment:
    experiment = runner.experiment
    outer = experiment.scheme.outer
    numbers = range(fit_count(outer))
    choices = choose(runner, experiment.tuned, [experiment.level_of(number) for number in numbers])
    failures = dict(_without_a_winner(runner, choices))
    row_of = {
        candidate: row if experiment.plan.nested else candidate
        for row, model in enumerate(experiment.models)
        if row not in failures
        for candidate in experiment.members[model]
    }
    outcomes = runner.round(_outer_requests(runner, row_of, choices))
    place_in_model = {n: place for members in experiment.members.values() for place, n in enumerate(members)}
    for candidate, failure in sorted(failures_in(outcomes).items(), key=lambda item: item[1]):
        failures.setdefault(
            row_of[candidate],
            Loss(place_in_model[candidate], place_of(None, failure.number), failure.message),
        )
    sound = tuple(row for row in range(len(experiment.row_names)) if row not in failures)
    evidence = evidence_in(outcomes, row_of, outer, experiment.target) if sound else None
    if evidence and failures:
        evidence = evidence.of_candidates(list(sound))
    return Assessment(sound=sound, evidence=evidence, failures=failures, choices=choices)


def _without_a_winner(runner: Runner, choices: Mapping[tuple[Model, int], Choice]) -> dict[int, Loss]:
    found: dict[int, Loss] = {}
    for (model, level), choice in choices.items():
        if choice.winner is None:
            row = runner.experiment.models.index(model)
            why = Loss(None, f"the inner splits of split {level}", "no candidate has a defined score")
            first = next(
                (Loss(n, place_of(level, f.number), f.message) for n, f in choice.failures.items()), why
            )
            found.setdefault(row, first)
    return found


def _outer_requests(
    runner: Runner, row_of: Mapping[int, int], choices: Mapping[tuple[Model, int], Choice]
) -> list[Task]:
    experiment = runner.experiment
    numbers, reads = range(fit_count(experiment.scheme.outer)), experiment.reads
    if runner.ledger and experiment.target.classes is not None:
        everything: frozenset[Output] = frozenset({"value", "proba", "ranking"})
        reads = everything  # so that any later metric needs no new fit
    if not choices:
        return [Task(None, numbers, tuple(row_of), reads)]
    models = [model for model, members in experiment.members.items() if members[0] in row_of]
    splits_of: dict[tuple[int, ...], list[int]] = {}
    for number in numbers if models else ():
        winners = []
        for model in models:
            choice = choices.get((model, experiment.level_of(number)))
            winners.append(experiment.members[model][(choice and choice.winner) or 0])
        splits_of.setdefault(tuple(winners), []).append(number)
    return [Task(None, tuple(own), winners, reads) for winners, own in splits_of.items()]
