"""The one way that the command line and Python run a bound plan."""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from attrs import evolve

from valdsl.binding import Bound, Experiment
from valdsl.diagnostics import error
from valdsl.execution import Ledger, Options
from valdsl.output.progress import progress as progress_bar
from valdsl.results import Record, run_bound
from valdsl.sharing.cluster import crews_of
from valdsl.sharing.exchange.imported import Imported, read_imports
from valdsl.sharing.store.run import Store


def execute(
    bound: Bound,
    *,
    jobs: int | None = None,
    optimize: bool = True,
    progress: bool = True,
    out: str | os.PathLike[str] | None = None,
    scheduler: Any = None,
) -> Record:
    if jobs is not None and not (isinstance(jobs, int) and (jobs >= 1 or jobs == -1)):
        raise error(
            "bad-argument", f"`jobs` is a number of cores, not `{jobs}`", "leave it out to use them all"
        )
    if not (out is None or (isinstance(out, str | os.PathLike) and os.fspath(out))):
        raise error("bad-argument", f"`out` is the path of a folder, not `{out!r}`", 'write `out="run"`')
    imports = {experiment: read_imports(experiment) for experiment in bound.experiments}
    with ExitStack() as stack:
        crew = None if scheduler is None else stack.enter_context(crews_of(scheduler))
        store = None if out is None else stack.enter_context(closing(Store(Path(out), bound, optimize)))

        def ledger(experiment: Experiment) -> Ledger:
            stored = store.ledger(experiment) if store else None
            return stored if stored and not imports[experiment] else Imported(imports[experiment], stored)

        with progress_bar(sum(each.fits for each in bound.experiments), progress) as advance:
            options = Options(
                jobs=None if jobs == -1 else jobs, optimize=optimize, crew=crew, advance=advance
            )
            record = run_bound(
                bound, evolve(options, ledger=ledger) if store or any(imports.values()) else options, store
            )
        return record.with_diagnostics(store.finish(record)) if store else record
