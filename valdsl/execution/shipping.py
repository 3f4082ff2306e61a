"""Packing a job for another process."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType

import cloudpickle
import joblib
import numpy as np
from attrs import evolve

from valdsl.execution.job import Job


def ship(job: Job, path: Path) -> None:
    """One file, whose arrays every worker maps instead of copying."""
    joblib.dump((pickled(evolve(job, X=None, y=np.empty(0))), job.X, job.y), path)


def unpack(path: Path) -> Job:
    code, *data = joblib.load(path, mmap_mode="r")
    # Slices of a `memmap` are slow, and models need not know where the rows lie.
    X, y = (np.asarray(each) if isinstance(each, np.memmap) else each for each in data)
    job: Job = evolve(cloudpickle.loads(code), X=X, y=y)
    return job


def pickled(job: Job) -> bytes:
    """The caller's own modules go by value: their files may have changed since either side imported them."""
    with ExitStack() as stack:
        for module in set(_own_modules(job)):
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(job))


def _own_modules(job: Job) -> Iterator[ModuleType]:
    if not any(step.is_foreign for chain in job.chains for step in chain):
        return
    installed = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[1]) + os.sep)
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        is_own = file.endswith(".py") and not file.startswith(installed) and "-packages" not in file
        if is_own and module.__name__ == name and not name.startswith("valdsl."):
            yield module
