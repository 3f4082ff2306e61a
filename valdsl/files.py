"""Writing files so that a crash or a full disk leaves the old ones whole."""

import os
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path

from valdsl.diagnostics import error

DRAFTS = ".valdsl-*.part"


def write_whole(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are on disk. They are then replaced in this order."""
    drafts = {path: path.resolve().with_name(DRAFTS.replace("*", uuid.uuid4().hex)) for path in contents}
    try:
        for path, draft in drafts.items():
            with draft.open("xb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as problem:
        raise error("bad-store", f"`{path}` cannot be written: {problem.strerror}") from problem
    finally:
        for draft in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()
