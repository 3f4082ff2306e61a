"""A workload written the ways that a scikit-learn user could, and in valdsl.

Each gives every model's scores as [candidates, metrics, splits] and, under `nested`, its choices.
"""

import importlib.util
import tempfile
from functools import partial

import numpy as np
from sklearn import clone, config_context
from sklearn import model_selection as ms

import valdsl

SCORERS = {"mse": "neg_mean_squared_error", "log_loss": "neg_log_loss"}


def with_valdsl(work, **options):
    models = {name: valdsl.tune(model, grid) for name, (model, grid) in work.models.items()}
    result = valdsl.run(work.plan, *work.data, models=models, metrics=work.metrics, progress=False, **options)
    found = {name: ([], []) for name in models}
    for entry in result.to_dict()["models"].values():
        scores, chosen = found[entry["model"]]
        scores.append([entry["metrics"][metric]["scores"] for metric in work.metrics])
        chosen += entry.get("chosen", [])
    return found


def peers_of(work):
    peers = {f"scikit-learn, {jobs} job{'s' * (jobs > 1)}": partial(with_peer, work, jobs) for jobs in (1, 2)}
    if any(grid for _, grid in work.models.values()):
        if any(len(model.steps) > 1 for model, _ in work.models.values()):
            peers["Pipeline(memory=), 2 jobs"] = partial(with_peer, work, 2, memory=True)
        if importlib.util.find_spec("dask_ml"):
            peers["dask-ml"] = partial(with_peer, work, 2, dask=True)
    return peers


def first_best(results):
    means = np.asarray(results["mean_test_score"])
    return int(np.argmax(means >= np.nanmax(means) - 1e-12 * abs(np.nanmax(means))))


def with_peer(work, jobs, memory=False, dask=False):
    with (
        tempfile.TemporaryDirectory() as folder,
        config_context(skip_parameter_validation=True, assume_finite=True),
    ):
        return {
            name: _one_model(
                work, clone(model).set_params(memory=folder if memory else None), grid, jobs, dask
            )
            for name, (model, grid) in work.models.items()
        }


def _search(model, grid, cv, scoring, jobs, dask):
    if not dask:
        return ms.GridSearchCV(model, grid, cv=cv, scoring=scoring, n_jobs=jobs, refit=False)
    from dask_ml.model_selection import GridSearchCV

    return GridSearchCV(model, grid, cv=cv, scoring=scoring, n_jobs=jobs, refit=False, iid=False)


def _one_model(work, model, grid, jobs, dask):
    (X, y), first = work.data, work.metrics[0]
    scoring = {metric: SCORERS.get(metric, metric) for metric in work.metrics}
    signs = np.array([[-1 if metric in SCORERS else 1] for metric in work.metrics])
    if work.plan == "loo":  # predicting is quicker than scoring single rows
        predicted = ms.cross_val_predict(model, X, y, cv=work.cv, n_jobs=jobs)
        return [[(predicted - y) ** 2 if first == "mse" else predicted == y]], []
    if grid and not work.inner:
        done = _search(model, grid, work.cv, scoring[first], jobs, dask).fit(X, y).cv_results_
        scores = np.array([done[f"split{n}_test_score"] for n in range(work.cv.get_n_splits())])
        return signs * scores.T[:, None], []
    if dask:
        return _nested_with_dask(work, model, grid, scoring[first], signs)
    if grid:
        model = ms.GridSearchCV(model, grid, cv=work.inner, scoring=scoring[first], refit=first_best)
    done = ms.cross_validate(
        model, X, y, cv=work.cv, scoring=scoring, n_jobs=jobs, return_estimator=bool(grid)
    )
    chosen = [search.best_params_ for search in done.get("estimator", [])]
    return [signs * [done[f"test_{metric}"] for metric in work.metrics]], chosen


def _nested_with_dask(work, model, grid, scoring, signs):
    from sklearn.metrics import get_scorer

    (X, y), scores, chosen = work.data, [], []
    rows = getattr(X, "iloc", X)
    for train, test in work.cv.split(X):
        done = _search(model, grid, work.inner, scoring, 2, True).fit(rows[train], y[train]).cv_results_
        chosen.append(done["params"][first_best(done)])
        fitted = clone(model).set_params(**chosen[-1]).fit(rows[train], y[train])
        scores.append(get_scorer(scoring)(fitted, rows[test], y[test]))
    return [signs * [scores]], chosen


def agree(ours, theirs):
    return all(
        np.allclose(np.array(ours[name][0], float), np.array(scores, float), rtol=1e-9, atol=1e-9)
        and ours[name][1] == chosen
        for name, (scores, chosen) in theirs.items()
    )
