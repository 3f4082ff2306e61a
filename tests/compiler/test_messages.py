"""Snapshots of the compiler's messages. A `;` stands for a line end."""

import pytest

import valdsl

MISTAKES = """
kfld(5)
StratifiedKFold(5)
kfold(1)
kfold(5, stratifed)
kfold(n_splits=5, shuffle=true, random_state=1)
kfold(5, 3)
kfold({3, 5})
kfold(5, k=3)
kfold(5, repeats)
kfold(5, ordered, repeats=2)
five_by_two(3)
holdout(30%)
holdout(test=100%)
split(train=80%, test=20%)
split(60%, 20%, 20%)
bootstrap(200, point632)
bootstrap(estimator=632)
bootstrap(estimator=point633)
rolling(5, initial=3)
rolling(initial=10%)
predefined(1)
nested
nested(outer=5, inner=kfold)
nested(outer=nested(kfold, kfold), inner=kfold)
nested(kfold, kfold, one_se)
nested(kfold, kfold, search=randm(3))
kfold then wilcoxon
kfold then compare wilcox
kfold then compare(wilcoxon)
kfold then compare(metric=acuracy)
kfold then compare then compare
kfold then compare t_5x2cv
kfold then select(best)
kfold then select best then select one_se
kfold then refit best
kfold then require a.accuracy >= high
kfold then require a.accuracy >= 90
kfold then require a beat b
metrics roc_auc;loo
metrics roc_auc;bootstrap(estimator=point632)
metrics accuracy, rmse;loo
metrics neg_mean_squared_error;loo
metrics f1, f1;loo
metrics f1(0.2);loo
metrics [];loo
seed -1;loo
seed 1;seed 2;loo
seed 1
loo;kfold
data "a.csv";loo
data iris;loo
data builtin(irs);loo
data builtin(iris);data builtin(wine);loo
data a = builtin(iris);data builtin(wine);loo
data table("a.csv", y);loo
data table("a.csv", group=after(a));loo
data table("a.csv", group=3);loo
data table("a.csv", missing=mean);loo
model a = SVM;loo
model a = RandomForest;loo
model a = SVC(c=1);loo
model a = SVC(C={1, -1});loo
model a = SVC(C=[1, 10]);loo
model a = SVC(C={1, 1});loo
model a = SVC(C=1, C=2);loo
model a = SVC(C=linspace(1, 1, 3));loo
model a = SVC(C=uniform(1, 2));loo
model a = SVC(C=logspace(-3, 3, 7));loo
model a = SVC(C=range(0.1, 1));loo
model a = SVC(C=range(5, 1));loo
model a = passthrough(1) | SVC;loo
model a = range(1, 3);loo
model a = SVC;model b = PCA | a;loo
model a = SVC;model b = BaggingClassifier(estimator=a);loo
model "" = SVC;loo
model a = GaussianNB(priors=ExtraTreesClassifier());loo
let y = PCA;model a = FixedThresholdClassifier(threshold=y);loo
model a = GridSearchCV(estimator=SVC);loo
model a = SVC(C=range(1, 200), tol=linspace(0.1, 1, 200));loo
prefilter SelectKBest;loo
prefilter TopVariance(k={1, 2});loo
let kfold = loo;kfold
let stratified = 3;loo
let chi2 = 3;loo
let SVC = 3;loo
let a = b;let b = a;loo
let rbf = linear;model a = SVC(kernel={rbf, poly});loo
let p = SVC;model a = p(C=1);loo
let d = kfold;d(3)
use "absent.val";loo
model a = SVM;metrics acuracy;kfld
"""


def test_messages_match_their_snapshots(snapshot):
    shown = []
    for line in MISTAKES.strip().splitlines():
        with pytest.raises(valdsl.ValdslError) as caught:
            valdsl.compile(line.replace(";", "\n"))
        shown.append(f"=== {line}\n{caught.value}\n")
    snapshot("messages.txt", "\n".join(shown))


@pytest.mark.parametrize(
    ("limit", "text", "needed"),
    [
        ("spec_bytes", "kfold(5)", 8),
        ("nesting", "let a = [[1]];let b = [a];loo", 3),
        ("candidates", "model a = {PCA(n_components={1, 2}), passthrough} | SVC(C=range(1, 5));loo", 12),
        ("candidates", "model a = SVC(C=uniform(1, 2));model b = SVC;nested(loo, loo, search=random(7))", 8),
        ("splits", "nested(kfold(5, repeats=2), bootstrap(7))", 70),
        ("fits", "model a = SVC(C={1, 2, 3});model b = SVC;nested(kfold(5), kfold(4))", 70),
        ("pairs", "model a = SVC(C={1, 2, 3});model b = SVC;kfold then compare", 6),
    ],
)
def test_a_limit_allows_exactly_its_amount(limit, text, needed):
    text = text.replace(";", "\n")
    valdsl.compile(text, limits=valdsl.Limits(**{limit: needed}))
    with pytest.raises(valdsl.ValdslError, match=f"too-large(?s:.*)--limit {limit}="):
        valdsl.compile(text, limits=valdsl.Limits(**{limit: needed - 1}))


@pytest.mark.parametrize(
    "text",
    [
        "model m = Absent(C=range(1, 10000000000));loo",
        "model m = Absent(C=linspace(1, 2, 9000));kfold(5, repeats=1000)",
        "let a0 = [1, 1];" + "".join(f"let a{n + 1} = [a{n}, a{n}];" for n in range(40)) + "loo",
    ],
    ids=["candidates", "fits", "doubling names"],
)
def test_sizes_are_refused_before_any_step_is_looked_up(text):
    with pytest.raises(valdsl.ValdslError) as caught:
        valdsl.compile(text.replace(";", "\n"))
    assert [each.code for each in caught.value.diagnostics] == ["too-large"]


@pytest.mark.parametrize("joint", [" | ", "\nmodel m{} = "])
def test_thousands_of_mistakes_are_cut_short(joint):
    text = "model m = SVM" + "".join(f"{joint.format(n)}SVM" for n in range(2000)) + "\nloo"
    with pytest.raises(valdsl.ValdslError) as caught:
        valdsl.compile(text)
    assert len(caught.value.diagnostics) == 50
