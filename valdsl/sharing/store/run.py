"""One run's use of its folder."""

import json
import re
import sqlite3
from pathlib import Path

import cloudpickle
from attrs import evolve

from valdsl.binding import Bound, Experiment
from valdsl.diagnostics import Collector, Diagnostic, error
from valdsl.execution import Ledger
from valdsl.execution.surroundings import summary
from valdsl.files import DRAFTS, write_together
from valdsl.results.final import Final
from valdsl.results.record import Record
from valdsl.sharing.store.folder import claim
from valdsl.sharing.store.journal import Journal
from valdsl.sharing.store.ledger import StoredWork
from valdsl.sharing.store.names import Names
from valdsl.sharing.store.results import RESULT, checksum, files_of, is_intact


class Store:
    def __init__(self, folder: Path, bound: Bound, optimize: bool) -> None:
        claim(folder)
        self._folder, self._experiments = folder.absolute(), bound.experiments
        self._names = {each: Names(each, optimize) for each in bound.experiments}
        self._journal, self._problems = Journal(folder), Collector()
        self._models: dict[str, dict[str, str]] = {}
        self._pickles: dict[str, bytes] = {}

    def ledger(self, experiment: Experiment) -> Ledger:
        return StoredWork(self._journal, self._names[experiment])

    def find_refit(self, experiment: Experiment, row: int) -> Final | None:
        self._journal.save()  # the last fit may take long
        name, file = self._names[experiment].refit(row), self._model_file(experiment)
        for header, _ in self._journal.entries(name) if name else ():
            if is_intact(self._folder / file, (facts := json.loads(header))["checksum"]):
                self._models[experiment.name] = {"file": file, "checksum": facts["checksum"]}
                return Final(facts["setting"], facts["warnings"])
        return None

    def keep_refit(self, experiment: Experiment, row: int, final: Final) -> None:
        file = self._model_file(experiment)
        try:
            self._pickles[file] = cloudpickle.dumps(final.model)
        except Exception as problem:
            message = f"the refitted model cannot be stored: {summary(problem)}"
            self._problems.add([Diagnostic("bad-store", message, "make it picklable", severity="warning")])
            return
        self._models[experiment.name] = entry = {"file": file, "checksum": checksum(self._pickles[file])}
        if name := self._names[experiment].refit(row):
            facts = {"checksum": entry["checksum"], "setting": final.setting, "warnings": final.warnings}
            self._journal.add(name, json.dumps(facts), b"")

    def _model_file(self, experiment: Experiment) -> str:
        return (
            "model.pkl" if len(self._experiments) == 1 else f"model-{self._experiments.index(experiment)}.pkl"
        )

    def finish(self, record: Record) -> list[Diagnostic]:
        """Write the result. What goes wrong is returned, so that the caller still gets the numbers."""
        self._journal.save()
        with self._problems.catching():
            self._write(self._pickles | files_of(record, self._models))
        if self._journal.trouble:
            self._problems.add([Diagnostic("bad-store", self._journal.trouble)])
        hint = "free some disk space and run again; all that was stored before is kept"
        return [evolve(each, hint=each.hint or hint) for each in self._problems.found]

    def _write(self, files: dict[str, bytes]) -> None:
        folder = self._folder
        try:
            with self._journal.alone():
                for draft in folder.glob(DRAFTS):  # of runs that were killed while they wrote
                    draft.unlink(missing_ok=True)
                news = {
                    name: each for name, each in files.items() if not is_intact(folder / name, checksum(each))
                }
                write_together({folder / name: content for name, content in news.items()})
                if RESULT in news:
                    (folder / "report.html").unlink(missing_ok=True)  # it showed another result
                    self._set_aside_other_models()
        except (sqlite3.Error, OSError) as problem:
            raise error("bad-store", f"the result cannot be written to `{folder}`: {problem}") from problem

    def _set_aside_other_models(self) -> None:
        """An earlier run's model must not pass for this result's."""
        own = {entry["file"] for entry in self._models.values()}
        for file in self._folder.glob("model*.pkl"):
            if re.fullmatch(r"model(-\d+)?\.pkl", file.name) and file.name not in own:
                file.replace(file.with_name(f"earlier-{file.name}"))

    def close(self) -> None:
        self._journal.close()
