import json
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
from sklearn.naive_bayes import BernoulliNB

import valdsl
from valdsl.inference.methods import METHODS

PLAN = "model m = GaussianNB\nmodel t = ExtraTreeClassifier\nkfold(3, stratified) then compare"


def edit_lock(change):
    parts = json.loads(Path("plan.lock").read_text())
    change(parts)
    Path("plan.lock").write_text(json.dumps(parts))


def messages(found):
    return [each.message.replace(" from `plan.lock`", "") for each in found.diagnostics]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda table: table[::-1].assign(site=0), []),
        (
            lambda table: table.assign(b=[0, *table.b[1:]]),
            ["the data differ: the values of `b` have changed"],
        ),
        (
            lambda table: table.assign(y=["no", *table.y[1:]]),
            [
                "the data differ: the values of `y (target)` have changed",
                "the splits differ: the outer splits hold other rows",
            ],
        ),
        (
            lambda table: table[1:],
            [
                "the data differ: there are 59 rows, not 60",
                "the splits differ: the outer splits hold other rows",
            ],
        ),
    ],
)
def test_verify_names_the_column(table, spec, change, expected):
    valdsl.load(spec(PLAN)).lock()
    change(table).to_csv("t.csv", index=False, sep=";", decimal=",")
    found = valdsl.load("plan.val").verify()
    assert (bool(found), messages(found)) == (not expected, expected)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("kfold(3, stratified)", "# ours\nkfold(stratified, k=3)", []),
        ("GaussianNB", "BernoulliNB", ["the models differ: `m` is `BernoulliNB`, not `GaussianNB`"]),
        ("kfold", "model s = SVC\nkfold", ["the models differ: the model `s` is new"]),
        (
            "kfold",
            "seed 1\nkfold",
            [
                "the protocol differs: it now says `seed 1`",
                "the splits differ: the outer splits hold other rows",
            ],
        ),
    ],
)
def test_verify_names_the_part(spec, old, new, expected):
    valdsl.load(spec(PLAN)).lock()
    plan = valdsl.load(spec(PLAN.replace(old, new)))
    assert messages(plan.verify()) == expected
    assert bool(plan.verify(protocol=True)) == (not expected)


def test_order_counts_in_the_table_and_among_models_but_not_in_the_lock(table):
    Path("plan.val").write_text("holdout")
    plan, X, models = valdsl.load("plan.val"), table[["b", "a"]], {"z": BernoulliNB(), "a": BernoulliNB()}
    plan.lock(X, table.y, models=models)
    Path("plan.lock").write_text(json.dumps(json.loads(Path("plan.lock").read_text()), sort_keys=True))
    assert plan.verify(X, table.y, models=models)
    found = plan.verify(X[["a", "b"]], table.y, models=dict(reversed(models.items())))
    assert ["another order" in message for message in messages(found)] == [True, True]


def test_inner_splits_are_locked(spec):
    valdsl.load(spec("nested(outer=holdout, inner=kfold(3))")).lock()
    found = valdsl.load(spec("nested(outer=holdout, inner=kfold(4))")).verify()
    assert messages(found)[1] == "the splits differ: the inner splits hold other rows"


def test_a_stale_lock_stops_every_use_and_says_how_to_renew_it(table, spec, command, refusal):
    command("lock", spec(PLAN, name="my plan.val"), "--data", "t.csv")
    assert "stale-lock" in refusal(valdsl.run, "my plan.val", seed=1)
    table.assign(a=table.b).to_csv("t.csv", index=False)
    for name, status in {"run": 2, "check": 2, "splits": 2, "verify": 1}.items():
        printed = command(name, "my plan.val", "--data", "t.csv", status=status).stderr
        assert "renew the lock with `valdsl lock 'my plan.val' --data t.csv`" in printed
    command("lock", "my plan.val")
    assert command("verify", "my plan.val").stdout == "As locked: protocol, data, splits, models.\n"


def test_a_run_keeps_the_locked_methods_when_the_defaults_move_on(spec, run, monkeypatch):
    valdsl.load(spec(PLAN)).lock()
    before = run("plan.val")
    monkeypatch.setattr("valdsl.binding.experiment.default_method", lambda setting: METHODS["none"])
    assert run("plan.val") == before != run(spec(PLAN, name="unlocked.val"))


def test_a_method_that_is_gone_is_not_replaced_silently(spec, run, refusal):
    valdsl.load(spec(PLAN)).lock()
    edit_lock(lambda parts: parts["protocol"]["methods"]["table"]["metrics"]["accuracy"].update(test="old"))
    assert "asks for the test `old`" in refusal(run, "plan.val")


def test_other_versions_are_only_noted(spec, run):
    valdsl.load(spec(PLAN)).lock()
    edit_lock(lambda parts: parts["versions"].update(numpy="1.0"))
    assert valdsl.load("plan.val").verify()
    assert [each["code"] for each in run("plan.val")["diagnostics"]] == ["other-versions"]


def test_scores_are_compared_on_request(spec, command):
    command("lock", spec(PLAN))
    assert "has no scores" in command("verify", "plan.val", "--scores", status=2).stderr
    command("lock", "plan.val", "--scores")
    assert "scores" in json.loads(command("verify", "plan.val", "--scores", "--json").stdout)["same"]
    edit_lock(lambda parts: parts["scores"]["table"]["m"].update(accuracy=0.125))
    command("verify", "plan.val")
    assert "not 0.125" in command("verify", "plan.val", "--scores", status=1).stderr


def test_a_protocol_is_locked_and_checked_without_data(table, command, run):
    Path("plan.val").write_text(f"data table(target=y, features=[a, b])\n{PLAN}")
    assert command("lock", "plan.val").stdout == "Locked: protocol.\n"
    command("verify", "plan.val")
    command("lock", "plan.val", "--data", "t.csv", "--protocol")
    assert run("plan.val", table[:30])["rows"] == 30
    command("lock", "plan.val", "--data", "t.csv")
    assert "--protocol" in command("verify", "plan.val", status=2).stderr
    command("verify", "plan.val", "--protocol")


def test_the_caller_s_models_are_locked_by_parameters_and_code(spec, command, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    code = (
        "import valdsl, sklearn.naive_bayes as nb\nSCALE = 2\nclass Mine(nb.BernoulliNB):\n"
        "    def fit(self, X, y):\n        return super().fit(X * SCALE, y)\n"
        "valdsl.register('m', Mine(alpha=3))\n"
    )
    Path("mine.py").write_text(code)
    command("lock", spec("kfold(3)"), "--models", "mine.py")
    command("verify", "plan.val", "--models", "mine.py")
    for old, new, part in [
        ("=3", "=4", "parameters"),
        ("= 2", "= 2.5", "code"),
        ("X * SCALE", "X+SCALE", "code"),
    ]:
        Path("mine.py").write_text(code.replace(old, new))
        assert (
            f"`m` has other {part}\n" in command("verify", "plan.val", "--models", "mine.py", status=1).stderr
        )


@pytest.mark.parametrize("container", [np.asarray, scipy.sparse.csr_matrix])
def test_a_wide_table_has_a_small_lock(container):
    Path("plan.val").write_text("holdout")
    X, y = np.random.RandomState(0).poisson(1, (12, 1001)).astype(float), [0, 1] * 6
    plan = valdsl.load("plan.val")
    plan.lock(container(X), y, models=BernoulliNB())
    assert Path("plan.lock").stat().st_size < 25_000
    assert plan.verify(container(X), y, models=BernoulliNB())
    X[3, 1000] += 1
    assert not plan.verify(container(X), y, models=BernoulliNB())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n  "format": 1,\n  "prot', "is not a lock that can be read"),
        ("[]", "it needs a whole `format`"),
        ('{"format": 2, "protocol": {}}', "upgrade valdsl"),
        ('{"format": 1, "protocol": {"spec": 3}}', "the part `protocol`"),
    ],
)
def test_a_damaged_lock_is_never_ignored(spec, run, refusal, content, message):
    Path("plan.lock").write_text(content)
    assert message in refusal(run, spec(PLAN))


def test_another_tool_s_lock_is_not_overwritten(spec, command):
    Path("uv.lock").write_text("version = 1\n")
    assert "is not a lock of valdsl" in command("lock", spec(PLAN, name="uv.val"), status=2).stderr
    assert Path("uv.lock").read_text() == "version = 1\n"
