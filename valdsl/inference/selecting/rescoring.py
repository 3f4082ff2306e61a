"""How far scores move when predictions are counted more or less often."""

from collections.abc import Sequence

import numpy as np

from valdsl.arrays import Array
from valdsl.metrics import Metric, Predictions, Resamples, Segments


class Rescoring:
    """Shifts, not scores, so that they add to an estimate however the design forms it.

    With `by_split`, rows are ranked only against those of their own split, since different fits score on
    different scales.
    """

    def __init__(self, metric: Metric, view: Predictions, by_split: bool) -> None:
        self.metric, self.view = metric, view
        bounds = view.bounds if by_split else view.bounds[[0, -1]]
        self.splits = Segments(bounds, view.weights)
        self.unmoved = metric.over(view, self.splits)
        # The most numbers that one draw takes.
        self.cells = int(np.diff(bounds).max()) * (len(bounds) - 1)

    def shifts(self, counts: Array, candidates: Sequence[int] | slice = slice(None)) -> Array:
        """[candidates, draws], NaN where a draw has no score."""
        view, unmoved = self.view.of_candidates(candidates), self.unmoved[candidates]
        if unmoved.shape[1] == 1:
            shifts = np.full((len(unmoved), len(counts)), np.nan)
            if (filled := counts.any(axis=1)).any():
                shifts[:, filled] = self.metric.over(view, Resamples(counts[filled], view.weights)) - unmoved
            return shifts
        scores = self.metric.over(view, _InSplits(counts, self.splits)).reshape(*unmoved.shape, -1)
        # A split weighs what was drawn of it, since it may be a single group.
        shares = (self.splits.sum(counts) / self.splits.sizes).T * np.isfinite(scores)
        with np.errstate(invalid="ignore"):
            means = (np.nan_to_num(scores) * shares).sum(axis=1) / shares.sum(axis=1)
        return np.asarray(means - unmoved.mean(axis=1, keepdims=True))


class _InSplits(Resamples):
    """For ranking metrics, which only tally: each draw within each split, split after split."""

    def __init__(self, counts: Array, splits: Segments) -> None:
        super().__init__(counts, splits.weights)
        self.splits = splits

    def levels(self, scores: Array) -> tuple[Array, int]:
        return self.splits.levels(scores)

    def tally(self, codes: Array, width: int, where: Array | None = None) -> Array:
        count = len(self.splits.bounds) - 1
        cells = super().tally(codes * count + self.splits.segment_of_entry, width * count, where)
        return cells.T.reshape(width, -1).T
