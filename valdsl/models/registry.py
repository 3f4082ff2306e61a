"""What the caller, and installed packages, have given names to."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from valdsl.diagnostics import error
from valdsl.models.tuning import Tuned, as_tuned

REGISTERED: dict[str, Tuned] = {}


def register_model(name: str, model: object) -> None:
    REGISTERED[name] = as_tuned(_instance(model))


def find_installed(name: str) -> Tuned | None:
    """A model from the entry-point group `valdsl.models`. Only the one asked for is imported."""
    if (entry := installed().get(name)) is None:
        return None
    try:
        loaded = _instance(entry.load())
    except Exception as problem:
        message = f"the installed model `{name}` cannot be loaded: {type(problem).__name__}: {problem}"
        raise error(
            "bad-argument", message, f"mend or remove the package that offers `{entry.value}`"
        ) from problem
    return as_tuned(loaded)


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="valdsl.models")}


def _instance(model: object) -> object:
    """A class, or a function that makes a model, is called."""
    is_maker = isinstance(model, type) or (callable(model) and not hasattr(model, "fit"))
    return model() if is_maker else model  # type: ignore[operator]
