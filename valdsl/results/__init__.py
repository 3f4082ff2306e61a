"""From experiments to a record of what they showed."""

from valdsl.results.record import Record
from valdsl.results.running import run_bound

__all__ = ["Record", "run_bound"]
