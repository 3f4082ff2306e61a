"""`valdsl splits`."""

import csv
import sys

import click

from valdsl.cli.reporting import reported, show
from valdsl.cli.spec import Request, takes_spec


@click.command("splits")
@takes_spec
@reported
def command(request: Request) -> None:
    """Print the splits as CSV: split, role, row."""
    bound = request.plan().bind(**request.inputs, need_models=False)
    show(bound.diagnostics)
    experiment = bound.experiments[0]
    outer, writer = experiment.scheme.outer, csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["split", "role", "row"])
    roles = ("train", "validate", "test") if outer.shape.reserve else ("train", "test")
    for number, split in enumerate(outer):
        for role, rows in zip(roles, split, strict=False):
            writer.writerows((number, role, row) for row in experiment.dataset.row_names[rows].tolist())
