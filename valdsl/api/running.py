"""The one way that the command line and Python run a bound plan."""

from valdsl.binding import Bound
from valdsl.diagnostics import error
from valdsl.execution import Options
from valdsl.output.progress import progress as progress_bar
from valdsl.results import Record, run_bound


def execute(bound: Bound, *, jobs: int | None = None, optimize: bool = True, progress: bool = True) -> Record:
    if jobs is not None and not (isinstance(jobs, int) and (jobs >= 1 or jobs == -1)):
        raise error(
            "bad-argument", f"`jobs` is a number of cores, not `{jobs}`", "leave it out to use them all"
        )
    with progress_bar(sum(each.fits for each in bound.experiments), progress) as advance:
        return run_bound(
            bound, Options(jobs=None if jobs == -1 else jobs, optimize=optimize, advance=advance)
        )
