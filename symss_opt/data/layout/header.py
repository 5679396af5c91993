"""Which of a table's first rows is its header. Pairs, lists, triples and decisions all ask here."""

import re
from collections.abc import Callable
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

from symss_opt.data.formats.table import Row, filled_width
from symss_opt.data.layout.table_column import Column, columns_of
from symss_opt.data.layout.targets import is_missing, is_numeric
from symss_opt.data.names import (
    ends_as_sentence,
    is_sentence,
    name_words,
    named_sides,
    names_a_column,
    names_a_field,
    names_a_text,
    target_kind,
)

#: Says whether a row has the names that a reader is looking for.
Sought = Callable[[list[str]], bool]

_DEPTH, _ROWS_BELOW = 30, 50
_ID_WORDS = {"id", "idx", "index", "timestamp"}
_SETTLE = "Give --header or --no-header (header= in Python)."


class Header(NamedTuple):
    """The header's place among the rows, or None if there is none, or why that is not known."""

    at: int | None = None
    doubt: str = ""


def find_header(rows: list[Row], sought: Sought, stated: bool | None, row_noun: str) -> Header:
    """Find the header among rows that are not empty. ``stated`` says whether there is one."""
    if stated is False or not rows:
        return Header()
    top = rows[:_DEPTH]
    is_wide = max(multimode(filled_width(row.cells) for row in rows[: 2 * _DEPTH])) > 1
    for at, (number, cells) in enumerate(top):
        if is_wide and filled_width(cells) < 2 and not sought(cells):
            continue
        columns = _columns_below(rows, at)
        # Only a first row may have a year or a rater's number for a name.
        numbers = [c.name for c in columns if c.holds_values and re.fullmatch(r"[\d.,]+", c.name)]
        is_data = bool(numbers) and (at > 0 or not all(map(str.isdecimal, numbers)))
        if not (sought(cells) or (not is_data and _has_sure_name(columns))):
            continue
        is_plain = sought(cells) or sum(names_a_column(column.name) for column in columns) > 1
        others = [row for row in top[:at] if not _is_title(row, rows, at, columns, is_plain)]
        if not others:
            return Header(at)
        if is_plain or all(_is_title(row, rows, at, columns, True) for row in others):
            fault = f"{row_noun} {others[0].number} above it is not plainly a title"
            doubt = f"{row_noun} {number} looks like a header, but {fault}. {_SETTLE}"
            return Header(at) if stated else Header(doubt=doubt)
        break
    # A title has fewer cells than the table; a header may leave an index column unnamed.
    filled = [len(_filled(row.cells[1:])) for row in top]
    at = next(i for i, count in enumerate(filled) if count >= max(multimode(filled)))
    if stated:
        return Header(at)
    columns = _columns_below(rows, at)
    are_names = _names_no_index(rows, at) or _are_names(columns)
    if are_names is False or not all(_is_title(r, rows, at, columns, False) for r in top[:at]):
        return Header()
    if are_names:
        return Header(at)
    shown = ", ".join(_filled(top[at].cells))[:60]
    return Header(
        doubt=f"{row_noun} {top[at].number} ({shown}) could be a header or data. {_SETTLE}"
    )


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _columns_below(rows: list[Row], at: int) -> list[Column]:
    """Give the columns that a row would name."""
    names = rows[at].cells
    # Files that were joined have the header again.
    below = [row for row in rows[at + 1 : at + _ROWS_BELOW] if row.cells != names]
    return [column for column in columns_of(names, below) if column.name]


def _is_title(row: Row, rows: list[Row], at: int, columns: list[Column], is_plain: bool) -> bool:
    """Say whether a row is unlike those below a header. Less will do if that plainly is one."""
    if sum(_could_hold(column, row) for column in columns) > 1:
        return False
    cells = _filled(row.cells)
    n_fewer = len(columns) - len(cells)
    above, *below = (b.number - a.number for a, b in pairwise(rows[at - 1 : at + 2]))
    is_set_off = above > min(below, default=1)
    if not any(map(is_sentence, cells)):
        texts = [column.position for column in columns if column.holds_sentences]
        # "Exported,2024-01-02" has a date where the table has sentences.
        is_unlike = any(re.search(r"\d", "".join(row.cells[i : i + 1])) for i in texts)
        return n_fewer > 0 or is_set_off or (is_plain and len(texts) + is_unlike > 1)
    # A note in whole sentences must not look like a row that lacks its last cell.
    is_apart = is_set_off or n_fewer > (0 if is_plain else 1)
    return is_apart and sum(map(ends_as_sentence, cells)) < 2 and (n_fewer > 0 or len(cells) > 1)


def _could_hold(column: Column, row: Row) -> bool:
    """Say whether a row has a phrase where a column has sentences, or a value among its values."""
    cell = "".join(row.cells[column.position : column.position + 1]).rstrip()
    if column.holds_sentences:
        # A space after a comma is a title's punctuation.
        return " " in cell and not cell.startswith(" ")
    return column.holds_values and Column(column.position, "", [cell]).holds_values


def _names_no_index(rows: list[Row], at: int) -> bool:
    """Recognise R's ``"","x"``: one short name, and none above the rows' numbers."""
    cells = [cell.strip() for cell in rows[at].cells]
    [index] = columns_of([""], rows[at + 1 : at + 3])
    is_counted = index.cells in (["0", "1"], ["1", "2"])
    return is_counted and len(cells) == 2 and not cells[0] and cells[1].isidentifier()


def _has_sure_name(columns: list[Column]) -> bool:
    """Say whether a row has ``text`` above its texts, ``id``, or ``score`` above numbers."""
    is_label = any(column.holds_its_name for column in columns if not column.holds_sentences)
    if is_label and not all(names_a_column(column.name) for column in columns):
        return False
    most_words = max((column.n_words for column in columns if not column.holds_values), default=0)
    for column in columns:
        name, is_texts = column.name, column.n_words >= min(most_words, 2)
        if is_sentence(name):
            continue
        if is_texts and names_a_text(name.rpartition("_")[2]):
            return True
        words = name_words(name)
        is_id = name == "#" or not _ID_WORDS.isdisjoint(words[-1:])
        is_target = target_kind(name) and words != ["y"]  # "y" may be a label.
        if (words == ["id"] and not column.holds_sentences) or (
            (is_id or is_target) and column.holds_values
        ):
            return True
    return False


def _are_names(columns: list[Column]) -> bool | None:
    """Say whether a row with no sure name is a header, or None if it could be either."""
    names = [column.name for column in columns]
    # pandas numbers the columns that have no names.
    if columns[-1].position and names == [str(number) for number in range(len(names))]:
        return True
    over_values = [c for c in columns if c.holds_values and not is_missing(c.name)]
    over_words = [c for c in columns if not c.holds_values]
    if (
        len(names) < 2
        or any(map(_is_a_value, over_values))
        or any(is_sentence(c.name) or c.holds_its_name for c in over_words)
    ):
        return False
    are_short = all(len(c.name.split()) < 3 for c in over_words)
    # Names have one style, where "Refund,email" is a text and its tag.
    is_one_style = len({name[0].isupper() for name in names if name[0].isalpha()}) < 2
    are_like_names = are_short and (is_one_style or sum(map(names_a_column, names)) > 1)
    # "A17" above numbers may be one more id, but "P01" and "P02" are raters.
    if len(over_values) > 1 or any(
        names_a_field(c.name) or (are_like_names and not c.name[-1].isdigit()) for c in over_values
    ):
        return True
    # "Wrong date" may be one more text, where "Date" is a name.
    fields = [c.name for c in over_words if " " not in c.name or not c.holds_sentences]
    if are_like_names and (any(map(names_a_field, fields)) or any(named_sides(fields))):
        return True
    if are_short and _are_twins([column.name for column in over_words]):
        return True
    texts = [column for column in columns if column.holds_sentences]
    if not (texts or over_values) or not (are_short or over_values) or any(map(is_missing, names)):
        return False
    return (bool(texts) and all(map(_is_identifier, texts))) or None


def _are_twins(names: list[str]) -> bool:
    """Say whether two names end in 1 and 2, as ``Satz 1`` does, or both in ``text``."""
    words = {tuple(name_words(name)) for name in names}
    is_numbered = any((*name[:-1], "2") in words for name in words if name[-1:] == ("1",))
    return is_numbered or sum(name[-1:] in (("text",), ("sentence",)) for name in words) > 1


def _is_a_value(column: Column) -> bool:
    """Say whether the cell above numbers or codes is one more of them."""
    name = column.name
    if re.match(r"\d|#\w", name) or (name != "y" and is_numeric([name])):
        return True
    return bool(re.search(r"\d", name)) and not is_numeric(column.cells)


def _is_identifier(column: Column) -> bool:
    """Say whether a name is one word in lower case above sentences that have capitals."""
    is_word = re.fullmatch(r"[a-z]\w*|\w+_\w+", column.name)
    return bool(is_word) and not any(cell[0].islower() for cell in column.cells)
