"""What storing costs, and whether runs survive what can happen to them.

python -m tests.benchmarks.storing [cost] [kills] [rivals] [cluster] [exchange]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir, suppress
from pathlib import Path

from sklearn.datasets import make_classification, make_regression
from sklearn.naive_bayes import GaussianNB

import valdsl

LONG = """
data builtin(breast_cancer)
model forest = RandomForestClassifier(n_estimators=40, max_depth={2, 5, none})
model linear = Prepare | LogisticRegression(C={0.1, 1, 10}, max_iter=12)
metrics accuracy, roc_auc
nested(outer=kfold(5, stratified, repeats=2), inner=kfold(3)) then compare then refit
"""
COSTS = {
    "nested, forest and linear": (LONG.replace("repeats=2", "repeats=8"), None),
    "40,000 small fits": (
        "data builtin(diabetes)\nmodel m = ExtraTreeRegressor(max_depth=3)\nbootstrap(40000)",
        None,
    ),
    "a million rows": (
        "model m = HistGradientBoostingRegressor(max_iter=50, early_stopping=false)\nkfold(3)",
        lambda: make_regression(1_000_000, 20, random_state=0),
    ),
    "SVC, 4 classes, accuracy only": (
        "model m = SVC\nkfold(5)",
        lambda: make_classification(12_000, 20, n_informative=8, n_classes=4, random_state=0),
    ),
}


def cost():
    """CPU time, in pairs, since other work on the machine moves the clock more than storing does."""
    for name, (plan, make) in COSTS.items():
        data, seconds = make() if make else (), {None: [], "run": []}
        for out in (None, f"{name} 1", last := f"{name} 2", None):
            started = time.process_time()
            valdsl.run(plan, *data, jobs=1, progress=False, out=out)
            seconds[out and "run"].append(time.process_time() - started)
        started = time.process_time()
        again = valdsl.run(plan, *data, jobs=1, progress=False, out=last).record
        fits = again.summary["fits"]["planned"] - again.fits_reused
        plain, stored = map(min, seconds.values())
        print(
            f"{name}: {plain:.1f} s, stored {stored:.1f} s ({stored / plain - 1:+.1%}); again "
            f"{time.process_time() - started:.1f} s, {fits} fits",
            flush=True,
        )


def _start(*options):
    command = [sys.executable, "-m", "valdsl", "run", "-e", LONG, "--json", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def _result(process):
    printed, said = process.communicate()
    assert process.returncode == 0, said
    return json.loads(printed)


def kills():
    started = time.monotonic()
    expected = _result(_start("--jobs", "1", "--out", "whole"))
    duration, chance, reused = time.monotonic() - started, random.Random(0), []
    while len(reused) < 20:
        folder = tempfile.mkdtemp(dir=".")
        process = _start("--jobs", "1", "--out", folder)
        with suppress(subprocess.TimeoutExpired):
            process.wait(chance.uniform(0, duration))
        process.kill()
        process.communicate()
        if process.returncode:
            result = valdsl.run(LONG, jobs=1, progress=False, out=folder)
            assert result.to_dict() == valdsl.load_result(folder).to_dict() == expected
            reused.append(result.record.fits_reused)
    print(f"20 killed runs resumed right, reusing so many fits: {sorted(reused)}")


def rivals():
    results = list(map(_result, [_start("--jobs", "1", "--out", "shared") for _ in range(3)]))
    again = valdsl.run(LONG, jobs=1, progress=False, out="shared")
    assert all(each == again.to_dict() for each in results)
    print(f"three runs on one folder agree; a fourth reused {again.record.fits_reused} fits")


class Deadly(GaussianNB):
    def fit(self, X, y):
        os._exit(1)


def cluster():
    from distributed import Client, LocalCluster

    expected = valdsl.run(LONG, jobs=1, progress=False).to_dict()
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1, "silence_logs": 50}
    with LocalCluster(n_workers=2, **options) as workers, Client(workers) as client:
        assert _result(_start("--scheduler", workers.scheduler_address)) == expected
        victim = min(client.run(os.getpid).values())
        (timer := threading.Timer(1, os.kill, (victim, 9))).start()
        assert valdsl.run(LONG, scheduler=client, progress=False).to_dict() == expected
        assert timer.finished.is_set() and victim not in client.run(os.getpid).values()
        print("Dask gives the local result, also with a worker killed midway")
        models = valdsl.run(LONG, models={"deadly": Deadly()}, scheduler=client, progress=False).to_dict()[
            "models"
        ]
        assert models.pop("deadly")["failed"] and models == expected["models"]
        print("a model that kills every worker fails alone")


def exchange():
    from valdsl.sharing.exchange.export import splits_as_csv

    X, y = make_regression(1_000_000, 20, random_state=0)
    Path("plan.val").write_text("kfold(5)")
    Path("loo.val").write_text("loo")

    def export():
        bound = valdsl.load("plan.val").bind(X, y, need_models=False)
        with Path("s.csv").open("w") as file:
            file.writelines(splits_as_csv(bound, inner=False))

    jobs = {
        "check, a million rows, 5 folds": lambda: valdsl.load("plan.val").check(X, y),
        "export": export,
        "check from_file": lambda: valdsl.compile('from_file("s.csv")').check(X, y),
        "lock": lambda: valdsl.load("plan.val").lock(X, y),
        "lock loo, 100,000 rows": lambda: valdsl.load("loo.val").lock(X[:100_000], y[:100_000]),
    }
    for name, job in jobs.items():
        started = time.process_time()
        job()
        print(f"{name}: {time.process_time() - started:.1f} s of CPU")


if __name__ == "__main__":
    parts = {each.__name__: each for each in (cost, kills, rivals, cluster, exchange)}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for chosen in sys.argv[1:] or parts:
            parts[chosen]()
