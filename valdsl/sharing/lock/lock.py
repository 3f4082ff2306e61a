"""The lock beside a spec: writing it, checking against it and obeying it."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from valdsl.binding import Bound, Experiment
from valdsl.compiler import Plan
from valdsl.diagnostics import Diagnostic, ValdslError, error
from valdsl.inference.methods import METHODS
from valdsl.results import Record
from valdsl.results.describing import versions
from valdsl.sharing.lock import parts
from valdsl.sharing.lock.differences import differences
from valdsl.sharing.lock.file import Parts, read_lock, write_lock
from valdsl.sharing.lock.models import models_part


@frozen
class Verification:
    """True if no part differs. Other library versions are only noted."""

    same: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]

    def __bool__(self) -> bool:
        return all(each.severity != "error" for each in self.diagnostics)


@frozen
class Lock:
    spec: Path
    # What the command line gave beside the spec, and renewing would need again.
    options: tuple[str, ...] = ()
    path: Path = field(init=False)

    @path.default
    def _beside_the_spec(self) -> Path:
        return self.spec.absolute().with_suffix(".lock")

    @property
    def command(self) -> str:
        return shlex.join(["valdsl", "lock", str(self.spec), *self.options])

    def read(self) -> Parts:
        return read_lock(self.path, self.command)

    def write(
        self, plan: Plan, bound: Bound | None, protocol_only: bool, record: Record | None
    ) -> tuple[str, ...]:
        found = {"protocol": parts.protocol_part(plan, bound)}
        if bound and not protocol_only:
            found |= {name: part for name in ("data", "splits", "models") if (part := _part(name, bound))}
            found |= {"scores": parts.scores_part(record)} if record else {}
            found["versions"] = versions(bound.experiments[0])
        write_lock(self.path, found)
        return tuple(found)

    def compare(
        self,
        locked: Parts,
        plan: Plan,
        bound: Bound | None = None,
        record: Record | None = None,
        models: bool = True,
    ) -> Verification:
        """The parts that the lock has, as far as the arguments tell them."""
        now = {"protocol": parts.protocol_part(plan, None)}
        if bound:
            now |= {
                name: _part(name, bound)
                for name in ("data", "splits", *["models"] * models)
                if name in locked
            }
        if record:
            now["scores"] = parts.scores_part(record)
        found = differences(locked, now)
        stale = [
            Diagnostic(
                "stale-lock",
                f"the {name} {'differs' if name == 'protocol' else 'differ'} from `{self.path.name}`: {text}",
            )
            for name, texts in found.items()
            for text in texts
        ]
        if stale:
            stale[-1] = evolve(stale[-1], hint=f"undo the change, or {self._renewal(locked)}")
        notes = _other_versions(locked.get("versions", {}), versions(bound.experiments[0])) if bound else ()
        return Verification(tuple(name for name, texts in found.items() if not texts), (*stale, *notes))

    def obeyed(self, bound: Bound, models: bool) -> Bound:
        """Raises where the lock is stale."""
        if not self.path.exists():
            return bound
        locked = self.read()
        if not (found := self.compare(locked, bound.plan, bound, models=models)):
            raise ValdslError(*found.diagnostics)
        return evolve(self.pinned(locked, bound), diagnostics=bound.diagnostics + found.diagnostics)

    def pinned(self, locked: Parts, bound: Bound) -> Bound:
        pinned = (evolve(each, pinned_methods=self._methods(locked, each)) for each in bound.experiments)
        return evolve(bound, experiments=tuple(pinned))

    def _methods(self, locked: Parts, experiment: Experiment) -> dict[str, str]:
        resolved = locked["protocol"]["methods"].get(parts.key_of(experiment))
        if not resolved or resolved["for"] != parts.circumstances(experiment):
            return {}
        for each in resolved["metrics"].values():
            if each["test"] not in METHODS or METHODS[each["test"]].interval_name != each["interval"]:
                message = (
                    f"`{self.path.name}` asks for the test `{each['test']}` with the interval "
                    f"`{each['interval']}`, which this valdsl does not have"
                )
                raise error("stale-lock", message, f"install the locked version, or {self._renewal(locked)}")
        return {metric: each["test"] for metric, each in resolved["metrics"].items()}

    def _renewal(self, locked: Parts) -> str:
        flag = " --scores" if "scores" in locked else "" if "data" in locked else " --protocol"
        return f"renew the lock with `{self.command}{flag}`"


def _part(name: str, bound: Bound) -> dict[str, Any]:
    if name == "models":
        return models_part(bound)
    describe = parts.data_part if name == "data" else parts.splits_part
    return {parts.key_of(each): describe(each) for each in bound.experiments}


def _other_versions(locked: dict[str, str], now: dict[str, str]) -> Iterator[Diagnostic]:
    if changed := [
        f"{name} is {now[name]}, not {old}" for name, old in locked.items() if now.get(name, old) != old
    ]:
        message = f"scores may differ from those under the locked versions: {'; '.join(changed)}"
        yield Diagnostic("other-versions", message, "install those to repeat the scores exactly")
