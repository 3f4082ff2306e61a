"""From a plan and what the caller brings to experiments that are ready to run."""

from valdsl.binding.binder import Bound, bind
from valdsl.binding.experiment import Experiment
from valdsl.binding.inputs import Inputs
from valdsl.binding.scheme import Scheme

__all__ = ["Bound", "Experiment", "Inputs", "Scheme", "bind"]
