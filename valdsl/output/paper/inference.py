"""The sentences on intervals, tests and selection."""

from collections.abc import Iterable, Iterator

from valdsl.inference.comparing import TESTS
from valdsl.output.content.reading import Family, Json
from valdsl.output.paper.references import citation

TEST_NAMES = {
    "wilcoxon": "the Wilcoxon signed-rank test",
    "mcnemar": "McNemar's test",
    "t_5x2cv": "the 5x2cv t-test",
    "f_5x2cv": "the combined 5x2cv F-test",
    "paired_t": "the paired t-test",
    "corrected_t": "the corrected resampled t-test",
    "sign": "the sign test",
    "delong": "DeLong's test",
    "diebold_mariano": "the Diebold-Mariano test",
    "cochran_q": "Cochran's Q test",
    "permutation": "a paired permutation test",
    "friedman": "the Friedman test",
    "nemenyi": "the Nemenyi test",
    "bayes": "the Bayesian correlated t-test",
    "equivalence": "two one-sided tests of equivalence",
}
_INTERVALS = {
    "corrected_t": "the variance of the corrected resampled t-test (Nadeau and Bengio, 2003)",
    "wilson": "Wilson's method (Wilson, 1927; Brown, Cai and DasGupta, 2001)",
}
_ADJUSTMENTS = {
    "holm": "by Holm's method (Holm, 1979)",
    "bonferroni": "by Bonferroni's method",
    "bh": "to control the false discovery rate (Benjamini and Hochberg, 1995)",
}


def in_words(items: Iterable[str], last: str = "and") -> str:
    *first, final = items
    return f"{', '.join(first)} {last} {final}" if first else final


def intervals(part: Json) -> Iterator[str]:
    methods = {facts["method"]["interval"]: facts["method"] for facts in part["metrics"].values()}
    if kinds := [name for name, method in methods.items() if not method["withheld"]]:
        ways = in_words((_INTERVALS.get(k, f"valdsl's own, unpublished method {k}") for k in kinds), "or")
        yield f"The 95% confidence intervals refer to {methods[kinds[0]]['covers']} and rest on {ways}."


def comparison(family: Family, part: Json) -> Iterator[str]:
    test, pairs = family
    first, is_bare = pairs[0], test["name"] == "compare"
    default = part.get("metrics", {}).get(first["metric"], {}).get("method")
    if default and default["withheld"] and is_bare:
        return
    who = "Across data sets, models" if "ranks" in part else "Models"
    whom = "pairwise" if test["baseline"] is None else f"with {test['baseline']}"
    names = dict.fromkeys(pair["test"] for pair in pairs)
    how = in_words((_test(name, default if is_bare else None) for name in names), "or")
    if (omnibus := part["omnibus"]) and test["name"] in (omnibus["test"], "compare"):
        how = f"{_test(omnibus['test'], None)}, followed by {how}"
    margin = f", with a margin of {first['details']['margin']:g}" if "margin" in first["details"] else ""
    sides = "two-sided" if first["alternative"] == "two-sided" else f"one-sided, {first['alternative']}"
    level = "" if test["name"] == "equivalence" else f"{sides}, "
    yield (
        f"{who} were compared {whom} on {first['metric']} by {how}{margin}, "
        f"{level}at alpha = {first['alpha']:g}."
    )
    if len(pairs) > 1 and first["test"] != "nemenyi":
        adjusted = f"adjusted for {len(pairs):,} comparisons"
        way = _ADJUSTMENTS.get(first["adjust"])
        yield f"P-values were {adjusted} {way}." if way else f"P-values were not {adjusted}."
    if checks := dict.fromkeys(pair["confirmation"]["test"] for pair in pairs if pair["confirmation"]):
        agreed = in_words((_test(name, default) for name in checks), "or")
        yield f"A finding was accepted only if it was confirmed by {agreed}."


def _test(name: str, default: Json | None) -> str:
    """The design's default may be valdsl's own form of a test that has a textbook one."""
    if default and name == default["test"] and not default["published"]:
        basis = citation(default["reference"])
        return f"{default['description']}{basis}, a method of valdsl's own ({name})"
    if name not in TEST_NAMES:
        return f"valdsl's own, unpublished test {name}"
    return TEST_NAMES[name] + citation(TESTS[name].reference if name in TESTS else "Demšar (2006)")


def rule_phrase(rule: str) -> str:
    name, _, argument = rule.removesuffix(")").partition("(")
    return {
        "best": "the best score",
        "one_se": "the one-standard-error rule (Breiman et al., 1984), the first listed counting as simplest",
        "within": f"taking the first listed within {argument} of the best score",
        "at_least": f"taking the first listed whose score reached {argument}",
    }.get(name, f"the rule {rule}")


def selection(part: Json) -> Iterator[str]:
    if not (found := part["selection"]) or not found["model"] or len(found["order"]) < 2:
        return
    count, rule = len(found["order"]), rule_phrase(found["rule"])
    yield f"One of {count:,} candidates was selected on {found['metric']} by {rule}."
    if found["estimate_method"] == "bias_corrected":
        yield "Its score was corrected for that selection by the bootstrap (Tsamardinos et al., 2018)."
    if found["estimate_method"] == "test_set":
        yield "The selection used the validation set, and only the selected model was scored on the test set."
