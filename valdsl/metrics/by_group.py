"""One prediction per group and split, for `unit=group`."""

import numpy as np
from attrs import evolve

from valdsl.arrays import Array
from valdsl.metrics.predictions import Predictions
from valdsl.metrics.subsets import Segments


def by_group(predictions: Predictions) -> Predictions:
    """Means, weighted where rows are. A group's class is its most probable, or else its most predicted."""
    target = predictions.target
    assert target.groups is not None
    groups = target.groups[predictions.rows]
    cells = predictions.split_of_entry * (int(groups.max()) + 1) + groups
    order = np.lexsort((predictions.rows, cells))
    starts = np.flatnonzero(np.append(True, np.diff(cells[order]) != 0))
    ordered = predictions.at(order)
    edges = np.append(starts, len(order))
    weights = None if ordered.weights is None else Segments(edges).mean(ordered.weights)
    # A group without weight still needs a mean, or it would make every sum undefined.
    within = None if weights is None else ordered.weights + np.repeat(weights == 0, np.diff(edges))
    members = Segments(edges, within)

    def mean(output: Array | None) -> Array | None:
        return None if output is None else members.mean(output.swapaxes(1, 2)).swapaxes(1, 2)

    value, proba, ranking = ordered.value, mean(ordered.proba), mean(ordered.ranking)
    if value is not None and target.classes is None:
        value = members.mean(value)
    elif value is not None:
        value = np.array([members.tally(votes, target.class_count).argmax(axis=1) for votes in value])
    if proba is not None:
        known = ~np.isnan(proba[..., 0])
        if value is not None:
            value = np.where(known, proba.argmax(axis=2), value)
        if ranking is not None:
            ranking = np.where(known[..., None], proba[..., list(target.ranked_classes)], ranking)
    means = evolve(
        predictions,
        rows=ordered.rows[starts],
        bounds=np.searchsorted(starts, predictions.bounds),
        truth=members.mean(ordered.truth) if target.classes is None else ordered.truth[starts],
        weights=weights,
        value=value,
        proba=proba,
        ranking=ranking,
    )
    # A group that a bootstrap drew twice counts twice, as a row does.
    copies = np.add.reduceat(ordered.rows == np.repeat(means.rows, np.diff(edges)), starts, dtype=np.intp)
    return means.at(np.repeat(np.arange(len(starts)), copies), np.append(0, np.cumsum(copies))[means.bounds])
