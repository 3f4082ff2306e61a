"""What to write for the names that scikit-learn users bring with them."""

_SPELLINGS = {
    "StratifiedKFold": "kfold(5, stratified)",
    "RepeatedKFold": "kfold(5, repeats=10)",
    "RepeatedStratifiedKFold": "kfold(5, stratified, repeats=10)",
    "ShuffleSplit": "subsample(25, test=10%)",
    "StratifiedShuffleSplit": "subsample(25, stratified, test=10%)",
    "LeaveOneOut": "loo",
    "LeaveOneGroupOut": "leave_group_out",
    "TimeSeriesSplit": "rolling(5)",
    "PredefinedSplit": "predefined(COLUMN)",
    "train_test_split": "holdout(test=25%)",
    "test_size": "test=",
    "n_repeats": "repeats=",
    "stratify": "stratified",
    "max_train_size": "window=",
    "neg_mean_squared_error": "mse",
    "neg_root_mean_squared_error": "rmse",
    "neg_mean_absolute_error": "mae",
    "neg_mean_absolute_percentage_error": "mape",
    "neg_brier_score": "brier",
    "matthews_corrcoef": "mcc",
    "auc": "roc_auc",
    "acc": "accuracy",
}
HABITS = {name: f"write `{spelling}`" for name, spelling in _SPELLINGS.items()} | {
    "GroupKFold": "write `kfold(5)`, and give the data a `group=`",
    "StratifiedGroupKFold": "write `kfold(5, stratified)`, and give the data a `group=`",
    "n_splits": "give the number without a name, as in `kfold(5)`",
    "shuffle": "rows are shuffled unless `kfold` has the flag `ordered`",
    "random_state": "one line seeds everything: `seed 7`",
    "pos_label": "name the class in the data statement: `table(..., positive=VALUE)`",
}
