"""The tests that a plan can name."""

from valdsl.inference.comparing.named.bayes import Bayes
from valdsl.inference.comparing.named.calibrated_t import CalibratedT
from valdsl.inference.comparing.named.corrected_t import CorrectedT
from valdsl.inference.comparing.named.delong import DeLong
from valdsl.inference.comparing.named.diebold_mariano import DieboldMariano
from valdsl.inference.comparing.named.equivalence import Equivalence
from valdsl.inference.comparing.named.five_by_two import F5x2cv, T5x2cv
from valdsl.inference.comparing.named.friedman import Friedman
from valdsl.inference.comparing.named.mcnemar import CochranQ, McNemar
from valdsl.inference.comparing.named.paired_t import PairedT
from valdsl.inference.comparing.named.permutation import Permutation
from valdsl.inference.comparing.named.signs import Sign, Wilcoxon
from valdsl.inference.comparing.test import Test
from valdsl.terms import registry

TESTS: dict[str, type[Test]] = registry(
    Wilcoxon,
    McNemar,
    T5x2cv,
    F5x2cv,
    PairedT,
    CorrectedT,
    CalibratedT,
    Sign,
    DeLong,
    DieboldMariano,
    CochranQ,
    Permutation,
    Friedman,
    Bayes,
    Equivalence,
)
