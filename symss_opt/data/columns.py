"""Which columns of a table hold the two sentences and the target."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, multimode

from symss_opt._errors import unknown_name
from symss_opt.data.delimited import Row
from symss_opt.data.header import find_header
from symss_opt.data.names import name_key, named_sides, names_a_companion, names_an_id, target_task
from symss_opt.data.targets import is_numeric

Columns = str | Sequence[str | int]

HOW_TO_CHOOSE = (
    "Choose with --columns FIRST,SECOND[,TARGET] (columns= in Python), by name or number from 1."
)

# The STS benchmark has no header, and only some of its rows have the last two columns.
_STSB = ["genre", "file", "year", "id", "score", "sentence1", "sentence2", "source1", "source2"]


@dataclass(frozen=True)
class ColumnChoice:
    """How many rows precede the data, the columns' names, and the positions of those in use."""

    n_skipped: int
    names: list[str]
    has_header: bool
    first: int
    second: int
    target: int | None

    def describe(self) -> str:
        """Say which columns are used."""
        target = "" if self.target is None else f", target from {self.title(self.target)}"
        return f"sentences from {self.title(self.first)} and {self.title(self.second)}{target}"

    def title(self, position: int) -> str:
        """Name a column by its header, or else by its number."""
        return repr(self.names[position]) if self.has_header else f"column {position + 1}"

    def repeats_header(self, cells: list[str]) -> bool:
        """Say whether a row is the header again, as in files that were joined."""
        given = {cell.strip().casefold() for cell in cells}
        sides = [cells[self.first].strip(), cells[self.second].strip()]
        is_named = all(re.fullmatch(r"(?i)(text|sentence|question)_?[12ab]", s) for s in sides)
        return self.has_header and (is_named or all(n.casefold() in given for n in self.names))


@dataclass(frozen=True)
class _Column:
    position: int
    name: str
    cells: list[str]

    def __str__(self) -> str:
        return repr(self.name) if self.name else f"column {self.position + 1}"

    @property
    def n_words(self) -> float:
        return mean(len(cell.split()) for cell in self.cells) if self.cells else 0

    @property
    def n_distinct(self) -> int:
        return len({cell.casefold() for cell in self.cells})

    @property
    def is_label(self) -> bool:
        is_short = self.n_words <= 2 or bool(target_task(self.name))
        return 0 < self.n_distinct <= 3 and self.n_distinct < len(self.cells) and is_short

    @property
    def is_id(self) -> bool:
        if names_an_id(self.name):
            return True
        if not all(re.fullmatch(r"\S*\d\S*", cell) for cell in self.cells):
            return False
        if not all(cell.isdecimal() for cell in self.cells):
            return not is_numeric(self.cells)
        numbers = [int(cell[:20]) for cell in self.cells]
        counts_up = all(a < b for a, b in pairwise(numbers))
        return max(numbers, default=0) > 100 or (
            counts_up and (self.position == 0 or len(numbers) > 6)
        )


def choose_columns(
    sample: list[Row],
    names: list[str] | None,
    columns: Columns | None,
    task: str | None,
    with_target: bool,
) -> ColumnChoice:
    """Choose the columns from a table's first rows, or as the user says."""
    wanted = _split_choice(columns)
    n_skipped = 0
    if names is None:
        n_skipped, names = find_header(sample, wanted)
    body = [row.cells for row in sample[n_skipped:]]
    if not body:
        raise ValueError("there is a header but no pairs below it.")
    has_header = names is not None
    if names is None:
        names = list(_STSB) if all(map(_is_stsb, body)) else [""] * _usual_width(body)
    table = [
        _Column(i, name.strip(), [r[i].strip() for r in body if i < len(r) and r[i].strip()])
        for i, name in enumerate(names)
    ]
    if wanted:
        first, second, *rest = chosen = [_look_up(choice, table) for choice in wanted]
        if len(set(chosen)) < len(chosen):
            raise ValueError(f"the same column is chosen twice. {HOW_TO_CHOOSE}")
        target = rest[0] if rest and with_target else None
    else:
        first, second = _choose_sentences(table)
        others = [column for column in table if column.position not in (first, second)]
        target = _choose_target(others, task) if with_target else None
    # A separator at the end of every line adds no column.
    in_use = (first, second, target)
    width = 1 + max(c.position for c in table if c.name or c.cells or c.position in in_use)
    return ColumnChoice(
        n_skipped, [column.name for column in table[:width]], has_header, first, second, target
    )


def _split_choice(columns: Columns | None) -> list[str | int]:
    if columns is None:
        return []
    wanted: list[str | int] = list(columns.split(",") if isinstance(columns, str) else columns)
    if len(wanted) not in (2, 3):
        raise ValueError(f"two or three columns are needed, not {columns!r}. {HOW_TO_CHOOSE}")
    return wanted


def _look_up(choice: str | int, table: list[_Column]) -> int:
    text = str(choice).strip()
    if isinstance(choice, str):
        matches = [c for c in table if c.name == text] or [
            c for c in table if name_key(c.name) == name_key(text)
        ]
        if len(matches) > 1:
            raise ValueError(f"several columns are named {text!r}. {HOW_TO_CHOOSE}")
        if matches:
            return matches[0].position
    if text.isdecimal() and 1 <= int(text) <= len(table):
        return int(text) - 1
    raise unknown_name("column", choice, (c.name or str(c.position + 1) for c in table))


def _is_stsb(cells: list[str]) -> bool:
    return len(cells) >= 7 and cells[0].startswith("main-") and cells[2].startswith("20")


def _usual_width(body: list[list[str]]) -> int:
    return min(multimode([len(cells) for cells in body if len(cells) > 1]), default=1)


def _choose_sentences(table: list[_Column]) -> tuple[int, int]:
    firsts, seconds = (
        [i for i in side if not is_numeric(table[i].cells)]
        for side in named_sides([column.name for column in table])
    )
    if len(firsts) == len(seconds) == 1:
        return firsts[0], seconds[0]
    texts = [c for c in table if c.cells and not is_numeric(c.cells) and not c.is_id]
    if len(texts) > 2 or firsts or seconds:
        texts = [c for c in texts if c.n_words >= 2 and not c.is_label] or texts
    if len(texts) > 2:
        listed = ", ".join(map(str, texts[:8]))
        raise ValueError(f"several columns could hold the sentences: {listed}. {HOW_TO_CHOOSE}")
    if len(texts) < 2 or _is_text_and_label(*texts):
        found = ", ".join(str(column)[:40] for column in table[:8])
        raise ValueError(
            f"two columns of sentences are needed, but the table has: {found}. Separate columns "
            f"with commas, semicolons or tabs. {HOW_TO_CHOOSE}"
        )
    return texts[0].position, texts[1].position


def _is_text_and_label(*columns: _Column) -> bool:
    shorter, longer = sorted(columns, key=lambda column: column.n_words)
    return shorter.is_label and shorter.n_words == 1 and longer.n_words >= 3


def _choose_target(others: list[_Column], task: str | None) -> int | None:
    named = [c for c in others if target_task(c.name)]
    # A column named "paraphrase" or "gold" may hold a third text. Labels in words repeat.
    found = [c for c in named if c.n_words <= 3] or [
        c for c in named if c.n_distinct <= max(2, len(c.cells) / 2)
    ]
    if not found:
        others = [c for c in others if c.cells and not c.is_id]
        found = [c for c in others if is_numeric(c.cells)]
        found = found or [c for c in others if c.is_label and not c.name]
    found = [c for c in found if c.cells] or found
    found = [c for c in found if not names_a_companion(c.name)] or found
    found = [c for c in found if task and target_task(c.name) == task] or found
    # SICK has a score beside three entailment classes, which suit neither task.
    found = [c for c in found if is_numeric(c.cells) or len(set(c.cells)) == 2] or found
    if len(found) > 1:
        listed = ", ".join(map(str, found[:8]))
        raise ValueError(f"several columns could hold the target: {listed}. {HOW_TO_CHOOSE}")
    return found[0].position if found else None
