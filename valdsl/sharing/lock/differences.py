"""Says in words how each part differs from the lock's."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from valdsl.diagnostics import counted, listed

Part = Mapping[str, Any]
_ROUNDING = 1e-9
_DIGESTS = ("parameters", "candidates", "code", "predictions")


def of_protocol(locked: Part, now: Part) -> Iterator[str]:
    if (locked["fingerprint"], locked["spec"]) == (now["fingerprint"], now["spec"]):
        return
    gone = [line for line in locked["spec"] if line not in now["spec"]]
    new = [line for line in now["spec"] if line not in locked["spec"]]
    changes = [
        f"{start} {listed(lines)}" for start, lines in (("no longer says", gone), ("now says", new)) if lines
    ]
    if changes:
        yield f"it {', and '.join(changes)}"
    else:
        yield "its statements stand in another order, or the lock was edited"


def of_data(locked: Part, now: Part) -> Iterator[str]:
    before, after = locked["columns"], now["columns"]
    yield from _membership(before, after, "column")
    shared = [name for name in before if name in after]
    changed = [name for name in shared if before[name] != after[name]]
    if locked["rows"] != now["rows"]:
        yield f"there are {counted(now['rows'], 'row')}, not {locked['rows']:,}"
    elif len(changed) >= max(2, len(shared) - 1) and "(id)" in shared and "(id)" not in changed:
        yield "every column has other values; if the rows were only reordered, `id=` would make that harmless"
    elif changed:
        yield f"the values of {listed(changed)} have changed"
    if before.keys() == after.keys() and locked["order"] != now["order"]:
        yield "the columns stand in another order, which changes some models"


def of_splits(locked: Part, now: Part) -> Iterator[str]:
    if changed := [level for level in {**locked, **now} if locked.get(level) != now.get(level)]:
        yield f"the {' and '.join(changed)} splits hold other rows"


def of_models(locked: Part, now: Part) -> Iterator[str]:
    yield from _membership(locked, now, "model")
    for name in filter(now.__contains__, locked):
        before, after = locked[name], now[name]
        if before.get("steps") != after.get("steps"):
            yield f"`{name}` is `{after.get('steps')}`, not `{before.get('steps')}`"
        elif changed := [key for key in _DIGESTS if before.get(key) != after.get(key)]:
            yield f"`{name}` has other {' and '.join(changed)}"
    if locked.keys() == now.keys() and any(
        locked[name].get("place") != now[name].get("place") for name in now
    ):
        yield "the models stand in another order, which decides ties and signs"


def of_scores(locked: Part, now: Part) -> Iterator[str]:
    for model, scores in locked.items():
        for metric, before in scores.items():
            after = now.get(model, {}).get(metric)
            both = before is not None and after is not None
            if before != after and not (
                both and math.isclose(before, after, rel_tol=_ROUNDING, abs_tol=1e-14)
            ):
                yield f"`{metric}` of `{model}` is {_shown(after)}, not {_shown(before)}"


def _shown(score: float | None) -> str:
    return "undefined" if score is None else f"{score:.10g}"


def _membership(locked: Part, now: Part, noun: str) -> Iterator[str]:
    for one, other, state in ((locked, now, "missing"), (now, locked, "new")):
        if names := [name for name in one if name not in other]:
            yield (
                f"the {noun}s {listed(names)} are {state}"
                if names[1:]
                else f"the {noun} `{names[0]}` is {state}"
            )


def _by_data_set(compare: Callable[[Part, Part], Iterator[str]]) -> Callable[[Part, Part], Iterator[str]]:
    def each(locked: Part, now: Part) -> Iterator[str]:
        yield from _membership(locked, now, "data set")
        for name in filter(now.__contains__, locked):
            yield from (f"on `{name}`, " * (len(now) > 1) + text for text in compare(locked[name], now[name]))

    return each


_DIFFERENCES = {
    "protocol": of_protocol,
    "data": _by_data_set(of_data),
    "splits": _by_data_set(of_splits),
    "models": of_models,
    "scores": _by_data_set(of_scores),
}


def differences(locked: Part, now: Part) -> dict[str, list[str]]:
    """For each part of `now`; none where it is as locked."""
    found = {name: list(_DIFFERENCES[name](locked[name], part)) for name, part in now.items()}
    if found["protocol"] and found.get("models") and _apart_from_models(locked) == _apart_from_models(now):
        del found["protocol"]  # it would tell the same change again
    return found


def _apart_from_models(parts: Part) -> list[str]:
    return [line for line in parts["protocol"]["spec"] if not line.startswith("model ")]
