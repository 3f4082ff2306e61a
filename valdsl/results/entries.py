"""The result's entry for each model."""

from typing import Any

import numpy as np

from valdsl.arrays import Array
from valdsl.binding import Experiment
from valdsl.execution import Assessment
from valdsl.inference.scores import Scores
from valdsl.inference.selecting.rules import OneSe, merits_of
from valdsl.metrics import Predictions
from valdsl.metrics.metric import present
from valdsl.models.candidates import Model
from valdsl.results.conclusions import Conclusions

_MOST_CLASSES = 100


def plain_numbers(values: Array) -> Any:
    """Nested lists, with None for what JSON cannot hold."""
    finite = np.isfinite(values)
    return values.tolist() if finite.all() else np.where(finite, values, np.array(None)).tolist()


def model_entries(experiment: Experiment, assessment: Assessment, conclusions: Conclusions) -> dict[str, Any]:
    blank: dict[str, Any] = {"estimate": None, "interval": None, "standard_error": None, "scores": []}
    entries: list[dict[str, Any]] = [
        {
            **facts,
            "failed": row in assessment.failures,
            "metrics": {str(m): dict(blank) for m in experiment.metrics},
        }
        for row, facts in enumerate(_row_facts(experiment, assessment))
    ]
    sound = [entries[row] for row in assessment.sound]
    for metric, scores in conclusions.scores.items():
        key, spreads = str(metric), experiment.method(metric).estimates(scores, 0.95)
        columns = zip(
            sound, plain_numbers(scores.estimates), plain_numbers(scores.per_split), spreads, strict=True
        )
        for entry, estimate, per_split, spread in columns:
            entry["metrics"][key] = {
                "estimate": estimate,
                "interval": list(spread.interval) if spread.interval else None,
                "standard_error": spread.standard_error,
                "scores": per_split,
                **({"withheld": spread.withheld} if spread.withheld else {}),
            }
    if assessment.evidence:
        if not experiment.plan.nested:
            _add_allowances(experiment, sound, conclusions.scores[experiment.metrics[0]])
        for entry, errors in zip(sound, _errors(assessment.evidence.tested), strict=True):
            entry |= errors
    return dict(zip(experiment.row_names, entries, strict=True))


def _add_allowances(experiment: Experiment, sound: list[dict[str, Any]], scores: Scores) -> None:
    """The best row of each model with choices gets `one_se`: the standard error that this rule would use."""
    rule, merits = OneSe(), merits_of(scores.estimates, scores.metric.sign)
    for model in (each for each in experiment.models if len(each.candidates) > 1):
        if rows := [row for row, entry in enumerate(sound) if entry["model"] == model.name]:
            best = rows[merits[rows].argmax()]
            sound[best]["one_se"] = (
                sound[best]["metrics"][str(scores.metric)]["standard_error"]
                if rule.needs_evidence(scores.shape)
                else rule.allowance(scores.of_candidates([best]), experiment.method(scores.metric))
            )


def _row_facts(experiment: Experiment, assessment: Assessment) -> list[dict[str, Any]]:
    if experiment.plan.nested:
        return [
            {"model": model.name, **_tuning(experiment, assessment, model)} for model in experiment.models
        ]
    return [
        {"model": model.name, "setting": dict(candidate.setting)}
        for model in experiment.models
        for candidate in model.candidates
    ]


def _tuning(experiment: Experiment, assessment: Assessment, model: Model) -> dict[str, Any]:
    settings, splits = [dict(each.setting) for each in model.candidates], range(experiment.scheme.outer.size)
    if len(settings) == 1:
        return {"chosen": [dict(settings[0]) for _ in splits]}
    choices = [assessment.choices[model, number] for number in splits]
    winners = [choice.winner for choice in choices]
    wins = np.bincount([winner for winner in winners if winner is not None], minlength=len(settings))
    return {
        "chosen": [None if winner is None else dict(settings[winner]) for winner in winners],
        "one_se": float(np.mean([choice.standard_error for choice in choices])),
        "tuning": {
            "metric": str(experiment.metrics[0]),
            "candidates": settings,
            "wins": wins.tolist(),
            "winners": winners,
            # [outer splits][candidates]
            "inner_estimates": plain_numbers(np.array([choice.estimates for choice in choices])),
        },
    }


@np.errstate(all="ignore")
def _errors(tested: Predictions) -> list[dict[str, Any]]:
    """Of all test predictions, unweighted. A confusion matrix has a row for each true class."""
    value, width = present(tested.value), tested.target.class_count
    if width > _MOST_CLASSES:
        return [{} for _ in value]
    if width:
        cells = (np.bincount(tested.truth * width + each, minlength=width * width) for each in value)
        return [{"confusion": each.reshape(width, width).tolist()} for each in cells]
    described = []
    for predicted in value:
        residuals = np.sort(tested.truth - predicted)
        ranks = np.linspace(0, len(residuals) - 1, 5)
        quartiles = (residuals[np.floor(ranks).astype(int)] + residuals[np.ceil(ranks).astype(int)]) / 2
        numbers = plain_numbers(np.array([residuals.mean(), residuals.std(), *quartiles]))
        described.append(
            {"residuals": dict(zip(("mean", "sd", "min", "q1", "median", "q3", "max"), numbers, strict=True))}
        )
    return described
