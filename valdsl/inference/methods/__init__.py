"""The interval on every estimate, and the test behind a bare `compare`."""

from valdsl.inference.methods.defaults import METHODS, default_method
from valdsl.inference.methods.difference import Difference
from valdsl.inference.methods.method import Method, Spread

__all__ = ["METHODS", "Difference", "Method", "Spread", "default_method"]
