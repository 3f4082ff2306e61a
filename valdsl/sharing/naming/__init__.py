"""Digests that name data, splits and code by what they are."""
