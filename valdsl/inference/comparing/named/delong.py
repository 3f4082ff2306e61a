"""DeLong's test."""

import numpy as np

from valdsl import stats
from valdsl.inference.comparing.checks import BARE
from valdsl.inference.comparing.finding import Finding
from valdsl.inference.comparing.named.on_rows import RowTest
from valdsl.inference.setting import Setting
from valdsl.metrics import Metric, Predictions
from valdsl.metrics.metric import present
from valdsl.metrics.ranking import RocAuc


class DeLong(RowTest):
    """The test of two classifiers' ROC AUC on one test set."""

    name = "delong"
    reference = "DeLong, DeLong and Clarke-Pearson (1988)"
    implies = RocAuc

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        if setting.classes is not None and setting.classes > 2:
            return f"needs two classes, and the target has {setting.classes:,}", BARE
        return super().mismatch(setting)

    def _on_rows(self, metric: Metric, view: Predictions) -> Finding:
        positive, scores = view.truth == view.target.ranked_classes[0], present(view.ranking)[..., 0]
        if not 2 <= positive.sum() <= len(positive) - 2:
            return Finding.withheld(self.name, "fewer than two rows of one class were tested")
        if np.isnan(scores).any():
            return Finding.withheld(self.name, "a score is undefined")
        # A log-odds may be infinite, and only the order matters.
        outcome = stats.delong(positive, *np.nan_to_num(scores), alternative=self.alternative)
        return Finding(self.name, outcome, outcome.statistic or 0.0)
