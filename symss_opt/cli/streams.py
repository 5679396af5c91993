"""Features and scores of a file, a chunk at a time, so that memory does not grow with the work."""

import json
import math
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from symss_opt._files import whole_file
from symss_opt._progress import note
from symss_opt.cli.features_file import RECOMPUTING, Block, FeaturesFile, columns_of, suits
from symss_opt.cli.settings import Settings
from symss_opt.data import PairFile, csv_text, write_table
from symss_opt.features import RoleFeatures
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import weight_vector

Part = TypeVar("Part")

#: Enough rows to repay starting the workers.
CHUNK_ROWS = 5000
SAMPLE_CREDIT = " (model-written, model-labelled)"

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_WRITTEN_WHOLE = (".jsonl", ".xlsx", ".parquet")


def label(name: str) -> str:
    """Name a data set in results, so that the bundled sample never passes for a corpus."""
    return f"bundled sample{SAMPLE_CREDIT}" if name == "sample" else name


def feature_blocks(
    file: PairFile, transformer: RoleFeatures, skip_incomplete: bool
) -> Iterator[Block]:
    """Yield the complete rows of a file with their features."""
    for part in _announced(file.datasets(CHUNK_ROWS, skip_incomplete=skip_incomplete), file):
        rows = pd.DataFrame(part.pairs, columns=["sentence1", "sentence2"])
        rows.insert(0, "line", part.lines)
        if part.y is not None:
            rows["target"] = part.y
        yield rows, transformer.transform(part.pairs)


def scored_tables(
    source: str, profile: WeightProfile, columns: str | None, settings: Settings
) -> Iterator[pd.DataFrame]:
    """Yield every row of a file with its score, which is NaN where the row has no pair."""
    if stored := FeaturesFile.open(source):
        note(stored.description)
        for number, (rows, matrix) in enumerate(stored.blocks(CHUNK_ROWS)):
            wanted = {**(profile.features or {}), "terms": settings.table("features").get("terms")}
            if profile.features and not suits(matrix, wanted, columns_of(profile)):
                if not number:
                    note(RECOMPUTING.format(stored.name))
                matrix = _transformer(profile, settings).transform(rows[["sentence1", "sentence2"]])
            yield _with_scores(rows, profile.score(matrix), profile)
        return
    if profile.features is None:
        raise ValueError(
            "This profile was fitted on a user's own matrix, so it cannot score text. "
            "Fit one on sentence pairs, or leave --profile out."
        )
    transformer = _transformer(profile, settings)
    file = PairFile(source, columns=columns, with_target=False)
    note(file.description)
    if file.complaint:
        warnings.warn(f"{file.complaint} These rows get no score.", stacklevel=1)
    for chunk in _announced(file.chunks(CHUNK_ROWS), file):
        scores = np.full(len(chunk.table), np.nan)
        if chunk.pairs:
            scores[chunk.usable] = profile.score(transformer.transform(chunk.pairs))
        yield _with_scores(chunk.table, scores, profile)


def _transformer(profile: WeightProfile, settings: Settings) -> RoleFeatures:
    """Build the profile's transformer, and see that it lacks no term before any text is parsed."""
    transformer = settings.role_features().set_params(**profile.features or {}).fit(None)
    weight_vector(profile, empty_matrix(transformer.get_feature_names_out()))
    return transformer


def csv_parts(tables: Iterable[pd.DataFrame], separator: str = ",") -> Iterator[str]:
    """Format tables as the parts of one CSV text."""
    for number, table in enumerate(tables):
        yield csv_text(table, header=number == 0, separator=separator)


def json_parts(tables: Iterable[pd.DataFrame]) -> Iterator[str]:
    """Format tables as the parts of one JSON array, with a line for each row."""
    for number, table in enumerate(tables):
        records = table.astype(object).where(table.notna(), None).to_dict("records")
        yield (",\n" if number else "[\n") + ",\n".join(map(json.dumps, records))
    yield "\n]\n"


def write_tables(tables: Iterable[pd.DataFrame], path: Path) -> None:
    """Write tables as one file, in the format that its suffix names."""
    suffix = path.suffix.lower()
    if suffix in _WRITTEN_WHOLE:
        write_table(pd.concat(tables), path)
    elif suffix in _SEPARATORS:
        with whole_file(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            file.writelines(csv_parts(tables, _SEPARATORS[suffix]))
    else:
        known = ", ".join([*_SEPARATORS, *_WRITTEN_WHOLE])
        raise ValueError(f"Cannot tell a format from the name {path}. End it in one of: {known}.")


def _announced(parts: Iterable[Part], file: PairFile) -> Iterator[Part]:
    total = math.ceil(file.n_rows / CHUNK_ROWS)
    for number, part in enumerate(parts, 1):
        if total > 1:
            note(f"Part {number} of {total}")
        yield part


def _with_scores(table: pd.DataFrame, scores: np.ndarray, profile: WeightProfile) -> pd.DataFrame:
    added = {"similarity": scores}
    if profile.threshold is not None:
        added["paraphrase"] = pd.arrays.IntegerArray(
            (scores > profile.threshold).astype(int), mask=np.isnan(scores)
        )
    for name in added.keys() & table.columns:
        kept = name
        while kept in table.columns:
            kept += "_input"
        warnings.warn(f"The input's column {name!r} is kept as {kept!r}.", stacklevel=1)
        table = table.rename(columns={name: kept})
    return table.assign(**added)
