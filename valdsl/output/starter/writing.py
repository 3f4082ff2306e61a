"""Puts the starter spec together, and makes sure that it passes the checks."""

import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from attrs import evolve, frozen

from valdsl.binding import Inputs, bind
from valdsl.compiler import Plan, compile_spec
from valdsl.data import DataSource, Table, read_frame
from valdsl.data.selection import select
from valdsl.diagnostics import Diagnostic, Source, ValdslError, error, listed
from valdsl.limits import DEFAULT_LIMITS
from valdsl.output.starter.columns import Roles, roles_of
from valdsl.output.starter.spelling import comment, quoted, spelled
from valdsl.output.starter.task import Task, designs, models, task_of
from valdsl.syntax import format_source, parse, source_of
from valdsl.terms import arguments_of

_READING = [
    each.name for each in arguments_of(Table) if each not in arguments_of(DataSource) and not each.positional
]


@frozen(kw_only=True)
class Wish:
    # The table, relative to the folder of the spec.
    path: str
    spec: Path
    target: str
    group: str | None = None
    time: str | None = None
    # Options that say how to read the file, as a spec writes them.
    options: Sequence[str] = ()


def starter(wish: Wish) -> tuple[str, tuple[Diagnostic, ...]]:
    """The spec, and the warnings that it draws."""
    for option in wish.options:
        if option.partition("=")[0].strip() not in _READING:
            hint = f"give one of {listed(_READING, 'or', most=20)} with a value; edit the rest in the spec"
            raise error("bad-argument", f"`{option}` does not say how to read the file", hint)
    roles = Roles(wish.group and spelled(wish.group), wish.time and spelled(wish.time))
    try:
        table = _table(wish, roles)
        frame = read_frame(table)
        chosen = select(list(frame.columns), table, ())
    except ValdslError as problem:
        # Only a file without a header has a column called `c61`.
        is_unknown = problem.diagnostics[0].code == "unknown-name" and re.fullmatch(r"c\d+", wish.target)
        if is_unknown and not any("header" in each for each in wish.options):
            return starter(evolve(wish, options=(*wish.options, "header=false")))
        raise ValdslError(*map(_for_the_command_line, problem.diagnostics)) from None
    frame = frame[frame.iloc[:, chosen.roles["target"][0]].notna()]
    if (target := frame.iloc[:, chosen.roles["target"][0]]).nunique() < 2:
        raise error("bad-data", f"`{target.name}` has fewer than two different values", "take another target")
    task = task_of(target)
    roles = roles_of(
        frame.iloc[:, chosen.features], None if task.is_classification else target, wish.group, wish.time
    )
    failures = []
    for metrics, design in product(task.metrics, designs(task, bool(roles.time))):
        text = _text(wish, roles, task, len(frame), metrics, design)
        try:
            return text, bind(_compiled(wish, text), Inputs()).diagnostics
        except ValdslError as problem:
            failures.append(problem.diagnostics)
            if any(each.code == "bad-data" for each in problem.diagnostics):
                break
    raise ValdslError(*map(_for_the_command_line, failures[0]))


def _compiled(wish: Wish, text: str) -> Plan:
    return compile_spec(parse(Source(text, wish.spec), DEFAULT_LIMITS), DEFAULT_LIMITS)


def _table(wish: Wish, roles: Roles) -> Table:
    table = _compiled(wish, f"{_data(wish, roles, None)}\nkfold").data[""]
    assert isinstance(table, Table)
    return table


def _data(wish: Wish, roles: Roles, positive: str | None) -> str:
    drop = f"[{', '.join(map(spelled, roles.drop))}]" if roles.drop else None
    own = {
        "target": spelled(wish.target),
        "positive": positive,
        "group": roles.group,
        "time": roles.time,
        "drop": drop,
    }
    options = [f"{name}={value}" for name, value in own.items() if value]
    return f"data table({', '.join([quoted(wish.path), *options, *wish.options])})"


def _text(wish: Wish, roles: Roles, task: Task, rows: int, metrics: str, design: str) -> str:
    promise = "Rows of a group stay on one side of every split. " * bool(roles.group)
    if roles.time:
        promise = "Training always ends before testing begins"
        promise += ", with the same groups on both sides. " if roles.group else ". "
    lines = [
        *comment(" ".join(task.notes)),
        *(line for note in roles.notes for line in comment(note)),
        *comment("Drop any column that is not yet known when a prediction is made."),
        _data(wish, roles, task.positive),
        "",
        *comment("Simplest first. `guess` ignores the features: any useful model must beat it."),
        *comment("Values in braces are tried in turn. Every step is fitted on training rows only."),
        *models(task, rows, roles.text and spelled(roles.text)),
        "",
        *comment("The first metric tunes and compares."),
        f"metrics {metrics}",
        "",
        *comment(promise),
        *comment("The inner splits tune, and the outer ones judge the tuned models."),
        *comment("A bare `compare` takes the test that suits the design."),
        f"{design} then compare",
    ]
    return format_source(source_of("\n".join(lines)), DEFAULT_LIMITS)


def _for_the_command_line(diagnostic: Diagnostic) -> Diagnostic:
    """There is no spec yet to point into, or to write an option in."""
    hint = diagnostic.hint
    if hint and any(f"`{name}=" in hint for name in _READING):
        hint += "; here, pass it as `--with 'NAME=VALUE'`"
    return evolve(diagnostic, hint=hint, span=None)
