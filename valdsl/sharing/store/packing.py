"""An outcome as a JSON header and the plain bytes of its arrays, and parts of it back."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from attrs import evolve

from valdsl.arrays import Array
from valdsl.execution.tasks import Block, Outcome, Task

_BLOCKS = ("tested", "extra")


def packed(outcome: Outcome) -> tuple[list[Any], bytes]:
    """The name, type and shape of each array, and their bytes."""
    arrays = {"train_sizes": outcome.train_sizes, "scores": outcome.scores}
    for side in _BLOCKS:
        if block := getattr(outcome, side):
            parts = {"rows": block.rows, "sizes": block.sizes, **block.outputs}
            arrays |= {f"{side}.{name}": array for name, array in parts.items()}
    present = {name: array for name, array in arrays.items() if array is not None}
    layout = [[name, array.dtype.str, array.shape] for name, array in present.items()]
    return layout, b"".join(array.tobytes() for array in present.values())


def unpacked(layout: list[Any], content: bytes) -> dict[str, Array]:
    arrays, start = {}, 0
    for name, dtype, shape in layout:
        arrays[name] = np.frombuffer(content, dtype, math.prod(shape), start).reshape(shape)
        start += arrays[name].nbytes
    return arrays


def part_of(
    arrays: Mapping[str, Array], slots: Sequence[int], chosen: Array, task: Task, warnings: Counter[Any]
) -> Outcome:
    """The outcome of `task`, which is the stored candidates at `slots` on the `chosen` stored splits."""
    which = np.array(slots)

    def block(side: str) -> Block | None:
        if (sizes := arrays.get(f"{side}.sizes")) is None:
            return None
        entries = np.repeat(chosen, sizes)
        outputs: dict[str, Array] = {
            name: arrays[f"{side}.{name}"][np.ix_(which, entries)] for name in task.reads
        }
        return Block(arrays[f"{side}.rows"][entries], sizes[chosen], outputs)

    outcome = Outcome(task=task, train_sizes=arrays["train_sizes"][chosen], warnings=warnings)
    if task.reduce_to:
        return evolve(outcome, scores=arrays["scores"][np.ix_(which, chosen)])
    return evolve(outcome, tested=block("tested"), extra=block("extra"))
