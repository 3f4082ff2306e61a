"""Notices columns that would leak or mislead as features."""

import re

import numpy as np
import pandas as pd
from attrs import define, field

from valdsl.diagnostics import listed
from valdsl.output.starter.spelling import spelled

_SUBJECT = re.compile(
    r"(subj(ect)?|patient|participant|person|user|customer|client|speaker|animal)"
    r"[ _.-]?(id|no|nr|number|code)?",
    re.IGNORECASE,
)
_ID = re.compile(r"(?i:(.*[ _.-])?(id|key|uuid|index|row[ _.]?names?))|.*[a-z](Id|ID)")
_SPLIT = re.compile(r"(is_)?(train|test|split|fold)", re.IGNORECASE)
_TIME = re.compile(r"(.*[ _.-])?(date|datetime|timestamp)|day|week|year", re.IGNORECASE)
_BIRTH = re.compile(r"birth|born|dob", re.IGNORECASE)
_FEWEST_UNITS, _MOST_LEVELS, _PROSE_WORDS, _SAMPLE = 10, 100, 4, 5000


@define
class Roles:
    """`group` and `time` are as a spec writes them."""

    group: str | None = None
    time: str | None = None
    drop: list[str] = field(factory=list)
    # The column to learn from, where there is nothing but free text.
    text: str | None = None
    notes: list[str] = field(factory=list)


def roles_of(features: pd.DataFrame, amounts: pd.Series | None, group: str | None, time: str | None) -> Roles:
    """`amounts` is a numeric target. A role is guessed only where none was given."""
    roles, prose = Roles(group and spelled(group), time and spelled(time)), []
    # Subjects come first: `rolling` would follow them through time, and not keep them apart.
    taken = _take_subject(roles, features) or _take_date(roles, features)
    features = features.drop(columns=[taken] if taken else [])
    for name, column in features.items():
        if reason := _reason_to_drop(name, column):
            roles.drop.append(name)
            roles.notes.append(f"Dropped `{name}`: {reason}.")
            prose += [name] * _is_prose(column)
    if amounts is not None and (parts := _exact_parts(features.drop(columns=roles.drop), amounts)):
        roles.drop += parts
        roles.notes.append(f"Dropped {listed(parts)}: the target can be computed exactly from that.")
    if prose and len(roles.drop) == features.shape[1]:
        at = roles.drop.index(prose[0])
        roles.text, roles.notes[len(roles.notes) - len(roles.drop) + at] = (
            prose[0],
            f"`{prose[0]}` is free text.",
        )
        roles.drop.remove(prose[0])
    return roles


def _take_subject(roles: Roles, features: pd.DataFrame) -> str | None:
    for name, column in features.items() if not roles.group else ():
        if not (group := _as_group(name, column)):
            continue
        if roles.time:
            roles.notes.append(f"To predict for new subjects and not for later times, use group={group}.")
            return None
        roles.group = group
        roles.notes.append(
            f"`{name}` seems to name subjects with several rows each. If not, remove `group=`."
        )
        return str(name)
    return None


def _as_group(name: str, column: pd.Series) -> str | None:
    if column.isna().any():
        return None
    if _SUBJECT.fullmatch(name.strip()) and 5 <= column.nunique() < len(column):
        return spelled(name)
    for mark in "_-" if _is_text(column) and column.is_unique else ():
        if column.head(_SAMPLE).str.fullmatch(rf".+{mark}\d{{1,3}}").all():
            stems = column.str.rpartition(mark)[0].nunique()
            if _FEWEST_UNITS <= stems <= len(column) / 2:
                return f'before_last({spelled(name)}, "{mark}")'
    return None


def _take_date(roles: Roles, features: pd.DataFrame) -> str | None:
    for name, column in features.items() if not roles.time else ():
        is_date = column.dtype.kind == "M"
        if not (is_date or _TIME.fullmatch(name.strip())) or _BIRTH.search(name) or column.nunique() < 2:
            continue
        if not is_date or roles.group or column.isna().any() or column.nunique() < 2 * _FEWEST_UNITS:
            roles.notes.append(f"If `{name}` orders the rows in time, set `time=` and use `rolling`.")
            continue
        roles.time = spelled(name)
        roles.notes.append(f"`{name}` holds dates. If order does not matter, remove `time=` and use `kfold`.")
        return str(name)
    return None


def _reason_to_drop(name: str, column: pd.Series) -> str | None:
    known = column.dropna()
    levels, is_named_id = known.nunique(), _ID.fullmatch(name.strip()) or _SUBJECT.fullmatch(name.strip())
    if levels == 0:
        return "it is empty"
    if _SPLIT.fullmatch(name.strip()) and levels <= _FEWEST_UNITS:
        return "it looks like a given split, which the design `predefined` can use"
    is_counter = column.dtype.kind in "iu" and len(known) > 20 and (known.diff().iloc[1:] == 1).all()
    if is_counter or (is_named_id and levels == len(known)):
        return "it only names the rows"
    if is_named_id and levels >= _FEWEST_UNITS and (_is_text(column) or (known == known.round()).all()):
        return "it is a code that rows share; as `group=`, it would keep them together"
    if _is_text(column) and (levels > _MOST_LEVELS or levels > max(_FEWEST_UNITS, len(known) / 2)):
        if _is_prose(column):
            return "it is free text, which needs `Keep` and `TfidfVectorizer`"
        return f"it has {levels:,} different texts, too many for categories"
    return None


def _is_text(column: pd.Series) -> bool:
    return bool(pd.api.types.infer_dtype(column) == "string")


def _is_prose(column: pd.Series) -> bool:
    return _is_text(column) and bool(
        column.dropna().head(_SAMPLE).str.split().str.len().mean() >= _PROSE_WORDS
    )


def _exact_parts(features: pd.DataFrame, amounts: pd.Series) -> list[str]:
    """Up to three columns of which the target is a weighted sum, as a total is of its parts."""
    numbers = features.select_dtypes("number").head(_SAMPLE).astype(float)
    numbers = numbers.loc[:, np.isfinite(numbers).all() & (numbers.std() > 0)]
    target = amounts.head(_SAMPLE).to_numpy(dtype=float)
    if not (0 < numbers.shape[1] < min(200, len(target) / 3) and 0 < target.std() < np.inf):
        return []
    X, y = ((numbers - numbers.mean()) / numbers.std()).to_numpy(), (target - target.mean()) / target.std()
    weights = np.linalg.lstsq(X, y)[0]
    parts = list(numbers.columns[abs(weights) > 1e-6])
    return parts if abs(X @ weights - y).max() < 1e-6 and len(parts) < min(4, features.shape[1]) else []
