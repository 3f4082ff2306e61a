"""Diagnostics that only fitting can bring to light."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from valdsl.binding import Experiment
from valdsl.binding.scheme import place_of
from valdsl.diagnostics import Diagnostic, counted
from valdsl.execution import Assessment
from valdsl.execution.assessing import Loss
from valdsl.execution.choosing import Choice
from valdsl.models.candidates import Model, base_name
from valdsl.stats.rounding import TOLERANCE
from valdsl.terms import spell

_MOST_PER_MODEL = 5
_AMOUNTS = ("C", "alpha", "gamma")


def about_fits(
    experiment: Experiment, assessment: Assessment, warnings: Counter[tuple[int, str]]
) -> Iterator[Diagnostic]:
    for row, model in enumerate(experiment.models):
        yield from _failures(experiment, assessment, row, model)
        members = experiment.members[model]
        yield from _warnings(model, {key: count for key, count in warnings.items() if key[0] in members})
        yield from _edges(experiment, assessment, model)


def _failures(experiment: Experiment, assessment: Assessment, row: int, model: Model) -> Iterator[Diagnostic]:
    """A model fails if nothing of it is left. Until then, a failed candidate is only a warning."""
    rows = [row] if experiment.plan.nested else experiment.members[model]
    failed = [assessment.failures[each] for each in rows if each in assessment.failures]
    is_lost = len(failed) == len(rows)
    for (tuned, level), choice in assessment.choices.items() if not is_lost else ():
        if tuned is model:
            failed += [
                Loss(n, place_of(level, each.number), each.message) for n, each in choice.failures.items()
            ]
    by_cause: dict[str, dict[int | None, tuple[str, str]]] = {}
    for candidate, where, why in failed:
        by_cause.setdefault(_without_numbers(why), {}).setdefault(candidate, (where, why))
    for cases in list(by_cause.values())[:_MOST_PER_MODEL]:
        candidate, (where, why) = next(iter(cases.items()))
        name = model.name if candidate is None else model.candidate_names[candidate]
        others = f" (as did {counted(len(cases) - 1, 'other candidate')})" if len(cases) > 1 else ""
        yield Diagnostic(
            "model-failed",
            f"`{name}` failed on {where}{others}: {why}",
            f"`{model.name}` has no result" if is_lost else "a candidate that fails cannot be chosen",
            model.span,
            severity="error" if is_lost else "warning",
        )


def _warnings(model: Model, heard: dict[tuple[int, str], int]) -> Iterator[Diagnostic]:
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for (_, text), count in sorted(heard.items()):
        counts[kind := _without_numbers(text)] += count
        examples.setdefault(kind, text)
    for kind, count in counts.most_common(_MOST_PER_MODEL):
        message = f"`{model.name}` warned {counted(count, 'time')}: {examples[kind]}"
        is_slow = kind.startswith("ConvergenceWarning")
        hint = "scale the features with `Prepare |`, or raise `max_iter`" if is_slow else None
        yield Diagnostic("model-warning", message, hint, model.span)


def _without_numbers(text: str) -> str:
    return re.sub(r"[-+]?\d[\d.e+-]*", "#", text)


def _outright_win(choice: Choice, model: Model, parameter: str) -> set[object]:
    """The winner's value, unless another ties with it: then it won only by being listed first."""
    if choice.winner is None:
        return set()
    best = choice.estimates[choice.winner]
    tied = np.flatnonzero(np.abs(choice.estimates - best) <= TOLERANCE * abs(best))
    settings = (model.candidates[place].setting for place in tied)
    values = [setting[parameter] for setting in settings if parameter in setting]
    is_outright = values and type(values[0]) in (int, float) and values.count(values[0]) == len(values)
    return {values[0]} if is_outright else set()


def _edges(experiment: Experiment, assessment: Assessment, model: Model) -> Iterator[Diagnostic]:
    nested, splits = experiment.plan.nested, experiment.scheme.outer.size
    if not nested or nested.select.prefers_simple or model.sampled or len(model.candidates) < 3:
        return
    choices = [assessment.choices[model, number] for number in range(splits)]
    for axis in model.axes:
        numbers = [value for value in axis.values if value is not None]
        wins = Counter(value for choice in choices for value in _outright_win(choice, model, axis.parameter))
        if len(numbers) < 3 or not wins:
            continue
        value, count = wins.most_common(1)[0]
        # Nothing lies below 0 or a count of 1, and `none` already lies above every number.
        floor = 1 if all(type(n) is int for n in numbers) and base_name(axis.parameter) not in _AMOUNTS else 0
        edges = {min(numbers): "smallest", **({} if None in axis.values else {max(numbers): "largest"})}
        if value in edges and value != floor:
            yield Diagnostic(
                "edge-of-grid",
                f"in `{model.name}`, `{axis.parameter}={spell(value)}` won {count:,} of "
                f"{counted(splits, 'outer split')}, and is the {edges[value]} value tried",
                "a better value may lie beyond it; extend the grid",
                model.span,
            )
