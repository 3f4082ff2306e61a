"""What a run showed. Every way of showing a result starts from this, whether fresh or stored."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import pandas as pd
from attrs import evolve, field, frozen

from valdsl.arrays import Estimator
from valdsl.diagnostics import Diagnostic

FORMAT = 1


class Deferred(Mapping[str, Estimator]):
    """Models that are made, or read, only if asked for."""

    def __init__(self, makers: Mapping[str, Callable[[], Estimator]]) -> None:
        self._makers = {name: cache(make) for name, make in makers.items()}

    def __getitem__(self, name: str) -> Estimator:
        return self._makers[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


@frozen(kw_only=True, eq=False)
class Record:
    # The result's JSON.
    summary: Mapping[str, Any]
    diagnostics: tuple[Diagnostic, ...]
    # Tables that are made, or read, only if asked for. With several data sets, they have a column `dataset`.
    predictions: Callable[[], pd.DataFrame]
    split_map: Callable[[], pd.DataFrame]
    # What `refit` made, by data set; a lone one may have the name "".
    models: Mapping[str, Estimator] = field(factory=dict)
    # No part of the summary, which is the same however often the run was interrupted.
    fits_reused: int = 0

    def with_diagnostics(self, more: Sequence[Diagnostic]) -> "Record":
        summary = {**self.summary, "diagnostics": [each.to_dict() for each in (*self.diagnostics, *more)]}
        return evolve(self, summary=summary, diagnostics=(*self.diagnostics, *more))

    @property
    def unstored(self) -> Diagnostic | None:
        """Why the result is not in the folder that was asked for."""
        errors = (each for each in self.diagnostics if each.severity == "error")
        return next((each for each in errors if each.code == "bad-store"), None)

    @property
    def has_failed_model(self) -> bool:
        return any(each.code == "model-failed" and each.severity == "error" for each in self.diagnostics)

    @property
    def has_failed_gate(self) -> bool:
        parts = self.summary.get("datasets", {"": self.summary}).values()
        return any(not gate["passed"] for part in parts for gate in part["gates"])
