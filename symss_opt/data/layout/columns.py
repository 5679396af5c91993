"""Which columns of a table hold the two sentences and the target."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from symss_opt.data.layout.body import Body
from symss_opt.data.layout.id_columns import IdColumns, guess_ids, guess_wide, named_ids
from symss_opt.data.layout.table_column import HOW_TO_CHOOSE, Column, columns_of, look_up
from symss_opt.data.layout.targets import is_numeric
from symss_opt.data.names import (
    name_words,
    named_sides,
    names_a_companion,
    names_an_order,
    names_ranks,
    target_kind,
)

Columns = str | Sequence[str | int]

# The STS benchmark has no header, and only some of its rows have the last two columns. Its
# companion files lack the first.
_STSB = ["genre", "file", "year", "id", "score", "sentence1", "sentence2", "source1", "source2"]
_STS_CELLS = re.compile(r"20\d\d[a-z]*\t\d+\t[\d.]*\t")
#: Beside "rating", these name a figure that says nothing of how high the ratings are.
_SPREADS = {"sd", "std", "stdev", "stddev", "se", "var", "variance", "range", "count", "n", "num"}
#: And these name one that does, but gives way to the ratings themselves.
_TOTALS = {"total", "sum", "min", "max"}


@dataclass(frozen=True)
class ColumnChoice:
    """The columns' names, and the positions of those in use."""

    names: list[str]
    has_header: bool
    first: int
    second: int
    target: int | None
    #: The columns of each kind of id that there is.
    ids: dict[str, int]
    #: In place of ``target``, a column for each rater.
    wide: list[int]

    @property
    def targets(self) -> list[int]:
        """The columns that hold targets."""
        return self.wide if self.target is None else [self.target]

    def describe(self) -> str:
        """Say which columns are used."""
        parts = [f"sentences from {self.title(self.first)} and {self.title(self.second)}"]
        if self.target is not None:
            parts.append(f"target from {self.title(self.target)}")
        if self.wide:
            ends = f"{self.title(self.wide[0])} to {self.title(self.wide[-1])}"
            parts.append(f"a column for each of {len(self.wide)} raters, {ends}")
        parts += [f"{kind}s from {self.title(position)}" for kind, position in self.ids.items()]
        return ", ".join(parts)

    def title(self, position: int) -> str:
        """Name a column by its header, or else by its number."""
        return repr(self.names[position]) if self.has_header else f"column {position + 1}"

    def repeats_header(self, cells: list[str]) -> bool:
        """Say whether a row is the header again, as in files that were joined."""
        given = {cell.strip().casefold() for cell in cells}
        sides = [cells[self.first].strip(), cells[self.second].strip()]
        is_named = all(re.fullmatch(r"(?i)(text|sentence|question)_?[12ab]", s) for s in sides)
        return self.has_header and (is_named or all(n.casefold() in given for n in self.names))


def choose_columns(
    body: Body,
    wanted: list[str | int],
    task: str | None,
    with_target: bool,
    ids: IdColumns | None = None,
) -> ColumnChoice:
    """Choose the columns from a table's first rows, or as the user says; ids only if asked."""
    rows = [row.cells for row in body.sample]
    widest = max((len(cells) for cells in rows if not body.is_ragged(cells)), default=body.width)
    table = columns_of(body.names or _sts_names(rows) or [""] * widest, body.sample)
    found, wide = named_ids(ids, table) if ids else ({}, [])
    chosen = [look_up(choice, table) for choice in wanted]
    taken = [*chosen, *found.values(), *wide]
    if len(set(taken)) < len(taken):
        raise ValueError(f"the same column is chosen twice. {HOW_TO_CHOOSE}")
    if wide and chosen[2:]:
        raise ValueError("each rater's column holds targets, so choose only the two sentences.")
    others = [column for column in table if column.position not in taken]
    first, second, *rest = chosen or _choose_sentences(others, _n_cells(body))
    others = [column for column in others if column.position not in (first, second)]
    guessed = guess_ids(ids, others, task) if ids else {}
    target = rest[0] if rest and with_target else None
    if with_target and not (chosen or wide):
        may_be_wide = ids is not None and ids.rater is None and "rater" not in guessed
        others = [column for column in others if column.position not in guessed.values()]
        pairs = set(zip(table[first].cells, table[second].cells, strict=False))
        target, wide = _choose_targets(others, task, may_be_wide, 2 * len(pairs) <= len(rows))
    # A separator at the end of every line adds no column.
    in_use = (first, second, target, *taken)
    width = 1 + max(c.position for c in table if c.name or c.cells or c.position in in_use)
    names = [column.name for column in table[:width]]
    return ColumnChoice(names, bool(body.names), first, second, target, guessed | found, wide)


def split_choice(columns: Columns | None) -> list[str | int]:
    """List the columns that a user has chosen."""
    if columns is None:
        return []
    wanted: list[str | int] = list(columns.split(",") if isinstance(columns, str) else columns)
    if len(wanted) not in (2, 3):
        raise ValueError(f"two or three columns are needed, not {columns!r}. {HOW_TO_CHOOSE}")
    return wanted


def _sts_names(rows: list[list[str]]) -> list[str]:
    for names in (_STSB, _STSB[1:]):
        year = names.index("year")
        marks = ("\t".join(cells[year : year + 4]) for cells in rows if len(cells) > year + 4)
        if sum(bool(_STS_CELLS.match(mark)) for mark in marks) == len(rows):
            return names
    return []


def _n_cells(body: Body) -> int:
    """Count the columns that every row of a tab file has. What only some rows add is notes."""
    may_have_notes = body.table.separator == "\t" and not body.names
    return min(len(row.cells) for row in body.sample) if may_have_notes else body.width


def _choose_sentences(table: list[Column], n_cells: int) -> tuple[int, int]:
    # Beside sentences, a column "question1" that holds "Q1" is an id.
    has_sentences = sum(column.holds_sentences for column in table) > 1
    table = [c for c in table if not (has_sentences and c.holds_values)]
    firsts, seconds = (
        [i for i in side if not is_numeric(table[i].cells)]
        for side in named_sides([column.name for column in table])
    )
    if len(firsts) == len(seconds) == 1:
        return table[firsts[0]].position, table[seconds[0]].position
    texts = [c for c in table if c.cells and not is_numeric(c.cells) and not c.is_id]
    if len(texts) > 2 or firsts or seconds:
        texts = [c for c in texts if c.n_words >= 2 and not c.is_label] or texts
    if len(common := [c for c in texts if c.position < n_cells]) == 2:
        texts = common
    if len(texts) > 2:
        listed = ", ".join(map(str, texts[:8]))
        raise ValueError(f"several columns could hold the sentences: {listed}. {HOW_TO_CHOOSE}")
    if len(texts) < 2 or _is_text_and_label(*texts):
        found = ", ".join(str(column)[:40] for column in table[:8])
        raise ValueError(
            f"two columns of sentences are needed, but the table has: {found}. Separate columns "
            f"with commas, semicolons or tabs. {HOW_TO_CHOOSE} For one column of texts, use "
            "`symss dedupe` or `symss search`."
        )
    return texts[0].position, texts[1].position


def _is_text_and_label(*columns: Column) -> bool:
    shorter, longer = sorted(columns, key=lambda column: column.n_words)
    return shorter.is_label and shorter.n_words == 1 and longer.n_words >= 3


def _choose_targets(
    others: list[Column], task: str | None, may_be_wide: bool, has_repeats: bool
) -> tuple[int | None, list[int]]:
    """Return the one column of targets, or else a column for each rater."""
    found = _possible_targets(others, task)
    words = set(name_words(found[0].name)) if len(found) == 1 else set()
    if "y" in words:  # "Same (y/n)" is no count.
        words.discard("n")
    if len(found) == 1 and not words & (_SPREADS | _TOTALS):
        return found[0].position, []
    wide = guess_wide(others, has_repeats) if may_be_wide else []
    if words & _SPREADS:
        found = [c for c in others if c in found or (is_numeric(c.cells) and not c.is_id)]
    if len(found) == 1 and not wide:
        return found[0].position, []
    if found and not wide:
        listed = ", ".join(map(str, found[:8]))
        raters = " If each is one rater's, list them: --rater FIRST..LAST." * may_be_wide
        raise ValueError(
            f"several columns could hold the target: {listed}. {HOW_TO_CHOOSE}{raters}"
        )
    return None, wide


def _possible_targets(others: list[Column], task: str | None) -> list[Column]:
    named = [c for c in others if target_kind(c.name)]
    if task == "ranking":
        orders = [c for c in others if names_an_order(c.name) and is_numeric(c.cells)]
        # Beside "rating", a "freq_rank" is about the words.
        named = [c for c in orders if len(name_words(c.name)) == 1] or named or orders
    elif task == "similarity":  # So that the command can refuse ranks for what they are.
        named = named or [c for c in others if names_ranks(c.name)]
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
    found = [c for c in found if task and target_kind(c.name) == task] or found
    # SICK has a score beside three entailment classes, which suit neither task.
    return [c for c in found if is_numeric(c.cells) or len(set(c.cells)) == 2] or found
