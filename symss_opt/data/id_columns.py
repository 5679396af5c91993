"""Which columns of a table say who rated a row, which item it is, and which group it is in."""

import re
from collections import defaultdict
from typing import NamedTuple

from symss_opt.data.names import name_key, name_words, names_a_companion, target_task
from symss_opt.data.table_column import Column, look_up
from symss_opt.data.targets import is_missing, is_numeric

#: Given in place of a column, this turns the search for one off.
NONE = "none"

_PERSON = "participant|rater|annotator|worker|coder|respondent|labell?er|assessor|evaluator|subj"
_ID = "id|no|nr|num|number|code|name"
_NAMES = {
    "rater": re.compile(rf"({_PERSON})({_ID})?|(subject|judge)({_ID})|prolificp?id"),
    "item": re.compile(rf"(item|stimulus|stim)({_ID})?"),
}
_RATER_STEM = re.compile(rf"{_PERSON}|subject|judge|ann|[prs]")
#: A rating scale of whole numbers has no more steps than 0 to 10.
_MOST_STEPS = 11


class IdColumns(NamedTuple):
    """The columns that a user names. One that is None is looked for, but for the group."""

    rater: str | None = None
    item: str | None = None
    group: str | None = None

    @property
    def is_wide(self) -> bool:
        """Whether ``rater`` lists a column for each rater."""
        return bool(re.search(r",|\.\.", self.rater or ""))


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


def guess_wide(others: list[Column]) -> list[int]:
    """Find a column for each rater: names that belong together, or else one scale in all."""
    rated = [c for c in others if c.name and not names_a_companion(c.name) and _holds_answers(c)]
    families = defaultdict(list)
    for column in rated:
        stem, *rest = name_words(column.name) or [""]
        if _RATER_STEM.fullmatch(stem) or target_task(stem) or "".join(rest).isdecimal():
            families[stem].append(column)
    for stem, family in families.items():
        if len(family) >= (2 if _RATER_STEM.fullmatch(stem) else 3):
            return [column.position for column in family]
    scale = [c for c in rated if not c.is_id and all(map(str.isdecimal, _answers(c)))]
    steps = {int(cell[:20]) for column in scale for cell in _answers(column)}
    is_one_scale = len(scale) >= 3 and steps and max(steps) - min(steps) < _MOST_STEPS
    return [column.position for column in scale] if is_one_scale else []


def _answers(column: Column) -> list[str]:
    return [cell for cell in column.cells if not is_missing(cell)]


def _holds_answers(column: Column) -> bool:
    # In a sparse sheet, a rater's first answer may come late.
    return not _answers(column) or is_numeric(column.cells) or column.is_label


def _is_code(column: Column) -> bool:
    return bool(column.cells) and all(re.fullmatch(r"[\w-]*\d[\w-]*", c) for c in column.cells)
