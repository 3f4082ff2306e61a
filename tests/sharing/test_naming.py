import sys
import threading
import types
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from valdsl.sharing.naming.code import Identity
from valdsl.sharing.naming.values import column_digest

CODE = """
import dataclasses, enum, functools, logging, math
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.preprocessing import FunctionTransformer

SHIFT, TABLE, WORDS = 1, np.array([1, 2]), {"a", "b"}
log = logging.getLogger("mine")

class Kind(enum.Enum):
    SMALL = 9

@dataclasses.dataclass
class Options:
    depth: int = 8

@functools.cache
def helper(x, power=2):
    return helper(x - 1) if x else math.sin(x) + SHIFT + TABLE + len(WORDS)

def scaled(by):
    return lambda X: X * by

class Base(BaseEstimator):
    LIMIT = 3
    @property
    def size(self):
        return 4
    @staticmethod
    def tool():
        return [5 for _ in Options().depth * Kind.SMALL.value]

class Model(Base):
    def __init__(self, inner=None):
        super().__init__()
        self.inner = inner
    def fit(self, X, y):
        from sibling import deep
        log.info("fit")
        return helper(deep())

def unused():
    return 7

model = Model(FunctionTransformer(scaled(6)))
"""


@pytest.fixture
def digest(monkeypatch):
    def of(code, name="mine", sibling="def deep(): return 0"):
        for module_name, text in (("sibling", sibling), (name, code)):
            monkeypatch.setitem(sys.modules, module_name, module := types.ModuleType(module_name))
            exec(text, vars(module))
        return Identity(module.model).digest

    return of


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 1, np", "= 2, np"),
        ("[1, 2]", "[1, 3]"),
        ('"b"', '"c"'),
        ("power=2", "power=3"),
        ("math.sin", "math.cos"),
        ("LIMIT = 3", "LIMIT = 4"),
        ("return 4", "return 5"),
        ("[5 for", "[6 for"),
        ("scaled(6)", "scaled(7)"),
        ("X * by", "X / by"),
        ("int = 8", "int = 9"),
        ("SMALL = 9", "SMALL = 10"),
    ],
)
def test_a_change_to_anything_that_a_model_reaches_changes_its_name(digest, old, new):
    assert None is not digest(CODE) != digest(CODE.replace(old, new)) is not None


def test_imports_of_the_caller_s_modules_are_followed(digest):
    assert digest(CODE) != digest(CODE, sibling="def deep(): return 1")


def test_comments_unused_code_and_the_module_s_name_do_not_count(digest):
    assert digest(CODE) == digest("# new\n" + CODE.replace("return 7", "return 8"), "other") is not None


def test_what_cannot_be_followed_has_no_name():
    with Path("log").open("w") as file:
        assert [Identity(value).digest for value in (threading.Lock(), lambda: file)] == [None, None]


VALUES = [
    [[1, 0], [1.0, -0.0], [True, False], pd.array([1, 0], dtype="Int8"), np.array([1, 0], dtype=object)],
    [[1, np.nan], pd.array([1, None], dtype="Int64"), np.array([True, None])],
    [[0, 1]],
    [["1", "0"], pd.Categorical(["1", "0"]), pd.array(["1", "0"], dtype="string"), np.array(["1", "0"])],
    [["1", None], pd.Categorical(["1", np.nan])],
    [["1", ""]],
    [np.array(["1", 0], dtype=object)],
    [[2**60, 0]],
    [[2**60 + 1, 0]],
    [np.array(["2020-01-01"], dtype=f"datetime64[{unit}]") for unit in ("D", "s", "ns")],
]


def test_a_column_is_named_by_its_values_alone():
    digests = [{column_digest(form) for form in forms} for forms in VALUES]
    assert [len(each) for each in digests] == [1] * len(VALUES)
    assert len(set().union(*digests)) == len(VALUES)
