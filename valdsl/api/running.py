"""The one way that the command line and Python run a bound plan."""

from pathlib import Path

from valdsl.binding import Bound
from valdsl.diagnostics import error
from valdsl.execution import Options
from valdsl.files import write_together
from valdsl.output.progress import progress as progress_bar
from valdsl.results import Record, run_bound
from valdsl.sharing.store.folder import claim
from valdsl.sharing.store.results import files_of


def execute(
    bound: Bound,
    *,
    jobs: int | None = None,
    optimize: bool = True,
    progress: bool = True,
    out: Path | None = None,
) -> Record:
    if jobs is not None and not (isinstance(jobs, int) and (jobs >= 1 or jobs == -1)):
        raise error(
            "bad-argument", f"`jobs` is a number of cores, not `{jobs}`", "leave it out to use them all"
        )
    if out:
        claim(out)
    with progress_bar(sum(each.fits for each in bound.experiments), progress) as advance:
        record = run_bound(
            bound, Options(jobs=None if jobs == -1 else jobs, optimize=optimize, advance=advance)
        )
    if out:
        write_together({out / name: content for name, content in files_of(record, {}).items()})
    return record
