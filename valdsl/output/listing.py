"""What `valdsl list` shows: every name, the names of a kind, or one name's parameters."""

from collections.abc import Iterable, Iterator

from valdsl.diagnostics import did_you_mean, error
from valdsl.metrics.custom import CUSTOM_METRICS
from valdsl.models.catalog import estimator_names, find_estimator
from valdsl.models.parameters import library_of, steps_of
from valdsl.models.registry import REGISTERED, installed
from valdsl.output import vocabulary
from valdsl.output.content.blocks import Section, Sentence
from valdsl.output.vocabulary import REGISTRIES, Entry
from valdsl.terms import arguments_of, spell

KINDS = (*REGISTRIES, "steps", "models")
_SCORE_GATE = Entry(">=", "MODEL.METRIC >= NUMBER", "The estimate must meet a bound; also >, <= and <.")


def listing(wanted: str | None) -> list[Section]:
    if wanted is None:
        closing = Section(
            "", [Sentence("`valdsl list NAME` explains the parameters of one of these.", "aside")]
        )
        return [*(section for kind in KINDS for section in _kind(kind)), closing]
    if found := list(_kind(wanted) if wanted in KINDS else _named(wanted)):
        return found
    if wanted == "models":
        return [Section("models", [Sentence("None are registered. Pass `--models FILE.py`.", "term")])]
    terms = [name for registry in REGISTRIES.values() for name in registry]
    hint = did_you_mean(wanted, [*KINDS, *terms, *REGISTERED, *estimator_names()])
    raise error("unknown-name", f"there is nothing called `{wanted}`", hint)


def _kind(kind: str) -> Iterator[Section]:
    if kind == "steps":
        yield from _steps()
    elif kind == "models":
        yield from [Section("models", _defined(own))] if (own := _callers()) else []
    else:
        blocks = _defined(vocabulary.entries(kind) + [_SCORE_GATE] * (kind == "gates"))
        if shared := vocabulary.shared_arguments(kind):
            blocks.append(Sentence(f"All take: {', '.join(map(vocabulary.written, shared))}", "term"))
        yield Section(kind, blocks)


def _steps() -> Iterator[Section]:
    own = vocabulary.own_steps()
    yield Section("steps", _defined(own))
    others = sorted(set(estimator_names()) - {each.name for each in own})
    yield Section("steps from libraries", [Sentence(", ".join(filter(_is_usable, others)), "term")])


def _is_usable(name: str) -> bool:
    return name != "Pipeline" and not name.endswith("SearchCV")


def _callers() -> list[Entry]:
    found = [
        Entry(name, spell(name), f"From the entry point {at.value}.") for name, at in installed().items()
    ]
    for name, tuned in REGISTERED.items():
        chain = " | ".join(type(step).__name__ for step in steps_of(tuned.estimator))
        tunes = ", ".join(dict.fromkeys(key for grid in tuned.grids for key in grid))
        found.append(Entry(name, spell(name), f"{chain}, tuning {tunes}." if tunes else f"{chain}."))
    return found + [Entry(name, spell(name), "A metric of your own.") for name in CUSTOM_METRICS]


def _named(name: str) -> Iterator[Section]:
    for registry in REGISTRIES.values():
        if term := registry.get(name):
            arguments = list(arguments_of(term))
            meanings = [
                Entry(each.name, vocabulary.written(each), f"{each.doc} ({vocabulary.takes(each)}).")
                for each in arguments
            ]
            yield Section(name, [Sentence(vocabulary.summary(term), "aside"), *_defined(meanings)])
    if own := [each for each in (*_callers(), *vocabulary.own_steps()) if each.name == name]:
        yield Section(name, _defined(own))
    elif kind := find_estimator(name):
        yield Section(f"{name}, from {library_of(kind)}", _defined([vocabulary.step_entry(name, kind)]))


def _defined(entries: Iterable[Entry]) -> list[Sentence]:
    return [
        line
        for each in entries
        for line in (Sentence(each.signature, "term"), Sentence(each.summary, "meaning"))
    ]
