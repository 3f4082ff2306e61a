"""The command line. Commands import late, so that help and syntax errors are instant."""

import gc
import os
import pkgutil
from importlib import import_module

import click

from valdsl.cli import commands
from valdsl.cli.reporting import show_diagnostics
from valdsl.diagnostics import Diagnostic
from valdsl.version import VERSION

COMMANDS = [
    import_module(f"{commands.__name__}.{each.name}").command
    for each in pkgutil.iter_modules(commands.__path__)
]


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> object:
        """`--json` promises an object even where the command's own options cannot be read."""
        as_json = "--json" in context.args
        try:
            return super().invoke(context)
        except click.UsageError as problem:
            if as_json:
                show_diagnostics([Diagnostic("bad-argument", problem.format_message())], as_json)
            raise


@click.group(cls=_Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="valdsl")
def cli() -> None:
    """Validate and compare machine-learning models.

    \b
    Exit status:
      0    done, warnings included
      1    a require, verify or fmt --check failed
      2    a bad spec, data or usage
      3    a model failed
      130  interrupted
    """


def main() -> None:
    # Ctrl-C ends the process at once. joblib's tracker then frees what it held, and need not say so.
    filters = os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker:UserWarning"
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))
    try:
        cli(prog_name="valdsl")
    finally:
        gc.freeze()  # collecting scikit-learn's modules at exit takes longer than a small run
