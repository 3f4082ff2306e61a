"""Joins the outcomes of one level, in whatever pieces they came."""

from collections.abc import Mapping, Sequence

import numpy as np

from valdsl.arrays import Array
from valdsl.binding.scheme import fit_count
from valdsl.designs import Splits
from valdsl.execution.performing import blank, bounds_of, predictions_of
from valdsl.execution.tasks import Block, Failure, Outcome
from valdsl.inference.evidence import Evidence
from valdsl.metrics import Predictions, Target

# The row of the joined arrays that each candidate fills.
Slots = Mapping[int, int]


def failures_in(outcomes: Sequence[Outcome]) -> dict[int, Failure]:
    """Each failed candidate's earliest failure."""
    found = sorted((failure, number) for outcome in outcomes for number, failure in outcome.failures.items())
    return {number: failure for failure, number in reversed(found)}


def scores_in(outcomes: Sequence[Outcome], slots: Slots, splits: Splits) -> Array:
    scores = np.empty((max(slots.values()) + 1, splits.size))
    for outcome in outcomes:
        scores[np.ix_([slots[number] for number in outcome.task.candidates], outcome.task.numbers)] = (
            outcome.scores
        )
    return scores


def evidence_in(outcomes: Sequence[Outcome], slots: Slots, splits: Splits, target: Target) -> Evidence:
    train_sizes = np.zeros(fit_count(splits), dtype=np.intp)
    for outcome in outcomes:
        train_sizes[np.asarray(outcome.task.numbers)] = outcome.train_sizes
    tested = _joined([(each, each.tested) for each in outcomes if each.tested], slots, splits, target)
    extras = [(each, each.extra) for each in outcomes if each.extra]
    extra = _joined(extras, slots, splits, target) if extras else None
    return Evidence(
        splits=splits,
        train_sizes=train_sizes[: splits.size],
        tested=_part(tested, 0, splits.size),
        extra=extra and _part(extra, 0, splits.size),
        full_fit=_part(tested, splits.size, splits.size + 1) if splits.shape.needs_full_fit else None,
    )


def _joined(
    pieces: Sequence[tuple[Outcome, Block]], slots: Slots, splits: Splits, target: Target
) -> Predictions:
    sizes = np.zeros(fit_count(splits), dtype=np.intp)
    for outcome, block in pieces:
        sizes[np.asarray(outcome.task.numbers)] = block.sizes
    bounds, count = bounds_of(sizes), max(slots.values()) + 1
    rows = np.empty(bounds[-1], dtype=np.intp)
    outputs: dict[str, Array] = {
        name: blank(name, count, len(rows), target) for name in pieces[0][0].task.reads
    }
    for outcome, block in pieces:
        numbers = np.asarray(outcome.task.numbers)
        entries: slice | Array = slice(bounds[numbers[0]], bounds[numbers[-1] + 1])
        if (np.diff(numbers) != 1).any():
            entries = np.repeat(bounds[numbers] - bounds_of(block.sizes)[:-1], block.sizes) + np.arange(
                len(block.rows)
            )
        rows[entries] = block.rows
        for name, output in outputs.items():
            for number, values in zip(outcome.task.candidates, block.outputs[name], strict=True):
                output[slots[number], entries] = values
    return predictions_of(Block(rows, sizes, outputs), target)


def _part(predictions: Predictions, first: int, end: int) -> Predictions:
    bounds = predictions.bounds[first : end + 1]
    if len(bounds) == len(predictions.bounds):
        return predictions
    return predictions.at(np.arange(bounds[0], bounds[-1]), bounds - bounds[0])
