"""Keeps each finished task, and serves any candidate on any split that an earlier run finished."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from attrs import evolve

from valdsl.arrays import Array
from valdsl.execution.tasks import Outcome, Task
from valdsl.sharing.store.journal import Journal
from valdsl.sharing.store.names import Names
from valdsl.sharing.store.packing import packed, part_of, unpacked


class StoredWork:
    def __init__(self, journal: Journal, names: Names) -> None:
        self._journal, self._names = journal, names

    def record(self, outcome: Outcome | None) -> None:
        if outcome and (name := self._names.round(task := outcome.task)):
            # A failure may have been bad luck, so it has no name, and is tried again.
            candidates = [
                None if n in outcome.failures else self._names.candidates[n] for n in task.candidates
            ]
            if any(candidates):
                layout, content = packed(outcome)
                warnings = [
                    [task.candidates.index(n), text, times] for (n, text), times in outcome.warnings.items()
                ]
                splits = np.asarray(task.numbers).tolist()
                header = {"candidates": candidates, "splits": splits, "warnings": warnings, "arrays": layout}
                self._journal.add(name, json.dumps(header), content)
        self._journal.save_if_due(outcome.seconds if outcome else 0)

    def recall(self, request: Task) -> tuple[Sequence[Outcome], Sequence[Task]]:
        name = self._names.round(request)
        outcomes: list[Outcome] = []
        wanted: Array | None = None
        places: dict[str | None, list[int]] = {}
        for header, content in self._journal.entries(name) if name else ():
            if wanted is None:
                wanted = np.zeros((len(request.candidates), max(request.numbers) + 1), dtype=bool)
                wanted[:, request.numbers] = True
                for place, number in enumerate(request.candidates):
                    places.setdefault(self._names.candidates[number], []).append(place)
                places.pop(None, None)
            outcomes += _served(request, places, wanted, json.loads(header), content)
        if wanted is None or not outcomes:
            return (), [request]
        return outcomes, _rest(request, wanted)

    def close(self) -> None:
        self._journal.save()


def _served(
    request: Task, places: dict[str | None, list[int]], wanted: Array, header: dict[str, Any], content: bytes
) -> Iterator[Outcome]:
    """What one entry has of `wanted` ([candidates, splits]), which is struck off there."""
    splits = np.array(header["splits"])
    is_known = splits < wanted.shape[1]
    # Warnings are counted for a whole entry, so a part can be taken only where they divide evenly.
    uneven = {slot for slot, _, times in header["warnings"] if times % len(splits)}
    alike: dict[bytes, list[tuple[int, int]]] = {}
    for slot, name in enumerate(header["candidates"]):
        for place in places.get(name, ()):
            chosen = is_known & wanted[place].take(splits, mode="clip")
            if chosen.all() if slot in uneven else chosen.any():
                wanted[place, splits[chosen]] = False
                alike.setdefault(chosen.tobytes(), []).append((slot, request.candidates[place]))
    for key, members in alike.items():
        chosen, (slots, candidates) = np.frombuffer(key, dtype=bool), zip(*members, strict=True)
        task = evolve(request, numbers=tuple(splits[chosen].tolist()), candidates=candidates)
        warnings = Counter(
            {
                (number, text): times * len(task.numbers) // len(splits)
                for warner, text, times in header["warnings"]
                for slot, number in members
                if slot == warner
            }
        )
        yield part_of(unpacked(header["arrays"], content), slots, chosen, task, warnings)


def _rest(request: Task, wanted: Array) -> list[Task]:
    """Candidates that lack the same splits stay together, so that they still share their work."""
    alike: dict[tuple[int, ...], list[int]] = {}
    for place in np.flatnonzero(wanted.any(axis=1)).tolist():
        alike.setdefault(tuple(np.flatnonzero(wanted[place]).tolist()), []).append(request.candidates[place])
    return [evolve(request, numbers=numbers, candidates=tuple(own)) for numbers, own in alike.items()]
