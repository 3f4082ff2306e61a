import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import f_classif, f_regression
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import normalized_mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, TargetEncoder

from valdsl.diagnostics import ValdslError
from valdsl.models.seeding import seeded
from valdsl.models.steps import Keep, Prepare, Screen, TopVariance, Union, link

rng = np.random.default_rng(0)
X = rng.normal(size=(200, 4)) @ rng.normal(size=(4, 30)) + 0.3 * rng.normal(size=(200, 30))
y = X[:, 0] + rng.normal(size=200)
NOTES = pd.DataFrame({" Note": ["red fox", None, "red hen"], "age": [1, 2, 3], "AGE": [4, 5, 6]})


@pytest.mark.parametrize(
    "step", [Prepare(), Keep([2, 0]), Union([PCA(2), "passthrough"]), Screen(3), TopVariance(3)], ids=repr
)
def test_each_is_a_scikit_learn_transformer(step):
    with pytest.raises(NotFittedError):
        step.transform(X)
    fitted = pickle.loads(pickle.dumps(clone(step).fit(X, y)))
    assert_allclose(fitted.transform(X), clone(step).fit_transform(X, y), atol=1e-12)
    with pytest.raises(ValueError, match="has 29 features"):
        fitted.transform(X[:, 1:])
    frame = pd.DataFrame(X).add_prefix("c")
    framed = clone(step).set_output(transform="pandas").fit(frame, y)
    assert framed.transform(frame).columns.tolist() == framed.get_feature_names_out().tolist()
    assert make_pipeline(clone(step), Ridge()).fit(frame, y).predict(frame).shape == y.shape


def test_keep_matches_names_loosely_and_keeps_their_order():
    assert Keep(["AGE", "note", 1]).fit_transform(NOTES).columns.tolist() == ["AGE", " Note", "age"]
    assert Keep([1]).fit_transform(sparse.eye(2)).toarray().tolist() == [[0], [1]]


@pytest.mark.parametrize(
    ("step", "table", "words"),
    [
        (Keep(["Age"]), NOTES, "could be the column `age` or `AGE`"),
        (Keep(["notes"]), NOTES, "did you mean ` Note`"),
        (Keep(["age", 1]), NOTES, "`age` twice"),
        (Keep([3]), NOTES, "3 columns, so there is none at position 3"),
        (Keep(["age"]), X, "no names"),
        (Keep(None, documents=True), NOTES, "takes one column of text"),
    ],
)
def test_keep_refuses(step, table, words):
    with pytest.raises(ValdslError, match=words):
        step.fit(table)


@pytest.mark.parametrize(
    ("steps", "table"),
    [
        ([Keep(["note"]), CountVectorizer()], NOTES),
        ([Keep(["note"]), "passthrough", CountVectorizer()], NOTES),
        ([Keep(["note"]), Union([CountVectorizer()])], NOTES),
        ([Union([make_pipeline(Keep(["note"]), CountVectorizer())])], NOTES),
        (
            [Keep(["note"]), make_pipeline(CountVectorizer(), TfidfTransformer(norm=None, use_idf=False))],
            NOTES,
        ),
        ([CountVectorizer()], NOTES[[" Note"]]),
        ([CountVectorizer()], ["red fox", "", "red hen"]),
        ([Union([CountVectorizer()])], np.array(["red fox", "", "red hen"], object)),
    ],
)
def test_a_text_column_reaches_a_vectoriser_as_documents(steps, table):
    before = repr(steps)
    pipeline = clone(make_pipeline(*link(link(steps))))
    expected = [[1, 0, 1], [0, 0, 0], [0, 1, 1]]
    assert pipeline.fit_transform(table).toarray().tolist() == expected
    assert pipeline.transform(table).toarray().tolist() == expected
    assert repr(steps) == before


@pytest.mark.parametrize("encoder", [Prepare(), OneHotEncoder()])
def test_a_text_column_reaches_an_encoder_as_a_table(encoder):
    assert make_pipeline(*link([Keep(["note"]), encoder])).fit_transform(NOTES).shape == (3, 3)


def test_link_tells_the_task():
    screen, union, _ = link([Screen(), Union([Screen(), TargetEncoder()]), Ridge()])
    assert screen.task == union.branches[0].task == "regression"
    assert union.branches[1].target_type == "continuous"
    assert link([Screen(), LogisticRegression()])[0].task == "classification"


def test_union_joins_sparse_and_dense():
    [union] = link([Union([Keep(["age"]), make_pipeline(Keep(["note"]), CountVectorizer())])])
    assert union.fit_transform(NOTES).toarray().tolist() == [[1, 1, 0, 1], [2, 0, 0, 0], [3, 0, 1, 1]]
    assert union.get_feature_names_out().tolist() == ["0__age", "1__fox", "1__hen", "1__red"]


def test_union_leaves_text_for_a_later_step():
    joined = make_pipeline(Union([Keep(["age"]), Keep(["note"])]), Prepare()).fit_transform(NOTES)
    assert_array_equal(joined, Prepare().fit_transform(NOTES[["age", " Note"]]))


def test_union_encodes_training_rows_out_of_fold():
    encoder, levels = seeded(TargetEncoder(), 0), X[:, :2].round()
    assert_array_equal(Union([encoder]).fit_transform(levels, y), clone(encoder).fit_transform(levels, y))
    assert not hasattr(encoder, "encodings_")


def screened_by_definition(scores, k, max_correlation, max_information):
    bins = [pd.qcut(column, 10, labels=False) for column in X.T]
    kept = []
    for j in np.argsort(-scores):
        if len(kept) < k and all(
            abs(np.corrcoef(X[:, i], X[:, j])[0, 1]) <= max_correlation
            and normalized_mutual_info_score(bins[i], bins[j]) <= max_information
            for i in kept
        ):
            kept.append(j)
    return sorted(kept)


@pytest.mark.parametrize("limits", [(5, 1, 1), (8, 0.9, 1), (20, 0.5, 1), (8, 1, 0.25), (40, 0.7, 0.2)])
@pytest.mark.parametrize(("score", "target"), [(f_regression, y), (f_classif, np.where(y > 0, "a", "b"))])
def test_screen_follows_its_definition(limits, score, target):
    expected = screened_by_definition(score(X, target)[0], *limits)
    assert_array_equal(Screen(*limits).fit_transform(X, target), X[:, expected])
    assert_array_equal(Screen(*limits).fit_transform(sparse.csr_matrix(X), target).toarray(), X[:, expected])


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.filterwarnings("error")
def test_screen_on_constant_equal_perfect_and_far_columns(task):
    labels = (y > 0).astype(int)
    table = np.column_stack([np.full(200, 0.1), X[:, 0] * 3, X[:, 0], y + 1e9, labels * 0.3])
    order = [Screen(k, 1, task=task).fit(table, labels).kept_.tolist() for k in range(1, 6)]
    assert order == [[4], [3, 4], [1, 3, 4], [1, 2, 3, 4], [0, 1, 2, 3, 4]]
    assert 2 not in Screen(5, 0.99, task=task).fit(table, labels).kept_


@pytest.mark.parametrize("form", [np.array, pd.DataFrame, sparse.csr_matrix, sparse.csc_array])
def test_top_variance(form):
    table = form(np.array([[np.nan, 0, 0, 5, 0], [np.nan, 1, 9, 6, np.nan], [np.nan, 2, 0, 7, 4]]))
    assert [TopVariance(k).fit(table).kept_.tolist() for k in (1, 3, 9)] == [[2], [1, 2, 4], [0, 1, 2, 3, 4]]
