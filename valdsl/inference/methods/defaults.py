"""Which method suits which design. `docs/calibration.md` has the evidence."""

from attrs import evolve

from valdsl.inference.methods import overlap, variances
from valdsl.inference.methods.method import Method
from valdsl.inference.methods.textbook import CorrectedT, DeLong, McNemar
from valdsl.inference.setting import Setting
from valdsl.metrics import RowMetric
from valdsl.metrics.ranking import RocAuc

_ONE_MODEL = "one fitted model"
_TOO_MANY_FOLDS = 20

_CALIBRATED = Method(
    name="calibrated_t",
    interval_name="calibrated_t",
    description="a t-test over rows or groups, widened by how unstable the fitted models are",
    published=False,
    variance=overlap.calibrated,
)
_CORRECTED = CorrectedT(
    name="corrected_t",
    interval_name="corrected_t",
    description="the corrected resampled t-test",
    published=True,
    reference="Nadeau and Bengio (2003)",
    variance=variances.corrected,
    fallback=_CALIBRATED,
)
_HOLDOUT = Method(
    name="holdout_t",
    interval_name="holdout_t",
    description="a paired t-test over the tested rows or groups, widened where a few of them dominate",
    published=False,
    covers=_ONE_MODEL,
)
_MCNEMAR = McNemar(
    name="mcnemar",
    interval_name="wilson",
    description="McNemar's exact test",
    published=True,
    reference="McNemar (1947); Fay and Lumbard (2021); Wilson (1927); Brown, Cai and DasGupta (2001)",
    covers=_ONE_MODEL,
)
_DELONG = DeLong(
    name="delong",
    interval_name="holdout_t",
    description="DeLong's test",
    published=True,
    reference="DeLong, DeLong and Clarke-Pearson (1988)",
    covers=_ONE_MODEL,
    fallback=_HOLDOUT,
)
_IN_TIME = Method(
    name="diebold_mariano",
    interval_name="long_run_t",
    description="a Diebold-Mariano test with a widened cosine estimate of the long-run variance",
    published=False,
    reference="Diebold and Mariano (1995); Lazarus, Lewis, Stock and Watson (2018)",
    variance=variances.long_run,
    by_time=True,
)
_NONE = Method(
    name="none",
    interval_name="none",
    description="no test",
    published=False,
    covers=_ONE_MODEL,
    withheld="the models were scored on their own training rows, which says nothing about new ones",
)

METHODS: dict[str, Method] = {
    method.name: method for method in (_CORRECTED, _CALIBRATED, _MCNEMAR, _DELONG, _HOLDOUT, _IN_TIME, _NONE)
}


def default_method(setting: Setting) -> Method:
    shape = setting.shape
    if shape.kind == "resubstitution":
        return _NONE
    if shape.kind == "rolling":
        return _IN_TIME
    if shape.kind == "holdout":
        return _for_one_test_set(setting)
    # With ever more folds, k-fold turns into `loo`, and takes on its faults.
    few_folds = (shape.splits or (shape.pooled and setting.groups) or 0) < _TOO_MANY_FOLDS
    return _CORRECTED if shape.kind == "kfold" and shape.repeats == 1 and few_folds else _CALIBRATED


def _for_one_test_set(setting: Setting) -> Method:
    metric = setting.metric
    if setting.timed:
        return evolve(_IN_TIME, covers=_ONE_MODEL)
    independent = setting.groups is None or (metric is not None and metric.unit == "group")
    if independent and not setting.weighted:
        if isinstance(metric, RowMetric) and metric.is_proportion:
            return _MCNEMAR
        if isinstance(metric, RocAuc) and setting.classes in (None, 2):
            return _DELONG
    return _HOLDOUT
