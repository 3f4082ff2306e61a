"""The part of a result that a picture is drawn from."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.diagnostics import did_you_mean, error, listed
from valdsl.output.content.reading import Json, featured, first_metric, parts_of, sound_rows
from valdsl.results import Record


class HasRecord(Protocol):
    @property
    def record(self) -> Record: ...


Shown = HasRecord | Record


def record_of(result: Shown) -> Record:
    return result if isinstance(result, Record) else result.record


class Source(NamedTuple):
    record: Record
    dataset: str
    part: Json

    def metric(self, name: str | None) -> str:
        return first_metric(self.part) if name is None else known(name, self.part["metrics"], "metric")

    def models(self, names: str | Iterable[str] | None, most: int) -> list[str]:
        """By default, the selected one and the best."""
        if names is None:
            return featured(self.part, most)
        return [
            known(n, sound_rows(self.part), "model") for n in ([names] if isinstance(names, str) else names)
        ]

    def split_map(self) -> pd.DataFrame:
        return self._own(self.record.split_map())

    def predictions(self, model: str) -> pd.DataFrame:
        """Those behind the model's scores: under `split`, of the validation set."""
        table = self.record.predictions()
        table = self._own(table[table["model"] == model])
        return table[table["role"] == "validate"] if "role" in table else table

    def _own(self, table: pd.DataFrame) -> pd.DataFrame:
        """Other data sets' columns are empty here."""
        if not self.dataset:
            return table
        return table[table["dataset"] == self.dataset].dropna(axis="columns", how="all")


def source_of(result: Shown, dataset: str | None) -> Source:
    parts = parts_of((record := record_of(result)).summary)
    if dataset is None and len(parts) > 1:
        raise error(
            "bad-argument", "this run has several data sets", f"pass `dataset=`: {listed(parts, 'or')}"
        )
    name = known(dataset, parts, "data set") if len(parts) > 1 and dataset is not None else ""
    return Source(record, name, parts[name])


def class_codes(targets: pd.Series, classes: list[Any]) -> Array:
    """Each row's place among the classes. Beside other data sets' labels, a label may have become text."""
    places = {key: place for place, label in enumerate(classes) for key in (str(label), label)}
    codes, labels = pd.factorize(targets)
    return np.asarray(np.array([places.get(label, -1) for label in labels.tolist()], dtype=int)[codes])


def known(name: str, names: Iterable[str], kind: str) -> str:
    if name not in (names := list(names)):
        raise error("unknown-name", f"there is no {kind} `{name}` to draw", did_you_mean(str(name), names))
    return name
