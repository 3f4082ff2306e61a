"""Numbers, however they are written. All go through Arrow's parser, which rounds correctly."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from valdsl.arrays import Array
from valdsl.data.cells.distinct import NEARLY_ALL, BadCell, Distinct, extract, matching
from valdsl.data.cells.marks import OTHER_MARK, Marks, number_pattern
from valdsl.terms import spell

_AMOUNT = (
    r"(?P<open>\(?)(?P<sign>[-+\x{2212}\x{2013}]?)(?P<currency>\p{Sc}?)\pZ?(?P<inner>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'\x{2019}\pZ]*[\d.])?(?:[eE][-+]?\d+)?)(?P<minus>-?)"
    r"(?P<unit>\pZ?(?:[%\p{Sc}]|[\pL°][\pL/²³]{0,9})|)(?P<close>\)?)"
)
_NO_VALUE = r"(?i)n[./]?a\.?|n\.d\.|nan|null|nil|none|missing|unknown|[-.*\x{2013}\x{2014}]+|#.+[!?]|#n/a|\\n"
_MANY = 10  # more distinct numbers than a set of categories is likely to have


def read_numbers(column: Distinct, marks: Marks, name: str) -> Array | None:
    """`None` for a column that holds something else. One that nearly holds numbers is an error."""
    if not matching(column.texts, _AMOUNT).any():
        return None
    parts = extract(column.texts, _AMOUNT)
    digits = parts["digits"]
    units = pc.binary_join_element_wise(parts["currency"], pc.utf8_trim_whitespace(parts["unit"]), "")
    signs = pc.binary_join_element_wise(
        *(parts[key] for key in ("open", "sign", "inner", "minus", "close")), ""
    )
    signed = matching(signs, r".?|\(\)") & ~matching(signs, "[()]")
    fits = {mark: signed & matching(digits, number_pattern(mark)) for mark in OTHER_MARK}
    is_amount = fits["."] | fits[","]
    if not is_amount.any():
        return None

    unit = pc.value_counts(units.filter(pa.array(is_amount))).flatten()
    usual = unit[0][int(np.argmax(unit[1]))].as_py()
    in_unit = np.asarray(pc.equal(units, usual))
    # `1A` and `2A` are names; `36 months` and `$5` are amounts.
    looks_measured = is_amount.sum() >= _MANY or matching(units, r"[%\p{Sc}]").any()
    if usual and not looks_measured and not matching(parts["unit"], r"\pZ.+").all():
        return None
    is_infinite = matching(column.texts, "(?i)[-+]?inf(inity)?")
    is_number = (is_amount & in_unit) | is_infinite
    if not is_number.all():
        if _nearly_numbers(column, is_number) or (looks_measured and is_amount.all() and len(unit[0]) <= 3):
            raise _not_a_number(column, ~is_number, name)
        return None

    decimal = marks.decimal_of(column, digits, {mark: fit | is_infinite for mark, fit in fits.items()})
    digits = pc.replace_substring(pc.replace_substring_regex(digits, rf"[^-+\deE{decimal}]", ""), ",", ".")
    if usual == "%":  # dividing would round a second time
        digits = pc.replace_substring_regex(digits, "^([^eE]+)$", r"\1e-2")
    sizes = np.asarray(pc.if_else(is_infinite, "inf", digits).cast(pa.float64()))
    if usual == "%":
        sizes = np.where(matching(parts["digits"], ".*[eE].*"), sizes / 100, sizes)
    negative = ~matching(signs, r"\+?") | matching(column.texts, "-.*")
    return column.spread(np.where(negative, -sizes, sizes))


def _nearly_numbers(column: Distinct, is_number: Array) -> bool:
    words = ~is_number & ~matching(column.texts, _NO_VALUE)
    return bool(
        column.share(is_number) > NEARLY_ALL
        or not words.any()
        or (words.sum() <= 3 and is_number.sum() >= _MANY)
        or (column.count(words) == 1 and is_number.sum() >= 3)
    )


def _not_a_number(column: Distinct, odd: Array, name: str) -> BadCell:
    return column.blame(
        odd,
        f"is not a number, unlike {column.count(~odd):,} of the {column.count(odd | ~odd):,} values",
        f"mend the cell; or write `na=[{spell(column.first(odd)[:60])}]` if it means missing, "
        f"`text=[{spell(name)}]` if the column is text, or `drop=[{spell(name)}]`",
    )
