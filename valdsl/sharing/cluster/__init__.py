"""Runs the same tasks on Dask."""

from valdsl.sharing.cluster.connecting import crews_of

__all__ = ["crews_of"]
