"""Evidence from made-up predictions, so that these tests fit nothing."""

import numpy as np
import pytest

from valdsl.designs import Rows
from valdsl.inference.evidence import Evidence
from valdsl.inference.methods import default_method
from valdsl.inference.scores import Scores
from valdsl.inference.setting import Setting
from valdsl.metrics import Predictions, Target


class Study:
    """Each model sees the truth through noise of its own; `skills` say how clearly."""

    def __init__(self, design, metric, skills, rows=200, seed=0, alike=False, **roles):
        generator = np.random.default_rng(seed)
        regression = metric.task == "regression"
        truth = generator.normal(size=rows) if regression else generator.permutation(rows) % 2
        classes = {} if regression else {"classes": np.array([0, 1]), "positive": 1}
        self.target = Target(values=truth, **classes, **roles)
        noise = generator.normal(size=(1 if alike else len(skills), rows))
        skills = np.array(skills, dtype=float)[:, None]
        self.said = truth + noise / (1 + skills) if regression else skills * (truth - 0.5) + noise
        table = Rows(
            positions=np.arange(rows),
            target=truth,
            numeric_target=regression,
            groups=roles.get("groups"),
            time=roles.get("time"),
        )
        self.splits, self.metric = design.splits(table, seed), metric
        self.names = tuple(f"m{number}" for number in range(len(skills)))
        self.setting = Setting(
            shape=self.splits.shape,
            metric=metric,
            task=self.target.task,
            names=self.names,
            rows=rows,
            classes=None if regression else 2,
            groups=len(set(roles["groups"])) if "groups" in roles else None,
            timed="time" in roles,
            weighted="weights" in roles,
        )
        self.method = default_method(self.setting)

    def predictions(self, sides):
        rows, bounds = np.concatenate(sides), np.cumsum([0, *map(len, sides)])
        said = self.said[:, rows]
        if self.target.classes is None:
            return Predictions.of(self.target, rows, bounds, value=said)
        positive = 1 / (1 + np.exp(-said))
        proba = np.stack([1 - positive, positive], axis=-1)
        return Predictions.of(
            self.target, rows, bounds, value=(said > 0).astype(int), proba=proba, ranking=said[..., None]
        )

    @property
    def scores(self):
        splits = list(self.splits)
        evidence = Evidence(
            splits=self.splits,
            train_sizes=np.array([len(split.train) for split in splits]),
            tested=self.predictions([split.test for split in splits]),
            extra=None if splits[0].extra is None else self.predictions([split.extra for split in splits]),
            full_fit=self.predictions([self.splits.rows.positions])
            if self.splits.shape.needs_full_fit
            else None,
        )
        return Scores.of(self.metric, evidence)


@pytest.fixture(scope="session")
def study():
    return Study
