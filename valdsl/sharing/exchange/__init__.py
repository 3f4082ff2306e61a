"""Splits go out to other languages, and their predictions come back."""
