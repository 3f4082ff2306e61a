"""The t-test that the calibration study chose for designs that test rows again."""

from valdsl.inference.comparing.checks import BARE
from valdsl.inference.comparing.finding import Finding, Pair
from valdsl.inference.comparing.named.on_splits import SplitTest
from valdsl.inference.methods import METHODS
from valdsl.inference.setting import Setting


class CalibratedT(SplitTest):
    """A t-test for repeated splits that holds its level in valdsl's calibration study."""

    name = "calibrated_t"
    reference = "valdsl's calibration study; unpublished"

    def mismatch(self, setting: Setting) -> tuple[str, str] | None:
        if setting.shape.kind == "rolling":
            return "is for random splits, and those of `rolling` follow one another in time", BARE
        return super().mismatch(setting)

    def dependence(self, setting: Setting) -> str | None:
        return None

    def find(self, pair: Pair) -> Finding:
        is_default = pair.default.method == self.name
        found = pair.default if is_default else METHODS[self.name].difference(pair.scores)
        return Finding.of_default(pair, self.alternative, found)
