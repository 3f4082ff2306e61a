"""valdsl's own pipeline steps. They are ordinary scikit-learn transformers."""

from valdsl.models.steps.keep import Keep
from valdsl.models.steps.linking import link
from valdsl.models.steps.prepare import Prepare, levels_in
from valdsl.models.steps.screen import Screen
from valdsl.models.steps.top_variance import TopVariance
from valdsl.models.steps.union import Union

__all__ = ["Keep", "Prepare", "Screen", "TopVariance", "Union", "levels_in", "link"]
