"""Every container gives the scores of the plain arrays."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import valdsl

rng = np.random.default_rng(0)
X = rng.integers(0, 40, (60, 4)) / 8
Y = (X[:, 0] + rng.normal(size=60) > 2.5).astype(int)
WORDS, INDEX = np.array(["no", "yes"])[Y], rng.permutation(60) // 2 + 100
FRAME = pd.DataFrame(X, columns=["a", "b", "c", "d"])
FOLDS = KFold(3, shuffle=True, random_state=0)
FORMS = {
    "lists": (X.tolist(), Y.tolist()),
    "columns first": (np.asfortranarray(X), Y[:, None]),
    "single precision": (X.astype(np.float32), Y.astype(np.float32)),
    "objects": (X.astype(object), Y.astype(object)),
    "text labels": (X, WORDS),
    "booleans": (X, Y == 1),
    "signs": (X, 2 * Y - 1),
    "a repeating index": (FRAME.set_axis(INDEX), pd.Series(Y, index=INDEX)),
    "numbered columns": (pd.DataFrame(X), pd.DataFrame(Y)),
    "nullable": (FRAME.convert_dtypes(), pd.Series(Y == 1, dtype="boolean")),
    "arrow": (FRAME.astype("double[pyarrow]"), pd.Series(WORDS, dtype="string[pyarrow]")),
    "categorical": (FRAME, pd.Categorical(WORDS, categories=["yes", "maybe", "no"])),
    "a column's name": (FRAME.assign(y=WORDS), "y"),
    "polars": (pl.from_pandas(FRAME), pl.Series(WORDS)),
    "lazy polars": (pl.from_pandas(FRAME.assign(y=Y)).lazy(), "y"),
    "csr": (sparse.csr_matrix(X), Y),
    "coo": (sparse.coo_array(X), Y),
}


def scores(run, features, y, model, metric="f1"):
    return run("kfold(3)", features, y, models={"m": model}, metrics=metric)["models"]["m"]["metrics"][
        metric
    ]["scores"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("metric", ["f1", "roc_auc"])
def test_forms(run, form, metric):
    expected = cross_val_score(SVC(gamma=0.1), X, Y, cv=FOLDS, scoring=metric)
    assert scores(run, *FORMS[form], SVC(gamma=0.1), metric) == approx(expected)


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pl.Series])
def test_texts(run, container):
    texts = [" ".join(f"w{round(cell)}" for cell in row) + f" n{n}" for n, row in enumerate(X)]
    model = make_pipeline(TfidfVectorizer(), MultinomialNB())
    assert scores(run, container(texts), Y, model) == approx(
        cross_val_score(model, texts, Y, cv=FOLDS, scoring="f1")
    )


@pytest.mark.parametrize("design", ["nested(kfold(3), bootstrap(3))", "nested(bootstrap(3), kfold(3))"])
@pytest.mark.parametrize("container", [np.array, pd.DataFrame])
def test_a_kernel_is_cut_on_both_axes_at_both_levels(run, design, container):
    found, expected = (
        run(f"model m = SVC(kernel={kernel}, C={{0.01, 1}})\n{design}", features, Y)["models"]["m"]
        for kernel, features in [("precomputed", container(X @ X.T)), ("linear", X)]
    )
    assert (found["chosen"], found["metrics"]) == (expected["chosen"], expected["metrics"])


def test_precomputed_distances(run):
    distances, model = np.linalg.norm(X[:, None] - X, axis=2), KNeighborsClassifier(metric="precomputed")
    assert scores(run, distances, Y, model) == approx(
        cross_val_score(model, distances, Y, cv=FOLDS, scoring="f1")
    )


def test_predictions_have_the_callers_labels_and_positions():
    found = valdsl.run("kfold(3)", FRAME.set_axis(INDEX), WORDS, models={"m": SVC()}, jobs=1).predictions
    assert found.sort_values("row")["target"].tolist() == WORDS.tolist()
    assert set(found["prediction"]) == {"no", "yes"}


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"X": X, "y": Y[1:]}, "`X` has 60 rows, but `y` has 59"),
        ({"X": X, "y": Y, "groups": Y[:5]}, "but `groups` has 5"),
        ({"X": FRAME, "y": pd.Series(Y)[::-1]}, "indexes of `X` and `y` disagree"),
        ({"X": X[:, 0], "y": Y}, "needs rows and columns"),
        ({"X": X + 1j, "y": Y}, "Complex"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_inputs_that_do_not_fit(run, inputs, words):
    with pytest.raises(valdsl.ValdslError, match=words):
        run("kfold(3)", models={"m": SVC()}, **inputs)


@pytest.mark.parametrize("leaks", [True, False])
def test_a_sparse_column_that_gives_the_target_away(leaks):
    target = np.arange(200) % 2
    columns = [sparse.random(200, 700, 0.02, random_state=0), sparse.csr_matrix(target[:, None] * leaks)]
    found = valdsl.compile("model m = LogisticRegression\nkfold(3)").check(sparse.hstack(columns), target)
    assert [each.message[:10] for each in found if each.code == "suspect-feature"] == ["column 700"] * leaks
