"""Times the statistics against their targets: `python -m tests.benchmarks.inference`."""

import sys
import time
from functools import partial

import numpy as np

from valdsl.designs import Holdout, KFold, Rows
from valdsl.inference.comparing import TESTS, compare
from valdsl.inference.evidence import Evidence
from valdsl.inference.methods import default_method
from valdsl.inference.scores import Scores
from valdsl.inference.selecting import Best, select
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS, Predictions, Target


def prepared(design, metric, rows, candidates):
    """Equally good candidates, which is the slowest case for selection."""
    generator = np.random.default_rng(0)
    truth = generator.integers(0, 2, rows)
    splits = design.splits(Rows(positions=np.arange(rows), target=truth), 0)
    tests = [split.test for split in splits]
    tested, bounds = np.concatenate(tests), np.cumsum([0, *map(len, tests)])
    said = truth[tested] - 0.5 + generator.normal(size=(candidates, len(tested)))
    if metric.task == "regression":
        target, outputs = Target(values=truth.astype(float)), {"value": said}
    else:
        positive = 1 / (1 + np.exp(-said))
        target = Target(values=truth, classes=np.arange(2), positive=1)
        outputs = {
            "value": (said > 0).astype(int),
            "proba": np.stack([1 - positive, positive], axis=-1),
            "ranking": said[..., None],
        }
    evidence = Evidence(
        splits=splits,
        train_sizes=rows - np.diff(bounds),
        tested=Predictions.of(target, tested, bounds, **outputs),
    )
    setting = Setting(shape=splits.shape, metric=metric)
    return list(map(str, range(candidates))), Scores.of(metric, evidence), setting, default_method(setting)


def workloads():
    for test, metric in (("delong", "roc_auc"), ("mcnemar", "accuracy")):
        arguments = prepared(Holdout(test=1_000_000), METRICS[metric](), 1_000_100, 2)
        yield f"compare {test}, a million rows", 2, partial(compare, TESTS[test](), *arguments)
    for name, metric in METRICS.items():
        names, scores, _, method = prepared(KFold(k=10), metric(), 10_000, 100)
        yield f"select by {name}, 100 x 10,000", 5, partial(select, Best(), names, scores, method)


def main():
    missed = False
    for label, target, work in workloads():
        start = time.process_time()
        work()
        seconds = time.process_time() - start
        missed |= seconds > target
        print(f"{label:<46} {seconds:5.2f} s of CPU, target {target} s{'  MISSED' * (seconds > target)}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
