"""The cells of a predictions file as a model's answers."""

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.binding import Experiment
from valdsl.compiler.elsewhere import Elsewhere
from valdsl.data import find_label
from valdsl.designs.from_file.names import naming_hint
from valdsl.diagnostics import ValdslError, listed
from valdsl.sharing.exchange.matching import fault

# Probabilities that were rounded to two places pass.
_SLACK_PER_CLASS = 0.0051


class Outputs:
    """`lines` are those of the table's `rows`."""

    def __init__(self, file: Elsewhere, lines: pd.DataFrame, rows: Array, experiment: Experiment) -> None:
        self._file, self._lines, self._rows, self._experiment = file, lines, rows, experiment
        self._target = experiment.target
        self._labels = [] if self._target.classes is None else self._target.classes.tolist()

    def read(self) -> dict[str, Array]:
        self._check_target()
        outputs = {"value": self._values("prediction")}
        if not self._labels:
            return outputs
        ranked = list(self._target.ranked_classes)
        proba, scores = self._by_class("proba_", total=1), self._by_class("score_", total=0)
        if proba is not None:
            wrong = (proba < 0).any(axis=1) | (abs(proba.sum(axis=1) - 1) > _SLACK_PER_CLASS * len(proba.T))
            if wrong.any():
                raise self._bad(wrong, "probabilities that are below 0 or do not add up to 1", None)
            outputs |= {"proba": proba, "ranking": proba[:, ranked]}
        if scores is not None:
            outputs["ranking"] = scores[:, ranked]
        for metric in self._experiment.metrics:
            if ("proba" if getattr(metric, "threshold", None) else metric.output) not in outputs:
                columns = listed(f"proba_{self._labels[code]}" for code in ranked)
                raise fault(self._file, f"has no probabilities, which `{metric}` needs", f"add {columns}")
        return outputs

    def _check_target(self) -> None:
        """A file that repeats the target shows by it whether its rows are really ours."""
        if "target" in self._lines:
            theirs, ours = self._values("target"), self._target.values[self._rows]
            differs = theirs != ours if self._labels else ~np.isclose(theirs, ours, 1e-4, 1e-4 * ours.std())
            if differs.any():
                hint = naming_hint(self._experiment.dataset.row_names)
                raise self._bad(differs, "another `target` than the table", hint)

    def _values(self, column: str) -> Array:
        if not self._labels:
            return self._numbers(column)
        codes, texts = pd.factorize(self._lines[column])
        found = [find_label(text, self._labels) for text in texts]
        if None in found:
            what = f"the {column} `{texts[found.index(None)]}`, which is no class of the target"
            raise self._bad(codes == found.index(None), what, f"the classes are {listed(self._labels)}")
        return np.asarray(np.array([self._labels.index(label) for label in found], dtype=np.intp)[codes])

    def _numbers(self, column: str, may_be_infinite: bool = False) -> Array:
        numbers = np.asarray(pd.to_numeric(self._lines[column], errors="coerce"), dtype=float)
        if (wrong := np.isnan(numbers) if may_be_infinite else ~np.isfinite(numbers)).any():
            raise self._bad(wrong, f"no number in the column `{column}`", None)
        return numbers

    def _by_class(self, prefix: str, total: int) -> Array | None:
        """[lines, classes]. Of two classes one is enough, and the two add up to `total`."""
        columns = {}
        for name in self._lines.columns:
            if name.lower().startswith(prefix) and self._lines[name].notna().any():
                if (label := find_label(name[len(prefix) :], self._labels)) is None:
                    hint = f"the classes are {listed(self._labels)}"
                    raise fault(self._file, f"has a column `{name}`, which names no class", hint)
                columns[self._labels.index(label)] = self._numbers(name, may_be_infinite=not total)
        if len(columns) == 1 and len(self._labels) == 2:
            [(code, values)] = columns.items()
            columns[1 - code] = total - values
        if columns and (absent := [label for code, label in enumerate(self._labels) if code not in columns]):
            raise fault(self._file, f"has no column `{prefix}{absent[0]}`", "give one for every class")
        return np.column_stack([columns[code] for code in sorted(columns)]) if columns else None

    def _bad(self, wrong: Array, what: str, hint: str | None) -> ValdslError:
        line = self._lines.iloc[int(wrong.argmax())]
        return fault(self._file, f"has, for row `{line['row']}` in split {line['split']}, {what}", hint)
