"""`valdsl splits`."""

import os
import sys

import click

from valdsl.cli.reporting import reported, show
from valdsl.cli.spec import Request, takes_spec
from valdsl.diagnostics import error


@click.command("splits")
@takes_spec
@click.option("--inner", is_flag=True, help="Add the inner splits of nested, and a column that numbers them.")
@reported
def command(request: Request, inner: bool) -> None:
    """Print the splits as CSV: split, role, row."""
    bound = request.plan().bind(**request.inputs, need_models=False)
    from valdsl.sharing.exchange.export import splits_as_csv

    show(bound.diagnostics)
    try:
        for lines in splits_as_csv(bound, inner):
            sys.stdout.buffer.write(lines.encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
    except OSError as problem:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again at exit
        if not isinstance(problem, BrokenPipeError):  # the reader, such as `head`, has seen enough
            raise error("bad-store", f"the splits cannot be written: {problem.strerror}") from problem
