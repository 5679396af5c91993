"""Sentence pairs from a file or a named corpus, all at once."""

from typing import Unpack

import numpy as np

from symss_opt.data.formats.table import FileForm
from symss_opt.data.layout.columns import Columns
from symss_opt.data.layout.id_columns import IdColumns
from symss_opt.data.pair_file import Dataset, PairFile, Source
from symss_opt.data.text import Pair


def load_dataset(
    source: Source,
    *,
    columns: Columns | None = None,
    task: str | None = None,
    skip_incomplete: bool = False,
    ids: IdColumns | None = None,
    **form: Unpack[FileForm],
) -> Dataset:
    """Read as `read_pairs` does, keeping the source's name, line numbers and other columns."""
    file = PairFile(source, columns=columns, task=task, ids=ids, **form)
    return next(file.datasets(file.n_rows, skip_incomplete=skip_incomplete))


def read_pairs(
    source: Source,
    *,
    columns: Columns | None = None,
    task: str | None = None,
    skip_incomplete: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    quotes: bool | None = None,
) -> tuple[list[Pair], np.ndarray | None]:
    """Read sentence pairs, and their scores or labels, from a file or a named corpus.

    Parameters
    ----------
    source : str or path
        A CSV, TSV, JSON Lines, xlsx or Parquet file, which may be compressed; ``"-"`` for standard
        input; or a corpus: ``"mrpc"``, ``"stsb"``, ``"sick"``, ``"paws"``, ``"sts3k"``,
        ``"stsb-es"``, or the bundled ``"experiment2"`` and ``"sample"``. A split follows a colon:
        ``"mrpc:test"``.
    columns : sequence of str or int, or str, default=None
        The two sentence columns and, if one is wanted, the target, each by name or by number
        counting from 1: ``["old", "new", "same"]`` or ``"2,3,1"``. By default they are chosen by
        their names and content.
    task : {"similarity", "paraphrase", "ranking"}, default=None
        Which target to take from a file that has a score, a label or a rank.
    skip_incomplete : bool, default=False
        Leave out, with a warning, the rows that lack a sentence or a target.
    encoding : str, default=None
        That of a text file, such as ``"cp1250"``. By default a byte-order mark decides, or else
        it is UTF-8; a file that is not valid UTF-8 is read as Windows-1252, with a warning.
    sheet : str or int, default=None
        That of a workbook, by name or by number from 1. It is needed where several could hold the
        data.
    header : bool, default=None
        Whether the table has a header. It is needed where the first rows leave that open.
    quotes : bool, default=None
        Whether quotes enclose the cells of a text file, or are part of its texts. It is needed
        where a stray quote could join rows.

    Returns
    -------
    pairs : list of (str, str)
        The sentences, without the white space around them.
    y : ndarray of shape (n_pairs,) or None
        Scores as floats; 1/0, yes/no and TRUE/FALSE as 1 and 0; other labels as they are
        written. None if the file has no target.

    Raises
    ------
    ValueError
        If the columns are ambiguous, a row is incomplete or a text is too long. The message
        names the lines.
    OSError
        If the file or the corpus cannot be had.

    Examples
    --------
    >>> pairs, y = read_pairs("experiment2")
    >>> len(pairs), y.shape
    (12, (12,))
    """
    form = FileForm(encoding=encoding, sheet=sheet, header=header, quotes=quotes)
    dataset = load_dataset(
        source, columns=columns, task=task, skip_incomplete=skip_incomplete, **form
    )
    return dataset.pairs, dataset.y
