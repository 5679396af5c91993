"""Which separator and quoting a text table uses, found by letting `csv` try each."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, islice
from typing import NamedTuple

from symss_opt.data.headers import names_a_pair
from symss_opt.data.text import MAX_TEXT_LENGTH

Lines = Callable[[], Iterable[str]]

# Rarest in prose first: a line with a tab and a comma is split at the tab.
_SEPARATORS = "\t;|,"


class Row(NamedTuple):
    """The cells of one record, and the line on which it starts."""

    number: int
    cells: list[str]


def split_lines(lines: Lines) -> Callable[[], Iterator[Row]]:
    """Return a function that reads the lines as rows."""
    sample = [line[:MAX_TEXT_LENGTH] for line in islice(filter(str.strip, lines()), 200)]
    separator = max(_SEPARATORS, key=lambda separator: _separator_rank(sample, separator))
    quoted = _is_quoted(lines, separator)
    return lambda: _rows(lines(), separator, quoted)


def _separator_rank(sample: list[str], separator: str) -> tuple[bool, float]:
    """Rank a separator by whether it reveals a header, then by the share of rows that it splits."""
    rows = list(csv.reader(sample[:30], delimiter=separator, quoting=csv.QUOTE_NONE))
    has_header = any(names_a_pair(cells) for cells in rows)
    # To be fair to one separator, text quoted for the sake of another must not count.
    outside_quotes = "".join("".join(sample).split('"')[::2]).split("\n")
    share = max(
        _share_split(sample, separator) * (separator == "\t"),
        _share_split(list(filter(str.strip, outside_quotes)), separator),
    )
    return has_header, min(share, 0.8)


def _share_split(lines: list[str], separator: str) -> float:
    below_title = list(dropwhile(lambda line: separator not in line, lines))
    split = sum(separator in line for line in below_title)
    return split / max(len(below_title), len(lines) / 2, 1)


def _is_quoted(lines: Lines, separator: str) -> bool:
    """Say whether quotes enclose cells or are part of the text, as in MRPC and STS-B.

    A stray quote taken for an opening one swallows the rows after it. So the reading with fewer
    ragged rows wins, and then the one with more rows.
    """
    if not any('"' in line for line in lines()):
        return True
    literal = _raggedness(_rows(lines(), separator, quoted=False))
    try:
        return _raggedness(_rows(lines(), separator, quoted=True)) <= literal
    except ValueError:
        if separator == "\t" or literal[0] == 0:
            return False
        raise


def _raggedness(rows: Iterable[Row]) -> tuple[int, int, int]:
    widths = (len(row.cells) for row in rows if "".join(row.cells).strip())
    counts = Counter(dropwhile(lambda width: width < 2, widths))
    usual = max(counts.values(), default=0)
    return counts.total() - usual, -usual, not counts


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
        for cells in reader:
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and reader.line_num == number:
            raise ValueError(
                f"a cell on line {number} is too long: the limit for a text is "
                f"{MAX_TEXT_LENGTH:,} characters. Split it into sentences or paragraphs."
            ) from error
        raise ValueError(
            f"line {number} has a quote that does not close at the end of its cell. "
            'Put the whole cell in quotes and double the quotes inside it ("").'
        ) from error
