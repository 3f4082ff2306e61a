"""Reading and writing a lock."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from valdsl.diagnostics import error
from valdsl.files import write_whole

FORMAT = 1
Parts = dict[str, Any]
# The key `str` stands for any names.
_SHAPES: Mapping[str, Any] = {
    "protocol": {
        "fingerprint": str,
        "spec": [str],
        "methods": {str: {"for": str, "metrics": {str: {"test": str, "interval": str}}}},
    },
    "data": {str: {"rows": int, "order": str, "columns": {str: str}}},
    "splits": {str: {str: str}},
    "models": {str: {str: str}},
    "scores": {str: {str: {str: float | int | None}}},
    "versions": {str: str},
}


def read_lock(path: Path, command: str) -> Parts:
    hint = f"restore it, or write it anew with `{command}`"
    if not path.is_file():
        raise error("bad-store", f"there is no lock `{path}`", f"write one with `{command}`")
    try:
        parts = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as problem:
        raise error("bad-store", f"`{path}` is not a lock that can be read: {problem}", hint) from problem
    if not _fits(parts, {"format": int, "protocol": dict}):
        raise error("bad-store", f"`{path}` is not a lock: it needs a whole `format` and a `protocol`", hint)
    if parts["format"] != FORMAT:
        message = (
            f"`{path}` is a lock of format {parts['format']}, and this valdsl knows only format {FORMAT}"
        )
        raise error("bad-store", message, "upgrade valdsl")
    for name, shape in _SHAPES.items():
        if name in parts and not _fits(parts[name], shape):
            raise error("bad-store", f"the part `{name}` of `{path}` is damaged", hint)
    return dict(parts)


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if not isinstance(shape, dict):
        return isinstance(value, shape)
    if not isinstance(value, dict):
        return False
    if str in shape:
        return all(_fits(item, shape[str]) for item in value.values())
    return all(name in value and _fits(value[name], inner) for name, inner in shape.items())


def write_lock(path: Path, parts: Parts) -> None:
    """Other tools write `.lock` files too, and those are left alone."""
    if path.exists() and not (path.is_file() and _may_be_ours(path.read_bytes())):
        raise error("bad-store", f"`{path}` is not a lock of valdsl", "move it away, or rename the spec")
    text = json.dumps({"format": FORMAT, **parts}, indent=2, ensure_ascii=False, allow_nan=False)
    write_whole(path, f"{text}\n".encode(errors="backslashreplace"))


def _may_be_ours(content: bytes) -> bool:
    return b'{\n  "format"'.startswith(content[:12]) or b'"fingerprint":' in content
