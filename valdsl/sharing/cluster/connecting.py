"""From `scheduler=` to a way of making crews."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from valdsl.diagnostics import error
from valdsl.execution import Crew
from valdsl.execution.job import Job
from valdsl.execution.surroundings import summary

_CONNECT_SECONDS = 10


@contextmanager
def crews_of(scheduler: Any) -> Iterator[Callable[[Job], Crew]]:
    """`scheduler` is an address, a cluster or a client. The caller's client stays open."""
    try:
        from distributed import Client
    except ImportError as problem:
        hint = 'install it with `pip install "valdsl[dask]"`'
        raise error("bad-argument", "running on a cluster needs Dask", hint) from problem
    from valdsl.sharing.cluster.crew import DaskCrew

    if isinstance(scheduler, Client):
        yield partial(DaskCrew, scheduler)
        return
    address, hint = getattr(scheduler, "scheduler_address", scheduler), "give one like `tcp://HOST:8786`"
    if not (isinstance(address, str) and address.strip()):
        raise error("bad-argument", f"`{scheduler}` is neither a scheduler's address nor a Dask client", hint)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as problem:
        message = f"no Dask scheduler answers at `{address}`: {summary(problem)}"
        raise error("bad-argument", message, f"start one with `dask scheduler`, or {hint}") from problem
    with client:
        yield partial(DaskCrew, client)
