"""Gates: their text, those that can never pass, and their outcomes."""

import numpy as np
import pytest
from attrs import evolve

from valdsl.designs import KFold, Shape
from valdsl.inference.comparing import TESTS, DefaultTest, compare
from valdsl.inference.gating import RELATIONS, ScoreGate
from valdsl.inference.setting import Setting
from valdsl.metrics import METRICS

ACCURACY, RMSE = METRICS["accuracy"](), METRICS["rmse"]()
SETTING = Setting(shape=Shape("kfold", 5), metric=ACCURACY, names=("m0", "m1", "m2", "k[n=1]", "k[n=2]"))


def score(operator, bound, metric=ACCURACY, model="m0"):
    return ScoreGate(model=model, metric=metric, operator=operator, bound=bound)


def beats(first="m0", second="m1"):
    return RELATIONS["beats"](first=first, second=second)


def no_worse(first, second, margin):
    return RELATIONS["no_worse_than"](first=first, second=second, margin=margin)


def judge(gate, made, scores=None, test=None, comparisons=None):
    return gate.judge(made.names, scores or made.scores, made.setting, made.method, test, comparisons)


def test_canonical_text():
    assert list(map(str, [score(">=", 0.9), beats("my-model", "b"), no_worse("a", "b", 0.02)])) == [
        "require m0.accuracy >= 0.9",
        'require "my-model" beats b',
        "require a no_worse_than b(margin=0.02)",
    ]


@pytest.mark.parametrize(
    ("gate", "test", "changes", "words"),
    [
        (score(">=", 1), None, {}, None),
        (score(">", 1), None, {}, "between 0 and 1"),
        (score(">=", 90), None, {}, "`90%`"),
        (score("<", 0, RMSE), None, {}, "between 0 and inf"),
        (score(">=", 0.9, model="m00"), None, {}, "did you mean `m0`"),
        (score(">=", 0.9, model="k"), None, {}, '`"k[n=1]"`'),
        (beats(), None, {}, None),
        (beats("x", "y"), None, {"names": None, "metric": None}, None),
        (beats("m0", "m0"), None, {}, "against itself"),
        (beats(), TESTS["wilcoxon"](), {}, "0.0625"),
        (no_worse("m0", "m1", 0.1), TESTS["wilcoxon"](), {}, None),
        (no_worse("m0", "m1", 0.1), None, {"shape": Shape("resubstitution", 1)}, "training rows"),
        (beats(), DefaultTest(baseline="m2"), {}, "baseline `m2`"),
        (beats(), DefaultTest(alternative="greater"), {}, None),
        (beats(), DefaultTest(alternative="less"), {}, "only `m1` can win"),
        (beats(), DefaultTest(alternative="less"), {"metric": RMSE}, None),
        (beats(), DefaultTest(alternative="greater", baseline="m0"), {}, "only `m1` can win"),
        (beats("m1", "m0"), DefaultTest(alternative="greater", baseline="m0"), {}, None),
    ],
)
def test_a_gate_that_can_never_pass_is_an_error(gate, test, changes, words):
    found = gate.check(evolve(SETTING, **changes), test)
    assert [(each.severity, words in str(each)) for each in found] == ([("error", True)] if words else [])


@pytest.mark.parametrize("metric", [ACCURACY, RMSE], ids=str)
@pytest.mark.parametrize(
    ("gate", "passed"),
    [
        (beats("m0", "m1"), True),
        (beats("m1", "m0"), False),
        (beats("m1", "m2"), False),
        (beats("m0", "failed"), False),
        (no_worse("m0", "m1", 0), True),
        (no_worse("m1", "m0", 0.1), False),
        (no_worse("m1", "m2", 0.1), True),
        (no_worse("m1", "m2", 0.0001), False),
    ],
    ids=str,
)
def test_relations(study, metric, gate, passed):
    made = study(KFold(k=10), metric, [4, 1, 1], rows=2000)
    comparisons = compare(DefaultTest(), made.names, made.scores, made.setting, made.method)
    assert judge(gate, made).passed is passed
    assert judge(gate, made, None, DefaultTest(), comparisons).passed is passed


@pytest.mark.parametrize(
    ("operator", "estimate", "passed", "words"),
    [
        (">=", 0.3 * 3, True, "is 0.9, which is at least 0.9"),
        (">", 0.9, False, "not above"),
        (">=", 0.899999, False, "is 0.899999,"),
        ("<=", np.nan, False, "undefined"),
    ],
)
def test_bounds(study, operator, estimate, passed, words):
    made = study(KFold(k=5), ACCURACY, [1])
    outcome = judge(score(operator, 0.9), made, evolve(made.scores, estimates=np.array([estimate]))).to_dict()
    assert (outcome["passed"], words in outcome["explanation"]) == (passed, True)
