"""Which method suits which design. `docs/calibration.md` has the evidence."""

from attrs import evolve

from valdsl.inference.methods import variances
from valdsl.inference.methods.method import Method
from valdsl.inference.setting import Setting
from valdsl.metrics import RowMetric
from valdsl.metrics.ranking import RocAuc

_ONE_MODEL = "one fitted model"

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        Method(
            name="corrected_t",
            interval_name="corrected_t",
            description="the corrected resampled t-test",
            published=True,
            reference="Nadeau and Bengio (2003)",
            variance=variances.corrected,
        ),
        Method(
            name="calibrated_t",
            interval_name="calibrated_t",
            description="a t-test over rows or groups, widened for the overlap of the training sets",
            published=False,
            variance=variances.calibrated,
        ),
        Method(
            name="mcnemar",
            interval_name="wilson",
            description="McNemar's exact test",
            published=True,
            reference="McNemar (1947); Fay and Lumbard (2021); Wilson (1927)",
            covers=_ONE_MODEL,
        ),
        Method(
            name="delong",
            interval_name="delong",
            description="DeLong's test",
            published=True,
            reference="DeLong, DeLong and Clarke-Pearson (1988)",
            covers=_ONE_MODEL,
        ),
        Method(
            name="holdout_t",
            interval_name="holdout_t",
            description="a paired t-test over the tested rows or groups",
            published=False,
            covers=_ONE_MODEL,
        ),
        Method(
            name="diebold_mariano",
            interval_name="long_run_t",
            description="the Diebold-Mariano test with a cosine estimate of the long-run variance",
            published=False,
            reference="Diebold and Mariano (1995); Lazarus, Lewis, Stock and Watson (2018)",
            variance=variances.long_run,
            by_time=True,
        ),
        Method(
            name="none",
            interval_name="none",
            description="no test",
            published=False,
            covers=_ONE_MODEL,
            withheld="the models were scored on their own training rows, which says nothing about new ones",
        ),
    )
}


def default_method(setting: Setting) -> Method:
    shape = setting.shape
    if shape.kind == "resubstitution":
        return METHODS["none"]
    if shape.kind == "rolling":
        return METHODS["diebold_mariano"]
    if shape.kind == "holdout":
        return _for_one_test_set(setting)
    return METHODS["corrected_t" if shape.kind == "kfold" and shape.repeats == 1 else "calibrated_t"]


def _for_one_test_set(setting: Setting) -> Method:
    metric = setting.metric
    if setting.timed:
        return evolve(METHODS["diebold_mariano"], covers=_ONE_MODEL)
    independent = setting.groups is None or (metric is not None and metric.unit == "group")
    if independent and not setting.weighted:
        if isinstance(metric, RowMetric) and metric.is_proportion:
            return METHODS["mcnemar"]
        if isinstance(metric, RocAuc) and setting.classes in (None, 2):
            return METHODS["delong"]
    return METHODS["holdout_t"]
