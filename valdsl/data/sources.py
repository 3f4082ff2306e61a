"""What a `data` statement can say."""

import re
from collections.abc import Callable
from pathlib import Path

from attrs import evolve, field, frozen

from valdsl.diagnostics import error
from valdsl.terms import Term, argument, registry
from valdsl.terms.kinds import BOOLEAN, CELL, COLUMN, COLUMNS, TEXT, Kind, one_of

# A spec's texts have no escapes, so these separators need names. A space stands for any run of blanks.
SEPARATOR_NAMES = {"\\t": "\t", "tab": "\t", "space": " ", "whitespace": " ", "\\s+": " "}
BUILTIN_NAMES = ("breast_cancer", "diabetes", "digits", "iris", "wine")
DATE_ORDERS = {"dmy": "dmy", "mdy": "mdy", "ymd": "ymd", "dayfirst": "dmy", "monthfirst": "mdy"}


def _text_kind(description: str, fits: Callable[[str], bool]) -> Kind:
    return Kind(description, lambda value: isinstance(value, str) and fits(value), str)


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


_SEPARATOR = _text_kind(
    'one character such as ";", or tab or space',
    lambda text: text in SEPARATOR_NAMES or re.fullmatch(r"[\t !#-~]", text) is not None,
)
_DECIMAL = _text_kind('"." or ","', lambda text: text in (".", ","))
_THOUSANDS = _text_kind('".", ",", " " or "\'"', lambda text: text in (".", ",", " ", "'"))
_DATES = _text_kind(
    'dmy, mdy, ymd or a pattern such as "%d/%m/%Y"', lambda text: text in DATE_ORDERS or "%" in text
)
_CELLS = Kind(
    "a cell's text or a list of them",
    lambda value: all(map(CELL.fits, _as_list(value))),
    lambda value: tuple(map(str, _as_list(value))),
)


@frozen(kw_only=True)
class BeforeLast(Term):
    """A column's text up to the last separator: `S01_3` becomes `S01`."""

    name = "before_last"
    column: str = field(metadata=argument(COLUMN, "The column", positional=True))
    separator: str = field(metadata=argument(TEXT, "Where to cut", positional=True))


_GROUP = evolve(COLUMNS, description="a column, a list of them, or before_last", terms=registry(BeforeLast))


@frozen(kw_only=True)
class DataSource(Term):
    """The roles of a table's columns."""

    target: str | None = field(default=None, metadata=argument(COLUMN, "What is predicted"))
    positive: object = field(default=None, metadata=argument(CELL, "The positive class"))
    group: tuple[str, ...] | BeforeLast | None = field(
        default=None, metadata=argument(_GROUP, "Rows of a group stay on one side of every split")
    )
    time: str | None = field(default=None, metadata=argument(COLUMN, "Training ends before testing begins"))
    weight: str | None = field(default=None, metadata=argument(COLUMN, "Weights the fit and the score"))
    id: str | None = field(default=None, metadata=argument(COLUMN, "Names the rows, and sorts them"))
    features: tuple[str, ...] | None = field(
        default=None,
        metadata=argument(COLUMNS, "The columns that models see; by default, all without a role"),
    )
    drop: tuple[str, ...] = field(default=(), metadata=argument(COLUMNS, "Columns to leave out"))
    missing: str = field(
        default="keep", metadata=argument(one_of("keep", "drop"), "What becomes of rows with a missing cell")
    )
    task: str | None = field(
        default=None,
        metadata=argument(one_of("classification", "regression"), "Only where models and metrics do not say"),
    )


@frozen(kw_only=True)
class Table(DataSource):
    """A file. Without a path it states the roles, and the caller brings the table."""

    name = "table"
    path: str | None = field(default=None, metadata=argument(TEXT, "Relative to the spec", positional=True))
    header: bool = field(default=True, metadata=argument(BOOLEAN, "Without one, columns are c1, c2, ..."))
    sep: str | None = field(default=None, metadata=argument(_SEPARATOR, "What separates cells"))
    decimal: str | None = field(default=None, metadata=argument(_DECIMAL, "The decimal mark"))
    thousands: str | None = field(default=None, metadata=argument(_THOUSANDS, "The thousands mark"))
    dates: str | None = field(default=None, metadata=argument(_DATES, "How dates are written"))
    encoding: str | None = field(default=None, metadata=argument(TEXT, "Where the file is not UTF-8"))
    sheet: object = field(default=None, metadata=argument(CELL, "A workbook's sheet, by name or from 1"))
    na: tuple[str, ...] = field(default=(), metadata=argument(_CELLS, "More cells that mean missing"))
    text: tuple[str, ...] = field(
        default=(),
        metadata=argument(COLUMNS, "Columns that are text, though they look like numbers or dates"),
    )
    # The folder of the spec that named the path.
    folder: Path = field(default=Path(), eq=False)

    def __attrs_post_init__(self) -> None:
        if self.decimal is not None and self.decimal == self.thousands:
            message = f"`{self.decimal}` cannot mark both decimals and thousands"
            raise error("bad-argument", message, "leave one of them out", self.at("thousands"))

    @property
    def decimal_mark(self) -> str | None:
        """Naming a point or a comma for thousands leaves the other for decimals."""
        return self.decimal or {".": ",", ",": "."}.get(self.thousands or "")


@frozen(kw_only=True)
class Builtin(DataSource):
    """A data set that comes with scikit-learn."""

    name = "builtin"
    which: str = field(metadata=argument(one_of(*BUILTIN_NAMES), "Its name", positional=True))


SOURCES: dict[str, type[DataSource]] = registry(Table, Builtin)
