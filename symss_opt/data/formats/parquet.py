"""A Parquet file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from symss_opt.data.cells import cell_text
from symss_opt.data.formats.content import check_size
from symss_opt.data.formats.table import Row, Table

if TYPE_CHECKING:
    import pandas as pd

_CELL_BYTES = 8


def read_parquet(content: bytes, limit: int) -> Table:
    """Read a table that says of itself that it takes at most ``limit`` bytes."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        sizes = (max(g.total_byte_size, _CELL_BYTES * g.num_rows * g.num_columns) for g in groups)
        check_size(sum(sizes), limit)
        table = file.read()
    except (pa.ArrowException, OSError) as error:
        raise ValueError("this Parquet file is damaged. Write it again.") from error

    def read() -> Iterator[Row]:
        batches = ([column.to_pylist() for column in batch] for batch in table.to_batches(5000))
        records = (record for columns in batches for record in zip(*columns, strict=True))
        for number, record in enumerate(records, 1):
            yield Row(number, [cell_text(value) for value in record])

    def as_series(column: pa.ChunkedArray) -> pd.Series:
        import pandas as pd

        try:
            column.take([0])
        except pa.ArrowNotImplementedError:  # Arrow cannot pick rows from its views of strings.
            return pd.Series(column.to_pylist(), dtype=object)
        return pd.Series(pd.arrays.ArrowExtensionArray(column))

    def typed() -> pd.DataFrame:
        import pandas as pd

        columns = pd.concat(map(as_series, table.columns), axis=1)
        return columns.set_axis(range(1, len(table) + 1))

    return Table(read, table.column_names, "row", typed=typed)
