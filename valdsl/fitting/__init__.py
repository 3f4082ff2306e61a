"""Fitting one step on one split, and reading what a fitted model says."""
