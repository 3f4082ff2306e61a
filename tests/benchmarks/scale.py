"""Time and peak memory from 100,000 to a million rows of 50 features: `python -m tests.benchmarks.scale`.

Each side runs in a fresh process. Memory is that of the process and all its workers, the table included.
"""

import subprocess
import sys

import psutil

from tests.benchmarks.measuring import peak_megabytes

PROGRAM = """
import time, numpy as np, valdsl
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
rng = np.random.default_rng(0)
X = rng.standard_normal(({rows}, 50))
y = X @ rng.standard_normal(50) + 5 * rng.standard_normal({rows})
{model}
model, started = make_pipeline(StandardScaler(), last), time.perf_counter()
{run}
print(time.perf_counter() - started)
"""
MODELS = {
    "ridge, 3 alphas": "last, grid = Ridge(), {'ridge__alpha': [0.1, 1, 10]}",
    "logistic, 3 C": "y, last, grid = y > 0, LogisticRegression(), {'logisticregression__C': [0.1, 1, 10]}",
}
SEARCH = (
    "GridSearchCV(model, grid, cv=KFold(4, shuffle=True, random_state=0), refit=False, n_jobs={}).fit(X, y)"
)
SIDES = {
    "scikit-learn, 1 job": SEARCH.format(1),
    "scikit-learn, 2 jobs": SEARCH.format(2),
    "valdsl, 1 job": "valdsl.run('kfold(4)', X, y, models={'m': valdsl.tune(model, grid)}, jobs=1)",
    "valdsl": "valdsl.run('kfold(4)', X, y, models={'m': valdsl.tune(model, grid)})",
}


def measure(program):
    """Sampling memory slows a process, so time is taken from a second run."""
    command = [sys.executable, "-c", program]
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        peak, _ = peak_megabytes(process.wait, process)
    return f"{float(subprocess.check_output(command)):.2f} s, {peak:,.0f} MB"


if __name__ == "__main__":
    print(f"| Four folds of | Rows | {' | '.join(SIDES)} |\n|---|--:|{'--:|' * len(SIDES)}")
    for title, model in MODELS.items():
        for rows in (100_000, 1_000_000):
            cells = [measure(PROGRAM.format(rows=rows, model=model, run=run)) for run in SIDES.values()]
            print(f"| {title} | {rows:,} | {' | '.join(cells)} |", flush=True)
