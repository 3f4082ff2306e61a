"""The size and time of a report on a million predictions: python tests/benchmarks/report.py"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sklearn.datasets import make_classification, make_regression

import valdsl

ROWS = 500_000
CLASSIFIERS = "model a = LogisticRegression\nmodel b = GaussianNB\nmetrics roc_auc, brier\n"
CASES = {
    "2 classes": (CLASSIFIERS, lambda: make_classification(ROWS, 6, random_state=0)),
    "10 classes": (
        "model a = LinearDiscriminantAnalysis\nmodel b = GaussianNB\nmetrics log_loss\n",
        lambda: make_classification(ROWS, 8, n_informative=6, n_classes=10, random_state=0),
    ),
    "regression": (
        "model a = Ridge\nmodel b = DummyRegressor\n",
        lambda: make_regression(ROWS, 6, noise=20, random_state=0),
    ),
}


def timed(work, *arguments):
    """Wall-clock and CPU seconds, children's included."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work(*arguments)
    return f"{time.perf_counter() - wall:8.1f} s ({sum(os.times()[:4]) - cpu:.1f} CPU)"


def main():
    print(f"{'':12}{'predictions':>12}{'size':>10}{'result.report':>20}{'valdsl report':>20}")
    for name, (models, make) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            result = valdsl.run(f"{models}kfold(5) then compare", *make(), out=folder, jobs=1)
            command = [sys.executable, "-m", "valdsl", "report", folder]
            times = timed(result.report, folder) + timed(subprocess.check_output, command)
            size = Path(folder, "report.html").stat().st_size
            print(f"{name:12}{len(result.predictions):12,}{size / 1e6:7.2f} MB{times}")


if __name__ == "__main__":
    main()
