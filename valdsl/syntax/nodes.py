"""The syntax tree. It gives no meaning to any name; spans take no part in equality."""

from typing import TypeAlias

from attrs import field, frozen

from valdsl.diagnostics import Source, Span
from valdsl.terms import Duration


@frozen
class Node:
    span: Span = field(eq=False, repr=False, kw_only=True)


@frozen
class Literal(Node):
    """A number (`Percent` for `25%`), a duration, quoted text, `true`, `false` or `none`."""

    value: int | float | Duration | str | bool | None


@frozen
class Name(Node):
    """A bare word or, where a model is named, quoted text."""

    text: str


@frozen
class Argument(Node):
    keyword: Name | None
    value: "Expression"


@frozen
class Call(Node):
    """`name(arguments)`. Without brackets it is a `Name`."""

    name: Name
    arguments: tuple[Argument, ...]


@frozen
class List(Node):
    items: tuple["Expression", ...]


@frozen
class Map(Node):
    """`{key: value, ...}`; also the empty `{}`."""

    items: tuple[tuple["Expression", "Expression"], ...]


@frozen
class Choice(Node):
    """`{a, b, ...}`."""

    options: tuple["Expression", ...]


@frozen
class Pipeline(Node):
    """`a | b | ...`, with at least two steps."""

    steps: tuple["Expression", ...]


Expression: TypeAlias = Literal | Name | Call | List | Map | Choice | Pipeline


@frozen
class Stage(Node):
    """`compare`, `compare(alpha=0.01)`, `compare wilcoxon`, `select within(2%)`, `refit`.

    `head` is the first word with its own arguments, and `subject` is what follows it.
    """

    head: Name | Call
    subject: Name | Call | None


@frozen
class RequireScore(Node):
    """`require model.metric >= bound`. The operator is `>=`, `>`, `<=` or `<`."""

    model: Name
    metric: Name | Call
    operator: str
    bound: Expression


@frozen
class RequireRelation(Node):
    """`require first beats second` or `require first no_worse_than second(margin=0.005)`."""

    first: Name
    relation: Name
    second: Name
    arguments: tuple[Argument, ...]


@frozen
class Seed(Node):
    value: Expression


@frozen
class Data(Node):
    name: Name | None
    source: Expression


@frozen
class Model(Node):
    name: Name
    steps: Expression | None


@frozen
class Metrics(Node):
    metrics: tuple[Expression, ...]


@frozen
class Prefilter(Node):
    step: Expression


@frozen
class Let(Node):
    name: Name
    value: Expression


@frozen
class Use(Node):
    path: str


@frozen
class Protocol(Node):
    """`design then stage then ...`."""

    design: Expression
    stages: tuple[Stage | RequireScore | RequireRelation, ...]


Statement: TypeAlias = Seed | Data | Model | Metrics | Prefilter | Let | Use | Protocol


@frozen
class Spec:
    statements: tuple[Statement, ...]
    source: Source = field(eq=False, repr=False)
