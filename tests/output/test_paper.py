import csv
import io
import re

import pandas as pd
import pytest

import valdsl
from valdsl.inference.comparing import TESTS
from valdsl.inference.methods import METHODS
from valdsl.output.paper.references import REFERENCES, citation


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "nested",
            [
                "3 models (bayes, guess and linear) on 120 rows in 12 groups with 5 features and 2 classes",
                "4-fold cross-validation, with the same splits for every model (4 splits, seed 0)",
                "grid search (candidates: 3 for linear), using 2-fold cross-validation",
                "the paired t-test (Student, 1908), two-sided, at alpha = 0.05",
                "adjusted for 3 comparisons by Holm's method",
                "only if it was confirmed by",
                "one-standard-error rule",
            ],
        ),
        ("timed", ["expanding window (initial 60, horizon 10, gap 5)", "pooled", "a method of valdsl's own"]),
        (
            "failed",
            ["only the selected model was scored on the test set", "No result is reported for broken"],
        ),
        ("sets", ["2 data sets: iris (150 rows", "Across data sets, models were compared"]),
    ],
)
def test_methods(results, name, phrases):
    result = results(name)
    facts = [result.to_dict()["fingerprint"], f"valdsl {valdsl.__version__}", f"pandas {pd.__version__}"]
    assert [each for each in phrases + facts if each not in result.methods()] == []


@pytest.mark.parametrize(
    ("design", "phrase"),
    [
        ("kfold(2, stratified, repeats=3)", "stratified 2-fold cross-validation repeated 3 times"),
        ("kfold(2, ordered)", "2-fold cross-validation without shuffling"),
        ("five_by_two", "5x2 cross-validation"),
        ("holdout(test=30)", "one held-out test set of 30 rows"),
        ("subsample(2, test=30%)", "2 random splits, each testing on 30% of the data"),
        ("bootstrap(3, estimator=point632plus)", "3 bootstrap samples with the .632+ estimator"),
        ("rolling(2, window=30)", "sliding window (2 folds, window 30)"),
        ("loo", "leave-one-out cross-validation"),
        ("resubstitution", "is optimistic"),
    ],
)
def test_designs_in_words(design, phrase):
    assert phrase in valdsl.run(f"data builtin(iris)\nmodel a = DummyClassifier\n{design}", jobs=1).methods()


def test_what_is_cited_is_listed(any_result):
    paragraph, _, listed = any_result.methods().partition("\n\nReferences\n\n")
    assert len(listed.splitlines()) == len(set(re.findall(r"[(;] ?([A-Z][^();]*, \d{4})", paragraph))) > 0


def test_every_registered_reference_has_a_full_entry():
    cited = "".join(citation(each.reference) for each in (*TESTS.values(), *METHODS.values()))
    assert set(re.findall(r"[(;] ?([^();]*, \d{4})", cited)) - set(REFERENCES) == set()


def test_frames_hold_the_results_numbers(results):
    result = results("nested")
    score, pair = result.to_dict()["models"]["linear"]["metrics"]["brier"], result.to_dict()["comparisons"][0]
    expected = ["linear", "brier", score["estimate"], *score["interval"], score["standard_error"]]
    assert result.estimates.iloc[-1].tolist() == expected
    columns = ["first", "second", "low", "high", "p_adjusted", "confirmation_p_adjusted"]
    expected = [*pair["models"], *pair["interval"], pair["p_adjusted"], pair["confirmation"]["p_adjusted"]]
    assert result.comparisons.loc[0, columns].tolist() == expected
    assert results("sets").comparisons["dataset"].fillna("across").tolist() == ["iris", "wine", "across"]


@pytest.mark.parametrize("which", ["estimates", "comparisons"])
def test_every_format_is_a_whole_grid(any_result, which):
    frame = getattr(any_result, which)
    read = pd.read_csv(io.StringIO(any_result.to_csv(which)))
    numbers = frame.select_dtypes("float")
    pd.testing.assert_frame_equal(read[numbers.columns], numbers, rtol=1e-12, atol=0)
    markdown = [
        re.sub(r"\\.", "", line).count("|") - 1 for line in any_result.to_markdown(which).splitlines()
    ]
    latex = [
        line.count(" & ") + 1 for line in any_result.to_latex(which).splitlines() if line.endswith(r"\\")
    ]
    assert markdown[1:] == latex == [latex[0]] * len(latex)


def test_names_stay_text(results):
    result = results("hostile")
    assert [row[0][:5] for row in csv.reader(io.StringIO(result.to_csv()))] == ["model", "'=1+1", "_日本語 "]
    assert r"&lt;/script&gt; \[red\]a\[/red\] \$\\nope\$ &amp; 50% \| \_b\_ " in result.to_markdown()
    assert r"{[}red{]}a{[}/red{]} \$\textbackslash{}nope\$ \& 50\% \textbar{} \_b\_ " in result.to_latex()
    assert r"\#1 \textasciitilde{}\textasciicircum{}-{}- &" in result.to_latex()
    assert "\x1b" not in result.methods()


def test_an_unknown_table(results):
    with pytest.raises(valdsl.ValdslError, match="did you mean `estimates`"):
        results("sets").to_csv("estimate")
