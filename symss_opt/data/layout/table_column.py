"""One column of a table, as far as its name and first cells tell."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from symss_opt._errors import unknown_name
from symss_opt.data.formats.table import Row
from symss_opt.data.layout.targets import are_codes, as_number, is_missing, is_numeric
from symss_opt.data.names import name_key, names_an_id, target_kind

HOW_TO_CHOOSE = (
    "Choose with --columns FIRST,SECOND[,TARGET] (columns= in Python), by name or number from 1."
)


@dataclass(frozen=True)
class Column:
    """A column's place, its header or "", and its cell in each row."""

    position: int
    name: str
    by_row: list[str]

    def __str__(self) -> str:
        return repr(self.name) if self.name else f"column {self.position + 1}"

    @cached_property
    def cells(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.by_row if cell]

    @cached_property
    def numbers(self) -> np.ndarray:
        """The number in each row, or NaN."""
        return np.array([as_number(cell) for cell in self.by_row])

    @cached_property
    def n_words(self) -> float:
        """The mean number of words in a cell."""
        return sum(len(cell.split()) for cell in self.cells) / max(len(self.cells), 1)

    @property
    def n_distinct(self) -> int:
        """The number of different cells."""
        return len({cell.casefold() for cell in self.cells})

    @property
    def holds_sentences(self) -> bool:
        """Whether its cells have three words or more on average."""
        return self.n_words >= 3

    @property
    def holds_values(self) -> bool:
        """Whether it holds numbers, dates or codes such as ``Q1``."""
        cells = [cell for cell in self.cells if not is_missing(cell)]
        are_names = all(re.fullmatch(r"(?=\S*\d)\S+( [\d:]+)?", cell) for cell in cells)
        return bool(cells) and (are_names or is_numeric(cells))

    @property
    def holds_its_name(self) -> bool:
        """Whether its name is one of its cells too, as a label in a first row would be."""
        return self.name in self.cells

    @property
    def is_label(self) -> bool:
        """Whether it holds a few short values, over and over."""
        is_short = self.n_words <= 2 or bool(target_kind(self.name))
        return 0 < self.n_distinct <= 3 and self.n_distinct < len(self.cells) and is_short

    @property
    def is_id(self) -> bool:
        """Whether it numbers or names the rows."""
        if names_an_id(self.name):
            return True
        if not all(re.fullmatch(r"\S*\d\S*", cell) for cell in self.cells):
            return False
        if not all(cell.isdecimal() for cell in self.cells):
            return not is_numeric(self.cells)
        numbers = [int(cell[:20]) for cell in self.cells]
        counts_up = all(a < b for a, b in pairwise(numbers))
        is_large = bool((self.numbers[~are_codes(self.numbers)] > 100).any())
        return is_large or (counts_up and (self.position == 0 or len(numbers) > 6))


def columns_of(names: list[str], rows: list[Row]) -> list[Column]:
    """Make a column for each name."""
    return [
        Column(i, name.strip(), [r[i].strip() if i < len(r) else "" for _, r in rows])
        for i, name in enumerate(names)
    ]


def look_up(choice: str | int, table: list[Column]) -> int:
    """Return the position of a column that is given by name or by number from 1."""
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
