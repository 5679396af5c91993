"""Which separator and which quoting `csv` should read a text table with."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, islice
from threading import Lock
from typing import NamedTuple

from symss_opt.data.content import Lines
from symss_opt.data.names import names_a_pair, names_a_text
from symss_opt.data.text import MAX_TEXT_LENGTH

# Rarest in prose first, each with a use that is neither punctuation nor part of a number.
# `csv.Sniffer` will not do: sentences lead it to pick a space or a letter.
_SEPARATORS = {
    "\t": re.compile(r"\t"),
    ";": re.compile(r";(?! )"),
    "|": re.compile(r"\|(?! )"),
    ",": re.compile(r"(?<!\d),(?! )|,[^ \d]"),
}
_QUOTED_CELL = re.compile(r'(^|[\t;|,] ?)"(?:[^"]|"")*+"(?=[\t;|,]|$)', re.MULTILINE)
#: The first line by which Excel is told the separator.
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[,;\t]*\n?', re.IGNORECASE)
_MOST, _SAMPLE_LINES = 0.75, 200
#: A control character, which no text holds.
_UNIT_SEPARATOR = "\x1f"
_LIMIT_LOCK = Lock()


class Row(NamedTuple):
    """The cells of one record, and the line on which it starts."""

    number: int
    cells: list[str]


def split_lines(lines: Lines) -> Callable[[], Iterator[Row]]:
    """Return a function that reads the lines as rows."""
    if declared := _DECLARED.fullmatch(next(iter(lines()), "")):
        return _split_at(declared[1], lambda: chain(["\n"], islice(lines(), 1, None)))
    sample, skeleton = _sample(lines)
    separator = max(
        _SEPARATORS,
        key=lambda separator: (_shows_header(sample, separator), *_fit(skeleton, separator)),
    )
    return _split_at(separator, lines)


def has_columns(lines: Lines) -> bool:
    """Tell a table from a list of texts, which have commas and semicolons of their own."""
    sample, skeleton = _sample(lines)
    first = sample[0] if sample else ""
    cells = re.split(r"[\t;|,]", first[:MAX_TEXT_LENGTH])
    is_header = any(map(names_a_text, cells)) and all(len(c.split()) < 3 for c in cells)
    # "Question, please" is a text, unless every line below has a comma too.
    is_parted = any(
        use.search(first) or all(separator in line for line in skeleton)
        for separator, use in _SEPARATORS.items()
    )
    if is_header and is_parted:
        return True
    # Under a header of one name, every separator belongs to a text.
    is_table = any(_fit(skeleton, separator)[0] for separator in _SEPARATORS)
    return bool(_DECLARED.fullmatch(first)) or (is_table and not names_a_text(first))


def one_column(lines: Lines) -> Callable[[], Iterator[Row]]:
    """Return a function that reads each line, or each quoted text of several, as one cell."""
    return _split_at(_UNIT_SEPARATOR, lines)


def _sample(lines: Lines) -> tuple[list[str], list[str]]:
    sample = list(islice(filter(str.strip, lines()), _SAMPLE_LINES))
    # What is quoted for the sake of one separator must not count for another.
    return sample, _QUOTED_CELL.sub(r"\1x", "".join(sample)).removesuffix("\n").split("\n")


def _split_at(separator: str, lines: Lines) -> Callable[[], Iterator[Row]]:
    quoted = _is_quoted(lines, separator)
    return lambda: _rows(lines(), separator, quoted)


def _shows_header(sample: list[str], separator: str) -> bool:
    return any(names_a_pair(line[:MAX_TEXT_LENGTH].split(separator)) for line in sample[:30])


def _fit(lines: list[str], separator: str) -> tuple[bool, float]:
    """Say whether a separator stands on most lines as punctuation would not, and on how many."""
    lines_below_title = list(dropwhile(lambda line: separator not in line, lines))
    n_lines = max(len(lines_below_title), len(lines) / 2)
    unspaced = sum(bool(_SEPARATORS[separator].search(line)) for line in lines_below_title)
    found = sum(separator in line for line in lines_below_title)
    return unspaced / n_lines >= _MOST, min(found / n_lines, _MOST)


def _is_quoted(lines: Lines, separator: str) -> bool:
    """Say whether quotes enclose cells or are part of the text, as in MRPC and STS-B.

    A stray quote taken for an opening one swallows the rows after it. So in a tab file the reading
    with fewer ragged rows wins, and then the one with more rows.
    """
    if not any('"' in line for line in lines()):
        return True
    literal = _raggedness(_rows(lines(), separator, quoted=False))
    try:
        quoted = _raggedness(_rows(lines(), separator, quoted=True))
    except ValueError:
        if separator == "\t" or literal[0] == 0:
            return False
        raise
    return separator != "\t" or quoted <= literal


def _raggedness(rows: Iterable[Row]) -> tuple[int, int]:
    widths = (len(row.cells) for row in rows if "".join(row.cells).strip())
    counts = Counter(dropwhile(lambda width: width < 2, widths))
    usual = max(counts.values(), default=0)
    return counts.total() - usual, -usual


def _rows(lines: Iterable[str], separator: str, quoted: bool) -> Iterator[Row]:
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != "\t",
        strict=True,
    )
    number = 1
    try:
        while (cells := _next_of_any_length(reader)) is not None:
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {number} has a quote that does not close at the end of its cell. "
            'Put the whole cell in quotes and double the quotes inside it ("").'
        ) from error


def _next_of_any_length(reader: Iterator[list[str]]) -> list[str] | None:
    """Lift the limit on a cell's length, which `csv` keeps for the whole process, for one row."""
    with _LIMIT_LOCK:
        usual = csv.field_size_limit(2**31 - 1)
        try:
            return next(reader, None)
        finally:
            csv.field_size_limit(usual)
