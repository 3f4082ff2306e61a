"""Finds the line of a predictions file for each row that each split tests."""

import numpy as np
import pandas as pd

from valdsl.arrays import Array
from valdsl.binding import Experiment
from valdsl.compiler.elsewhere import Elsewhere
from valdsl.designs.from_file.lines import read_lines, whole_numbers
from valdsl.designs.from_file.names import naming_hint, positions_of
from valdsl.diagnostics import ValdslError, counted, error, listed

_NEEDED, _TEXTS = ("split", "row", "prediction"), ("row", "model", "dataset", "target")


def fault(file: Elsewhere, what: str, hint: str | None) -> ValdslError:
    return error("bad-data", f"`{file.path}` {what}", hint, file.at("path"))


def own_lines(file: Elsewhere, name: str, experiment: Experiment) -> pd.DataFrame:
    """Those of this model and data set. Labels stay as they are written."""
    several = len(experiment.plan.data) > 1
    texts = _TEXTS[:-1] if experiment.target.classes is None else (*_TEXTS, "prediction")
    lines = read_lines(file.path, file.folder, file.at("path"), _NEEDED + ("dataset",) * several, texts)
    for column, wanted, must_match in (
        ("dataset", experiment.name, several),
        ("model", file.model or name, file.model),
    ):
        present = lines[column].unique().tolist() if column in lines else []
        if wanted in present:
            lines = lines[lines[column] == wanted]
        elif len(present) > 1 or (present and must_match):
            hint = f'name one, as in `predictions("{file.path}", model="{present[0]}")`'
            what = f"has no {column} `{wanted}`, only {listed(present)}"
            raise fault(file, what, hint if column == "model" else "name it as the spec does")
    return lines.reset_index(drop=True)


def matched(file: Elsewhere, lines: pd.DataFrame, experiment: Experiment, tested: list[Array]) -> Array:
    """`tested` has the rows that each split needs predicted. The lines come in that order."""
    names, size = experiment.dataset.row_names, len(experiment.dataset)
    splits = whole_numbers(lines["split"], file.path, file.at("path"))
    if splits.max() >= len(tested):
        what = (
            f"has a split {splits.max()}, but the plan has {counted(len(tested), 'split')}, numbered from 0"
        )
        raise fault(file, what, "keep the numbers that `valdsl splits` gives")
    codes, texts = pd.factorize(lines["row"])
    rows = positions_of(np.asarray(texts, dtype=object), names)[codes]
    if (rows < 0).any():
        what = f"has a row `{lines['row'][rows.argmin()]}`, which is not among the table's"
        raise fault(file, what, naming_hint(names))
    given = pd.Index(splits * size + rows)
    wanted = np.concatenate([number * size + own for number, own in enumerate(tested)])

    def refuse(keys: Array, what: str, hint: str) -> None:
        if len(keys):
            number, row = divmod(int(keys[0]), size)
            more = f" (and {len(keys) - 1:,} more)" * (len(keys) > 1)
            raise fault(file, what.format(f"row `{names[row]}` in split {number}") + more, hint)

    refuse(given[given.duplicated()], "predicts {} twice", "keep one line for each model, split and row")
    if len(extra := given[~given.isin(wanted)]):
        hint = "predict only the `test` rows that `valdsl splits` gives for this spec and seed"
        number, row = divmod(int(extra[0]), size)
        is_leak = row in experiment.scheme.outer[number].train
        refuse(extra, "predicts {}, which " + ("trains on it" if is_leak else "does not test it"), hint)
    found: Array = given.get_indexer(wanted)
    refuse(wanted[found < 0], "has no prediction for {}", "predict every `test` and `validate` row")
    return found
