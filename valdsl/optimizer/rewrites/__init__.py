"""Every rewrite, in the order tried. A new one is one file and one entry here."""

from valdsl.optimizer.rewrite import Shortcut, Sweep
from valdsl.optimizer.rewrites.code_text_once import CodeTextOnce
from valdsl.optimizer.rewrites.count_classes_once import CountClassesOnce
from valdsl.optimizer.rewrites.fill_one_bag import FillOneBag
from valdsl.optimizer.rewrites.grow_one_forest import GrowOneForest
from valdsl.optimizer.rewrites.keep_columns_once import KeepColumnsOnce
from valdsl.optimizer.rewrites.query_neighbours_once import QueryNeighboursOnce
from valdsl.optimizer.rewrites.read_boosting_stages import ReadBoostingStages
from valdsl.optimizer.rewrites.score_features_once import ScoreFeaturesOnce
from valdsl.optimizer.rewrites.share_elastic_net_gram import ShareElasticNetGram
from valdsl.optimizer.rewrites.share_svm_distances import ShareSvmDistances
from valdsl.optimizer.rewrites.solve_all_ridge_penalties import SolveAllRidgePenalties
from valdsl.optimizer.rewrites.standardise_directly import StandardiseDirectly
from valdsl.optimizer.rewrites.tokenise_once import TokeniseOnce
from valdsl.optimizer.rewrites.truncate_boosters import TruncateBoosters
from valdsl.optimizer.rewrites.truncate_exact_pca import TruncateExactPca
from valdsl.optimizer.rewrites.update_gaussian_sums import UpdateGaussianSums
from valdsl.optimizer.rewrites.update_linear_sums import UpdateLinearSums

REWRITES: tuple[Shortcut | Sweep, ...] = (
    UpdateLinearSums(),
    UpdateGaussianSums(),
    KeepColumnsOnce(),
    CodeTextOnce(),
    TokeniseOnce(),
    StandardiseDirectly(),
    ScoreFeaturesOnce(),
    TruncateExactPca(),
    SolveAllRidgePenalties(),
    ShareElasticNetGram(),
    CountClassesOnce(),
    QueryNeighboursOnce(),
    ShareSvmDistances(),
    GrowOneForest(),
    FillOneBag(),
    ReadBoostingStages(),
    TruncateBoosters(),
)
