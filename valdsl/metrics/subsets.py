"""Many weighted subsets of the same predictions.

Each metric is written once against these few sums, and so scores every split, or a thousand
resamples, in one pass.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from valdsl.arrays import Array


class Subsets(ABC):
    """S subsets of N entries."""

    @abstractmethod
    def sum(self, values: Array) -> Array:
        """Weighted sums: [..., N] to [..., S]."""

    @abstractmethod
    def tally(self, codes: Array, width: int, where: Array | None = None) -> Array:
        """The weight that each subset has of each code, among the entries `where`: [S, width]."""

    @abstractmethod
    def levels(self, scores: Array) -> tuple[Array, int]:
        """Codes for `tally` that rise with the score within each subset, and how many there are."""

    @abstractmethod
    def each(self) -> Iterator[tuple[Array, Array | None]]:
        """The entries of each subset, repeated as often as they were drawn, and their weights."""

    @property
    @abstractmethod
    def sizes(self) -> Array:
        """The weight of each subset: [S]."""

    def mean(self, values: Array) -> Array:
        means: Array = self.sum(values) / self.sizes
        return means


class Segments(Subsets):
    """Runs of entries, none empty, such as the splits."""

    def __init__(self, bounds: Array, weights: Array | None = None) -> None:
        self.bounds, self.weights = bounds, weights

    @cached_property
    def segment_of_entry(self) -> Array:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def sizes(self) -> Array:
        return (
            np.diff(self.bounds) if self.weights is None else np.add.reduceat(self.weights, self.bounds[:-1])
        )

    def sum(self, values: Array) -> Array:
        weighted = values if self.weights is None else values * self.weights
        return np.add.reduceat(weighted, self.bounds[:-1], axis=-1, dtype=float)

    def tally(self, codes: Array, width: int, where: Array | None = None) -> Array:
        weights = self.weights if where is None else where if self.weights is None else where * self.weights
        cells = np.bincount(self.segment_of_entry * width + codes, weights, (len(self.bounds) - 1) * width)
        return cells.reshape(-1, width).astype(float, copy=False)

    def levels(self, scores: Array) -> tuple[Array, int]:
        order = np.argsort(scores)
        if len(self.bounds) > 2:
            segments = self.segment_of_entry.astype(np.min_scalar_type(len(self.bounds)))
            order = order[np.argsort(segments[order], kind="stable")]
        rising = scores[order]
        steps = np.cumsum(np.append(False, rising[1:] != rising[:-1]))
        codes = np.empty_like(order)
        codes[order] = steps - steps[self.bounds[:-1]][self.segment_of_entry]
        return codes, int(codes.max()) + 1

    def each(self) -> Iterator[tuple[Array, Array | None]]:
        for start, end in zip(self.bounds[:-1], self.bounds[1:], strict=True):
            yield np.arange(start, end), None if self.weights is None else self.weights[start:end]


class Resamples(Subsets):
    """`counts[s, n]` says how often subset s holds entry n."""

    def __init__(self, counts: Array, weights: Array | None = None) -> None:
        self.counts, self.weights = counts, weights
        self._by_entry = np.ascontiguousarray(
            (counts if weights is None else counts * weights).T, dtype=float
        )

    @cached_property
    def sizes(self) -> Array:
        sizes: Array = self._by_entry.sum(axis=0)
        return sizes

    def sum(self, values: Array) -> Array:
        sums: Array = values @ self._by_entry
        return sums

    def tally(self, codes: Array, width: int, where: Array | None = None) -> Array:
        entries = np.arange(len(codes)) if where is None else np.flatnonzero(where)
        members = sparse.csr_array((np.ones(len(entries)), (codes[entries], entries)), (width, len(codes)))
        cells: Array = (members @ self._by_entry).T
        return cells

    def levels(self, scores: Array) -> tuple[Array, int]:
        distinct, codes = np.unique(scores, return_inverse=True)
        return codes, len(distinct)

    def each(self) -> Iterator[tuple[Array, Array | None]]:
        for counts in self.counts:
            entries = np.repeat(np.arange(len(counts)), counts.astype(np.intp))
            yield entries, None if self.weights is None else self.weights[entries]
