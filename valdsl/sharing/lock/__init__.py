"""`NAME.lock`: what a spec resolved to. `docs/formats.md` describes it."""

from valdsl.sharing.lock.lock import Lock, Verification

__all__ = ["Lock", "Verification"]
