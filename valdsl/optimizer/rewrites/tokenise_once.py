"""Text vectorisers.

Before: `TfidfVectorizer` reads every document on every split.
After: all documents are counted once. Each split still takes its vocabulary and weights from its own
training rows alone.
"""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from valdsl.arrays import Array, Features
from valdsl.fitting.fold import Fold, RawFold, Table
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep

_READING = ("lowercase", "strip_accents", "stop_words", "token_pattern", "analyzer")
_WEIGHTING = ("norm", "use_idf", "smooth_idf", "sublinear_tf")
_KNOWN = {*_READING, *_WEIGHTING, "ngram_range", "min_df", "max_df", "max_features", "binary"}


class TokeniseOnce(Sweep):
    name = "tokenise once"
    predicts = False
    least = 1
    rounds_differently = True

    def suits(self, table: Table | None) -> bool:
        return table is not None

    def family(self, step: Step) -> Hashable | None:
        if step.known_as not in ("CountVectorizer", "TfidfVectorizer") or step.changed.keys() - _KNOWN:
            return None
        if "analyzer" in step.changed and step.changed.keys() & {"stop_words", "token_pattern"}:
            return None  # the vectoriser warns that it ignores them
        return repr([step.parameters[name] for name in _READING]) if step.is_valid else None

    def fits(self, steps: Sequence[Step]) -> int:
        return sum(step.known_as == "TfidfVectorizer" for step in steps)

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Fold | None]:
        if not isinstance(fold, RawFold) or fold.table.X.ndim != 1:
            return
        ranges = [step.parameters["ngram_range"] for step in steps]
        if not all(1 <= low <= high for low, high in ranges):
            return
        widest = min(low for low, _ in ranges), max(high for _, high in ranges)
        for step, (low, high) in zip(steps, ranges, strict=True):
            # A term's words can be counted by its spaces only if the pattern matches none.
            by_words = not step.changed.keys() & {"analyzer", "token_pattern"}
            span = widest if by_words else (low, high)
            counts, words = fold.table.derived(
                (self.family(step), span), partial(_count, step, span, fold.table.X)
            )
            yield _vectorised(step, fold, counts, (low <= words) & (words <= high) if by_words else True)


def _count(step: Step, span: tuple[int, int], documents: Array) -> tuple[Features, Array]:
    """Every term's counts, in the terms' sorted order, and how many words each has."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from sklearn.feature_extraction.text import CountVectorizer

    reader = CountVectorizer(ngram_range=span, **{name: step.parameters[name] for name in _READING})
    terms = pa.array(map(reader.build_analyzer(), documents), pa.large_list(pa.large_string()))
    coded = terms.flatten().dictionary_encode()
    # UTF-8 sorts as Python's strings do.
    order = pc.sort_indices(coded.dictionary).to_numpy()
    columns = np.argsort(order)[coded.indices.to_numpy()]
    counts = csr_matrix((np.ones(len(columns), dtype=np.int64), columns, np.array(terms.offsets)))
    counts.sum_duplicates()
    return counts, pc.count_substring(coded.dictionary, " ").to_numpy()[order] + 1


def _vectorised(step: Step, fold: RawFold, counts: Features, is_wanted: Array | bool) -> Fold | None:
    from sklearn.feature_extraction.text import TfidfTransformer

    given = step.parameters
    train, asked = (
        counts[rows].astype(given["dtype"], copy=False) for rows in (fold.train_rows, fold.asked_rows)
    )
    if given["binary"]:
        train.data[:], asked.data[:] = 1, 1
    fewest, most = (_documents(given[name], train.shape[0]) for name in ("min_df", "max_df"))
    spread = np.bincount(train.indices, minlength=train.shape[1])
    kept = np.flatnonzero(is_wanted & (spread > 0) & (fewest <= spread) & (spread <= most))
    if not len(kept):
        return None
    if given["max_features"] and len(kept) > given["max_features"]:
        totals = np.asarray(train.sum(axis=0)).ravel()[kept]
        kept = np.sort(kept[(-totals).argsort()[: given["max_features"]]])
    train, asked = train[:, kept], asked[:, kept]
    if step.known_as == "CountVectorizer":
        return fold.transformed(train, asked)
    weighting = TfidfTransformer(**{name: given[name] for name in _WEIGHTING}).fit(train)
    return fold.transformed(weighting.transform(train, copy=False), weighting.transform(asked, copy=False))


def _documents(limit: Any, documents: int) -> float:
    return float(limit if isinstance(limit, Integral) else limit * documents)
