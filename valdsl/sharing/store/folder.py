"""What makes a folder a run."""

import re
from pathlib import Path

from valdsl.diagnostics import error, listed

FORMAT = 1
# The format stands in the name of an empty file, which cannot be half-written.
_MARKER = re.compile(r"valdsl-run\.format-(\d+)")


def claim(folder: Path) -> None:
    """Make an empty or new folder a run, and refuse any other that is not one."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Listed first: a rival run that claims the folder makes its marker before anything else.
        others = sorted(file.name for file in folder.iterdir() if file.name != ".DS_Store")
        if is_run(folder):
            return
        if others:
            message = f"`{folder}` is not a run of valdsl, and holds {listed(others, most=3)}"
            raise error("bad-store", message, "name a new or empty folder")
        (folder / f"valdsl-run.format-{FORMAT}").touch()
    except OSError as problem:
        why = "it is a file" if isinstance(problem, FileExistsError) else problem.strerror
        raise error(
            "bad-store", f"`{folder}` cannot hold a run: {why}", "name a new or empty folder"
        ) from problem


def is_run(folder: Path) -> bool:
    formats = [
        int(found[1]) for file in folder.glob("valdsl-run.*") if (found := _MARKER.fullmatch(file.name))
    ]
    if formats and max(formats) > FORMAT:
        message = f"`{folder}` is a run of format {max(formats)}, and this valdsl knows only format {FORMAT}"
        raise error("bad-store", message, "upgrade valdsl")
    return bool(formats)
