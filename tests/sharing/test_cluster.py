import os
import socket
from pathlib import Path

import pytest
from sklearn.naive_bayes import GaussianNB

import valdsl

distributed = pytest.importorskip("distributed")
PLAN = """
model tree = ExtraTreeClassifier(max_depth={1, 3})
model slow = LogisticRegression(max_iter=1, solver=saga, C={1, 2})
nested(outer=kfold(4), inner=kfold(3)) then compare then refit
"""


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 2}
    with (
        distributed.LocalCluster(host="127.0.0.1", dashboard_address=None, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_cluster_gives_the_local_result_and_keeps_nothing(spec, run, command, client):
    metrics = {"mine": lambda y, predicted: (y == predicted).mean()}
    assert run(spec(PLAN), metrics=metrics, scheduler=client) == run("plan.val", metrics=metrics)
    command("run", "plan.val", "--scheduler", client.scheduler.address, "--out", "run")
    assert valdsl.load_result("run").to_dict() == run("plan.val")
    plugins = client.run(lambda dask_worker: list(dask_worker.plugins))
    assert not [name for names in plugins.values() for name in names if name.startswith("valdsl")]


def test_a_worker_may_die_midway(spec, run, client):
    fuse = Path("fuse").absolute()

    class Dying(GaussianNB):
        def fit(self, X, y):
            try:
                fuse.unlink()
            except FileNotFoundError:
                return super().fit(X, y)
            os._exit(1)

    local = run(spec(PLAN), models={"m": Dying()})
    fuse.touch()
    assert run("plan.val", models={"m": Dying()}, scheduler=client) == local
    assert not fuse.exists()


def test_a_scheduler_that_does_not_answer(spec, run, refusal, monkeypatch):
    monkeypatch.setattr("valdsl.sharing.cluster.connecting._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert "no Dask scheduler answers" in refusal(run, spec(PLAN), scheduler=address)
    assert "neither a scheduler's address" in refusal(run, "plan.val", scheduler="")
