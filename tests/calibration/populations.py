"""Where simulated rows come from.

Each has three blocks of features. The first two are exchangeable, so a learner is exactly as good on one
as on the other. The third carries more signal.
"""

from typing import NamedTuple

import numpy as np
from attrs import frozen
from scipy import signal

_WARM_UP = 50


class Sample(NamedTuple):
    blocks: np.ndarray  # [3, rows, features]
    target: np.ndarray
    groups: np.ndarray | None
    time: np.ndarray | None
    weights: np.ndarray | None


@frozen(kw_only=True)
class Population:
    effect: float  # of each informative feature, in the first two blocks
    better: float  # in the third
    features: int = 5
    informative: int = 5
    shares: tuple[float, ...] | None = (0.5, 0.5)  # of the classes; None for regression
    noise: str = "normal"
    rings: bool = False  # classes differ in spread, not in mean
    group_size: int | None = None
    uneven: bool = False  # group sizes are about geometric
    memory: float | None = None  # the autocorrelation of features and errors
    panel: int = 1  # rows per time, which share a shock
    weighted: bool = False

    def draw(self, generator, rows):
        groups = self._groups(generator, rows)
        blocks = self._varied(generator, (rows, 3 * self.features), groups)
        blocks = blocks.reshape(rows, 3, self.features).swapaxes(0, 1)
        effects = np.outer(
            [self.effect, self.effect, self.better], np.arange(self.features) < self.informative
        )
        if self.shares is None:
            errors = self._errors(self._varied(generator, (rows, 1), groups)[:, 0], generator, blocks)
            target = np.einsum("brf,bf->r", blocks, effects) + errors
        elif self.memory is not None:
            target = (self._varied(generator, (rows, 1), groups)[:, 0] > 0).astype(int)
        else:
            target = generator.choice(len(self.shares), rows, p=self.shares)
            target = target if groups is None else target[np.searchsorted(groups, groups)]
        if self.shares is not None:
            shifts = target[:, None] * effects[:, None]
            blocks = blocks * (1 + shifts) if self.rings else blocks + shifts
        time = None if self.memory is None else np.arange(rows) // self.panel
        return Sample(
            blocks, target, groups, time, generator.exponential(size=rows) if self.weighted else None
        )

    def _groups(self, generator, rows):
        if self.group_size is None:
            return None
        if self.uneven:
            return np.cumsum(np.append(False, generator.permutation(rows - 1) < rows // self.group_size - 1))
        return np.arange(rows) // self.group_size

    def _varied(self, generator, shape, groups):
        """Standard normal values, half of whose variance is shared within a group or a panel's time."""
        own = generator.standard_normal(shape)
        if groups is not None:
            return (own + generator.standard_normal((groups[-1] + 1, shape[1]))[groups]) / np.sqrt(2)
        if self.memory is None:
            return own
        shocks = generator.standard_normal((shape[0] + _WARM_UP, shape[1]))
        series = signal.lfilter([np.sqrt(1 - self.memory**2)], [1, -self.memory], shocks, axis=0)[_WARM_UP:]
        return series if self.panel == 1 else (own + series[np.arange(shape[0]) // self.panel]) / np.sqrt(2)

    def _errors(self, normal, generator, blocks):
        match self.noise:
            case "skewed":
                return generator.exponential(size=len(normal)) - 1
            case "t5":
                return normal / np.sqrt(generator.chisquare(5, len(normal)) / 5)
            case "uneven":
                return normal * np.exp((blocks[0, :, 0] + blocks[1, :, 0]) / 4)
        return normal
