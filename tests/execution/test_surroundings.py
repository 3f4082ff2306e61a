"""A run leaves its process as it found it, and works from threads and child processes."""

import multiprocessing
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.dummy import DummyRegressor

import valdsl

X, y = np.arange(20.0)[:, None], np.arange(20.0) % 7 + 0.5


class Guesser(DummyRegressor):
    def predict(self, X):
        return np.random.normal(size=len(X))


def estimate(model, **options):
    result = valdsl.run("kfold(2)", X, y, models={"m": model}, **options)
    return result.to_dict()["models"]["m"]["metrics"]["rmse"]["estimate"]


def test_the_seed_reaches_the_global_generator_and_leaves_it_alone():
    np.random.seed(5)
    scores = [estimate(Guesser(), jobs=1, seed=seed) for seed in (0, 0, 1)]
    assert scores[0] == scores[1] != scores[2]
    assert np.random.random() == np.random.RandomState(5).random()


def test_overlapping_runs_restore_stdout_and_warnings():
    started, may_end = [threading.Event() for _ in "ab"], [threading.Event() for _ in "ab"]

    class Waiting(DummyRegressor):
        def fit(self, X, y):
            started[self.constant].set()
            assert may_end[self.constant].wait(60)
            return super().fit(X, y)

    before = sys.stdout, warnings.showwarning
    with ThreadPoolExecutor(2) as threads:
        runs = []
        for turn in range(2):
            runs.append(threads.submit(estimate, Waiting(constant=turn), jobs=1))
            assert started[turn].wait(60)
        for turn in range(2):
            may_end[turn].set()
            assert runs[turn].result() == estimate(DummyRegressor(), jobs=1)
    assert (sys.stdout, warnings.showwarning) == before


def test_a_daemon_starts_no_workers(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert estimate(Guesser(), jobs=2) == estimate(Guesser(), jobs=1)
