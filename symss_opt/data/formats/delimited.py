"""Lines of text as rows: which separator parts their cells, and whether quotes enclose them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, dropwhile, islice
from threading import Lock

from symss_opt.data.formats.content import Lines
from symss_opt.data.formats.table import Row, Table
from symss_opt.data.names import is_sentence, name_words, names_a_column, names_a_pair, names_a_text
from symss_opt.data.text import MAX_TEXT_LENGTH

# Rarest in prose first, each with a use that is neither punctuation nor part of a number.
# `csv.Sniffer` will not do: sentences lead it to pick a space or a letter.
_SEPARATORS = {
    "\t": re.compile(r"\t"),
    ";": re.compile(r";(?! )"),
    "|": re.compile(r"\|(?! )"),
    ",": re.compile(r"(?<!\d),(?! )|,[^ \d]"),
}
#: A quoted cell or an HTML entity, whose separators are text.
_ENCLOSED = re.compile(r'(^|[\t;|,] *)"(?:[^"]|"")*+"(?=[\t;|,]|$)|&(?:#\w+|[a-z]{2,6});', re.M)
_MARK = "\0"
#: The first line by which Excel is told the separator.
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[,;\t]*\n?', re.IGNORECASE)
_MOST, _SAMPLE_LINES, _BATCH = 0.75, 200, 200
#: A control character, which no text holds.
_NO_SEPARATOR = "\x1f"
_LIMIT_LOCK = Lock()
_IF_TEXT = "If the file's quotes are part of its texts, give --no-quotes (quotes=False in Python)."


def read_delimited(lines: Lines, quotes: bool | None, *, one_column: bool = False) -> Table:
    """Part the lines into cells. ``quotes`` says whether those may stand in quotes."""
    sample, skeleton = _sample(lines)
    n_declared = 0
    if one_column:
        separator = _NO_SEPARATOR
    elif declared := _DECLARED.fullmatch(next(iter(lines()), "")):
        separator, n_declared = declared[1], 1
    else:
        separator = max(_SEPARATORS, key=partial(_rank, sample, skeleton))
    # In `a, "b"` the space is no part of the cell. In what programs write, it is.
    text = "\n".join(skeleton)
    pattern = re.escape(separator)
    is_spaced = separator in ",;|" and bool(
        re.search(rf"{pattern} +{_MARK}", text) or not re.search(rf"{pattern}\S", text)
    )

    def read(quoted: bool) -> Iterator[Row]:
        source = chain(["\n"] * n_declared, islice(lines(), n_declared, None))
        return _rows(source, separator, quoted, is_spaced)

    if quotes is None:
        has_quotes = any('"' in line for line in lines())
        quotes = has_quotes and _is_quoted(read(True), read(False), separator, is_spaced)
    return Table(partial(read, quotes), separator=separator)


def has_columns(lines: Lines) -> bool:
    """Tell a CSV file of several columns from one of texts that hold commas."""
    sample, skeleton = _sample(lines)
    first = sample[0] if sample else ""
    # "Question, please" is a text, unless every line below has a comma too.
    is_parted = any(
        use.search(first) or all(separator in line for line in skeleton)
        for separator, use in _SEPARATORS.items()
    )
    if _DECLARED.fullmatch(first) or (is_parted and _names_texts(first)):
        return True
    # Under a header of one name, every separator belongs to a text. A title has a header below it.
    is_one_name = names_a_text(first) and not any(map(_names_texts, sample[1:2]))
    return any(_fit(skeleton, s)[0] for s in _SEPARATORS) and not is_one_name


def is_plainly_a_table(lines: Lines, header: bool | None) -> bool:
    """Tell a table from a list: it has tabs, or starts with a header such as ``id,text``."""
    sample, skeleton = _sample(lines)
    first = sample[0] if sample else ""
    has_header = header is not False and any(_heads(sample, skeleton, s) for s in _SEPARATORS)
    return has_header or _fit(skeleton, "\t")[0] or bool(_DECLARED.fullmatch(first))


def _names_texts(line: str) -> bool:
    cells = re.split(r"[\t;|,]", line[:MAX_TEXT_LENGTH])
    return any(map(names_a_text, cells)) and not any(map(is_sentence, cells))


def _sample(lines: Lines) -> tuple[list[str], list[str]]:
    """Give the first lines, as they are and with a mark in place of all that is enclosed."""
    sample = list(islice(filter(str.strip, lines()), _SAMPLE_LINES))
    skeleton = _ENCLOSED.sub(lambda m: "x" if m[1] is None else m[1] + _MARK, "".join(sample))
    return sample, skeleton.removesuffix("\n").split("\n")


def _rank(sample: list[str], skeleton: list[str], separator: str) -> tuple[float, ...]:
    """Prefer a separator that brings out a header, and then the one that fits the lines best."""
    has_pair = any(names_a_pair(line[:MAX_TEXT_LENGTH].split(separator)) for line in sample[:30])
    return _heads(sample, skeleton, separator), has_pair, *_fit(skeleton, separator)


def _heads(sample: list[str], skeleton: list[str], separator: str) -> bool:
    """Say whether the first line is like ``id,text``, and most lines have its separator."""
    cells = sample[0][:MAX_TEXT_LENGTH].strip().split(separator) if sample else []
    if len(cells) < 2 or any(map(is_sentence, cells)) or _fit(skeleton, separator)[1] < _MOST:
        return False
    has_id = name_words(cells[0])[-1:] == ["id"]
    # "Question, please" is a text, but "id, text" is not.
    is_parted = bool(_SEPARATORS[separator].search(skeleton[0]))
    are_known = all(names_a_column(cell) and " " not in cell.strip() for cell in cells)
    return are_known or (is_parted and (has_id or _names_texts(sample[0])))


def _fit(lines: list[str], separator: str) -> tuple[bool, float]:
    """Say whether a separator stands on most lines as punctuation would not, and on how many."""
    lines_below_title = list(dropwhile(lambda line: separator not in line, lines))
    n_lines = max(len(lines_below_title), len(lines) / 2)
    unspaced = sum(bool(_SEPARATORS[separator].search(line)) for line in lines_below_title)
    found = sum(separator in line for line in lines_below_title)
    return unspaced / n_lines >= _MOST, min(found / n_lines, _MOST)


def _is_quoted(
    quoted: Iterator[Row], literal: Iterator[Row], separator: str, is_spaced: bool
) -> bool:
    """Say whether quotes enclose cells or are part of the text, as in MRPC and STS-B.

    A stray quote taken for an opening one swallows the rows after it. So in a tab file the reading
    with fewer ragged rows wins, and then the one with more rows.
    """
    spanning: list[Row] = []
    try:
        raggedness = _raggedness(quoted, spanning)
    except ValueError:
        if separator == "\t" or _raggedness(literal, [])[0] == 0:
            return False
        raise
    if separator == "\t":
        return raggedness <= _raggedness(literal, [])
    # A file with many cells of several lines was written by a program that knows how to quote.
    stray = [row for row in spanning if _holds_rows(row.cells, separator, is_spaced)]
    is_one_column = separator == _NO_SEPARATOR
    if stray and (len(spanning) == 1 if is_one_column else 2 * len(stray) >= len(spanning)):
        first, cells = stray[0]
        last = first + "".join(cells).count("\n")
        raise ValueError(
            f"a quote makes one row of lines {first} to {last}, though each looks like a row. "
            f"{_IF_TEXT} If they are one row, give --quotes."
        )
    return True


def _holds_rows(cells: list[str], separator: str, is_spaced: bool) -> bool:
    """Say whether each line of a row could be a row by itself."""
    lines = separator.join(cells).split("\n")
    if len(cells) == 1:
        return len(lines) > 2 and all(len(line.split()) > 2 for line in lines)
    # The comma of "1,200" parts no cells, nor one before a space unless all do.
    use = re.compile(rf"{re.escape(separator)}(?!(?<=\d,)\d{{3}}\b{'' if is_spaced else '| '})")
    return all(len(use.findall(line)) >= len(cells) - 1 for line in lines)


def _raggedness(rows: Iterable[Row], spanning: list[Row]) -> tuple[int, int]:
    """Count the rows of an odd width and, negated, the others. Collect those of several lines."""
    widths = []
    for row in rows:
        if (text := "".join(row.cells)).strip():
            widths.append(len(row.cells))
            if "\n" in text:
                spanning.append(row)
    counts = Counter(dropwhile(lambda width: width < 2, widths))
    usual = max(counts.values(), default=0)
    return counts.total() - usual, -usual


def _rows(lines: Iterable[str], separator: str, quoted: bool, is_spaced: bool) -> Iterator[Row]:
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=is_spaced,
        strict=True,
    )
    number = 1
    while True:
        batch = []
        # `csv` keeps its limit on a cell's length for the whole process, so it is put back.
        with _LIMIT_LOCK:
            usual = csv.field_size_limit(2**31 - 1)
            try:
                for cells in islice(reader, _BATCH):
                    batch.append(Row(number, cells))
                    number = reader.line_num + 1
            except csv.Error as error:
                raise ValueError(
                    f"line {number} has a quote that does not close at the end of its cell. Put "
                    f'the whole cell in quotes and double the quotes inside it (""). {_IF_TEXT}'
                ) from error
            finally:
                csv.field_size_limit(usual)
        if not batch:
            return
        yield from batch
