"""Which of a table's first rows are a title or a header, and so not pairs."""

import math
import re
import warnings
from statistics import mean, multimode

from symss_opt.data.delimited import Row
from symss_opt.data.names import name_key, named_sides, names_a_pair, names_an_id
from symss_opt.data.targets import as_number, is_missing, is_numeric

_DEPTH = 30


def find_header(sample: list[Row], wanted: list[str | int]) -> tuple[int, list[str] | None]:
    """Return how many rows precede the data, and the header if there is one.

    ``wanted`` is the user's choice of columns, whose names mark a header too.
    """
    keys = {name_key(name) for name in map(str, wanted) if not name.strip().isdecimal()}
    top = [row.cells for row in sample[:_DEPTH]]
    for index, cells in enumerate(top):
        if names_a_pair(cells) or (keys and keys <= set(map(name_key, cells))):
            return index + 1, cells
        if _is_plainly_data(cells):
            break
    # A title has fewer cells than the table; a header may leave an index column unnamed.
    filled = [len(_filled(cells[1:])) for cells in top]
    full = max(multimode(filled))
    index = next(i for i, count in enumerate(filled) if count >= full)
    if any(map(_is_plainly_data, top[:index])):
        return 0, None
    cells, below = top[index], [row.cells for row in sample[index + 1 :]]
    if _has_header_marks(cells, below):
        return index + 1, cells
    if not wanted and _may_be_header(cells, below):
        warnings.warn(
            f"Line {sample[index].number} ({', '.join(cells)}) is taken for a header. "
            "If it is a pair, choose the columns by number: --columns 1,2 (columns= in Python).",
            stacklevel=2,
        )
        return index + 1, cells
    # With only two columns, a lone cell is as likely a pair that lacks its other half.
    if index and full >= 2 and all(len(_filled(title)) == 1 for title in top[:index]):
        warnings.warn(
            f"What stands above line {sample[index].number} is taken for a title.", stacklevel=2
        )
        return index, None
    return 0, None


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _is_plainly_data(cells: list[str]) -> bool:
    return sum(len(cell.split()) > 2 and cell[-1] in ".!?" for cell in _filled(cells)) > 1


def _has_header_marks(cells: list[str], below: list[list[str]]) -> bool:
    """Say whether a row has words above columns of numbers, or a name that only headers have."""
    names = _filled(cells)
    # pandas numbers the columns that have no names.
    if len(names) > 1 and names == [str(number) for number in range(len(names))]:
        return True
    if any(len(name.split()) > 4 or name[-1] in ".!" for name in names if not names_an_id(name)):
        return False
    above_numbers = [
        cell
        for i, cell in enumerate(cells)
        if not is_missing(cell) and is_numeric([row[i] for row in below if i < len(row)])
    ]
    if above_numbers:
        return all(map(_is_name, above_numbers))
    return all(len(name.split()) <= 2 and _is_name(name) for name in names) and (
        any(named_sides(cells)) or any(name_key(name) in ("id", "label") for name in names)
    )


def _is_name(cell: str) -> bool:
    is_value = not math.isnan(as_number(cell)) or re.match(r"\s*(\d|#\w)", cell)
    return cell.strip() == "y" or not is_value


def _may_be_header(cells: list[str], below: list[list[str]]) -> bool:
    """Say whether a row of bare words stands above rows of sentences."""
    bare = all(re.fullmatch(r"[^\W\d][\w-]*( \w+)?", n) and _is_name(n) for n in _filled(cells))
    longest = [max(len(cell.split()) for cell in row) for row in below]
    return bare and bool(longest) and mean(longest) >= 3
