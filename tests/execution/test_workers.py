"""Real worker processes: the same result, a death that costs one model, and a prompt Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import numpy as np
import psutil
import pytest
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import valdsl
from valdsl.execution import local
from valdsl.execution.local import LocalCrew

X = np.random.default_rng(0).normal(size=(90, 4))
y = X.sum(axis=1) + np.random.default_rng(1).normal(size=90)


class Witness(RegressorMixin, BaseEstimator):
    """Predicts the id of the process that fitted it."""

    def __init__(self, dies=False, baggage=None):
        self.dies, self.baggage = dies, baggage

    def fit(self, X, y):
        if self.dies:
            os._exit(1)
        print("noise")
        self.process_ = os.getpid()
        return self

    def predict(self, X):
        return np.full(len(X), float(self.process_))


def processes(result):
    return set(result.predictions.query("model == 'witness'").prediction)


def test_workers_change_nothing(capfd):
    models = {
        "forest": valdsl.tune(RandomForestRegressor(), {"n_estimators": [2, 5], "max_depth": [1, None]}),
        "ridge": valdsl.tune(Ridge(), {"alpha": [0.1, 10]}),
        "witness": Witness(),
    }
    alone, together = (
        valdsl.run("nested(outer=kfold(3), inner=kfold(3))", X, y, models=models, jobs=n) for n in (1, 2)
    )
    assert processes(alone) == {os.getpid()}
    assert os.getpid() not in processes(together)
    for name in ("forest", "ridge"):
        assert alone.to_dict()["models"][name] == together.to_dict()["models"][name]
    assert capfd.readouterr().out == ""


def test_a_small_plan_stays_in_this_process():
    assert processes(valdsl.run("kfold(2)", X, y, models={"witness": Witness()})) == {os.getpid()}


@pytest.mark.parametrize(("seconds_alone", "expected"), [(0.0, 0), (60.0, 1)])
def test_many_short_runs_earn_a_worker(monkeypatch, seconds_alone, expected):
    LocalCrew.dismiss_idle()
    monkeypatch.setattr(local, "_COLD_SECONDS", 600)
    monkeypatch.setattr(local, "_WARM_SECONDS", 1e-9)
    monkeypatch.setattr(local, "_LOADING_SECONDS", 0)
    monkeypatch.setattr(LocalCrew, "_seconds_alone", seconds_alone)
    valdsl.run("kfold(9)", X, y, models={"forest": RandomForestRegressor(2)}, jobs=2)
    assert len(LocalCrew._idle) == expected


def test_a_model_that_cannot_be_sent_runs_here():
    class Locked(Witness):
        lock = threading.Lock()

    assert processes(valdsl.run("kfold(2)", X, y, models={"witness": Locked()}, jobs=2)) == {os.getpid()}


def test_a_death_costs_only_its_own_model():
    models = {
        name: make_pipeline(MinMaxScaler(), last)
        for name, last in [("bad", Witness(dies=True)), ("good", Ridge())]
    }
    result = valdsl.run("kfold(4)", X, y, models=models, jobs=2)
    (failure,) = (each for each in result.diagnostics if each.code == "model-failed")
    assert "`bad`" in failure.message and "died" in failure.message
    expected = valdsl.run("kfold(4)", X, y, models={"good": models["good"]}, jobs=1).to_dict()
    assert result.to_dict()["models"]["good"] == expected["models"]["good"]


def stuck_processes(run, folder, count, give_up):
    while len(fitting := list(folder.glob("*.fitting"))) < count:
        assert run.poll() is None, run.stderr and run.stderr.read()
        assert time.monotonic() < give_up, "no fit started"
        time.sleep(0.05)
    return [int(each.stem) for each in fitting]


STUCK = """
import os, time, valdsl
from sklearn.naive_bayes import GaussianNB
class Stuck(GaussianNB):
    def fit(self, X, y):
        open(f"{os.getpid()}.fitting", "w").close()
        time.sleep(600)
valdsl.register("stuck", Stuck())
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_nothing_behind(tmp_path, jobs):
    (tmp_path / "stuck.py").write_text(STUCK)
    give_up = time.monotonic() + 120
    command = ["run", "-e", "data builtin(iris)\nkfold(4)", "--models", "stuck.py", "--jobs", str(jobs)]
    with subprocess.Popen(
        [sys.executable, "-m", "valdsl", *command],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # Tests started in a shell's background would pass on that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            fitting = stuck_processes(run, tmp_path, jobs, give_up)
            os.killpg(run.pid, signal.SIGINT)
            assert run.communicate(timeout=60)[1] == "interrupted\n"
        finally:
            run.kill()
    assert run.returncode == 130
    assert not any(map(psutil.pid_exists, fitting))


def test_workers_run_the_code_that_the_caller_has_loaded(tmp_path, monkeypatch):
    (tmp_path / "edited.py").write_text(
        "import level\nclass Constant:\n def fit(self, X, y): pass\n def predict(self, X): return level.of(X)"
    )
    source = "def of(X): return [{}] * len(X)"
    (tmp_path / "level.py").write_text(source.format(1.5))
    monkeypatch.syspath_prepend(tmp_path)
    import edited

    (tmp_path / "level.py").write_text(source.format(22.5))
    result = valdsl.run(
        "kfold(2)", X, y, models={"constant": edited.Constant(), "witness": Witness()}, jobs=2
    )
    assert os.getpid() not in processes(result)
    assert set(result.predictions.query("model == 'constant'").prediction) == {1.5}


REPLACED = """
import os, time, numpy as np, valdsl
from sklearn.naive_bayes import GaussianNB
class Growing(GaussianNB):
    def fit(self, X, y):
        if os.path.exists("grown"):
            open(f"{os.getpid()}.fitting", "w").close()
            time.sleep(600)
        open("grown", "w").close()
        os.ballast = np.ones(50_000_000)
        time.sleep(1.1)  # loky looks at a worker's size once a second
        return super().fit(X, y)
valdsl.run("holdout", [[0], [1], [2], [3]] * 5, [0, 1] * 10, models={"a": Growing()}, jobs=2)
valdsl.run("holdout", [[0], [1], [2], [3]] * 5, [0, 1] * 10, models={"a": Growing()}, jobs=2)
"""


def test_a_replaced_worker_ends_with_its_killed_parent(tmp_path):
    give_up = time.monotonic() + 120
    with subprocess.Popen([sys.executable, "-c", REPLACED], cwd=tmp_path, stderr=subprocess.DEVNULL) as run:
        try:
            worker = psutil.Process(stuck_processes(run, tmp_path, 1, give_up)[0])
        finally:
            run.kill()
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE and time.monotonic() < give_up:
            time.sleep(0.05)
        worker.kill()
    assert time.monotonic() < give_up
