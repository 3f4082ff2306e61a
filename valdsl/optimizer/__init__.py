"""Drops the work that loops over candidates and splits would repeat, and never changes an answer."""

from valdsl.optimizer.program import Branch, Node, divided, optimise, plain

__all__ = ["Branch", "Node", "divided", "optimise", "plain"]
