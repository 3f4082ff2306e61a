"""What the name of a step stands for."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from valdsl.arrays import Estimator
from valdsl.compiler.calls import takes_no_arguments
from valdsl.compiler.scope import Scope
from valdsl.compiler.sequences import SEQUENCES
from valdsl.diagnostics import did_you_mean, error
from valdsl.models.building import build
from valdsl.models.catalog import estimator_names, find_estimator
from valdsl.models.registered import configure
from valdsl.models.registry import REGISTERED, find_installed, installed
from valdsl.models.tuning import Tuned
from valdsl.syntax import nodes
from valdsl.terms import Place


@frozen
class StepMaker:
    """A library's class (`kind`), or the caller's estimator."""

    name: str
    kind: type | None = None
    estimator: Estimator = None

    def make(self, positional: Sequence[Any], keywords: Mapping[str, Any], place: Place) -> Estimator:
        if self.kind:
            return build(self.kind, positional, keywords, place)
        if positional:
            raise error("bad-argument", f"the arguments of `{self.name}` need names", None, place.span)
        return configure(self.estimator, keywords, place)


def find_registered(name: str) -> Tuned | None:
    """An installed package cannot take over a library's name; the caller can."""
    return REGISTERED.get(name) or (None if find_estimator(name) else find_installed(name))


def is_step(name: str) -> bool:
    return find_registered(name) is not None or find_estimator(name) is not None


def find_step(name: nodes.Name, scope: Scope) -> StepMaker:
    if registered := find_registered(name.text):
        if registered.grids != ({},):
            message = f"`{name.text}` was registered with a grid, so it cannot be a step or take arguments"
            raise error("bad-argument", message, f"write `model {name.text}` alone", name.span)
        return StepMaker(name.text, estimator=registered.estimator)
    if kind := find_estimator(name.text):
        return StepMaker(name.text, kind)
    if name.text in scope.lets:
        raise takes_no_arguments(name)
    if name.text in SEQUENCES:
        hint = f"give it to a step, as in `Ridge(alpha={name.text}(...))`"
        raise error(
            "bad-argument", f"`{name.text}` gives the values of an argument, not steps", hint, name.span
        )
    known = [*REGISTERED, *installed(), *scope.lets, *SEQUENCES, "passthrough", *estimator_names()]
    hint = did_you_mean(name.text, known, offers=2) or ""
    if name.text in scope.models:
        hint = f"to share a model's steps, name them with `let`, and write `model {name.text} = THAT_NAME`"
    elif not hint.startswith("did"):
        hint = "`valdsl list` shows every step; your own come from `valdsl.register` or `--models`"
    raise error("unknown-name", f"there is no step `{name.text}`", hint, name.span)
