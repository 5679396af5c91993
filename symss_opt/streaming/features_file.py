"""The format of a features file.

Its columns are ``line``, ``sentence1``, ``sentence2``, those of ``target``, ``rater`` and ``item``
that the source has, and the feature matrix. Its metadata holds the format's version, the source and
the feature settings. Every version of the package reads every earlier format.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from symss_opt._errors import newer_format
from symss_opt._files import whole_file
from symss_opt._names import (
    ATTRS_KEY,
    are_compatible,
    feature_columns,
    spelled_out,
)
from symss_opt.data import Split
from symss_opt.features.settings import FeatureSettings
from symss_opt.scoring import WeightProfile

#: Format 2 added the language, and 3 the judge.
FORMAT_VERSION = 3
_KEY = b"symss-features"
_IDS = ("rater", "item")
RECOMPUTING = "{} lacks features that are needed, so they are computed from its sentences."

#: Consecutive pairs: the columns that say which they are, and their feature matrix.
Block = tuple[pd.DataFrame, pd.DataFrame]


def suits(matrix: pd.DataFrame, settings: Mapping[str, Any], columns: Iterable[str]) -> bool:
    """Say whether a stored matrix is current, and has these settings and columns."""
    if settings.get("terms"):
        return False  # A user's function may have been edited since it filled its column.
    stored, versions = (matrix.attrs[ATTRS_KEY][part] for part in ("settings", "versions"))
    wanted = spelled_out(settings)
    is_other = any(wanted.get(k, v) != v for k, v in spelled_out(stored).items())
    if is_other or set(columns) - set(matrix):
        return False
    current = FeatureSettings(stored["method"]).method_source.module.VERSION
    return are_compatible(versions.get("features"), current)


def columns_of(profile: WeightProfile | None) -> list[str]:
    """Name the columns of a profile's penalties."""
    return feature_columns((), profile.penalties if profile else ())


def write_blocks(blocks: Iterable[Block], source: str, path: Path) -> int:
    """Write the blocks as they come, to a file that appears once it is whole; count the rows."""
    writer, n_rows = None, 0
    with whole_file(path) as partial, ExitStack() as stack:
        for rows, matrix in blocks:
            table = pa.Table.from_pandas(rows.join(matrix), preserve_index=False)
            if writer is None:
                header = {"format_version": FORMAT_VERSION, "source": source}
                metadata = {
                    _KEY: json.dumps(header | matrix.attrs[ATTRS_KEY]),
                    # pandas.read_parquet restores these, so the estimators see the settings.
                    b"PANDAS_ATTRS": json.dumps(matrix.attrs),
                }
                schema = table.schema.with_metadata(metadata)
                writer = stack.enter_context(
                    pq.ParquetWriter(partial, schema, write_page_checksum=True)
                )
            writer.write_table(table)
            n_rows += len(table)
    return n_rows


class FeaturesFile:
    """A features file, open for reading."""

    def __init__(self, path: Path, metadata: pq.FileMetaData) -> None:
        self._path = path
        self.n_rows: int = metadata.num_rows
        #: Those that `blocks` gives beside the matrix.
        self.n_columns = sum(":" not in name for name in metadata.schema.names)
        with self._reading():
            header = json.loads(metadata.metadata[_KEY])
            is_newer = header["format_version"] > FORMAT_VERSION
            if not is_newer:
                self.source: str = header["source"]
                self.record = {name: dict(header[name]) for name in ("settings", "versions")}
        if is_newer:
            raise newer_format(path, header["format_version"], FORMAT_VERSION)

    @classmethod
    def open(cls, source: str | os.PathLike[str]) -> Self | None:
        """Open ``source``, or return None if it is anything but a features file."""
        if not isinstance(source, str | os.PathLike):
            return None
        path = Path(source).expanduser()
        try:
            # Only a regular file: looking into a pipe would take its content from the next reader.
            metadata = pq.read_metadata(path) if path.is_file() else None
        except (pa.ArrowException, OSError):
            return None
        return cls(path, metadata) if metadata and _KEY in (metadata.metadata or {}) else None

    @property
    def name(self) -> str:
        """The file's name and that of its source."""
        return f"{self._path.name} (features of {self.source})"

    @property
    def description(self) -> str:
        """One line for the user: the source, the number of rows and the settings."""
        settings = (f"{name} {value}" for name, value in self.record["settings"].items() if value)
        return f"{self.name}: {self.n_rows:,} rows; {', '.join(settings)}"

    def read(self) -> Split:
        """Return all the rows at once."""
        [(rows, matrix)] = self.blocks(self.n_rows)
        pairs = list(zip(rows["sentence1"], rows["sentence2"], strict=True))
        return Split(
            self.name, matrix, rows["target"].to_numpy() if "target" in rows else None, pairs
        )

    def ids(self) -> pd.DataFrame:
        """Return the rows' ``rater`` and ``item``, where the file has them, by line."""
        with self._reading(), pq.ParquetFile(self._path, page_checksum_verification=True) as file:
            names = [name for name in ("line", *_IDS) if name in file.schema_arrow.names]
            return file.read(names).to_pandas().set_index("line")

    def blocks(self, size: int) -> Iterator[Block]:
        """Yield all the rows in order, at most ``size`` at a time."""
        with self._reading(), pq.ParquetFile(self._path, page_checksum_verification=True) as file:
            for batch in file.iter_batches(size):
                table = batch.to_pandas()
                matrix = table.filter(like=":")
                matrix.attrs = {ATTRS_KEY: self.record}
                rows = table[["line", "sentence1", "sentence2"]].join(
                    table.filter(["target", *_IDS])
                )
                yield rows, matrix

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError, KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f"{self._path} is damaged. Write it again with `symss features`."
            ) from error
