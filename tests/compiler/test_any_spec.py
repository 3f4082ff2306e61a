"""Any spec gives a plan or a diagnostic, and any plan a result or a diagnostic.

For a longer search: `python tests/compiler/test_any_spec.py SECONDS`.
"""

import json
import random
import sys
import time
import traceback

import numpy as np
import pandas as pd
import pytest

import valdsl
from valdsl.compiler.compiling import SCHEMES
from valdsl.compiler.sequences import SEQUENCES
from valdsl.data.sources import SOURCES
from valdsl.inference.comparing import TESTS
from valdsl.inference.selecting import RULES
from valdsl.metrics import METRICS
from valdsl.models.catalog import estimator_names, find_estimator, parameter_names
from valdsl.terms import Duration, Percent, arguments_of, spell

USUAL = [0, 1, 2, 3, 5, 12, 0.1, 0.5, Percent(0.3), True, False, None, "a", "b", "site", Duration(9, "d")]
ODD = [
    "-1",
    "inf",
    "-inf",
    "1e308",
    "1e-320",
    "9" * 30,
    "100%",
    "0d",
    "9" * 20 + "y",
    '""',
    '"{}"',
    "{}",
    "[]",
]
QUICK = {
    "classification": ["GaussianNB", "DummyClassifier", "RidgeClassifier(alpha={1, 9})", "SVC(C={1, 2})"],
    "regression": ["Ridge(alpha={9, 1, 0.1})", "DummyRegressor", "KNeighborsRegressor(n_neighbors={1, 30})"],
}


class Writer(random.Random):
    """Writes specs from the registries. With the chance `wildness`, a value need not suit its place."""

    def __init__(self, seed, wildness):
        super().__init__(seed)
        self.wildness = wildness

    def anything(self, depth):
        def several():
            return [self.anything(depth - 1) for _ in range(self.randint(1, 3))]

        forms = [
            lambda: spell(self.choice(USUAL)),
            lambda: self.choice([*ODD, "x", "y", "stratified", "passthrough", "SVC", "rbf", "chi2"]),
            lambda: f"[{', '.join(several())}]",
            lambda: f"{{{', '.join(several())}}}",
            lambda: f"{{{self.anything(depth - 1)}: {self.anything(depth - 1)}}}",
            lambda: " | ".join(several()),
            lambda: self.term(self.choice([SEQUENCES, SEQUENCES, SCHEMES, METRICS]), depth - 1),
            lambda: self.step(depth - 1),
        ]
        return self.choice(forms if depth > 0 else forms[:2])()

    def term(self, registry, depth=2):
        name, parts = self.choice(sorted(registry.keys() - {"from_file"})), []
        for slot in arguments_of(registry[name]):
            is_needed = slot.positional or repr(slot.default) == "NOTHING"
            if is_needed or self.random() < 0.25:
                parts.append(slot.name if slot.is_flag else f"{slot.name}={self.value(slot.kind, depth)}")
        if self.random() < self.wildness:
            parts.append(self.anything(depth))
        return f"{name}({', '.join(parts)})"

    def value(self, kind, depth):
        fitting = [spell(value) for value in (*USUAL, *kind.words) if kind.fits(value)]
        if self.random() < self.wildness or not (fitting or kind.terms):
            return self.anything(depth)
        return self.choice(fitting) if fitting else self.term(kind.terms, depth - 1)

    def step(self, depth):
        name = self.choice(sorted(estimator_names()))
        names = sorted(parameter_names(find_estimator(name)))
        chosen = self.sample(names, min(len(names), self.randint(0, 2)))
        return f"{name}({', '.join(f'{each}={self.anything(depth)}' for each in chosen)})"

    def plan(self):
        stages = [
            "compare",
            f"compare {self.term(TESTS)}",
            f"select {self.term(RULES)}",
            "refit",
            "require a beats b",
            f"require a.{self.term(METRICS)} > 0.5",
        ]
        design = self.term(self.choice([SCHEMES, SCHEMES, {"nested": SCHEMES["nested"]}]))
        return " then ".join([design, *self.sample(stages, self.choice([0, 1, 1, 2]))])

    def spec(self):
        lines = [
            f"let x = {self.anything(2)}",
            f"let y = {self.step(1)}",
            f"seed {self.anything(0)}",
            f"data {self.term(SOURCES)}",
            f"prefilter {self.step(1)}",
            f"model a = {self.step(2)}",
            f"model b = {self.anything(3)}",
            f"metrics {self.term(METRICS)}",
        ]
        return "\n".join([*self.sample(lines, self.randint(0, 2)), self.choice(["kfold", self.plan()])])


def compiles(seed):
    try:
        plan = valdsl.compile(Writer(seed, wildness=0.15).spec())
    except valdsl.ValdslError as problem:
        assert all(each.span and each.message for each in problem.diagnostics), str(problem)
        return False
    again = valdsl.compile(str(plan))
    assert again.fingerprint == plan.fingerprint
    return True


def runs(seed):
    writer, rng = Writer(seed, wildness=0), np.random.default_rng(seed)
    size, task = writer.choice([4, 13, 30, 30]), writer.choice(list(QUICK))
    X = pd.DataFrame(rng.integers(0, 3, (size, 3)), columns=["a", "b", "site"]).assign(c=rng.random(size))
    y = rng.integers(0, writer.choice([2, 2, 3]), size)
    roles = {
        "groups": rng.integers(0, 8, size),
        "time": np.datetime64("2024-01-01") + rng.integers(0, 60, size).astype("timedelta64[D]"),
        "weights": rng.integers(0, 4, size),
    }
    roles = {role: values for role, values in roles.items() if writer.random() < 0.2}
    metrics = {name: metric for name, metric in METRICS.items() if metric.task == task}
    models = [f"model {name} = {writer.choice(QUICK[task])}" for name in "ab"]
    text = "\n".join([*models, f"metrics {writer.term(metrics)}", writer.plan()])
    try:
        result = valdsl.run(text, X, y, **roles, limits=valdsl.Limits(fits=150), jobs=1, progress=False)
    except valdsl.ValdslError:
        return False
    assert json.dumps(result.to_dict(), allow_nan=False) and str(result) and len(result.predictions)
    return True


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_any_spec_gives_a_plan_or_a_diagnostic():
    assert 100 < sum(map(compiles, range(800))) < 700


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_plan_gives_a_result_or_a_diagnostic():
    assert sum(map(runs, range(300))) > 25


if __name__ == "__main__":
    end, seed, seen = time.monotonic() + float(sys.argv[1]), 1000, set()
    while time.monotonic() < end:
        seed += 1
        for trial in (compiles, runs):
            try:
                trial(seed)
            except Exception as crash:
                if (place := tuple(traceback.extract_tb(crash.__traceback__)[-1])) not in seen:
                    seen.add(place)
                    print(f"{trial.__name__}({seed}): {traceback.format_exc(-3)}", flush=True)
    print(f"{seed - 1000:,} seeds, {len(seen)} distinct faults")
