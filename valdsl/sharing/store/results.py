"""A finished result as files: JSON and Parquet, which any language can read."""

import hashlib
import io
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from valdsl.arrays import Estimator
from valdsl.diagnostics import Diagnostic, Source, Span, ValdslError, error
from valdsl.results.record import Deferred, Record
from valdsl.sharing.store.folder import is_run

RESULT, PREDICTIONS, SPLIT_MAP = "result.json", "predictions.parquet", "split_map.parquet"
_RUN_AGAIN = "run the plan again with the same `--out`; finished fits are not repeated"


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def files_of(record: Record, models: Mapping[str, Mapping[str, str]]) -> dict[str, bytes]:
    """`result.json` comes last and vouches for the others. `models` has each one's file and checksum."""
    files = {PREDICTIONS: _parquet(record.predictions()), SPLIT_MAP: _parquet(record.split_map())}
    spans = [each.span for each in record.diagnostics]
    sources = list(dict.fromkeys(span.source for span in spans if span))
    stored = {
        "checksums": {name: checksum(content) for name, content in files.items()},
        "models": models,
        "sources": [{"file": each.path and str(each.path), "text": each.text} for each in sources],
        "spans": [span and [sources.index(span.source), span.start, span.end] for span in spans],
    }
    return files | {RESULT: json.dumps({**record.summary, "stored": stored}, allow_nan=False).encode()}


def _parquet(table: pd.DataFrame) -> bytes:
    # Several data sets may have labels or times of different types, and a column holds only one.
    mixed = [name for name in table if pd.api.types.infer_dtype(table[name]).startswith("mixed")]
    table = table.assign(**{name: table[name].map(str, na_action="ignore") for name in mixed})
    # Predicted numbers seldom repeat, and looking for repeats takes most of the time.
    repeating = [name for name, dtype in table.dtypes.items() if dtype.kind != "f"]
    return bytes(table.to_parquet(index=False, use_dictionary=repeating))


def load_record(folder: Path, trust_model: bool = False) -> Record:
    """Nothing is unpickled, unless the model is trusted and then asked for."""
    if not is_run(folder):
        what = "is not a run of valdsl" if folder.exists() else "does not exist"
        raise error("bad-store", f"`{folder}` {what}", "name a folder that `valdsl run --out` wrote")
    if not (folder / RESULT).is_file():
        raise error("bad-store", f"the run in `{folder}` has not finished", _RUN_AGAIN)
    try:
        summary = json.loads((folder / RESULT).read_bytes())
        stored, here = summary.pop("stored"), folder.absolute()
        return Record(
            summary=summary,
            diagnostics=tuple(_diagnostics(summary["diagnostics"], stored)),
            predictions=_table(here / PREDICTIONS, stored["checksums"][PREDICTIONS]),
            split_map=_table(here / SPLIT_MAP, stored["checksums"][SPLIT_MAP]),
            models=Deferred(
                {
                    name: partial(_model, here / Path(each["file"]).name, each["checksum"], trust_model)
                    for name, each in stored["models"].items()
                }
            ),
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as problem:
        raise _damaged(folder / RESULT) from problem


def _diagnostics(entries: list[dict[str, Any]], stored: dict[str, Any]) -> Iterator[Diagnostic]:
    sources = [Source(each["text"], each["file"] and Path(each["file"])) for each in stored["sources"]]
    for entry, place in zip(entries, stored["spans"], strict=True):
        span = Span(sources[place[0]], *place[1:]) if place else None
        yield Diagnostic(entry["code"], entry["message"], entry["hint"], span, severity=entry["severity"])


def _table(path: Path, expected: str) -> Callable[[], pd.DataFrame]:
    return cache(lambda: pd.read_parquet(io.BytesIO(_content(path, expected))))


def _model(path: Path, expected: str, is_trusted: bool) -> Estimator:
    if not is_trusted:
        hint = "if you trust whoever made the run, pass `trust_model=True` to `load_result`"
        raise error("unsafe-spec", f"`{path.name}` is a pickle, and loading it can run any code", hint)
    import pickle

    content = _content(path, expected)
    try:
        return pickle.loads(content)
    except Exception as problem:
        message = f"`{path}` cannot be loaded: {type(problem).__name__}: {problem}"
        raise error("bad-store", message, "install the versions that the result lists") from problem


def is_intact(path: Path, expected: str) -> bool:
    return path.is_file() and checksum(path.read_bytes()) == expected


def _content(path: Path, expected: str) -> bytes:
    if not path.is_file() or checksum(content := path.read_bytes()) != expected:
        raise _damaged(path)
    return content


def _damaged(path: Path) -> ValdslError:
    return error("bad-store", f"`{path}` is missing, damaged or from another run", _RUN_AGAIN)
