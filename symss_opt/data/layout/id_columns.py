"""Which columns of a table say who rated a row, which item it is, and which group it is in."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from symss_opt.data.layout.table_column import Column, look_up
from symss_opt.data.layout.targets import HIGHEST_TOP, are_codes, is_missing, is_numeric
from symss_opt.data.names import name_key, name_words, names_a_companion, names_an_id, target_kind

#: Given in place of a column, this says that none is to be looked for.
NONE = "none"

_PERSON = "participant|rater|annotator|worker|coder|respondent|labell?er|assessor|evaluator|subj"
_ID = "id|no|nr|num|number|code|name"
_NAMES = {
    "rater": re.compile(
        rf"({_PERSON}|judge|ppt)(private|public)?({_ID})?"
        rf"|(subject|sub|user)({_ID})|prolificp?id|pid"
    ),
    "item": re.compile(rf"(item|stimulus|stim)({_ID})?"),
}
#: For the sets within which pairs were ranked, in order of preference.
_SETS = ("set", "choiceset", "trial", "query", "question", "screen", "list", "group")
_RATER_STEM = re.compile(rf"{_PERSON}|subject|judge|ann|[prs]")
#: Words in the names of a design's columns, and of summaries.
_NO_RATINGS = re.compile(
    r"condition|group|block|list|order|trial|session|mean|average|avg|median|mode|total|sum"
    r"|consensus|majority|overall|range|\w*count|len|length|n?(words|tokens|chars|characters)"
    r"|letters"
)
#: Only so many columns at the end are tried as summaries, which keeps a wide sheet quick.
_MOST_SUMMARIES = 10


class IdColumns(NamedTuple):
    """The columns that a user names. One that is None is looked for, unless a group or score."""

    rater: str | None = None
    item: str | None = None
    group: str | None = None
    #: The pairs that were ranked together.
    set: str | None = None
    #: A model's scores. This may also be the name of a model, and so of no column.
    score: str | None = None

    @property
    def is_wide(self) -> bool:
        """Whether ``rater`` lists a column for each rater."""
        # R writes three dots in a name that it has had to make valid.
        return bool(re.search(r",|(?<!\.)\.\.(?!\.)", self.rater or ""))


def named_ids(asked: IdColumns, table: list[Column]) -> tuple[dict[str, int], list[int]]:
    """Look up the id columns that were named, and the raters' columns of a wide sheet."""
    names = asked._asdict()
    wide: list[int] = []
    if asked.is_wide:
        for part in names.pop("rater").split(","):
            ends = [look_up(end, table) for end in part.split("..", 1)]
            wide += range(min(ends), max(ends) + 1)
    if name_key(asked.score or "") not in {name_key(column.name) for column in table}:
        del names["score"]
    found = {kind: look_up(name, table) for kind, name in names.items() if name not in (None, NONE)}
    return found, list(dict.fromkeys(wide))


def guess_id(kind: str, names: list[str]) -> str | None:
    """Find the name of the column of raters or of items among some names."""
    return next((name for name in names if _NAMES[kind].fullmatch(name_key(name))), None)


def guess_ids(asked: IdColumns, others: list[Column], task: str | None) -> dict[str, int]:
    """Find the columns of raters and items, and of a ranking's sets, by their names."""
    found = {}
    sets = [c for s in _SETS for c in others if re.fullmatch(f"{s}({_ID})?", name_key(c.name))]
    if sets and task == "ranking" and asked.set is None:
        found["set"] = sets[0].position
    for kind, pattern in _NAMES.items():
        matches = [c for c in others if c.cells and pattern.fullmatch(name_key(c.name))]
        if kind == "rater":
            # Psychologists call people subjects, but here the word may also mean the role.
            matches = matches or [
                c for c in others if name_key(c.name) == "subject" and _is_code(c)
            ]
        if matches and getattr(asked, kind) is None and not (kind == "rater" and asked.is_wide):
            found[kind] = matches[0].position
    return found


def guess_wide(others: list[Column], has_repeats: bool) -> list[int]:
    """Find a column for each rater: names that belong together, or else one scale in all.

    Where there is any doubt, none is found. ``has_repeats`` says that the pairs recur, as they do
    in a file with a row for each rating.
    """
    rated = [c for c in others if c.name and not _is_no_rating(c.name) and _holds_answers(c)]
    # Either alone may be a person.
    ends = [c for c in rated if name_words(c.name)[-1:] in (["min"], ["max"])]
    rated = [c for c in rated if len(ends) < 2 or c not in ends]
    if families := _families(rated):
        # "P1_rating" comes before "P1_time", and "rater1" before "rater1_confidence".
        chosen = [name for name in families if target_kind(name)]
        chosen = chosen or [name for name in families if name.endswith("0")]
        return [c.position for c in _raters(families[chosen[0]])] if len(chosen) == 1 else []
    scale = _raters([column for column in rated if not _is_plainly_an_id(column)])
    if len(scale) < 3 or has_repeats:
        return []
    values = np.array([n for c in scale for n in c.numbers[[not is_missing(x) for x in c.by_row]]])
    values = values[~are_codes(values)]
    is_one_scale = len(values) and (2 * values % 1 == 0).all() and np.ptp(values) < HIGHEST_TOP + 1
    return [column.position for column in scale] if is_one_scale else []


def _families(columns: list[Column]) -> dict[str, list[Column]]:
    """Group the names that differ only in a number, or only after a word such as "rater"."""
    families = defaultdict(list)
    for column in columns:
        stem, *rest = ["0" if w.isdecimal() else w for w in name_words(column.name)] or [""]
        if "0" in (stem, *rest):
            families[" ".join([stem, *rest])].append(column)
        elif _RATER_STEM.fullmatch(stem) or target_kind(stem):
            families[" ".join([stem, *rest[1:], "0"])].append(column)
    return {
        name: family
        for name, family in families.items()
        if len(family) >= (2 if _RATER_STEM.fullmatch(name.split()[0]) else 3)
    }


def _is_no_rating(name: str) -> bool:
    words = name_words(name)
    is_count = bool(re.fullmatch(r"(?i:n_\D+|num(_\D+)?)|n[A-Z]\w+", name))
    return is_count or names_a_companion(name) or any(map(_NO_RATINGS.fullmatch, words))


def _is_plainly_an_id(column: Column) -> bool:
    """Tell ids from ratings among which are a few large numbers."""
    has_strays = 0 < (column.numbers > 100).sum() <= (column.numbers <= HIGHEST_TOP).sum()
    return names_an_id(column.name) or (column.is_id and not has_strays)


def _raters(columns: list[Column]) -> list[Column]:
    """Leave out the summaries of the other columns; or all, if one may or may not be a rater."""
    names = [column.name for column in columns]
    if len(names) < 3 or all(len(name) == 1 or re.search(r"\d", name) for name in names):
        return columns
    table = np.array([column.numbers for column in columns])
    table[are_codes(table.ravel()).reshape(table.shape)] = np.nan
    n = len(table)
    for k in range(max(2, n - _MOST_SUMMARIES), n):
        first, *later = (_sums_up(column, table[:k]) for column in table[k:])
        if first is not False:
            return columns[:k] if first and all(later) else []
    if n > 3 and _sums_up(table[0], table[1:]):
        return columns[1:]
    return [] if any(_is_apart(table[i], np.delete(table, i, 0)) for i in range(n)) else columns


def _sums_up(column: np.ndarray, others: np.ndarray) -> bool | None:
    """Say whether a column is a statistic of the others; None for one that a rater could match."""
    rows = np.isfinite(column) & (np.isfinite(others).sum(axis=0) > 1)
    column, others = column[rows], others[:, rows]
    if len(column) < 3:
        return False

    def is_any(*statistics: np.ndarray, within: float = 0.051) -> bool:
        return any(np.allclose(column, statistic, atol=within) for statistic in statistics)

    low, high, mean = np.nanmin(others, 0), np.nanmax(others, 0), np.nanmean(others, 0)
    spreads = [f(others, 0, ddof=ddof) for f in (np.nanstd, np.nanvar) for ddof in (0, 1)]
    # A rater may well agree with others who all agree.
    n_disputed = (low < high).sum()
    if (n_disputed >= 3 and is_any(mean, *spreads)) or (
        column.max() > 1 and is_any(np.nansum(others, 0))
    ):
        return True
    if len(others) < 3:  # A third rater often lies between two.
        return False
    is_like = is_any(low, high, high - low, np.nanmedian(others, 0)) or is_any(mean, within=0.5)
    return None if (n_disputed >= 5 and is_like) or is_any(np.isfinite(others).sum(0)) else False


def _is_apart(column: np.ndarray, others: np.ndarray) -> bool:
    """Say whether most of a column lies well outside the range of the others."""
    column, others = column[np.isfinite(column)], others[np.isfinite(others)]
    if len(column) < 3 or len(others) < 3:
        return False
    margin = max(1, np.ptp(others) / 4)
    return not others.min() - margin <= np.median(column) <= others.max() + margin


def _answers(column: Column) -> list[str]:
    return [cell for cell in column.cells if not is_missing(cell)]


def _holds_answers(column: Column) -> bool:
    # In a sparse sheet, a rater's first answer may come late.
    return not _answers(column) or is_numeric(column.cells) or column.is_label


def _is_code(column: Column) -> bool:
    return bool(column.cells) and all(re.fullmatch(r"[\w-]*\d[\w-]*", c) for c in column.cells)
