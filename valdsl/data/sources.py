"""What a `data` statement can say."""

from pathlib import Path

from attrs import evolve, field, frozen

from valdsl.terms import Term, argument, registry
from valdsl.terms.kinds import BOOLEAN, CELL, COLUMN, COLUMNS, TEXT, one_of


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
    sep: str | None = field(default=None, metadata=argument(TEXT, "What separates cells"))
    decimal: str | None = field(default=None, metadata=argument(TEXT, "The decimal mark"))
    thousands: str | None = field(default=None, metadata=argument(TEXT, "The thousands mark"))
    dates: str | None = field(default=None, metadata=argument(TEXT, "How dates are written"))
    encoding: str | None = field(default=None, metadata=argument(TEXT, "Where the file is not UTF-8"))
    sheet: object = field(default=None, metadata=argument(CELL, "The sheet of a workbook"))
    # The folder of the spec that named the path.
    folder: Path = field(default=Path(), eq=False)


@frozen(kw_only=True)
class Builtin(DataSource):
    """A data set that comes with scikit-learn."""

    name = "builtin"
    which: str = field(
        metadata=argument(
            one_of("breast_cancer", "diabetes", "digits", "iris", "wine"), "Its name", positional=True
        )
    )


SOURCES: dict[str, type[DataSource]] = registry(Table, Builtin)
