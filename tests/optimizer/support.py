"""Runs a model both ways, and sees which rewrites really served."""

from collections import Counter
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
import pandas as pd
from pytest import approx

import valdsl
from valdsl.optimizer.rewrite import Shortcut
from valdsl.optimizer.rewrites import REWRITES


def _spy(rewrite, served):
    run = rewrite.run

    def shortcut(*arguments):
        batch = run(*arguments)
        served[rewrite.name] += int(batch.served.sum())
        return batch

    def sweep(*arguments):
        for result in run(*arguments):
            served[rewrite.name] += result is not None
            yield result

    return patch.object(rewrite, "run", shortcut if isinstance(rewrite, Shortcut) else sweep)


def outcome(plan, X, y, **options):
    try:
        return valdsl.run(plan, X, y, jobs=1, **options).to_dict()
    except valdsl.ValdslError as problem:
        return {"models": {}, "diagnostics": [each.to_dict() for each in problem.diagnostics]}


def both_ways(plan, X, y, **options):
    """Asserts that the answers agree. Returns how many fits each rewrite stood in for, and the result."""
    served = Counter()
    with ExitStack() as stack:
        for rewrite in REWRITES:
            stack.enter_context(_spy(rewrite, served))
        fast = outcome(plan, X, y, **options)
    plain = outcome(plan, X, y, optimize=False, **options)
    assert _failures(fast) == _failures(plain)
    assert list(fast["models"]) == list(plain["models"])
    for name, expected in plain["models"].items():
        assert fast["models"][name].get("chosen") == expected.get("chosen")
        for metric, entry in expected["metrics"].items():
            found = fast["models"][name]["metrics"][metric]
            for key in ("scores", "estimate"):
                ours, theirs = (np.array(each[key], dtype=float) for each in (found, entry))
                assert ours == approx(theirs, rel=1e-9, abs=1e-9, nan_ok=True), (name, metric)
    return +served, fast


def _failures(result):
    return [each["message"] for each in result["diagnostics"] if each["code"] == "model-failed"]


def numbers(rows=120, features=6, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features)) * rng.uniform(0.5, 3, features) + rng.normal(size=features)
    return X, X @ rng.normal(size=features) + 2 * rng.normal(size=rows)


def labelled(amounts, classes=2):
    return np.searchsorted(np.quantile(amounts, np.arange(1, classes) / classes), amounts)


def texts(rows=90, seed=0):
    rng = np.random.default_rng(seed)
    words, labels = np.array([f"w{n}" for n in range(60)] + ["The", "and", "café"]), np.arange(rows) % 3
    topics = rng.dirichlet(np.ones(len(words)), 3)
    return [" ".join(rng.choice(words, rng.integers(0, 25), p=topics[k])) for k in labels], labels


def mixed(rows=120, seed=0):
    X, y = numbers(rows, 2, seed)
    rng = np.random.default_rng(seed)
    town = rng.choice(["Graz", "Köln", "Lyon", "alba", "rare"], rows, p=[0.3, 0.3, 0.2, 0.19, 0.01])
    kind = pd.Series(rng.choice(["a", "b", "c"], rows), dtype=object).where(rng.random(rows) > 0.1)
    return pd.DataFrame({"a": X[:, 0], "town": town, "b": X[:, 1], "kind": kind}), y + 3 * (town == "Lyon")
