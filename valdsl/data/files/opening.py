"""From a path to the reader of its format."""

import gzip
import zlib
from pathlib import Path

from valdsl.data.files.arff import read_arff
from valdsl.data.files.delimited import read_delimited
from valdsl.data.files.grid import Grid
from valdsl.data.files.parquet import read_parquet
from valdsl.data.files.typed import FileColumns
from valdsl.data.files.workbook import read_workbook
from valdsl.data.sources import Table
from valdsl.diagnostics import Collector, did_you_mean, error

_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".numbers", ".zip", ".bz2", ".xz", ".json", ".jsonl", ".feather"}


def open_table(table: Table) -> FileColumns:
    problems = Collector()
    with problems.catching(table.at("path")):
        grid = _read_grid(table)
    problems.stop_on_errors()
    return FileColumns(grid, table)


def _read_grid(table: Table) -> Grid:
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
    return read_arff(data.decode()) if suffix == ".arff" else read_delimited(data, table)


def _read_bytes(path: Path) -> bytes:
    try:
        if not path.exists():
            beside = [file.name for file in path.parent.glob("*") if file.suffix == path.suffix]
            raise error("bad-data", f"there is no file `{path}`", did_you_mean(path.name, beside))
        if not path.is_file():
            raise error("unsafe-spec", f"`{path}` is not a regular file", "name the table's own file")
        # The system's own pseudo-files count as regular, and give their size as 0.
        if not path.stat().st_size:
            raise error("bad-data", f"`{path}` is empty", "save the table again")
        data = path.read_bytes()
        return gzip.decompress(data) if path.suffix.lower() == ".gz" else data
    except (OSError, ValueError, EOFError, zlib.error) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise error("bad-data", f"`{path}` cannot be read: {reason}") from problem


def _as_utf8(data: bytes, table: Table) -> bytes:
    if table.encoding is None and data.isascii():
        return data
    try:
        return data.decode(table.encoding or "utf-8").removeprefix("\ufeff").encode()
    except UnicodeDecodeError as problem:
        line = len((data[: problem.start] + b".").splitlines())
        raise error(
            "bad-data",
            f"line {line:,} is not {table.encoding or 'UTF-8'} text (byte {data[problem.start]:#04x})",
            'save it as UTF-8, or name its encoding, as in `encoding="cp1252"` or `encoding="utf-16"`',
            table.at("encoding"),
        ) from problem
    except (LookupError, ValueError) as problem:
        message = f"`{table.encoding}` is not an encoding of text files"
        raise error("bad-argument", message, 'name one like "cp1252"', table.at("encoding")) from problem
