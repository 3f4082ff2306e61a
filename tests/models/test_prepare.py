import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from valdsl.models.steps import Prepare, levels_in

NUMBERS, TEXT = ["size", "count", "constant", "far", "empty"], ["town", "flag", "rare"]


def table(seed, rows=40):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "town": pd.Series(rng.choice(np.array(["b", "a", "Z", "é", np.nan], object), rows), dtype=object),
            "size": np.where(rng.random(rows) < 0.3, np.nan, rng.normal(size=rows)),
            "flag": rng.random(rows) < 0.5,
            "count": rng.integers(0, 5, rows),
            "constant": 0.1,
            "rare": pd.Series([f"r{number}" for number in rng.integers(0, 30, rows)], dtype=object),
            "far": 1e9 + rng.normal(size=rows),
            "empty": np.nan,
        }
    )


@pytest.mark.parametrize("seed", range(8))
def test_equals_the_column_transformer(seed, quiet):
    train, test = table(seed, rows=5 + 37 * seed), table(100 + seed)
    reference = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), NUMBERS),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), TEXT),
        verbose_feature_names_out=False,
    )
    step = Prepare()
    assert_allclose(step.fit_transform(train), reference.fit_transform(train), rtol=1e-12, atol=1e-12)
    assert_allclose(step.transform(test), reference.transform(test), rtol=1e-12, atol=1e-12)
    assert_array_equal(step.get_feature_names_out(), reference.get_feature_names_out())


FORMS = {
    "nullable": lambda X: X.convert_dtypes().astype({"empty": "Float64"}),
    "arrow": lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
    "categories in another order": lambda X: X.assign(
        town=pd.Categorical(X.town, ["é", "b", "unused", "a", "Z"])
    ),
    "objects": lambda X: X.astype(object),
    "None for missing": lambda X: X.astype(object).where(X.notna(), None),
    "NA for missing": lambda X: X.astype(object).where(X.notna(), pd.NA),
    "object array": lambda X: X.to_numpy(),
    "lists": lambda X: X.to_numpy().tolist(),
    "polars": lambda X: pl.from_arrow(pa.Table.from_pandas(X)),
    "another index": lambda X: X.set_axis([7] * len(X)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_same(form):
    train, test = table(0), table(1)
    found = Prepare().fit(FORMS[form](train)).transform(FORMS[form](test))
    assert_array_equal(found, Prepare().fit(train).transform(test))


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, pd.DataFrame, sparse.csr_matrix])
def test_numbers_alone_and_the_input_is_untouched(form):
    numbers = np.array([[1, np.nan], [3, 4], [5, 8]])
    X = form(numbers.copy())
    assert_allclose(Prepare().fit_transform(X), StandardScaler().fit_transform([[1, 6], [3, 4], [5, 8]]))
    assert_array_equal(X.toarray() if sparse.issparse(X) else X, numbers)


def test_text_alone():
    step = Prepare().fit(np.array([["b"], ["a"]]))
    assert step.transform(np.array([["a"], ["c"], [None]])).tolist() == [[1, 0], [0, 0], [0, 0]]


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
def test_dates_are_numbers(zone):
    X = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", None, "2024-01-03"]).tz_localize(zone)})
    assert_allclose(Prepare().fit_transform(X).ravel(), [-(1.5**0.5), 0, 1.5**0.5])


def test_columns_are_matched_by_name():
    step = Prepare().fit(table(0))
    assert_array_equal(step.transform(table(1).iloc[:, ::-1]), step.transform(table(1)))


def test_infinity_is_named():
    with pytest.raises(ValueError, match="`size` holds infinity"):
        Prepare().fit(table(0).assign(size=np.inf))


def test_levels_in():
    assert levels_in(table(0).drop(columns="rare")) == {"town": 5, "flag": 2}
    assert levels_in(np.array([[1, "a"], [2, "b"]], object)) == {1: 2}
    assert levels_in(np.eye(2)) == {}
