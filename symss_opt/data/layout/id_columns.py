"""Which columns of a table say who rated a row, which item it is, and which group it is in."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from symss_opt.data.layout.table_column import Column, look_up
from symss_opt.data.layout.targets import are_codes, as_number, is_missing, is_numeric
from symss_opt.data.names import name_key, name_words, names_a_companion, target_task

#: Given in place of a column, this turns the search for one off.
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
_RATER_STEM = re.compile(rf"{_PERSON}|subject|judge|ann|[prs]")
#: Words in the names of a design's columns, and of summaries.
_NO_RATINGS = re.compile(
    r"condition|group|block|list|order|trial|session|mean|average|avg|median|mode|total|sum"
    r"|consensus|majority|range|count|length|words|tokens|chars|characters|letters"
)
#: A rating scale has no more steps than 0 to 10.
_MOST_STEPS = 11


class IdColumns(NamedTuple):
    """The columns that a user names. One that is None is looked for, but for the group."""

    rater: str | None = None
    item: str | None = None
    group: str | None = None

    @property
    def is_wide(self) -> bool:
        """Whether ``rater`` lists a column for each rater."""
        # R writes three dots in a name that it has had to mend.
        return bool(re.search(r",|(?<!\.)\.\.(?!\.)", self.rater or ""))


def named_ids(asked: IdColumns, table: list[Column]) -> tuple[dict[str, int], list[int]]:
    """Look up the id columns that were named, and the raters' columns of a wide sheet."""
    names = asked._asdict()
    wide: list[int] = []
    if asked.is_wide:
        for part in names.pop("rater").split(","):
            ends = [look_up(end, table) for end in part.split("..", 1)]
            wide += range(min(ends), max(ends) + 1)
    found = {kind: look_up(name, table) for kind, name in names.items() if name not in (None, NONE)}
    return found, list(dict.fromkeys(wide))


def guess_ids(asked: IdColumns, others: list[Column]) -> dict[str, int]:
    """Find the columns of raters and items by their names."""
    found = {}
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
    if rated and not rated[-1].name[-1].isdigit() and _sums_up(rated[-1], rated[:-1]):
        rated.pop()
    if families := _families(rated):
        # "P1_rating" comes before "P1_time", and "rater1" before "rater1_confidence".
        chosen = [name for name in families if target_task(name)]
        chosen = chosen or [name for name in families if name.endswith("0")]
        return families[chosen[0]] if len(chosen) == 1 else []
    scale = [column for column in rated if not column.is_id]
    values = np.array([as_number(cell) for column in scale for cell in _answers(column)])
    values = values[~are_codes(values)]
    in_steps = len(values) and (2 * values % 1 == 0).all()
    is_one_scale = in_steps and len(scale) >= 3 and np.ptp(values) < _MOST_STEPS
    return [column.position for column in scale] if is_one_scale and not has_repeats else []


def _families(columns: list[Column]) -> dict[str, list[int]]:
    """Group the names that differ only in a number, or only after a word such as "rater"."""
    families = defaultdict(list)
    for column in columns:
        stem, *rest = ["0" if w.isdecimal() else w for w in name_words(column.name)] or [""]
        if "0" in (stem, *rest):
            families[" ".join([stem, *rest])].append(column.position)
        elif _RATER_STEM.fullmatch(stem) or target_task(stem):
            families[" ".join([stem, *rest[1:], "0"])].append(column.position)
    return {
        name: family
        for name, family in families.items()
        if len(family) >= (2 if _RATER_STEM.fullmatch(name.split()[0]) else 3)
    }


def _is_no_rating(name: str) -> bool:
    words = name_words(name)
    is_count = bool(re.fullmatch(r"(?i:n|num)(_\D+)?|n[A-Z]\w+", name))
    return is_count or names_a_companion(name) or any(map(_NO_RATINGS.fullmatch, words))


def _sums_up(last: Column, others: list[Column]) -> bool:
    """Say whether a column is the sum or the mean of those before it, whatever it is called."""
    if (
        len(others) < 2
        or len(last.cells) < 3
        or any(len(c.cells) != len(last.cells) for c in others)
    ):
        return False
    *ratings, summary = np.array([list(map(as_number, c.cells)) for c in [*others, last]])
    # A rater may well agree with others who all agree.
    is_mean = np.ptp(ratings, axis=0).astype(bool).sum() >= 3 and np.allclose(
        np.mean(ratings, axis=0), summary, atol=0.051
    )
    return bool(is_mean or (summary.max() > 1 and np.allclose(np.sum(ratings, axis=0), summary)))


def _answers(column: Column) -> list[str]:
    return [cell for cell in column.cells if not is_missing(cell)]


def _holds_answers(column: Column) -> bool:
    # In a sparse sheet, a rater's first answer may come late.
    return not _answers(column) or is_numeric(column.cells) or column.is_label


def _is_code(column: Column) -> bool:
    return bool(column.cells) and all(re.fullmatch(r"[\w-]*\d[\w-]*", c) for c in column.cells)
