"""From a path to the reader of its format."""

import codecs
import gzip
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from valdsl.data.files.arff import read_arff
from valdsl.data.files.delimited import read_delimited
from valdsl.data.files.grid import Grid
from valdsl.data.files.parquet import read_parquet
from valdsl.data.files.typed import FileColumns
from valdsl.data.files.workbook import read_workbook
from valdsl.data.selection import named_roles
from valdsl.data.sources import Table
from valdsl.diagnostics import Collector, did_you_mean, error

_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".zip", ".bz2", ".xz", ".json", ".jsonl", ".feather"}


def open_table(table: Table, as_text: Sequence[str] = ()) -> FileColumns:
    """`as_text` names the columns, besides ids and groups, whose spelling matters."""
    roles = named_roles(table)
    as_text = [*as_text, *table.text, *roles.get("id", ()), *roles.get("group", ())]
    if table.dates:
        as_text += roles.get("time", ())
    problems = Collector()
    with problems.catching(table.at("path")):
        grid = _read_grid(table, as_text)
    problems.stop_on_errors()
    return FileColumns(grid, table)


def _read_grid(table: Table, as_text: Sequence[str]) -> Grid:
    if table.path is None:
        raise error("bad-argument", "`table` names no file", "give it a path, or pass `--data FILE`")
    if "://" in table.path:
        raise error("unsafe-spec", "a spec cannot open a URL", "download the file, and name its path")
    suffix = Path(table.path.lower().removesuffix(".gz")).suffix
    if suffix in _OTHER_FORMATS:
        raise error(
            "bad-data", f"`{suffix}` files cannot be read", "save it as `.csv`, `.xlsx` or `.parquet`"
        )
    data = _read_bytes(table.folder / table.path)
    if suffix in (".parquet", ".pq"):
        return read_parquet(data)
    if suffix in (".xlsx", ".xlsm"):
        return read_workbook(data, table)
    data = _as_utf8(data, table)
    return read_arff(str(data, "utf-8")) if suffix == ".arff" else read_delimited(data, table, as_text)


def _read_bytes(path: Path) -> pa.Buffer:
    try:
        if not path.exists():
            beside = [file.name for file in path.parent.glob("*") if file.suffix == path.suffix]
            raise error("bad-data", f"there is no file `{path}`", did_you_mean(path.name, beside))
        if not path.is_file():
            raise error("unsafe-spec", f"`{path}` is not a regular file", "name the table's own file")
        # The system's own pseudo-files count as regular, and give their size as 0.
        if not path.stat().st_size:
            raise error("bad-data", f"`{path}` is empty", "save the table again")
        with pa.memory_map(str(path.absolute())) as file:
            data = file.read_buffer()
        return pa.py_buffer(gzip.decompress(data)) if path.suffix.lower() == ".gz" else data
    except (OSError, ValueError, EOFError, zlib.error) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise error("bad-data", f"`{path}` cannot be read: {reason}") from problem


def _as_utf8(data: pa.Buffer, table: Table) -> pa.Buffer:
    if not table.encoding and np.frombuffer(data, np.uint8).max(initial=0) < 128:
        return data
    try:
        text = str(data, table.encoding or "utf-8")
        data = pa.py_buffer(text.encode()) if table.encoding else data
        return data[len(codecs.BOM_UTF8) :] if text.startswith("\ufeff") else data
    except UnicodeDecodeError as problem:
        byte = problem.object[problem.start]
        line = len((bytes(data[: problem.start]) + b".").splitlines())
        raise error(
            "bad-data",
            f"line {line:,} is not {table.encoding or 'UTF-8'} text: it has the byte {byte:#04x}",
            'save it as UTF-8, or name its encoding, as in `encoding="cp1252"` or `encoding="utf-16"`',
            table.at("encoding"),
        ) from problem
    except (LookupError, ValueError) as problem:
        message = f"`{table.encoding}` is not an encoding of text files"
        raise error("bad-argument", message, 'name one like "cp1252"', table.at("encoding")) from problem
