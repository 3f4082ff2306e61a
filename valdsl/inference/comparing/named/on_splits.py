"""What the tests of one score per split have in common."""

import numpy as np

from valdsl.inference.comparing.checks import BARE
from valdsl.inference.comparing.finding import Finding, Pair
from valdsl.inference.comparing.test import Test
from valdsl.inference.setting import Setting

UNDEFINED = "the metric is undefined on some of the splits"


class SplitTest(Test):
    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        if setting.shape.splits != 1:
            return None
        return "needs a score from each of several splits, and the design has one", f"{BARE}, or use `kfold`"

    def dependence(self, setting: Setting) -> str | None:
        splits = "splits" if setting.shape.splits is None else f"{setting.shape.splits:,} splits"
        return f"treats the {splits} as independent, though they share training rows"

    def find(self, pair: Pair) -> Finding:
        if not np.isfinite(pair.scores.per_split).all():
            return Finding.withheld(self.name, UNDEFINED)
        return self._on_splits(pair)

    def _on_splits(self, pair: Pair) -> Finding:
        return self.on_scores(*pair.scores.per_split)
