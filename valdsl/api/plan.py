"""Compiling and running plans."""

import os
import warnings
from functools import partial
from pathlib import Path
from typing import Any

from attrs import field, frozen

from valdsl import compiler
from valdsl.api import locking
from valdsl.api.arguments import models_by_name, overridden, passed_metrics
from valdsl.api.result import Result
from valdsl.api.running import execute
from valdsl.binding import Bound, Inputs, bind
from valdsl.binding.checks.without_data import check_without_data
from valdsl.binding.inputs import has_data
from valdsl.diagnostics import Diagnostic, Source, ValdslError, error
from valdsl.limits import DEFAULT_LIMITS, Limits
from valdsl.output.terminal import as_text, tree_view
from valdsl.results.outline import Item, outline
from valdsl.sharing.exchange.imported import read_imports
from valdsl.sharing.lock import Lock, Verification
from valdsl.syntax import parse, read_source, source_of


@frozen(repr=False)
class Plan:
    """A checked spec: immutable, and reusable on any data."""

    compiled: compiler.Plan
    # Where it came from a file. Every run reads it afresh, if it exists.
    lock_file: Lock | None = field(default=None, eq=False)

    @property
    def fingerprint(self) -> str:
        """Names what the spec means, whatever its layout, comments and `let` names."""
        return self.compiled.fingerprint

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The warnings that need no data."""
        return self.compiled.diagnostics

    def run(
        self,
        X: Any = None,
        y: Any = None,
        *,
        jobs: int | None = None,
        optimize: bool = True,
        progress: bool = True,
        out: str | os.PathLike[str] | None = None,
        scheduler: Any = None,
        **inputs: Any,
    ) -> Result:
        """Takes the arguments of `valdsl.run`."""
        bound = self.bind(X, y, **inputs)
        result = Result(
            execute(bound, jobs=jobs, optimize=optimize, progress=progress, out=out, scheduler=scheduler)
        )
        if unstored := result.record.unstored:  # raising would lose the numbers
            warnings.warn(str(unstored), RuntimeWarning, stacklevel=2)
        parts = result.record.summary.get("datasets", {"": result.record.summary}).values()
        if all(entry["failed"] for part in parts for entry in part["models"].values()):
            raise ValdslError(*result.diagnostics)
        return result

    def check(self, X: Any = None, y: Any = None, **inputs: Any) -> tuple[Diagnostic, ...]:
        """Every warning and note that needs no fit. Errors are raised."""
        bound = self._bind_if_possible(X, y, inputs)
        if not bound:
            plan = overridden(self.compiled, inputs.get("seed"), inputs.get("metrics"))
            return check_without_data(plan, models_by_name(inputs.get("models")))
        for experiment in bound.experiments:
            read_imports(experiment)
        if self.lock_file and bound.experiments[0].models:
            self.lock_file.obeyed(bound, models=True)
        return bound.diagnostics

    def lock(
        self, X: Any = None, y: Any = None, *, protocol: bool = False, scores: bool = False, **inputs: Any
    ) -> tuple[str, ...]:
        """Write `NAME.lock` beside the spec's file, and return the names of its parts.

        With `protocol`, it holds that alone. With `scores`, the plan is run, and it holds those too.
        """
        return locking.write(*self._for_lock(X, y, **inputs), protocol, scores)

    def verify(
        self, X: Any = None, y: Any = None, *, protocol: bool = False, scores: bool = False, **inputs: Any
    ) -> Verification:
        """True if nothing differs from the lock; otherwise its `diagnostics` say what does."""
        return locking.verify(*self._for_lock(X, y, **inputs), protocol, scores)

    def _for_lock(self, X: Any, y: Any, **inputs: Any) -> tuple[Lock, compiler.Plan, locking.Binder]:
        if not self.lock_file:
            raise error("bad-argument", "a lock stands beside a spec's file", "save the text as `NAME.val`")
        plan = overridden(self.compiled, inputs.get("seed"), inputs.get("metrics"))
        unlocked = partial(Plan(self.compiled).bind, X, y, need_models=False, **inputs)
        return self.lock_file, plan, unlocked if has_data(plan, Inputs(X=X)) else None

    def explain(self, X: Any = None, y: Any = None, **inputs: Any) -> str:
        """The plan as a tree, with its rewrites and fit counts where there are data."""
        return as_text([tree_view(self.outline(X, y, **inputs))])

    def outline(self, X: Any = None, y: Any = None, **inputs: Any) -> Item:
        bound = self._bind_if_possible(X, y, inputs)
        return outline(bound.plan if bound else self.compiled, bound)

    def bind(
        self,
        X: Any = None,
        y: Any = None,
        *,
        models: Any = None,
        groups: Any = None,
        time: Any = None,
        weights: Any = None,
        metrics: Any = None,
        seed: int | None = None,
        need_models: bool = True,
    ) -> Bound:
        inputs = Inputs(X=X, y=y, groups=groups, time=time, weights=weights, models=models_by_name(models))
        bound = bind(overridden(self.compiled, seed, metrics), inputs, need_models)
        return self.lock_file.obeyed(bound, models=need_models) if self.lock_file else bound

    def _bind_if_possible(self, X: Any, y: Any, inputs: dict[str, Any]) -> Bound | None:
        return self.bind(X, y, need_models=False, **inputs) if has_data(self.compiled, Inputs(X=X)) else None

    def _repr_html_(self) -> str:
        from valdsl.output.pages.notebook import plan_html

        return plan_html(outline(self.compiled, None))

    def __str__(self) -> str:
        return self.compiled.canonical

    def __repr__(self) -> str:
        return f"valdsl.compile({self.compiled.canonical!r})"


def compile(text: str, *, limits: Limits = DEFAULT_LIMITS) -> Plan:
    """Check a spec or plan string. Paths in it are relative to the current folder."""
    return _compiled(_source(text, limits), limits)


def load(path: str | os.PathLike[str], *, limits: Limits = DEFAULT_LIMITS) -> Plan:
    """Check a `.val` file. Its runs obey the lock beside it."""
    return _compiled(read_source(Path(path), limits), limits)


def run(
    plan: str | os.PathLike[str] | Plan,
    X: Any = None,
    y: Any = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
    **arguments: Any,
) -> Result:
    """Run a plan: its text, the `Path` of its file, or a `Plan`.

    X: an array, frame, sparse matrix, list of texts, or the path of a table.
    y, groups, time, weights: one value for each row, or the name of a column of `X`.
    models: a map from names to estimators or to the results of `tune`.
    metrics, seed: these take the place of the spec's.
    jobs: how many cores to use; by default, all. With 1, everything stays in this process.
    optimize: with False, every step of every candidate is fitted on every split.
    progress: with False, a long run shows no bar.
    out: a folder where the run is stored as it goes. What is there already is not fitted again.
    scheduler: the address of a Dask scheduler, or a `distributed.Client`, to fit on.

    Raises `ValdslError` for a mistake found before fitting, or if every model fails.
    """
    if not isinstance(plan, Plan):
        source = read_source(Path(plan), limits) if isinstance(plan, os.PathLike) else _source(plan, limits)
        plan = _compiled(source, limits, arguments.get("metrics"))
    return plan.run(X, y, **arguments)


def _source(text: str, limits: Limits) -> Source:
    if not isinstance(text, str):
        raise error(
            "bad-argument", f"a plan is text, not a `{type(text).__name__}`", 'pass it first: `"kfold(5)"`'
        )
    if text.endswith(".val") and "\n" not in text and "#" not in text:
        return read_source(Path(text), limits)
    return source_of(text)


def _compiled(source: Source, limits: Limits, metrics: Any = None) -> Plan:
    own = [each for each in passed_metrics(metrics) if not isinstance(each, str)]
    return Plan(
        compiler.compile_spec(parse(source, limits), limits, own), Lock(source.path) if source.path else None
    )
