"""Takes one split through a tree of steps."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, repeat

from attrs import define, field
from sklearn import config_context

from valdsl.arrays import Estimator
from valdsl.execution.surroundings import global_seed, heard, summary
from valdsl.fitting.answers import Answer, ask
from valdsl.fitting.fold import Fold, RawFold
from valdsl.fitting.steps import fit_predictor, fit_transformer
from valdsl.metrics import Output
from valdsl.models.step import Step
from valdsl.optimizer import Node
from valdsl.optimizer.predict_once import ask_once

Members = tuple[int, ...]


@define
class Walker:
    reads: Set[Output]
    # What the metrics read. A stored run asks for more, which must not fail a model.
    needs: Set[Output]
    optimize: bool
    seed: int
    # Called between fits; raises to abandon the task.
    checkpoint: Callable[[], None]
    warnings: Counter[tuple[int, str]] = field(factory=Counter)

    def walk(self, nodes: Sequence[Node], fold: Fold) -> Iterator[tuple[Members, Answer | str]]:
        """The answer of each group of equal candidates, or why it has none."""
        for node in nodes:
            results = chain(self._swept(node, fold), repeat(None))
            for step, members, below, result in zip(
                node.steps, node.members, node.below, results, strict=False
            ):
                self.checkpoint()
                found = result or self._fitted(step, fold, predicts=not below)
                self._blame(members)
                if isinstance(found, Fold):
                    if node is nodes[-1] and step is node.steps[-1]:
                        fold.release()
                    yield from self.walk(below, found)
                else:
                    yield members, found
                del found, result  # before the next step's output is made

    def _swept(self, node: Node, fold: Fold) -> Iterator[Fold | Answer | None]:
        try:
            results = iter(node.sweep.run(node.steps, fold, self.reads) if node.sweep else ())
            is_checked = node.sweep and all(step.is_valid for step in node.steps)
            for _ in node.steps if node.sweep else ():
                with _validating(not is_checked):
                    result = next(results, None)
                yield result
        except Exception:
            heard.warnings.clear()  # each step is now fitted alone, and shows its own error

    def _fitted(self, step: Step, fold: Fold, predicts: bool) -> Fold | Answer | str:
        is_checked = self.optimize and step.is_valid
        try:
            if isinstance(fold, RawFold) and step.is_pairwise:
                fold = fold.as_kernel()
            elif step.is_foreign:
                fold = fold.copy()  # it may write to what others still need
            elif is_checked and not step.needs_its_frame:
                fold = fold.as_arrays()
            with _validating(not is_checked), global_seed(self.seed) if step.is_foreign else nullcontext():
                if not predicts:
                    return fit_transformer(step, fold)[1]
                return self._answer(step, fit_predictor(step, fold), fold)
        except (Exception, SystemExit) as problem:
            return f"`{step.kind.__name__}` raised {summary(problem)}"

    def _answer(self, step: Step, model: Estimator, fold: Fold) -> Answer:
        answer = partial(ask_once, step, model, fold) if self.optimize else partial(ask, model, fold)
        try:
            return answer(self.reads)
        except Exception:
            if self.reads <= self.needs:
                raise
            return answer(self.needs)

    def _blame(self, members: Members) -> None:
        while heard.warnings:
            text = heard.warnings.pop()
            self.warnings.update((member, text) for member in members)


def _validating(is_needed: bool) -> AbstractContextManager[object]:
    return nullcontext() if is_needed else config_context(skip_parameter_validation=True)
