"""`nested` and `splitter` give the numbers of the scikit-learn script that they replace."""

import numpy as np
import pytest
import sklearn
from pytest import approx
from scipy import stats
from sklearn import model_selection as ms
from sklearn.linear_model import ElasticNet, Ridge, RidgeClassifier
from sklearn.svm import SVC

import valdsl

rng = np.random.default_rng(3)
X, GROUPS = rng.normal(size=(24, 5)), np.arange(24) % 6
AMOUNT = X[:, 0] + rng.normal(size=24)
LABEL = np.greater(AMOUNT, np.median(AMOUNT)).astype(int)
ALPHAS = [100, 10, 1]
RIDGE = "model m = Ridge(alpha={100, 10, 1})\nmetrics mae\n"
PEERS = {
    "kfold(3)": ms.KFold(3, shuffle=True, random_state=0),
    "kfold(2, ordered)": ms.KFold(2),
    "kfold(2, repeats=2)": ms.RepeatedKFold(n_splits=2, n_repeats=2, random_state=0),
    "five_by_two": ms.RepeatedKFold(n_splits=2, n_repeats=5, random_state=0),
    "holdout": ms.ShuffleSplit(1, test_size=0.25, random_state=0),
    "subsample(3, test=5)": ms.ShuffleSplit(3, test_size=5, random_state=0),
    "loo": ms.LeaveOneOut(),
    "rolling(2)": ms.TimeSeriesSplit(2),
}
PAIRS = [(outer, "holdout") for outer in PEERS] + [("kfold(3)", inner) for inner in PEERS]


def assert_same(entry, search, outer, y=AMOUNT, **options):
    found = ms.cross_validate(search, X, y, cv=outer, return_estimator=True, **options)
    (metric,) = entry["metrics"].values()
    assert entry["chosen"] == [approx(each.best_params_) for each in found["estimator"]]
    assert metric["scores"] == approx(np.abs(found["test_score"]), rel=1e-6)


def ridge_search(inner, **options):
    return ms.GridSearchCV(Ridge(), {"alpha": ALPHAS}, cv=inner, scoring="neg_mean_absolute_error", **options)


@pytest.mark.parametrize(("outer", "inner"), PAIRS)
def test_each_design_at_either_level(run, outer, inner):
    result = run(f"{RIDGE}nested({outer}, {inner})", X, AMOUNT)
    assert_same(result["models"]["m"], ridge_search(PEERS[inner]), PEERS[outer])


def test_stratified_levels_and_a_seed(run):
    grid = {"kernel": ["linear", "rbf"], "C": [0.1, 10]}
    plan = "seed 1\nmetrics roc_auc\nnested(kfold(3, stratified), subsample(2, stratified, test=6))"
    result = run(plan, X, LABEL, models={"m": valdsl.tune(SVC(), grid)}, seed=5)
    search = ms.GridSearchCV(
        SVC(), grid, cv=ms.StratifiedShuffleSplit(2, test_size=6, random_state=5), scoring="roc_auc"
    )
    assert_same(result["models"]["m"], search, ms.StratifiedKFold(3, shuffle=True, random_state=5), LABEL)


def test_groups_at_both_levels(run):
    result = run(f"{RIDGE}nested(kfold(3), leave_group_out)", X, AMOUNT, groups=GROUPS)
    outer = ms.GroupKFold(3, shuffle=True, random_state=0)
    options = {"groups": GROUPS, "params": {"groups": GROUPS}}
    assert_same(result["models"]["m"], ridge_search(ms.LeaveOneGroupOut()), outer, **options)


@pytest.mark.parametrize(
    ("written", "grid"),
    [
        (
            "l1_ratio={0.2, 0.5, 0.9}, alpha={1, 0.3, 0.1}",
            {"l1_ratio": [0.2, 0.5, 0.9], "alpha": [1, 0.3, 0.1]},
        ),
        (
            "l1_ratio=uniform(0.25, 0.75), max_iter=randint(500, 900), alpha=loguniform(0.01, 0.5)",
            {
                "l1_ratio": stats.uniform(0.25, 0.5),
                "max_iter": stats.randint(500, 900),
                "alpha": stats.loguniform(0.01, 0.5),
            },
        ),
        (
            "l1_ratio=uniform(0.25, 0.75), alpha={0.3, 0.1}",
            {"l1_ratio": stats.uniform(0.25, 0.5), "alpha": [0.3, 0.1]},
        ),
    ],
)
def test_random_search(run, written, grid):
    design = "nested(kfold(2, ordered), kfold(2, ordered), search=random(4))"
    plan = f"seed 4\nmodel m = ElasticNet({written})\nmetrics mae\n{design}"
    found = run(plan, X, AMOUNT, models={"passed": valdsl.tune(ElasticNet(), grid)})["models"]
    search = ms.RandomizedSearchCV(
        ElasticNet(), grid, n_iter=4, cv=2, scoring="neg_mean_absolute_error", random_state=4
    )
    for entry in found.values():
        assert entry["tuning"]["candidates"] == [
            approx(each) for each in ms.ParameterSampler(grid, 4, random_state=4)
        ]
        assert_same(entry, search, 2)


def first_within(slack):
    def choose(results):
        scores = np.array([results[f"split{n}_test_score"] for n in range(4)])
        means = scores.mean(axis=0)
        return int(np.argmax(means >= means.max() - slack(scores[:, means.argmax()])))

    return choose


@pytest.mark.parametrize(
    ("rule", "slack"),
    [
        ("one_se", lambda best: best.std(ddof=1) / 2),
        ("within(10%)", lambda best: abs(best.mean()) / 10),
        ("at_least(1.1)", lambda best: max(0, best.mean() + 1.1)),
    ],
)
def test_rules_inside(run, rule, slack):
    result = run(f"{RIDGE}nested(kfold(3), kfold(4, ordered), select={rule})", X, AMOUNT)
    assert_same(result["models"]["m"], ridge_search(4, refit=first_within(slack)), PEERS["kfold(3)"])


@pytest.mark.parametrize("estimator", ["oob", "leave_one_out", "point632plus", "optimism"])
def test_an_inner_bootstrap_chooses_by_its_own_estimate(run, estimator):
    inner = f"bootstrap(5, estimator={estimator})"
    tuning = run(f"{RIDGE}nested(kfold(3), {inner})", X, AMOUNT)["models"]["m"]["tuning"]
    for (train, _), estimates in zip(PEERS["kfold(3)"].split(X), tuning["inner_estimates"], strict=True):
        flat = run(RIDGE + inner, X[train], AMOUNT[train])["models"].values()
        assert estimates == approx([entry["metrics"]["mae"]["estimate"] for entry in flat])


def test_refit_tunes_on_all_rows():
    plan = f"model guess = DummyRegressor\n{RIDGE}nested(kfold(4), kfold(3)) then select best then refit"
    model = valdsl.run(plan, X, AMOUNT, jobs=1).model
    assert model.predict(X) == approx(ridge_search(PEERS["kfold(3)"]).fit(X, AMOUNT).predict(X))


def test_three_sets(run):
    rest, test = ms.train_test_split(np.arange(24), test_size=6, random_state=0)
    train, validate = ms.train_test_split(rest, test_size=6, random_state=0)
    fits = [Ridge(alpha).fit(X[train], AMOUNT[train]) for alpha in ALPHAS]
    errors = [[np.abs(fit.predict(X) - AMOUNT)[rows].mean() for rows in (validate, test)] for fit in fits]
    selection = run(RIDGE + "split", X, AMOUNT)["selection"]
    assert [selection["selection_score"], selection["estimate"]] == approx(min(errors))


@pytest.mark.parametrize("design", PEERS)
def test_a_splitter_in_cross_val_score(design):
    found, expected = (
        ms.cross_val_score(Ridge(), X, AMOUNT, cv=cv, scoring="neg_mean_absolute_error")
        for cv in (valdsl.splitter(design), PEERS[design])
    )
    assert found.tolist() == expected.tolist()


@pytest.mark.parametrize("routing", [False, True])
def test_a_splitter_takes_groups_from_a_search(routing):
    with sklearn.config_context(enable_metadata_routing=routing):
        found, expected = (
            ms.GridSearchCV(RidgeClassifier(), {"alpha": ALPHAS}, cv=cv)
            .fit(X, LABEL, groups=GROUPS)
            .cv_results_
            for cv in (valdsl.splitter("leave_group_out"), ms.LeaveOneGroupOut())
        )
    assert found["mean_test_score"].tolist() == expected["mean_test_score"].tolist()


def test_a_splitter_follows_time():
    time = np.arange(24)[::-1]
    assert [test.tolist() for _, test in valdsl.splitter("rolling(initial=22)", time=time).split(X)] == [
        [1],
        [0],
    ]
    with pytest.raises(valdsl.ValdslError, match="time-leak"):
        valdsl.splitter("kfold", time=time).split(X)
