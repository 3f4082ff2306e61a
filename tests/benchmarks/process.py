"""Whole processes, and each design on one core: `python -m tests.benchmarks.process`."""

import subprocess
import sys
import warnings
from functools import partial
from statistics import median

import psutil
from sklearn import model_selection as ms
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import valdsl
from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.workloads import bootstraps, cancer, classes, folds, scaled

SCRIPT = """
from sklearn.datasets import load_{data}
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
{imports}
X, y = load_{data}(return_X_y=True)
for model, grid in [(make_pipeline(StandardScaler(), SVC()), {{"svc__C": [0.1, 1, 10]}}), {other}]:
    search = GridSearchCV(model, grid, cv=KFold({inner}, shuffle=True, random_state=0))
    outer = StratifiedKFold({outer}, shuffle=True, random_state=0)
    print(cross_val_score(search, X, y, cv=outer, n_jobs={jobs}).mean())
"""
SPEC = """
data builtin({data})
model svm = StandardScaler | SVC(C={{0.1, 1, 10}})
model other = {model}
nested(outer=kfold({outer}, stratified), inner=kfold({inner})) then compare
"""
PLANS = {
    "iris, nested 5 x 3": {
        "data": "iris",
        "outer": 5,
        "inner": 3,
        "model": "GaussianNB",
        "imports": "from sklearn.naive_bayes import GaussianNB",
        "other": "(GaussianNB(), {})",
    },
    "breast cancer, nested 10 x 5 with a forest": {
        "data": "breast_cancer",
        "outer": 10,
        "inner": 5,
        "model": "RandomForestClassifier(max_depth={4, none}, n_estimators={50, 100, 200})",
        "imports": "from sklearn.ensemble import RandomForestClassifier",
        "other": "(RandomForestClassifier(random_state=0), "
        "{'max_depth': [4, None], 'n_estimators': [50, 100, 200]})",
    },
}
LARGE_LOO = """
import numpy as np, valdsl
X = np.random.default_rng(0).normal(size=(100_000, 20))
plan = valdsl.compile("model m = StandardScaler | LogisticRegression\\nloo")
plan.check(X, X[:, 0] + X[:, 1] > 0), plan.explain(X, X[:, 0] + X[:, 1] > 0)
"""


def seconds(*calls, rounds):
    turns = [[timed(call)[0] for call in calls] for _ in range(rounds)]
    return [median(each) for each in zip(*turns, strict=True)]


def python(*arguments, status=0):
    def call():
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
        assert done.returncode == status, done.stderr

    return call


def whole_processes():
    quick = seconds(
        python("-m", "valdsl", "--help"), python("-m", "valdsl", "run", "-e", "kfold(5", status=2), rounds=5
    )
    print("--help: {:.2f} s; a syntax error: {:.2f} s".format(*quick))
    for title, plan in PLANS.items():
        calls = [python("-c", SCRIPT.format(jobs=jobs, **plan)) for jobs in (1, 2)]
        calls.append(python("-m", "valdsl", "run", "-e", SPEC.format(**plan)))
        one, two, ours = seconds(*calls, rounds=7 if plan["data"] == "iris" else 1)
        print(f"{title}: script {one:.2f} s, with 2 jobs {two:.2f} s; valdsl {ours:.2f} s")
    with psutil.Popen([sys.executable, "-c", LARGE_LOO]) as process:
        took, (peak, _) = timed(partial(peak_megabytes, process.wait, process))
    print(f"loo on 100,000 rows, checked and explained: {took:.1f} s, {peak:.0f} MB")


def each_design():
    """With models that no sum or sweep serves, and scikit-learn on one core too."""
    tree, grid = DecisionTreeClassifier(max_depth=3, random_state=0), {"max_depth": [2, 3]}
    print("| Design | Small | Large |\n|---|--:|--:|")
    for plan, cv in {
        "resubstitution": lambda n: [(list(range(n)),) * 2],
        "holdout": lambda n: ms.ShuffleSplit(1, test_size=0.25, random_state=0),
        "kfold(10, stratified)": lambda n: ms.StratifiedKFold(10, shuffle=True, random_state=0),
        "five_by_two": lambda n: ms.RepeatedKFold(n_splits=2, n_repeats=5, random_state=0),
        "subsample(10)": lambda n: ms.ShuffleSplit(10, test_size=0.1, random_state=0),
        "bootstrap(10)": lambda n: bootstraps(10, n),
        "rolling(10)": lambda n: ms.TimeSeriesSplit(10),
        "loo": lambda n: ms.LeaveOneOut(),
        "nested(outer=kfold(3), inner=kfold(3))": lambda n: folds(3),
    }.items():
        ratios = []
        for (X, y), rounds in [(cancer(), 7), (classes(1000 if plan == "loo" else 20_000, 20), 3)]:
            ours = theirs = scaled(LogisticRegression()) if plan == "loo" else tree
            if "nested" in plan:
                ours, theirs = valdsl.tune(tree, grid), ms.GridSearchCV(tree, grid, cv=folds(3))
            peer = partial(ms.cross_val_score, theirs, X, y, cv=cv(len(y)))
            slow, fast = seconds(
                peer,
                partial(valdsl.run, plan, X, y, models={"m": ours}, jobs=1),
                rounds=1 if plan == "loo" else rounds,
            )
            ratios.append(f"{slow / fast:.2f}x ({1000 * fast:.0f} ms)")
        print(f"| `{plan}` | {' | '.join(ratios)} |", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        each_design()
    if "designs" not in sys.argv:
        whole_processes()
