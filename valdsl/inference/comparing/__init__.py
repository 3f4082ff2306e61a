"""Tests of whether models differ. A new test is one class in `named/` and one entry in `TESTS`."""

from valdsl.inference.comparing.comparison import Comparison, Comparisons, Confirmation, Omnibus
from valdsl.inference.comparing.named import TESTS
from valdsl.inference.comparing.pairs import compare
from valdsl.inference.comparing.test import DefaultTest, Test

__all__ = ["TESTS", "Comparison", "Comparisons", "Confirmation", "DefaultTest", "Omnibus", "Test", "compare"]
