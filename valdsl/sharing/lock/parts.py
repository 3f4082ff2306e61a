"""What a lock says of the protocol, the data, the splits and the scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from valdsl.binding import Bound, Experiment
from valdsl.compiler import Plan
from valdsl.results import Record
from valdsl.sharing.naming.splits import splits_digest
from valdsl.sharing.naming.values import column_digest, digest, roles_of, sparse_digest

SHORT = 16
_MOST_LINES = 500


def key_of(experiment: Experiment) -> str:
    return experiment.name if len(experiment.plan.data) > 1 else "table"


def protocol_part(plan: Plan, bound: Bound | None) -> dict[str, Any]:
    methods = {
        key_of(experiment): {
            "for": circumstances(experiment),
            "metrics": {
                str(metric): {
                    "test": (method := experiment.method(metric)).name,
                    "interval": method.interval_name,
                }
                for metric in experiment.metrics
            },
        }
        for experiment in (bound.experiments if bound else ())
    }
    return {"fingerprint": plan.fingerprint, "spec": plan.canonical.split("\n"), "methods": methods}


def circumstances(experiment: Experiment) -> str:
    """What the choice of methods depends on, and another site's table may change."""
    setting = experiment.setting(experiment.metrics[0])
    shape = setting.shape
    facts = [f"{setting.classes} classes" if setting.classes else "regression"]
    facts.append(f"{shape.splits} folds" if shape.kind == "kfold" else shape.kind)
    roles = {"groups": setting.groups, "time": setting.timed, "weights": setting.weighted}
    return ", ".join(facts + [role for role, has in roles.items() if has])


def data_part(experiment: Experiment) -> dict[str, Any]:
    dataset, source = experiment.dataset, experiment.source
    columns = {}
    for role, values in (*roles_of(experiment), ("id", dataset.row_names)):
        written = getattr(source, role, None)
        name = ", ".join(written) if isinstance(written, tuple) else written
        columns[f"{name} ({role})" if name else f"({role})"] = column_digest(values)
    features = list(_features(experiment))
    step = -(-len(features) // _MOST_LINES)
    for block in (features[start : start + step] for start in range(0, len(features), step)):
        name = block[0][0] if len(block) == 1 else f"{block[0][0]} to {block[-1][0]}"
        parts = [block[0][1]] if len(block) == 1 else [part for column in block for part in column]
        parts += [columns[name]] if name in columns else []
        columns[name] = parts[0] if len(parts) == 1 else digest(*parts)
    return {
        "rows": len(dataset),
        "order": digest(*columns)[:SHORT],
        "columns": {name: each[:SHORT] for name, each in columns.items()},
    }


def _features(experiment: Experiment) -> Iterator[tuple[str, str]]:
    X = experiment.dataset.X
    if isinstance(X, pd.DataFrame):
        yield from ((str(name), column_digest(column)) for name, column in X.items())
    elif isinstance(X, np.ndarray):
        names = experiment.dataset.feature_names
        for at, column in enumerate(X.reshape(len(X), -1).T):
            yield names[at] if names else str(at), column_digest(column)
    else:
        yield "(features)", sparse_digest(X)


def splits_part(experiment: Experiment) -> dict[str, str]:
    scheme = experiment.scheme
    part = {"outer": splits_digest([scheme.outer])[:SHORT]}
    if levels := experiment.inner_levels:
        part["inner"] = splits_digest(map(scheme.at, levels))[:SHORT]
    return part


def scores_part(record: Record) -> dict[str, Any]:
    return {
        key: {
            model: {metric: found["estimate"] for metric, found in entry["metrics"].items()}
            for model, entry in summary["models"].items()
        }
        for key, summary in record.summary.get("datasets", {"table": record.summary}).items()
    }
