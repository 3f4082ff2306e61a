"""Reading and checking a table of 50 columns, against `pandas.read_csv` alone.

python -m tests.benchmarks.reading [ROWS...]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

import valdsl

PLAN = "model m = Prepare | LogisticRegression\nkfold(5, stratified)"


def floats(rng, rows):
    return {f"x{at}": rng.normal(size=rows) for at in range(49)}


def mixed(rng, rows):
    """Short numbers, a third of the columns with gaps, and text."""
    towns = np.array(["Graz", "Lyon", "Porto", "Turku"])
    return (
        {f"x{at}": rng.normal(size=rows).round(4) for at in range(15)}
        | {
            f"g{at}": pa.array(rng.normal(size=rows).round(2), mask=rng.random(rows) < 0.05)
            for at in range(15)
        }
        | {f"n{at}": rng.integers(0, 1000, rows) for at in range(14)}
        | {f"t{at}": rng.choice(towns, rows) for at in range(5)}
    )


def seconds(read, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    read(*arguments)
    return np.array([time.perf_counter() - wall, time.process_time() - cpu])


def main(sizes):
    print(f"{'table':8}{'rows':>11}{'pandas s':>10}{'valdsl s':>10}{'ratio':>7}{'CPU ratio':>11}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for make in (floats, mixed):
            for rows in sizes:
                rng = np.random.default_rng(0)
                table = pa.table(make(rng, rows) | {"y": rng.integers(0, 2, rows)})
                csv.write_csv(table, path, csv.WriteOptions(quoting_style="none"))
                check = valdsl.compile(PLAN).check
                turns = [(seconds(pd.read_csv, path), seconds(check, path, "y")) for _ in range(3)]
                theirs, ours = np.median(turns, axis=0)
                wall, cpu = ours / theirs
                print(f"{make.__name__:8}{rows:11,}{theirs[0]:10.2f}{ours[0]:10.2f}{wall:7.2f}{cpu:11.2f}")


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [100_000, 1_000_000])
