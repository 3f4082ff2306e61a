"""What `explain` shows: the compiled plan as a tree."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from valdsl.binding import Bound, Experiment
from valdsl.binding.scheme import fit_count
from valdsl.compiler import Plan
from valdsl.diagnostics import counted
from valdsl.execution.job import Job
from valdsl.inference.comparing import DefaultTest
from valdsl.models.candidates import Model
from valdsl.optimizer import Branch, plain


class Item(NamedTuple):
    label: str
    text: str = ""
    parts: Sequence["Item"] = ()


def outline(plan: Plan, bound: Bound | None) -> Item:
    """Without data, only what the text says."""
    facts = [Item("fingerprint", plan.fingerprint), Item("seed", str(plan.seed))]
    if bound is None:
        facts += [_statement(line) for line in plan.canonical.splitlines()[bool(plan.seed) : -1]]
        facts.append(Item("fits", "not known without data"))
    elif len(bound.experiments) == 1:
        facts += _experiment(bound.experiments[0])
    else:
        facts += [Item("data set", each.name, _experiment(each)) for each in bound.experiments]
    return Item("plan", plan.text, facts)


def _statement(line: str) -> Item:
    keyword, _, rest = line.partition(" ")
    return Item(keyword, rest)


def _experiment(experiment: Experiment) -> list[Item]:
    plan, dataset, target = experiment.plan, experiment.dataset, experiment.target
    data = [counted(len(dataset), "row"), counted(dataset.X.shape[1] if dataset.X.ndim > 1 else 1, "feature")]
    data.append(f"{target.task} of {dataset.target_name}")
    data += [counted(target.class_count, "class", "classes")] * (target.classes is not None)
    data += [] if dataset.group_names is None else [counted(len(dataset.group_names), "group")]
    items = [Item("data", ", ".join(data)), _design(experiment)]
    items.append(Item("models", "", [_model(experiment, model) for model in experiment.models]))
    items.append(Item("metrics", ", ".join(map(str, experiment.metrics))))
    for test in plan.tests:
        metric = test.metric_for(experiment.metrics[0])
        name = experiment.method(metric).name if isinstance(test, DefaultTest) else test
        items.append(
            Item(
                "compare",
                f"{name} on {metric}, {counted(test.pair_count(len(experiment.row_names)), 'pair')}",
            )
        )
    items += [Item("select", str(experiment.rule))] * bool(experiment.rule)
    items += [Item("refit", "the selected model, on all rows")] * plan.refit
    items += [_statement(str(gate)) for gate in plan.gates]
    return items + _work(experiment) if experiment.models else items


def _design(experiment: Experiment) -> Item:
    plan, scheme = experiment.plan, experiment.scheme

    def described(level: int | None) -> str:
        splits = scheme.at(level)
        train, test, _ = splits[0]
        first = "the first trains" if splits.size > 1 else "it trains"
        return f"{counted(splits.size, 'split')}; {first} on {len(train):,} rows and scores {len(test):,}"

    if not plan.nested:
        return Item("design", f"{plan.design}: {described(None)}")
    inner = Item("inner", f"{plan.nested.inner}: {described(0)}")
    choice = Item("choice", f"{plan.nested.select} by {experiment.metrics[0]}, {plan.nested.search} search")
    return Item("design", "nested", [Item("outer", f"{plan.design}: {described(None)}"), inner, choice])


def _model(experiment: Experiment, model: Model) -> Item:
    chains = dict.fromkeys(" | ".join(step.kind.__name__ for step in each.steps) for each in model.candidates)
    if len(model.candidates) > 1:
        count = counted(len(model.candidates), "candidate")
    else:
        count = "nothing to tune, so no inner loop" if experiment.plan.nested else "1 candidate"
    return Item(model.name, f"{' or '.join(chains)} ({count})")


def _work(experiment: Experiment) -> list[Item]:
    """The winners of `nested` are not known yet, so its outer round is counted with first candidates."""
    job, members = Job.of(experiment, optimize=True), experiment.members
    outer = [own[0] for own in members.values()] if experiment.plan.nested else range(len(job.chains))
    rounds = [(tuple(outer), fit_count(experiment.scheme.outer))]
    if experiment.tuned:
        rounds.append((tuple(n for model in experiment.tuned for n in members[model]), experiment.inner_fits))
    fits: Counter[str] = Counter()
    served: dict[str, set[int]] = {}
    for candidates, splits in rounds:
        program: list[Branch] = job.program(candidates)
        fits["before"] += splits * sum(each.fits for each in plain({n: job.chains[n] for n in candidates}))
        fits["after"] += splits * sum(each.fits for each in program)
        for name, numbers in (rewrite for branch in program for rewrite in branch.rewrites):
            served.setdefault(name, set()).update(numbers)
    rewrites = [
        Item(name, ", ".join(model.name for model, own in members.items() if not numbers.isdisjoint(own)))
        for name, numbers in served.items()
    ]
    return [
        Item("rewrites", "" if rewrites else "none apply", rewrites),
        Item(
            "fits",
            f"{experiment.fits:,} of whole pipelines; of single steps, {fits['before']:,} before optimising "
            f"and {fits['after']:,} after",
        ),
    ]
