"""The options that name a spec, and supply what it leaves out."""

import functools
import gc
import importlib.util
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from attrs import evolve, fields_dict, frozen

from valdsl.diagnostics import Source, ValdslError, did_you_mean, error
from valdsl.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from valdsl.api.plan import Plan

_FILE = click.Path(path_type=Path)
_OPTIONS = (
    click.argument("spec", required=False, type=_FILE),
    click.option("-e", "text", metavar="TEXT", help="The spec itself, in place of a file."),
    click.option("--data", type=_FILE, metavar="FILE", help="The table, in place of the spec's."),
    click.option("--target", metavar="COL", help="The column to predict."),
    click.option("--group", metavar="COL", help="The column whose rows stay together."),
    click.option("--time", metavar="COL", help="The column that orders rows in time."),
    click.option("--models", type=_FILE, multiple=True, metavar="FILE.py", help="Calls valdsl.register."),
    click.option("--limit", multiple=True, metavar="NAME=N", help="Raise a limit, such as candidates=50000."),
)


@frozen(kw_only=True)
class Request:
    spec: Path | None
    text: str | None
    data: Path | None
    target: str | None
    group: str | None
    time: str | None
    models: tuple[Path, ...]
    limit: tuple[str, ...]

    @property
    def inputs(self) -> dict[str, Any]:
        """The arguments of `Plan.bind`."""
        return {"X": self.data, "y": self.target, "groups": self.group, "time": self.time}

    @property
    def options(self) -> tuple[str, ...]:
        """As they would be typed again."""
        given = [(name, getattr(self, name)) for name in ("data", "target", "group", "time")]
        given += [(name, each) for name in ("models", "limit") for each in getattr(self, name)]
        return tuple(word for name, value in given if value is not None for word in (f"--{name}", str(value)))

    @property
    def limits(self) -> Limits:
        changes = {}
        for name, _, number in (each.partition("=") for each in self.limit):
            if name not in fields_dict(Limits):
                raise error(
                    "unknown-name", f"there is no limit `{name}`", did_you_mean(name, fields_dict(Limits))
                )
            if not number.isdecimal():
                raise error(
                    "bad-argument", f"the limit `{name}` needs a whole number", f"write `{name}=50000`"
                )
            changes[name] = int(number)
        return evolve(DEFAULT_LIMITS, **changes)

    def source(self) -> Source:
        from valdsl.syntax import read_source, source_of

        if (self.spec is None) == (self.text is None):
            raise error("bad-argument", "give one spec", 'name a `.val` file, or write `-e "kfold(5)"`')
        return read_source(self.spec, self.limits) if self.spec else source_of(self.text or "")

    def plan(self) -> "Plan":
        from valdsl.syntax import parse

        gc.disable()  # parsing and importing make a million objects, and no garbage
        try:
            tree = parse(self.source(), self.limits)
            from valdsl.api.plan import Plan
            from valdsl.compiler import compile_spec
            from valdsl.execution.surroundings import printing_to_stderr
            from valdsl.sharing.lock import Lock

            with printing_to_stderr():
                for path in self.models:
                    import_models(path)
            return Plan(compile_spec(tree, self.limits), Lock(self.spec, self.options) if self.spec else None)
        finally:
            gc.freeze()
            gc.enable()


def takes_spec(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command one `request` in place of these options."""

    @functools.wraps(command)
    def with_request(**options: Any) -> Any:
        request = Request(**{name: options.pop(name) for name in fields_dict(Request)})
        return command(request=request, **options)

    return functools.reduce(lambda inner, option: option(inner), reversed(_OPTIONS), with_request)


def import_models(path: Path) -> None:
    """Under its own name where that is free, so that a stored model can be loaded where it is importable."""
    import cloudpickle

    name = path.stem if path.stem.isidentifier() else "models"
    folder = str(path.resolve().parent)
    sys.path.append(folder)
    found = None if name in sys.modules else importlib.util.find_spec(name)
    if not (found and found.origin and Path(found.origin).resolve() == path.resolve()):
        name = f"valdsl_{name}_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, path.resolve())
    if not (path.is_file() and spec and spec.loader):
        raise error(
            "bad-argument", f"`{path}` is not a Python file", "give `--models` a file that ends in `.py`"
        )
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    cloudpickle.register_pickle_by_value(module)  # workers then need neither the file nor its side effects
    try:
        spec.loader.exec_module(module)
    except ValdslError:
        raise
    except Exception as problem:
        lines = [
            each.lineno
            for each in traceback.extract_tb(problem.__traceback__)
            if each.filename == spec.origin
        ]
        where = f" on line {lines[-1]}" if lines else ""
        raise error(
            "bad-argument", f"`{path}` raised {type(problem).__name__}{where}: {problem}"
        ) from problem
