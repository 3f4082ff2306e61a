"""Gets rounds of work done: from a ledger where it has them, and otherwise by a crew."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from types import TracebackType
from typing import Protocol, Self

from attrs import frozen

from valdsl.binding import Experiment
from valdsl.execution.agenda import Agenda
from valdsl.execution.job import Job
from valdsl.execution.local import LocalCrew
from valdsl.execution.surroundings import listening
from valdsl.execution.tasks import Outcome, Task


class Crew(Protocol):
    """Whatever performs tasks. It is made once for each job."""

    seats: int

    def run(self, agenda: Agenda) -> Iterator[Outcome | None]:
        """Take tasks until none is left, giving their outcomes, or None at least every second."""

    def close(self, abandon: bool) -> None: ...


class Ledger(Protocol):
    """Finished work that outlives the run."""

    def recall(self, request: Task) -> tuple[Sequence[Outcome], Sequence[Task]]:
        """What is known of a request, and the tasks that would do the rest."""

    def record(self, outcome: Outcome | None) -> None:
        """None only says that time has passed."""

    def close(self) -> None:
        """Called however the run ends."""


@frozen(kw_only=True)
class Options:
    jobs: int | None = None
    optimize: bool = True
    # By default, the cores of this machine.
    crew: Callable[[Job], Crew] | None = None
    ledger: Callable[[Experiment], Ledger] | None = None
    # Told how many more fits of whole pipelines are done, maybe none.
    advance: Callable[[int], None] = lambda fits: None


class Runner:
    def __init__(self, experiment: Experiment, options: Options) -> None:
        self.experiment, self.options = experiment, options
        self.job = Job.of(experiment, options.optimize)
        # How often each candidate gave each warning.
        self.warnings: Counter[tuple[int, str]] = Counter()
        self.fits_reused = 0

    def __enter__(self) -> Self:
        options = self.options
        with ExitStack() as stack:
            self.ledger = options.ledger(self.experiment) if options.ledger else None
            if self.ledger:
                stack.callback(self.ledger.close)
            stack.enter_context(listening)
            self._crew = options.crew(self.job) if options.crew else LocalCrew(self.job, options.jobs)
            self._stack = stack.pop_all()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, problem: object, trace: TracebackType | None
    ) -> None:
        with self._stack:
            self._crew.close(abandon=kind is not None)

    def round(self, requests: Sequence[Task]) -> list[Outcome]:
        """Outcomes that together cover each request's candidates and splits once."""
        outcomes: list[Outcome] = []
        missing: list[Task] = []
        for request in requests:
            known, rest = self.ledger.recall(request) if self.ledger else ((), [request])
            outcomes += known
            missing += rest
        reused = sum(map(_fits, outcomes))
        self.fits_reused += reused
        self.options.advance(reused)
        agenda = Agenda(self.job, missing, self._crew.seats)
        for outcome in self._crew.run(agenda) if agenda else ():
            if self.ledger:
                self.ledger.record(outcome)
            self.options.advance(_fits(outcome) if outcome else 0)
            if outcome:
                agenda.observe(outcome)
                outcomes.append(outcome)
        for outcome in outcomes:
            self.warnings.update(outcome.warnings)
        return outcomes


def _fits(outcome: Outcome) -> int:
    return len(outcome.task.candidates) * len(outcome.task.numbers)
