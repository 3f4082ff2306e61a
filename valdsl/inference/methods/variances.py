"""The variance of an estimate, or of a difference, under each kind of design."""

from typing import NamedTuple

import numpy as np
from scipy import fft

from valdsl.arrays import Array
from valdsl.inference.methods.effects import Effects
from valdsl.inference.scores import Scores


class Variance(NamedTuple):
    """One of each per candidate."""

    value: Array
    freedom: Array


def between_units(effects: Effects, scores: Scores) -> Variance:
    value = np.square(effects.of_unit).sum(axis=1) * effects.units / (effects.units - 1)
    return Variance(value, np.full(len(value), effects.units - 1.0))


def corrected(effects: Effects, scores: Scores) -> Variance:
    assert scores.evidence is not None
    splits = effects.of_split.shape[1]
    ratio = len(scores.evidence.tested.rows) / scores.evidence.train_sizes.sum()
    value = (splits * effects.of_split).var(axis=1, ddof=1) * (1 / splits + ratio)
    return Variance(value, np.full(len(value), splits - 1.0))


def calibrated(effects: Effects, scores: Scores) -> Variance:
    value, freedom = between_units(effects, scores)
    return Variance(2 * value, freedom)


def long_run(effects: Effects, scores: Scores) -> Variance:
    terms = max(1, int(0.25 * effects.units ** (2 / 3)))
    cosines = fft.dct(effects.of_unit, norm="ortho")[:, 1 : terms + 1]
    return Variance(effects.units * np.square(cosines).mean(axis=1), np.full(len(cosines), float(terms)))
