"""Lets a protocol travel between teams and languages, outlive a crash and run on a cluster."""

from valdsl.sharing.store.results import load_record

__all__ = ["load_record"]
