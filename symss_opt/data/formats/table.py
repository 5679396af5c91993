"""What every format is read into, and what a user may say about a file's form."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

if TYPE_CHECKING:
    import pandas as pd

FORMATS = "CSV, TSV, JSON Lines, xlsx or Parquet"


class FileForm(TypedDict, total=False):
    """The arguments that all readers share. `read_pairs` describes them."""

    encoding: str | None
    sheet: str | int | None
    header: bool | None
    quotes: bool | None


class Row(NamedTuple):
    """The cells of one record, and the line on which it starts."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Rows that can be read any number of times. Iterating passes over the empty ones."""

    read: Callable[[], Iterable[Row]]
    #: The columns' names, if the format keeps them apart from the rows.
    names: list[str] | None = None
    #: What a message calls a row: a file's "line" or a workbook's "row".
    row_noun: str = "line"
    #: What stands between the cells of a text file.
    separator: str = ""
    #: Its name, in a workbook of several sheets.
    sheet: str = ""
    #: What the user should be warned of.
    doubt: str = ""
    #: Why cells that look filled may be read as empty.
    why_empty: str = ""
    #: Whether it is a plain list, in which every line is a text as it stands.
    is_list: bool = False
    #: If the format has types: gives the cells with them, by the rows' numbers.
    typed: Callable[[], pd.DataFrame] | None = None

    def __iter__(self) -> Iterator[Row]:
        return (row for row in self.read() if "".join(row.cells).strip())


def filled_width(cells: list[str]) -> int:
    """Count the cells, but for empty ones at the end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


def typed_frame(records: dict[int, list[Any]]) -> pd.DataFrame:
    """Put values in a frame as they are, by the numbers of their rows."""
    import pandas as pd

    return pd.DataFrame(list(records.values()), index=list(records), dtype=object)
