from pathlib import Path

import pytest

import valdsl

# Each list is one meaning, and no two lists are.
MEANINGS = [
    ["kfold(5)", "kfold", "kfold( k = 5 )  # ours", "seed 0\nkfold(5, repeats=1)", "let n = 5\nkfold(n)"],
    [
        "kfold(5, stratified)",
        "kfold(stratified, 5)",
        "kfold(5, stratified=true)",
        "let cv = kfold(5,\nstratified)\ncv",
    ],
    ["seed 1\nkfold(5)", "kfold(5)\nseed 1"],
    ["kfold(5, ordered)"],
    ["holdout", "holdout(test=25%)", "holdout(test=0.25)", "holdout(test=25.0%)"],
    ["holdout(test=25)"],
    ["five_by_two", "kfold(2, repeats=5)"],
    ["five_by_two(stratified)", "kfold(2, stratified, repeats=5)"],
    ["split", "split(train=50%, validate=25%, test=25%)", "split(test=0.25)", "split then select best"],
    ["rolling", "rolling(initial=30, horizon=1, step=1, gap=0, window=none)"],
    ["rolling(initial=30d)"],
    ["bootstrap", "bootstrap(200, estimator=oob)", 'bootstrap(estimator="oob")'],
    ["nested(outer=kfold, inner=loo)", "nested(inner=loo, outer=kfold(5), select=best, search=grid)"],
    ["nested(outer=loo, inner=kfold)"],
    ["kfold then compare", "kfold\n  then compare(alpha=5%, adjust=holm)"],
    ["kfold then compare(alpha=0.01)"],
    ["kfold then compare sign", "kfold then compare sign(alpha=0.05)"],
    ["kfold then select within(2%)", "kfold then select within(0.02)"],
    ["kfold then refit", "kfold then select best then refit"],
    ["kfold then require a.accuracy >= 0.9", 'kfold then require "a".accuracy >= 90%'],
    ["kfold then require a.accuracy > 0.9"],
    ["metrics f1, mcc\nloo", "metrics [f1(), mcc]\nloo"],
    ["metrics mcc, f1\nloo"],
    ["model m = SVC\nloo", "model m = SVC(C=1.0, kernel=rbf)\nloo", "let s = SVC()\nmodel 'm' = s\nloo"],
    ["model n = SVC\nloo"],
    ["model m = SVC(C=2, kernel=poly)\nloo", "model m = SVC(kernel='poly', C=2)\nloo"],
    ["model m = SVC(C=0.25)\nloo", "model m = SVC(C=25%)\nloo", "model m = SVC(C=2.5e-1)\nloo"],
    ["model m = SVC(degree=range(1, 4))\nloo", "model m = SVC(degree={1, 2, 3})\nloo"],
    ["model m = SVC(degree={3, 2, 1})\nloo", "model m = SVC(degree=range(3, 0, -1))\nloo"],
    ["model m = SVC(C=logspace(0.1, 10, 3))\nloo", "model m = SVC(C={0.1, 1.0, 10.0})\nloo"],
    ["model m = SVC(C={1, 2}, degree={1, 2})\nloo"],
    ["model m = SVC(degree={1, 2}, C={1, 2})\nloo"],
    ["model m = ExtraTreeClassifier(max_features=1)\nloo"],
    ["model m = ExtraTreeClassifier(max_features=1.0)\nloo"],
    ["model m = Prepare | PCA | SVC\nloo", "let p = Prepare | PCA\nmodel m = p\n  | SVC\nloo"],
    ["model m = BaggingClassifier(estimator=SVC)\nloo", "model m = BaggingClassifier(estimator=SVC())\nloo"],
    ["model a\nmodel b\nloo"],
    ["model b\nmodel a\nloo"],
    [
        "data table(target=y, drop=[a, b])\nloo",
        'data table("ours.csv", sep=";", drop=["b", a], target="y", missing=keep)\nloo',
    ],
    ["data table(target=y, group=a)\nloo", "data table(target=y, group=[a])\nloo"],
    ["data table(target=y, time=a)\nrolling"],
    ["data builtin(iris)\nloo", 'data builtin("iris")\nloo'],
    ["data builtin(wine)\nloo"],
]


@pytest.mark.parametrize("spellings", MEANINGS, ids=lambda spellings: spellings[0])
def test_one_meaning_has_one_text_which_compiles_to_itself(spellings):
    [canonical] = {str(valdsl.compile(text)) for text in spellings}
    assert str(valdsl.compile(canonical)) == canonical


def test_fingerprints_differ_and_never_change(snapshot):
    found = {valdsl.compile(text).fingerprint: text for text, *_ in MEANINGS}
    assert len(found) == len(MEANINGS)
    snapshot("fingerprints.txt", "".join(f"{fingerprint} {text!r}\n" for fingerprint, text in found.items()))


def test_two_sites_run_one_protocol_on_their_own_tables(table, run):
    Path("team.val").write_text("data table(target=y, features=[a, b])\nmodel m = GaussianNB\nkfold(3)\n")
    Path("site.val").write_text('use "team.val"  # as agreed\n')
    here, there = run("site.val", "t.csv"), run("team.val", table[:40])
    assert here["fingerprint"] == there["fingerprint"]
    assert (here["rows"], there["rows"]) == (60, 40)
