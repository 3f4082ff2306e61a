"""All that a process needs to perform any task of an experiment. It is sent once."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import sklearn
from attrs import astuple, frozen

from valdsl.arrays import Array, Features
from valdsl.binding import Experiment, Scheme
from valdsl.fitting.fold import Table
from valdsl.metrics import Output, Target
from valdsl.optimizer import Branch, optimise, plain
from valdsl.optimizer.rewrite import Chain


@frozen(eq=False, slots=False)
class Job:
    X: Features
    y: Array
    target: Target
    scheme: Scheme
    chains: tuple[Chain, ...]
    needs: frozenset[Output]
    optimize: bool
    config: Mapping[str, Any]  # scikit-learn's, which is otherwise kept for each thread

    @classmethod
    def of(cls, experiment: Experiment, optimize: bool) -> Self:
        config = sklearn.get_config()
        # No rewrite knows about these modes.
        usual = config["transform_output"] == "default" and not config["array_api_dispatch"]
        chains = tuple(candidate.steps for candidate in experiment.candidates)
        dataset = experiment.dataset
        return cls(
            dataset.X,
            dataset.y,
            experiment.target,
            experiment.scheme,
            chains,
            experiment.reads,
            optimize and usual,
            config,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Job, astuple(self, recurse=False)

    @cached_property
    def table(self) -> Table:
        return Table(self.X, self.y, self.target)

    @cached_property
    def _programs(self) -> dict[tuple[int, ...], list[Branch]]:
        return {}

    def program(self, candidates: tuple[int, ...]) -> list[Branch]:
        if candidates not in self._programs:
            chains = {number: self.chains[number] for number in candidates}
            self._programs[candidates] = optimise(chains, self.table) if self.optimize else plain(chains)
            for branch in self._programs[candidates]:
                self._programs.setdefault(branch.candidates, [branch])
        return self._programs[candidates]
