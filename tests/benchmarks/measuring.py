"""Time and memory of a call."""

import threading
import time
from contextlib import suppress

import psutil


def timed(call):
    started = time.perf_counter()
    result = call()
    return time.perf_counter() - started, result


def megabytes_in_use(process=None):
    """Of a process and all its descendants, with shared pages counted once where the system can tell."""
    process, total = process or psutil.Process(), 0
    with suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = each.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
    return total / 1e6


def peak_megabytes(call, process=None):
    """Sampling takes time, so this is never done in a timed call."""
    readings, done = [megabytes_in_use(process)], threading.Event()

    def sample():
        while not done.wait(0.02):
            readings.append(megabytes_in_use(process))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        call()
    finally:
        done.set()
        sampler.join()
    return max(readings), readings[0]
