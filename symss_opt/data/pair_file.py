"""A table of pairs, checked once and then read in chunks."""

from __future__ import annotations

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import compress, islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, get_args

import numpy as np

from symss_opt._errors import unknown_name, warn
from symss_opt._names import TaskKind
from symss_opt.data.corpora import is_corpus_name, locate
from symss_opt.data.corpora.corpus_list import CORPORA
from symss_opt.data.formats.opening import open_tables
from symss_opt.data.formats.table import FileForm, Row
from symss_opt.data.layout.body import Body, body_of, choose_sheet, has_names
from symss_opt.data.layout.columns import Columns, choose_columns, split_choice
from symss_opt.data.layout.id_columns import IdColumns
from symss_opt.data.layout.targets import as_number, is_missing, narrow, read_targets
from symss_opt.data.names import distinct_names, ends_as_sentence, names_a_pair
from symss_opt.data.text import Pair, check_text

if TYPE_CHECKING:
    import pandas as pd

Source = str | os.PathLike[str]

_TASKS = get_args(TaskKind)


@dataclass(frozen=True)
class Chunk:
    """Consecutive rows of a file, the faulty ones included."""

    #: Every column of every row, as text.
    table: pd.DataFrame
    #: The pairs of the rows that are ``usable``.
    pairs: list[Pair]
    #: For each row, whether it has two sentences.
    usable: np.ndarray
    #: For each row, the line on which it starts.
    lines: list[int]


@dataclass(frozen=True)
class Dataset:
    """Complete pairs with their targets, and where they came from."""

    #: The file's name, or the corpus with its split, such as ``mrpc:test``.
    name: str
    #: One line for the user: the source, the number of pairs and the columns used.
    description: str
    pairs: list[Pair]
    y: np.ndarray | None
    lines: list[int]
    #: Every column of the same rows, as text.
    table: pd.DataFrame
    #: Their ``rater``, ``item`` and ``group``, where those were asked for and found, by line.
    ids: pd.DataFrame
    #: Why ``y`` is None, if there is a column for it.
    no_target: str = ""
    #: The name of the targets' column, or of the first rater's.
    target: str = ""


class PairFile:
    """A table of pairs whose columns are chosen and whose rows are checked, ready to be streamed.

    Opening reads the table once, so that whatever refuses it does so before any work is done.
    With ``with_target=False`` no target is looked for, and none is missed. With ``ids``, a row
    that has a column for each rater gives a pair for each rating.
    """

    def __init__(
        self,
        source: Source,
        *,
        columns: Columns | None = None,
        task: str | None = None,
        with_target: bool = True,
        ids: IdColumns | None = None,
        **form: Unpack[FileForm],
    ) -> None:
        if task not in (None, *_TASKS):
            raise unknown_name("task", task, _TASKS)
        self.name, path = find_source(source)
        try:
            wanted = split_choice(columns)
            self._body = _find_pairs(self.name, path, wanted, form)
            self._table = self._body.table
            self._layout = choose_columns(self._body, wanted, task, with_target, ids)
            self._check_rows()
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from error

    @property
    def n_columns(self) -> int:
        """The number of columns, used or not."""
        return len(self._layout.names)

    @property
    def description(self) -> str:
        """One line for the user: the source, the number of rows and the columns used."""
        source = self._body.label(self.name)
        if self.name == "sample":
            source += " (bundled; model-written and model-labelled)"
        rows = f"{self.n_rows:,} row{'s' if self.n_rows > 1 else ''}"
        if self._body.header_number > 1:
            rows += f" from {self._table.row_noun} {self._body.sample[0].number} on"
        return f"{source}: {rows}; {self._layout.describe()}"

    @property
    def complaint(self) -> str:
        """One line that names the faulty rows, or "" if there are none."""
        for position in (self._layout.first, self._layout.second):
            if position in self._empty:
                return self._is_empty(position)
        lines = defaultdict(list)
        for number, problem in sorted(self._problems.items()):
            lines[problem].append(number)
        parts = [f"{problem} on {self._listed(numbers)}" for problem, numbers in lines.items()]
        more = "; and more" if len(parts) > 5 else ""
        return f"{self.name}: {'; '.join(parts[:5])}{more}." if parts else ""

    @property
    def no_target(self) -> str:
        """One line that says so if the target's column is there but empty, or else ""."""
        targets = self._layout.targets
        return self._is_empty(targets[0]) if targets and self._y is None else ""

    def chunks(self, size: int) -> Iterator[Chunk]:
        """Yield all the rows in order, at most ``size`` at a time."""
        import pandas as pd

        rows, names = self._rows(), self._column_names()
        while batch := list(islice(rows, size)):
            usable = np.array([row.number not in self._unusable for row in batch])
            yield Chunk(
                table=pd.DataFrame([self._fitted(row) for row in batch], columns=names),
                pairs=[self._pair(row) for row in compress(batch, usable)],
                usable=usable,
                lines=[row.number for row in batch],
            )

    def datasets(self, size: int, *, skip_incomplete: bool = False) -> Iterator[Dataset]:
        """Yield the complete rows, at most ``size`` at a time; refuse faulty ones unless told."""
        if not self._used.any():
            raise ValueError(f"{self.complaint} No row is complete.")
        if self._problems and not skip_incomplete:
            raise ValueError(
                f"{self.complaint} Correct the file, or leave such rows out with --skip-incomplete "
                "(skip_incomplete=True in Python)."
            )
        if self._problems:
            what = "ratings" if self._layout.wide else "rows"
            warn(f"{self.complaint} These {what} are left out.")
        return self._datasets(size)

    def _datasets(self, size: int) -> Iterator[Dataset]:
        import pandas as pd

        # Narrowed over the whole file, so that every chunk has the same type.
        y = None if self._y is None else narrow(self._y[self._used.ravel()])
        layout, n_read, start = self._layout, 0, 0
        for chunk in self.chunks(size):
            rows, raters = np.nonzero(self._used[n_read : n_read + len(chunk.lines)])
            if len(rows):
                table, lines = chunk.table.iloc[rows], np.array(chunk.lines)[rows]
                ids = {kind: table.iloc[:, i].str.strip().array for kind, i in layout.ids.items()}
                if layout.wide:
                    ids["rater"] = chunk.table.columns[np.array(layout.wide)[raters]].array
                yield Dataset(
                    name=self.name,
                    description=self.description,
                    pairs=[chunk.pairs[i] for i in chunk.usable.cumsum()[rows] - 1],
                    y=None if y is None else y[start : start + len(rows)],
                    lines=lines.tolist(),
                    table=table.reset_index(drop=True),
                    ids=pd.DataFrame(ids, pd.Index(lines, name=self._table.row_noun)),
                    no_target=self.no_target,
                    target=layout.names[layout.targets[0]] if layout.targets else "",
                )
            n_read, start = n_read + len(chunk.lines), start + len(rows)

    def _rows(self) -> Iterator[Row]:
        width = len(self._layout.names)
        for number, cells in self._body:
            yield Row(number, cells + [""] * (width - len(cells)))

    def _pair(self, row: Row) -> Pair:
        where = f"a text on {self._table.row_noun} {row.number}"
        first, second = row.cells[self._layout.first], row.cells[self._layout.second]
        return check_text(first.strip(), where), check_text(second.strip(), where)

    def _fitted(self, row: Row) -> list[str]:
        """Return one cell for each column; surplus cells stay in the last, so that none is lost."""
        last = len(self._layout.names) - 1
        surplus = [cell for cell in row.cells[last + 1 :] if cell.strip()]
        return [*row.cells[:last], ",".join([row.cells[last], *surplus])]

    def _check_rows(self) -> None:
        targets = self._layout.targets
        self._problems: dict[int, str] = {}
        self._empty = {self._layout.first, self._layout.second}
        numbers: list[int] = []
        labels: list[str] = []
        for row in self._rows():
            numbers.append(row.number)
            labels += [row.cells[target] for target in targets]
            self._empty = {position for position in self._empty if not row.cells[position].strip()}
            if not all(self._pair(row)):
                self._problems[row.number] = "an empty sentence"
            elif self._layout.repeats_header(row.cells):
                self._problems[row.number] = "a repeated header"
            elif self._body.is_ragged(row.cells):
                self._problems[row.number] = "a cell too many (a separator outside quotes?)"
        self.n_rows = len(numbers)
        self._unusable = set(self._problems)
        self._y: np.ndarray | None = None
        known = np.ones((self.n_rows, 1), dtype=bool)
        if not all(map(is_missing, labels)):
            known = self._read_targets(labels, np.repeat(numbers, len(targets)).tolist())
        elif self._table.why_empty and self.no_target:
            warn(self.no_target)
        #: For each row and each column of targets, whether they give a pair to a dataset.
        self._used = known & np.array([[number not in self._unusable] for number in numbers])

    def _read_targets(self, cells: list[str], lines: list[int]) -> np.ndarray:
        """Read the targets, note the faulty rows, and mark the cells that have a value."""
        self._y, known, doubts = read_targets(cells)
        for indices, doubt in doubts:
            warn(f"{self.name}, {self._listed(sorted({lines[i] for i in indices}))}: {doubt}.")
        by_row = known.reshape(self.n_rows, -1)
        # A rater may leave an item out, as long as somebody rated it.
        is_rated = by_row.any(axis=1).repeat(by_row.shape[1])
        for index in np.flatnonzero(~known):
            if not is_missing(cell := cells[index].strip()):
                is_word = math.isnan(as_number(cell))
                fault = "in place of a number" if is_word else "far outside the scale"
                self._problems.setdefault(lines[index], f"{cell[:30]!r} {fault}")
            elif not is_rated[index]:
                self._problems.setdefault(lines[index], "no label")
        return by_row

    def _column_names(self) -> list[str]:
        layout = self._layout
        defaults = {layout.first: "sentence1", layout.second: "sentence2", layout.target: "target"}
        return distinct_names(layout.names, defaults)

    def _is_empty(self, position: int) -> str:
        title = self._layout.title(position)
        return f"{self.name}: {title} is of no use, as the column is empty.{self._table.why_empty}"

    def _listed(self, numbers: list[int]) -> str:
        return listed_rows(self._table.row_noun, numbers)


def _find_pairs(name: str, path: Path | None, wanted: list[str | int], form: FileForm) -> Body:
    def sought(cells: list[str]) -> bool:
        return has_names(wanted, cells) or names_a_pair(cells)

    bodies = [body_of(table, sought, form) for table in open_tables(path, form)]
    bodies = [body for body in bodies if body.width > 1 and body.sample] or bodies
    body = choose_sheet(bodies, sought, name)
    # Columns chosen by number make a doubtful row a pair, and so lose none.
    if body.doubt and not (wanted and all(str(c).strip().isdecimal() for c in wanted)):
        raise ValueError(body.doubt)
    if not body.sample:
        where = "below its header" if body.names else "in it"
        raise ValueError(f"there are no pairs {where}.")
    # With only two columns, a lone cell is as likely a pair that lacks its other half.
    titles = list(takewhile(_is_lone_title, body.sample[:-1]))
    if titles and not body.names and body.width > 2 and form.get("header") is None:
        rows = body.sample[len(titles) :]
        where = f"{body.table.row_noun} {rows[0].number}"
        warn(f"{name}: what stands above {where} is taken for a title.")
        return replace(body, header_number=titles[-1].number, sample=rows)
    return body


def _is_lone_title(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell.strip()]
    return len(cells) == 1 and not ends_as_sentence(cells[0])


def listed_rows(noun: str, numbers: list[int]) -> str:
    """Name the first ten of some lines or rows."""
    more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
    plural = "s" if len(numbers) > 1 else ""
    return f"{noun}{plural} {', '.join(map(str, numbers[:10]))}{more}"


def find_source(source: Source) -> tuple[str, Path | None]:
    """Return a source's name and its file, which is None for standard input."""
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Expected a path or a corpus name, not a {type(source).__name__}.")
    if source == "-":
        return "standard input", None
    if is_corpus_name(source):
        return locate(str(source))
    path = Path(source).expanduser()
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Name a file in it.")
    if not path.exists():
        nearest = get_close_matches(str(source), CORPORA, n=1, cutoff=0.7)
        hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Corpora: {', '.join(CORPORA)}."
        raise FileNotFoundError(f"There is no file or corpus named {str(source)!r}. {hint}")
    return path.name, path
