"""The one way that the command line and Python write a lock, and check against it."""

from collections.abc import Callable

from valdsl.api.running import execute
from valdsl.binding import Bound
from valdsl.compiler import Plan
from valdsl.diagnostics import ValdslError, error
from valdsl.results import Record
from valdsl.sharing.lock import Lock, Verification

Binder = Callable[[], Bound] | None  # None where there is no data


def write(lock: Lock, plan: Plan, bind: Binder, protocol: bool, scores: bool) -> tuple[str, ...]:
    _check_options(bind, protocol, scores)
    bound = bind() if bind else None
    return lock.write(plan, bound, protocol, _run(bound) if bound and scores else None)


def verify(lock: Lock, plan: Plan, bind: Binder, protocol: bool, scores: bool) -> Verification:
    _check_options(bind, protocol, scores)
    locked = lock.read()
    if scores and "scores" not in locked:
        raise error(
            "bad-argument", f"`{lock.path.name}` has no scores", f"add them with `{lock.command} --scores`"
        )
    if protocol or "data" not in locked:
        return lock.compare(locked, plan)
    if bind is None:
        hint = "give it with `--data FILE`, or check the protocol alone with `--protocol`"
        raise error("bad-argument", f"`{lock.path.name}` describes a table, and the spec names none", hint)
    found = lock.compare(locked, plan, bound := bind())
    return lock.compare(locked, plan, bound, _run(lock.pinned(locked, bound))) if found and scores else found


def _check_options(bind: Binder, protocol: bool, scores: bool) -> None:
    if scores and (protocol or not bind):
        hint = "leave out `--protocol`" if protocol else "give it with `--data FILE`"
        raise error("bad-argument", "scores need the data", hint)


def _run(bound: Bound) -> Record:
    record = execute(bound)
    if record.has_failed_model:
        raise ValdslError(*record.diagnostics)
    return record
