"""Comparing models over several data sets, each of which gives one score."""

from valdsl.inference.across.result import Across
from valdsl.inference.across.testing import compare_across

__all__ = ["Across", "compare_across"]
