"""The text of a spec, from a file or a string."""

import io
import stat
from pathlib import Path

from valdsl.diagnostics import Source, ValdslError, error
from valdsl.limits import DEFAULT_LIMITS, Limits


def read_source(path: Path, limits: Limits = DEFAULT_LIMITS) -> Source:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise _not_regular(path)
        limits.check("spec_bytes", status.st_size, "the spec has {} bytes")
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(status.st_size + 1)
        if len(text) > status.st_size:  # the kernel's files claim to be empty, and some have no end
            raise _not_regular(path)
        return Source(text, path)
    except UnicodeDecodeError as problem:
        line = problem.object.count(b"\n", 0, problem.start) + 1
        message = f"`{path}` is not UTF-8 text: line {line} has the byte {problem.object[problem.start]:#04x}"
        raise error("syntax", message, "save it with the encoding UTF-8") from None
    except (OSError, ValueError) as problem:
        reason = problem.strerror if isinstance(problem, OSError) else problem
        raise error(
            "bad-argument", f"cannot read `{path}`: {str(reason).lower()}", "check the path"
        ) from None


def source_of(text: str) -> Source:
    return Source(io.StringIO(text.removeprefix("\ufeff"), newline=None).read())


def _not_regular(path: Path) -> ValdslError:
    return error("unsafe-spec", f"`{path}` is not a regular file", "name a `.val` file")
