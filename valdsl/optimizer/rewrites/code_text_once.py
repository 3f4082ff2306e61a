"""Text columns on their way to one-hot encoding.

Before: every split slices, hashes and sorts the same strings.
After: they are numbered once, in sorted order. Each split's encoder still learns only its own levels.
"""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import partial

import pandas as pd

from valdsl.arrays import Estimator, Features
from valdsl.fitting.fold import Fold, RawFold, Table, is_frame_of_numbers
from valdsl.fitting.steps import fit_transformer
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer.rewrite import Sweep


class CodeTextOnce(Sweep):
    name = "code text once"
    predicts = False
    least = 1

    def suits(self, table: Table | None) -> bool:
        return table is not None and hasattr(table.X, "iloc") and not is_frame_of_numbers(table.X)

    def family(self, step: Step) -> Hashable | None:
        is_encoder = step.known_as == "ColumnTransformer" and _encoded_columns(step.estimator)
        return step.key if is_encoder or step.known_as == "Prepare" or _is_plain_encoder(step) else None

    def run(self, steps: Sequence[Step], fold: Fold, reads: Set[Output]) -> Iterator[Fold]:
        (step,) = steps
        if isinstance(fold, RawFold) and isinstance(fold.table.X, pd.DataFrame):
            yield fit_transformer(step, fold.recoded(step.key, partial(_coded, step)))[1]


def _is_plain_encoder(step: Step) -> bool:
    """One that names no level, and so treats numbers in the levels' order just as it treats them."""
    if step.known_as != "OneHotEncoder":
        return False
    return isinstance(step.parameters["categories"], str) and isinstance(step.parameters["drop"], str | None)


def _encoded_columns(transformer: Estimator) -> list[str]:
    """Those that go to a plain encoder and nowhere else, if every column is picked by name."""
    encoded: list[str] = []
    others: list[str] = []
    for _, part, columns in transformer.transformers:
        if not (
            isinstance(columns, list | tuple | pd.Index) and all(isinstance(name, str) for name in columns)
        ):
            return []
        (encoded if not isinstance(part, str) and _is_plain_encoder(Step(part)) else others).extend(columns)
    return [name for name in encoded if name not in others]


def _coded(step: Step, frame: Features) -> Features:
    names = _encoded_columns(step.estimator) if step.known_as == "ColumnTransformer" else frame.columns
    columns = {}
    for name in (name for name in names if pd.api.types.infer_dtype(frame[name], skipna=True) == "string"):
        if step.known_as == "Prepare":
            columns[name] = frame[name].astype("category")
        elif not frame[name].hasnans:  # an encoder tells None from NaN
            columns[name] = pd.factorize(frame[name].to_numpy(dtype=object), sort=True)[0]
    return frame.assign(**columns) if columns else frame
