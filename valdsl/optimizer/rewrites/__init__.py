"""Every rewrite, in the order tried. A new one is one file and one entry here."""

from valdsl.optimizer.rewrite import Shortcut, Sweep

REWRITES: tuple[Shortcut | Sweep, ...] = ()
