"""Compute the features of a file once, to fit or score them later."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt._outputs import check_outputs
from symss_opt._progress import status
from symss_opt.data import PairFile, Split
from symss_opt.data.corpora import corpus_language, file_at_hand, label
from symss_opt.data.formats.table import FileForm
from symss_opt.data.ids import read_ids
from symss_opt.data.layout.columns import Columns
from symss_opt.data.layout.id_columns import NONE, IdColumns
from symss_opt.data.names import names_ranks
from symss_opt.data.pair_file import Source
from symss_opt.features import RoleFeatures
from symss_opt.streaming.chunks import in_chunks
from symss_opt.streaming.features_file import Block, FeaturesFile, write_blocks


def write_features(
    source: Source,
    path: str | os.PathLike[str],
    features: RoleFeatures | None = None,
    *,
    columns: Columns | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    quotes: bool | None = None,
    skip_incomplete: bool = False,
    rater: str | None = None,
    item: str | None = None,
) -> int:
    """Write the features of a file's pairs, with their texts and targets, as Parquet.

    Parameters
    ----------
    source : str or path
        A file or a corpus, as for `symss_opt.read_pairs`.
    path : str or path
        The features file, which appears whole or not at all.
    features : RoleFeatures, optional
        By default, ``RoleFeatures()``, in a corpus's own language.
    columns, encoding, sheet, header, quotes, skip_incomplete
        As for `symss_opt.read_pairs`.
    rater, item
        As for `symss_opt.read_ratings`. The file keeps those ids.

    Returns
    -------
    int
        The number of pairs written.

    Examples
    --------
    >>> write_features("experiment2", "features.parquet", RoleFeatures("paper"))
    12
    """
    if not isinstance(features, RoleFeatures | None):
        raise TypeError(f"features must be None or a RoleFeatures(...), not {features!r}.")
    path = Path(path).expanduser()
    if path.suffix.lower() in {".csv", ".tsv", ".jsonl", ".json", ".xlsx", ".txt"}:
        raise ValueError(f"Features are written as Parquet. Try {path.with_suffix('.parquet')}")
    check_outputs({"path": [path]}, [file_at_hand(source)])
    form = FileForm(encoding=encoding, sheet=sheet, header=header, quotes=quotes)
    file = PairFile(source, columns=columns, ids=IdColumns(rater, item), **form)
    status(file.description)
    features = features or RoleFeatures(language=corpus_language(source) or DEFAULT_LANGUAGE)
    named = [kind for kind, name in (("rater", rater), ("item", item)) if name not in (None, NONE)]
    blocks = _blocks(file, features, skip_incomplete, named)
    return write_blocks(blocks, label(file.name), path)


def read_features(path: str | os.PathLike[str]) -> Split:
    """Read a file that `write_features` or ``symss features`` wrote.

    Parameters
    ----------
    path : str or path

    Returns
    -------
    Split
        Its ``name``, the matrix ``X`` with its settings, the targets ``y`` (None if the source had
        none) and the ``pairs`` of texts.

    Examples
    --------
    >>> _ = write_features("experiment2", "features.parquet", RoleFeatures("paper"))
    >>> stored = read_features("features.parquet")
    >>> stored.X.shape, stored.y.shape
    ((12, 11), (12,))
    """
    if stored := FeaturesFile.open(path):
        return stored.read()
    if not Path(path).expanduser().exists():
        raise FileNotFoundError(f"There is no file {path}.")
    raise ValueError(f"{path} is damaged or is not a features file. Make one with write_features.")


def _blocks(
    file: PairFile, features: RoleFeatures, skip_incomplete: bool, named: list[str]
) -> Iterator[Block]:
    for part in in_chunks(partial(file.datasets, skip_incomplete=skip_incomplete), file.n_rows):
        if names_ranks(part.target):
            raise ValueError(
                f"{file.name}: {part.target!r} holds ranks, and a features file keeps no sets. "
                "Give the file of texts to `symss fit ranking`."
            )
        for kind in named:
            read_ids(part.ids[kind], kind, len(part.pairs), is_whole=False)
        rows = pd.DataFrame(part.pairs, columns=["sentence1", "sentence2"])
        rows.insert(0, "line", part.lines)
        if part.y is not None:
            rows["target"] = part.y
        yield rows.join(part.ids.reset_index(drop=True)), features.transform(part.pairs)
