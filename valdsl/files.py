"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
import uuid
from pathlib import Path

from valdsl.diagnostics import error


def write_whole(path: Path, content: bytes) -> None:
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as problem:
        raise error("bad-store", f"`{path}` cannot be written: {problem.strerror}") from problem
    finally:
        if draft.exists():
            draft.unlink()
