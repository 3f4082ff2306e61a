"""Runs an experiment as rounds of tasks, here or in other processes."""

from valdsl.execution.assessing import Assessment, assess
from valdsl.execution.local import LocalCrew
from valdsl.execution.refitting import refit
from valdsl.execution.runner import Crew, Ledger, Options, Runner

__all__ = ["Assessment", "Crew", "Ledger", "LocalCrew", "Options", "Runner", "assess", "refit"]
