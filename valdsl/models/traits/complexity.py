"""Which way a parameter makes a model more complex."""

from valdsl.models.parameters import is_library_class, library_of

_MORE = """
    C degree hidden_layer_sizes k max_bin max_bins max_depth max_leaf_nodes max_leaves n_bins n_components
    n_estimators n_features_to_select n_knots n_nonzero_coefs num_leaves percentile
"""
_LESS = """
    alpha ccp_alpha l2_regularization lambda_l1 lambda_l2 min_child_samples min_child_weight min_data_in_leaf
    min_df min_gain_to_split min_impurity_decrease min_samples_leaf min_samples_split min_split_gain
    min_split_loss min_weight_fraction_leaf n_neighbors radius reg_alpha reg_lambda reg_param shrink_threshold
    shrinkage var_smoothing
"""
_USUAL = dict.fromkeys(_MORE.split(), 1) | dict.fromkeys(_LESS.split(), -1)

# Where a name means something else, by the class or by its library.
_SPECIAL: dict[tuple[str, str], int | None] = {
    **{(name, "gamma"): 1 for name in ("SVC", "SVR", "NuSVC", "NuSVR", "KernelRidge")},
    **{(name, "alpha"): 1 for name in ("SelectFdr", "SelectFpr", "SelectFwe")},
    ("HistGradientBoostingClassifier", "max_iter"): 1,
    ("HistGradientBoostingRegressor", "max_iter"): 1,
    ("GradientBoostingRegressor", "alpha"): None,
    ("lightgbm", "alpha"): None,
    ("RandomOverSampler", "shrinkage"): None,
    ("xgboost", "gamma"): -1,
}


def complexity_direction(cls: type, parameter: str) -> int | None:
    """1 if a larger value makes a more complex model, -1 if a simpler one, and `None` if unknown."""
    if not is_library_class(cls):
        return None
    for owner in (cls.__name__, library_of(cls)):
        if (owner, parameter) in _SPECIAL:
            return _SPECIAL[owner, parameter]
    return _USUAL.get(parameter)
