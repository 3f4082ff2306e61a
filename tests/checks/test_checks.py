"""For each check, a plan where it fires and the nearest where it does not. A `;` ends a line."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.svm import SVC

import valdsl
from valdsl.binding.checks.without_data import check_without_data

rng, ROW = np.random.RandomState(0), np.arange(60)
X = pd.DataFrame(rng.normal(size=(60, 3)).round(3), columns=["a", "b", "c"])
Y, AMOUNT = ROW % 2, rng.normal(size=60).round(3)
WORDS, RARE, SUBJECTS = np.array(["cat", "dog"])[Y], (ROW < 3).astype(int), ROW // 3
DAYS = np.datetime64("2024-01-01") + ROW.astype("timedelta64[D]")
GAPS, INFINITE = (X.assign(b=X.b.where(ROW != 4, cell)) for cell in (np.nan, np.inf))
TWICE = {"X": pd.concat([X[:30]] * 2, ignore_index=True)}
NB, RIDGE = "model m = GaussianNB;", "model m = Ridge;"
TWO, TUNED = NB + "model n = SVC;", "model m = RidgeClassifier(alpha={1, 10, 100});"


def plan(text, **inputs):
    return (text if "model" in text else NB + text).replace(";", "\n"), {"X": X, "y": Y} | inputs


def case(code, firing, silent):
    return code, *(each if isinstance(each, tuple) else plan(each) for each in (firing, silent))


def changed(code, text, firing, silent=None, **both):
    """One plan, and two sets of inputs."""
    return case(code, plan(text, **both | firing), plan(text, **both | (silent or {})))


def reworded(code, firing, silent, **inputs):
    return case(code, plan(firing, **inputs), plan(silent, **inputs))


CASES = [
    case("syntax", "kfold(5", "kfold(5)"),
    case("unknown-name", "data table(drop=[d]);kfold", "data table(drop=[C]);kfold"),
    case("unknown-name", "model m = Keep(bb) | SVC;kfold", "model m = Keep(b) | SVC;kfold"),
    case("unknown-name", "model absent;kfold", "kfold"),
    case("unknown-name", TWO + "kfold then require m beats o", TWO + "kfold then require m beats n"),
    case("bad-argument", "model m = PCA;metrics accuracy;kfold", "model m = PCA | SVC;kfold"),
    case("bad-argument", "model m = SVC | SVC;kfold", "model m = {SVC, NuSVC};kfold"),
    case("bad-argument", NB + "model n = Ridge;kfold", TWO + "kfold"),
    case("bad-argument", "model m = KMeans;kfold", "model m = KMeans;metrics accuracy;kfold"),
    case("bad-argument", "let a = 3;kfold(a)", "let k = 3;kfold(k)"),
    reworded("bad-argument", "model m = KNeighborsClassifier;kfold", "kfold", weights=ROW + 1),
    changed("bad-argument", "model m = SMOTE | SVC;kfold", {"weights": ROW + 1}),
    changed("bad-argument", "rolling(initial=30d, horizon=1w)", {"time": ROW}, {"time": DAYS}),
    reworded("bad-data", "kfold", "model m = Prepare | SVC;kfold", X=X.assign(d=["u", "v", "w"] * 20)),
    reworded("bad-data", "kfold", "model m = Prepare | SVC;kfold", X=X.assign(d=DAYS)),
    reworded("bad-data", "kfold", "model m = HistGradientBoostingClassifier;kfold", X=GAPS),
    reworded("bad-data", "model m = Prepare | SVC;kfold", "model m = Keep(a) | SVC;kfold", X=INFINITE),
    reworded("bad-data", "kfold", "model m = HistGradientBoostingClassifier;kfold", X=INFINITE.to_numpy()),
    changed("bad-data", "model m = SVC;kfold", {"X": sparse.csr_array(INFINITE)}, {"X": sparse.csr_array(X)}),
    reworded("bad-data", "kfold", "model m = TfidfVectorizer | SVC;kfold", X=[f"word{n}" for n in ROW]),
    reworded("bad-data", "kfold", RIDGE + "kfold", y=AMOUNT),
    reworded("bad-data", RIDGE + "kfold", "kfold", y=WORDS),
    changed("bad-data", "kfold", {"y": Y * 0}),
    changed("bad-data", "model m = SVC(kernel=precomputed);kfold", {}, {"X": X @ X.T}),
    case("bad-data", "prefilter VarianceThreshold(threshold=9);kfold", "prefilter VarianceThreshold;kfold"),
    case("impossible-split", "kfold(61)", "kfold(60)"),
    reworded("impossible-split", "kfold(21)", "kfold(20)", groups=SUBJECTS),
    case("impossible-split", "nested(kfold(2), kfold(31))", "nested(kfold(2), kfold(30))"),
    case("impossible-split", "holdout(test=60)", "holdout(test=30)"),
    case("impossible-split", "split(train=30, validate=20, test=20)", "split(validate=20, test=20)"),
    case("impossible-split", "kfold(5, min_per_class=7)", "kfold(5, min_per_class=6)"),
    case("impossible-split", "rolling(initial=55, horizon=6)", "rolling(initial=55, horizon=5)"),
    changed("impossible-split", "leave_group_out", {}, {"groups": SUBJECTS}),
    reworded("impossible-split", "holdout(stratified)", "holdout", time=DAYS),
    changed("impossible-split", RIDGE + "nested(holdout, holdout)", {"time": ROW // 45}, {"time": ROW}),
    reworded("impossible-split", "predefined(s, test=z)", "predefined(s)", X=X.assign(s=["u", "v", 3] * 20)),
    reworded("time-leak", "kfold", "kfold(ignore_time)", time=DAYS),
    reworded("time-leak", "nested(rolling(3), kfold)", "nested(rolling(3), holdout)", time=DAYS),
    reworded(
        "time-leak", "predefined(s, test=0)", "predefined(s, test=1)", time=DAYS, X=X.assign(s=ROW // 30)
    ),
    reworded("group-leak", "loo", "leave_group_out", groups=SUBJECTS),
    changed(
        "group-leak", "predefined(s)", {"groups": ROW // 7}, {"groups": SUBJECTS}, X=X.assign(s=ROW // 30)
    ),
    changed("group-leak", "holdout", {"groups": ROW % 5}, {"groups": SUBJECTS}, time=DAYS),
    changed("group-leak", "nested(rolling(3), holdout)", {}, {"time": DAYS}, groups=ROW % 5),
    case("target-leak", "prefilter SelectKBest(k=2);kfold", "prefilter TopVariance(k=2);kfold"),
    case("test-mismatch", "kfold then compare", TWO + "kfold then compare"),
    case("test-mismatch", TWO + "subsample then compare mcnemar", TWO + "holdout then compare mcnemar"),
    case("metric-undefined", "metrics roc_auc;loo", "metrics roc_auc(pooled);loo"),
    reworded("metric-undefined", "metrics roc_auc;kfold(3)", "metrics roc_auc;kfold(3, stratified)", y=RARE),
    case(
        "metric-undefined", "metrics f1;nested(kfold, kfold(40))", "metrics mcc, f1;nested(kfold, kfold(40))"
    ),
    reworded("metric-undefined", "metrics f1;kfold", "data table(positive=cat);metrics f1;kfold", y=WORDS),
    reworded("metric-undefined", "metrics f1;kfold", "metrics f1_macro;kfold", y=ROW % 3),
    case("metric-undefined", "metrics rmse;kfold", RIDGE + "metrics rmse;kfold"),
    changed("metric-undefined", RIDGE + "metrics mape;kfold", {}, {"y": AMOUNT}),
    reworded("metric-undefined", RIDGE + "metrics r2;kfold(40)", RIDGE + "metrics r2;loo", y=AMOUNT),
    case("metric-undefined", TWO + "metrics log_loss;kfold", TWO + "metrics roc_auc;kfold"),
    changed("metric-undefined", "metrics mcc(unit=group);kfold", {}, {"groups": ROW % 20}),
    changed("metric-undefined", "metrics mcc(unit=group);kfold", {"groups": SUBJECTS}, {"groups": ROW % 20}),
    reworded("metric-undefined", "kfold(5, ordered)", "kfold(5)", weights=ROW // 12),
    case("unsafe-spec", 'model m = FeatureAgglomeration(memory="c") | SVC;loo', "model m = PCA | SVC;loo"),
    case("too-large", "nested(subsample(30000), loo)", "nested(subsample(3), loo)"),
    reworded(
        "too-large",
        "model m = Prepare | SVC;kfold",
        "model m = Keep(a) | Prepare | SVC;kfold",
        X=pd.DataFrame({"a": np.arange(1001), "name": [f"n{n}" for n in range(1001)]}),
        y=np.arange(1001) % 2,
    ),
    reworded(
        "too-large",
        "model m = OneHotEncoder(sparse_output=false) | SVC;kfold",
        "model m = OneHotEncoder | SVC;kfold",
        X=[[f"n{n}"] for n in range(1001)],
        y=np.arange(1001) % 2,
    ),
    case("unreachable-alpha", TWO + "kfold(5) then compare sign", TWO + "kfold(5) then compare"),
    case("dependent-splits", TWO + "kfold then compare paired_t", TWO + "kfold then compare corrected_t"),
    case("small-test-set", "holdout(test=11)", "holdout(test=20%)"),
    reworded("class-missing", "kfold(3, ordered)", "kfold(3, ordered, stratified)", y=ROW // 20),
    changed("class-missing", "nested(kfold(2, stratified), loo)", {"y": ROW < 2}),
    case("optimistic-estimate", "resubstitution", "loo"),
    case("optimistic-estimate", "bootstrap(estimator=naive)", "bootstrap(estimator=optimism)"),
    case("optimistic-estimate", TUNED + "kfold then select best", TUNED + "split then select best"),
    changed("suspect-feature", "kfold", {"X": X.assign(d=Y + X.a / 100)}, {"X": X.assign(d=Y + X.a)}),
    changed("suspect-feature", "model m = Prepare | SVC;kfold", {"X": X.assign(d=X.a.where(Y == 1))}),
    changed("suspect-feature", RIDGE + "kfold", {"y": X.a.to_numpy() + AMOUNT / 40}, {"y": X.a + AMOUNT}),
    changed("duplicate-rows", "kfold", TWICE, TWICE | {"groups": ROW % 30}),
    changed("hidden-split", "model m = CalibratedClassifierCV;kfold", {"groups": SUBJECTS}),
    changed("hidden-split", "model m = TargetEncoder | SVC;holdout", {"time": DAYS}),
    changed("singleton-groups", "kfold", {"groups": ROW}, {"groups": SUBJECTS}),
    case(
        "complex-first",
        TUNED + "nested(kfold, kfold, select=one_se)",
        "model m = RidgeClassifier(alpha={100, 10, 1});nested(kfold, kfold, select=one_se)",
    ),
    reworded("rows-dropped", "data table(missing=drop);kfold", "model m = Prepare | SVC;kfold", X=GAPS),
]


def diagnostics(text, inputs):
    try:
        return valdsl.compile(text).check(**inputs)
    except valdsl.ValdslError as problem:
        return problem.diagnostics


@pytest.mark.parametrize(("code", "firing", "silent"), CASES, ids=[each[0] for each in CASES])
def test_fires_and_stays_silent(code, firing, silent):
    assert code in [each.code for each in diagnostics(*firing)]
    assert diagnostics(*silent) == ()


def test_messages_match_their_snapshots(snapshot):
    found = (each for code, firing, _ in CASES for each in diagnostics(*firing) if each.code == code)
    snapshot("messages.txt", "\n\n".join(map(str, found)) + "\n")


@pytest.mark.parametrize("name", ["breast_cancer", "digits", "iris", "wine", "diabetes"])
@pytest.mark.parametrize("design", ["kfold(10, stratified) then compare", "holdout", "bootstrap(20)"])
def test_sound_plans_draw_no_warning(name, design):
    models = RIDGE + "model n = Lasso;" if name == "diabetes" else TWO
    assert valdsl.compile(f"data builtin({name});{models}{design}".replace(";", "\n")).check() == ()


@pytest.mark.parametrize(
    ("features", "target"),
    [
        (rng.randint(0, 3, (600, 3)), rng.randint(0, 2, 600)),
        (rng.normal(size=(600, 3)), rng.random_sample(600) < 0.03),
        (np.arange(600)[:, None], rng.randint(0, 2, 600)),
    ],
    ids=["rows equal by chance", "a rare class", "an id"],
)
def test_chance_draws_no_warning(features, target):
    assert diagnostics(*plan("kfold(5, stratified)", X=features, y=target)) == ()


@pytest.mark.parametrize(("copies", "codes"), [(0, []), (500, ["duplicate-rows"])])
def test_copies_in_a_table_that_is_only_sampled(copies, codes):
    features = np.random.default_rng(0).normal(size=(40_000, 2))
    features[:copies] = features[20_000 : 20_000 + copies]
    assert [each.code for each in diagnostics(*plan("kfold", X=features, y=np.arange(40_000) % 2))] == codes


@pytest.mark.parametrize(
    ("text", "passed", "codes"),
    [
        (NB + "kfold then compare", {}, ["test-mismatch"]),
        (NB + "kfold then compare", {"svm": SVC()}, []),
        (NB + "model theirs;kfold then require theirs beats m", {}, []),
        ("kfold then require a beats b", {}, []),
        (TWO + "kfold then compare(baseline=o)", {}, ["unknown-name"]),
        (TUNED + "kfold then require m.accuracy > 0.9", {}, ["unknown-name"]),
        (TUNED + "nested(kfold, kfold, select=one_se) then require m.accuracy > 0.9", {}, ["complex-first"]),
        ("model m = PCA;resubstitution", {}, ["bad-argument", "optimistic-estimate"]),
    ],
)
def test_without_data(text, passed, codes):
    try:
        found = check_without_data(valdsl.compile(text.replace(";", "\n")).compiled, passed)
    except valdsl.ValdslError as problem:
        found = problem.diagnostics
    assert [each.code for each in found] == codes
