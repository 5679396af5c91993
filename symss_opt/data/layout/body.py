"""The rows of a file that hold its data, and whether their cells line up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import multimode

from symss_opt._errors import warn
from symss_opt.data.formats.table import FileForm, Row, Table, filled_width
from symss_opt.data.layout.header import Sought, find_header
from symss_opt.data.layout.table_column import columns_of
from symss_opt.data.layout.targets import is_numeric
from symss_opt.data.names import name_key

_SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Body:
    """A table, parted into its header and the rows below."""

    table: Table
    #: Empty if there is no header.
    names: list[str]
    #: The header's line or row, or 0.
    header_number: int
    #: The first rows that are not empty.
    sample: list[Row]
    #: Why it is not known whether there is a header. The row in question is among the data.
    doubt: str = ""

    def __iter__(self) -> Iterator[Row]:
        return (row for row in self.table if row.number > self.header_number)

    def label(self, name: str) -> str:
        """Name the file, with the sheet if it has several."""
        return f"{name} (sheet {self.table.sheet!r})" if self.table.sheet else name

    @cached_property
    def width(self) -> int:
        """The number of cells in the header, or else in most rows."""
        rows = [cells for _, cells in self.sample if len(cells) > 1]
        rows = [cells for cells in rows if not self._has_space(cells[1:])] or rows
        return len(self.names) or min(multimode(map(len, rows)), default=1)

    @cached_property
    def n_texts(self) -> int:
        """The number of columns that hold sentences."""
        return sum(column.holds_sentences for column in columns_of([""] * self.width, self.sample))

    def is_ragged(self, cells: list[str]) -> bool:
        """Say whether a row has cells too many, as where a text has a comma outside quotes."""
        if len(cells) <= self._n_named:
            # The rest of a text may stand in the place of a last cell that was left out.
            is_spaced = len(cells) == self._n_named and self._has_space(cells[-1:])
            return is_spaced and len(cells[-1].split()) > 2 and self._ends_in_labels
        if surplus := [cell for cell in cells[self.width :] if cell.strip()]:
            # SemEval names the two sources at the end of some rows. A stray tab adds one cell.
            are_notes = len(surplus) > 1 and not is_numeric(surplus[-1:])
            return not (are_notes and self.table.separator == "\t" and not self.names)
        # The cell too many may have pushed an empty one out, or gone into an unnamed column.
        return self._has_space(cells[1 if len(cells) > self.width else self._n_named :])

    @cached_property
    def _n_named(self) -> int:
        return filled_width(self.names) or self.width

    @cached_property
    def _ends_in_labels(self) -> bool:
        """Whether the last column has a word or two at most, where it starts with no space."""
        last = ["".join(cells[self._n_named - 1 : self._n_named]) for _, cells in self.sample]
        plain = [cell for cell in last if not cell.startswith(" ")]
        return self._n_named > 1 and bool(plain) and all(len(cell.split()) < 3 for cell in plain)

    def _has_space(self, cells: list[str]) -> bool:
        """Say whether a separator is followed by a space, as punctuation is."""
        is_spaced = (cell.startswith(" ") and not cell.isspace() for cell in cells)
        return self.table.separator not in ("", "\t") and any(is_spaced)


def body_of(table: Table, sought: Sought, form: FileForm) -> Body:
    """Find a table's header. A plain list has none, unless its first line is asked for."""
    rows, stated = list(islice(table, _SAMPLE_ROWS)), form.get("header")
    if table.is_list and rows and stated is None:
        stated = sought(rows[0].cells)
    if table.names:
        return Body(table, table.names, 0, rows)
    at, doubt = find_header(rows, sought, stated, table.row_noun)
    if at is None:
        return Body(table, [], 0, rows, doubt)
    return Body(table, rows[at].cells, rows[at].number, rows[at + 1 :])


def choose_sheet(bodies: list[Body], sought: Sought, name: str) -> Body:
    """Take the one sheet whose header is as sought, or else the one that is more than notes."""
    filled = [body for body in bodies if body.sample] or bodies[:1]
    long = [body for body in filled if not any(_outweighs(other, body) for other in filled)]
    found = (
        [body for body in filled if sought(body.names)]
        or [body for body in long if filled_width(body.names) > 1]
        or long
    )
    # A longer table of as many sentences is no sheet of notes, whatever its columns are called.
    if len(found) == 1:
        [chosen] = found
        longer = [body for body in filled if len(body.sample) > len(chosen.sample)]
        is_sure = sought(chosen.names) and not any(_dwarfs(body, chosen) for body in longer)
        rivals = [body for body in longer if body.names or not is_sure]
        found += [body for body in rivals if body.n_texts >= max(chosen.n_texts, 1)]
    if not found:
        raise ValueError("it has no visible sheet. Name one with --sheet (sheet= in Python).")
    if len(found) > 1:
        raise ValueError(
            f"several sheets could hold the data: {', '.join(repr(b.table.sheet) for b in found)}. "
            "Choose one with --sheet (sheet= in Python), by name or number from 1."
        )
    if found[0].table.doubt:
        warn(f"{name}: {found[0].table.doubt}")
    return found[0]


def _dwarfs(body: Body, other: Body) -> bool:
    return len(body.sample) > 10 * len(other.sample)


def _outweighs(body: Body, other: Body) -> bool:
    """Say whether another sheet can only be notes or a summary beside this one."""
    has_more = len(body.sample) > len(other.sample) and body.n_texts > other.n_texts
    return has_more or _dwarfs(body, other)


def has_names(wanted: Sequence[str | int], cells: list[str]) -> bool:
    """Say whether a row has all the names among a user's choice of columns, if there are any."""
    keys = {name_key(name) for name in map(str, wanted) if not name.strip().isdecimal()}
    return bool(keys) and keys <= {name_key(cell[:200]) for cell in cells}
