"""The tables of a result."""

from typing import Any

import numpy as np
import pandas as pd

from valdsl.binding import Experiment
from valdsl.execution import Assessment
from valdsl.metrics import Predictions
from valdsl.metrics.metric import present

_MAP_SPLITS, _MAP_ROWS = 40, 600


def predictions(experiment: Experiment, assessment: Assessment, selected: int | None) -> pd.DataFrame:
    """A line for each model, split and tested row. Under `split`, the winner alone has test rows."""
    evidence = assessment.evidence
    if evidence is None:
        return pd.DataFrame(columns=["model", "split", "row", "target", "prediction"])
    names = [experiment.row_names[row] for row in assessment.sound]
    table = _lines(experiment, evidence.tested, names)
    if not evidence.shape.reserve:
        return table
    tables = [table.assign(role="validate")]
    if selected is not None and evidence.extra:
        winner = evidence.extra.of_candidates([assessment.sound.index(selected)])
        tables.append(_lines(experiment, winner, [experiment.row_names[selected]]).assign(role="test"))
    return pd.concat(tables, ignore_index=True)


def _lines(experiment: Experiment, tested: Predictions, names: list[str]) -> pd.DataFrame:
    dataset, classes = experiment.dataset, experiment.target.classes
    rows, value = np.tile(tested.rows, len(names)), present(tested.value).ravel()
    columns: dict[str, Any] = {
        "model": pd.Categorical.from_codes(np.repeat(np.arange(len(names)), len(tested.rows)), names),
        "split": np.tile(tested.split_of_entry, len(names)),
        "row": dataset.row_names[rows],
        "target": dataset.y[rows],
        "prediction": value if classes is None else classes[value],
    }
    if classes is not None:
        scored = {
            "proba": (tested.proba, classes),
            "score": (tested.ranking, classes[list(tested.target.ranked_classes)]),
        }
        for prefix, (scores, labels) in scored.items():
            if scores is not None and not np.isnan(scores).all():
                columns |= {f"{prefix}_{label}": scores[..., at].ravel() for at, label in enumerate(labels)}
    return pd.DataFrame(columns | _roles(experiment, rows))


def split_map(experiment: Experiment) -> pd.DataFrame:
    """For a picture: the role of some rows in some splits. Rows are in order of time, group and target."""
    splits, target = experiment.scheme.outer, experiment.target
    keys = [key for key in (target.values, target.groups, target.time) if key is not None]
    keeps_file_order = splits.shape.kind == "rolling" and target.time is None
    order = np.arange(len(target.values)) if keeps_file_order else np.lexsort(keys)
    shown = order[_spread(len(order), _MAP_ROWS)]
    names = np.array(["unused", "train", "validate" if splits.shape.reserve else "test", "test"])
    numbers, roles = _spread(splits.size, _MAP_SPLITS), []
    for number in numbers.tolist():
        role = np.zeros(len(order), dtype=np.intp)
        for code, side in enumerate(splits[number][: 2 + splits.shape.reserve], start=1):
            role[side] = code
        roles.append(names[role[shown]])
    rows, dataset = np.tile(shown, len(numbers)), experiment.dataset
    return pd.DataFrame(
        {
            "split": np.repeat(numbers, len(shown)),
            "row": dataset.row_names[rows],
            "role": np.concatenate(roles),
            "target": dataset.y[rows],
            **_roles(experiment, rows),
        }
    )


def _spread(count: int, most: int) -> Any:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def _roles(experiment: Experiment, rows: Any) -> dict[str, Any]:
    dataset = experiment.dataset
    groups = None if dataset.group_names is None else dataset.group_names[dataset.groups]
    roles = {"group": groups, "time": dataset.time, "weight": dataset.weights}
    return {name: values[rows] for name, values in roles.items() if values is not None}
