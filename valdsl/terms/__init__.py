"""What the vocabularies are made of: things written as `name(arguments)`."""

from valdsl.terms.term import Place, Term, argument, arguments_of, flag, registry
from valdsl.terms.values import Duration, Percent, Word, spell

__all__ = [
    "Duration",
    "Percent",
    "Place",
    "Term",
    "Word",
    "argument",
    "arguments_of",
    "flag",
    "registry",
    "spell",
]
