"""Splits that a file lists."""

from valdsl.designs.from_file.design import FromFile

__all__ = ["FromFile"]
