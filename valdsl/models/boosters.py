"""The parameters of LightGBM and XGBoost that a spec may set, and the values that each takes.

Both libraries hand any keyword on to native code, where some name files and hosts.
"""

from collections.abc import Mapping

from valdsl.models.parameters import library_of
from valdsl.terms.kinds import (
    BOOLEAN,
    NON_NEGATIVE,
    NUMBER,
    POSITIVE,
    Kind,
    is_number,
    is_whole,
    one_of,
    whole,
)

BOOSTERS = {
    **dict.fromkeys(["LGBMClassifier", "LGBMRegressor"], "lightgbm"),
    **dict.fromkeys(["XGBClassifier", "XGBRegressor", "XGBRFClassifier", "XGBRFRegressor"], "xgboost"),
}

_WHOLE = Kind("a whole number", is_whole)
_SHARE = Kind("a number above 0, up to 1", lambda value: is_number(value) and 0 < value <= 1)
_RATE = Kind("a number from 0 to 1", lambda value: is_number(value) and 0 <= value <= 1)
_SIGNS = Kind(
    "a list of -1, 0 and 1",
    lambda value: isinstance(value, list) and all(is_whole(sign) and abs(sign) <= 1 for sign in value),
)
_CLASS_WEIGHT = Kind(
    "`balanced`, or a map from class to weight",
    lambda value: value == "balanced" or (isinstance(value, dict) and all(map(is_number, value.values()))),
    words=("balanced",),
)


def _each(kind: Kind, names: str) -> dict[str, Kind]:
    return dict.fromkeys(names.split(), kind)


def _words(words: str) -> Kind:
    return one_of(*words.split())


_SHARED = {
    "n_estimators": whole(1),
    **_each(_WHOLE, "random_state n_jobs verbosity"),
    **_each(NON_NEGATIVE, "reg_alpha reg_lambda min_child_weight max_delta_step"),
    **_each(POSITIVE, "learning_rate scale_pos_weight tweedie_variance_power"),
    **_each(_SHARE, "subsample colsample_bytree colsample_bynode"),
    "max_bin": whole(2),
    "max_cat_threshold": whole(1),
    "max_cat_to_onehot": whole(1),
    "skip_drop": _RATE,
    "monotone_constraints": _SIGNS,
}
_LIGHTGBM = {
    **_SHARED,
    **_each(_WHOLE, "max_depth verbose max_drop subsample_freq bagging_freq"),
    **_each(whole(0), "min_child_samples min_data_in_leaf"),
    **_each(whole(1), "subsample_for_bin min_data_in_bin min_data_per_group"),
    **_each(NON_NEGATIVE, "min_split_gain min_gain_to_split min_sum_hessian_in_leaf lambda_l1 lambda_l2"),
    **_each(NON_NEGATIVE, "path_smooth cat_l2 cat_smooth linear_lambda"),
    **_each(POSITIVE, "alpha fair_c sigmoid poisson_max_delta_step"),
    **_each(_SHARE, "feature_fraction bagging_fraction"),
    **_each(_RATE, "drop_rate top_rate other_rate"),
    **_each(BOOLEAN, "is_unbalance extra_trees linear_tree deterministic force_col_wise force_row_wise"),
    **_each(BOOLEAN, "boost_from_average use_missing zero_as_missing"),
    "num_leaves": whole(2),
    "class_weight": _CLASS_WEIGHT,
    "boosting_type": _words("gbdt dart rf goss"),
    "data_sample_strategy": _words("bagging goss"),
    "importance_type": _words("split gain"),
    "objective": _words(
        "regression regression_l1 regression_l2 l1 l2 mae mse rmse huber fair poisson quantile mape gamma "
        "tweedie binary multiclass multiclassova cross_entropy"
    ),
}
_XGBOOST = {
    **_SHARED,
    **_each(whole(0), "max_depth max_leaves"),
    **_each(NON_NEGATIVE, "gamma min_split_loss eta alpha huber_slope"),
    **_each(NUMBER, "base_score missing"),
    **_each(_RATE, "rate_drop quantile_alpha"),
    "colsample_bylevel": _SHARE,
    "num_parallel_tree": whole(1),
    "enable_categorical": BOOLEAN,
    "booster": _words("gbtree gblinear dart"),
    "tree_method": _words("auto exact approx hist"),
    "grow_policy": _words("depthwise lossguide"),
    "importance_type": _words("gain weight cover total_gain total_cover"),
    "eval_metric": _words("rmse rmsle mae mape logloss mlogloss error merror auc aucpr"),
    "objective": _words(
        "reg:squarederror reg:squaredlogerror reg:logistic reg:pseudohubererror reg:absoluteerror "
        "reg:quantileerror reg:gamma reg:tweedie count:poisson binary:logistic binary:logitraw binary:hinge "
        "multi:softmax multi:softprob"
    ),
}


def allowed_for(cls: type) -> Mapping[str, Kind] | None:
    """The allow-list of a booster or of a subclass of one; `None` for any other class."""
    libraries = {library_of(base) for base in cls.__mro__}
    return _LIGHTGBM if "lightgbm" in libraries else _XGBOOST if "xgboost" in libraries else None
