"""The inner round of `nested`: which candidate of each model wins in each training set."""

from collections.abc import Iterator, Sequence

import numpy as np
from attrs import frozen

from valdsl.arrays import Array
from valdsl.binding.scheme import fit_count
from valdsl.execution.gathering import evidence_in, failures_in, scores_in
from valdsl.execution.runner import Runner
from valdsl.execution.tasks import Failure, Outcome, Task
from valdsl.inference.estimate import is_mean_of_splits
from valdsl.inference.methods import default_method
from valdsl.inference.scores import Scores
from valdsl.inference.selecting import Best, OneSe
from valdsl.metrics.custom import CustomMetric
from valdsl.models.candidates import Model

# Where inner predictions must be kept until the choice, so many are held at once.
_ENTRIES_AT_ONCE = 10_000_000


@frozen(eq=False)
class Choice:
    """Candidates count from 0 within their model."""

    winner: int | None
    estimates: Array
    failures: dict[int, Failure]
    # The best one's, as `one_se` would take it; 0 where it has none.
    standard_error: float


def choose(runner: Runner, models: Sequence[Model], levels: Sequence[int]) -> dict[tuple[Model, int], Choice]:
    experiment = runner.experiment
    nested, metric = experiment.plan.nested, experiment.metrics[0]
    if not (nested and models):
        return {}
    candidates = tuple(number for model in models for number in experiment.members[model])
    first = experiment.scheme.at(levels[0])
    reduces = is_mean_of_splits(metric, first.shape) and not nested.select.needs_evidence(first.shape)
    # The caller's own metric stays in this process.
    reduces = reduces and not isinstance(metric, CustomMetric)
    at_once = len(levels) if reduces else max(1, _ENTRIES_AT_ONCE // (first.entries * len(candidates)))
    choices = {}
    for start in range(0, len(levels), at_once):
        by_level: dict[int | None, list[Outcome]] = {level: [] for level in levels[start : start + at_once]}
        requests = [
            Task(
                level,
                range(fit_count(experiment.scheme.at(level))),
                candidates,
                metric.reads,
                metric if reduces else None,
            )
            for level in by_level
        ]
        for outcome in runner.round(requests):
            by_level[outcome.task.level].append(outcome)
        for level in levels[start : start + at_once]:
            for model, choice in zip(
                models, _choices(runner, models, level, by_level.pop(level)), strict=True
            ):
                choices[model, level] = choice
    return choices


def _choices(
    runner: Runner, models: Sequence[Model], level: int, outcomes: list[Outcome]
) -> Iterator[Choice]:
    experiment = runner.experiment
    assert experiment.plan.nested is not None
    metric, splits = experiment.metrics[0], experiment.scheme.at(level)
    slots = {
        number: slot for slot, number in enumerate(n for model in models for n in experiment.members[model])
    }
    failures, method = failures_in(outcomes), default_method(experiment.setting(metric, splits.shape))
    evidence = None if outcomes[0].task.reduce_to else evidence_in(outcomes, slots, splits, experiment.target)
    per_split = None if evidence else scores_in(outcomes, slots, splits)
    for model in models:
        members = experiment.members[model]
        sound = [place for place, number in enumerate(members) if number not in failures]
        estimates, winner, spread = np.full(len(members), np.nan), None, 0.0
        if which := [slots[members[place]] for place in sound]:
            if evidence:
                scores = Scores.of(metric, evidence.of_candidates(which))
            else:
                assert per_split is not None
                own = per_split[which]
                scores = Scores(metric=metric, shape=splits.shape, per_split=own, estimates=own.mean(axis=1))
            estimates[sound], spread = scores.estimates, OneSe().allowance(scores, method)
            winner = experiment.plan.nested.select.choose(scores, method)
            if winner is None:  # none is good enough for `at_least`, yet one must be tested
                winner = Best().choose(scores, method)
        failed = {place: failures[number] for place, number in enumerate(members) if number in failures}
        yield Choice(None if winner is None else sound[winner], estimates, failed, spread)
