"""Ways to split rows. A new design is one file here and one entry in `DESIGNS`.

The random draws use only `numpy.random.RandomState`, whose stream NumPy never changes. They are
scikit-learn's splits today, and they stay the same whatever scikit-learn later draws.
"""

from valdsl.designs.bootstrap import Bootstrap
from valdsl.designs.design import DESIGNS, Design
from valdsl.designs.from_file import FromFile
from valdsl.designs.holdout import Holdout, Subsample
from valdsl.designs.kfold import FiveByTwo, KFold
from valdsl.designs.leave_out import LeaveGroupOut, LeaveOneOut
from valdsl.designs.predefined import Predefined
from valdsl.designs.resubstitution import Resubstitution
from valdsl.designs.rolling import Rolling
from valdsl.designs.rows import Rows
from valdsl.designs.shape import Shape
from valdsl.designs.splits import Split, Splits
from valdsl.designs.three_way import ThreeWay
from valdsl.terms import registry

DESIGNS.update(
    registry(
        Resubstitution,
        Holdout,
        ThreeWay,
        KFold,
        FiveByTwo,
        LeaveOneOut,
        LeaveGroupOut,
        Subsample,
        Bootstrap,
        Rolling,
        Predefined,
        FromFile,
    )
)

__all__ = ["DESIGNS", "Design", "FromFile", "Rows", "Shape", "Split", "Splits"]
