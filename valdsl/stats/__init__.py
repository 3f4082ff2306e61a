"""Statistical tests on plain arrays, in their textbook forms. A difference is always x - y."""

from valdsl.stats.adjustment import adjust
from valdsl.stats.auc import delong
from valdsl.stats.counts import cochran_q, mcnemar, wilson
from valdsl.stats.five_by_two import f_5x2cv, t_5x2cv
from valdsl.stats.forecasts import diebold_mariano
from valdsl.stats.margins import Posterior, bayes, equivalence
from valdsl.stats.means import corrected_t, paired_t
from valdsl.stats.outcome import Alternative, Outcome
from valdsl.stats.rankings import Nemenyi, friedman, nemenyi
from valdsl.stats.signs import permutation, sign, wilcoxon
from valdsl.stats.student import Student

__all__ = [
    "Alternative",
    "Nemenyi",
    "Outcome",
    "Posterior",
    "Student",
    "adjust",
    "bayes",
    "cochran_q",
    "corrected_t",
    "delong",
    "diebold_mariano",
    "equivalence",
    "f_5x2cv",
    "friedman",
    "mcnemar",
    "nemenyi",
    "paired_t",
    "permutation",
    "sign",
    "t_5x2cv",
    "wilcoxon",
    "wilson",
]
