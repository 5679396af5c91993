"""``symss search``: the best matches in a file for some queries."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symss_opt.cli import options
from symss_opt.cli.collection import THRESHOLD, collection_options, index_of, read_collection
from symss_opt.cli.outputs import check_files
from symss_opt.cli.terminal import print_rows
from symss_opt.cli.workers import workers_at

if TYPE_CHECKING:
    import pandas as pd

    from symss_opt.data.text_file import TextFile


@click.command()
@click.argument("queries")
@click.argument("data", metavar="FILE")
@click.option(
    "-k",
    "--top",
    type=click.IntRange(1),
    default=5,
    show_default=True,
    metavar="K",
    help="Matches a query.",
)
@click.option("--threshold", type=THRESHOLD, metavar="X", help="Leave out less similar matches.")
@click.option("--query-column", metavar="COLUMN", help="That of the queries, by name or number.")
@click.option("--query-sheet", metavar="SHEET", help="That of the queries, by name or number.")
@click.option("--query-header/--no-query-header", default=None, help="As --header, for QUERIES.")
@collection_options
def search(
    queries: str,
    data: str,
    top: int,
    threshold: float | None,
    query_column: str | None,
    query_sheet: str | None,
    query_header: bool | None,
    out: Path | None,
    column: str | None,
    form: dict[str, Any],
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the best matches in a file for each of some queries.

    QUERIES and FILE are tables, or lists with one text a line; one may be - for standard input.
    Prints a row for each match as CSV, with the columns of both. A query with no match keeps a row.
    """
    options.check_rows_out(out, as_json)
    check_files()
    if queries == data == "-":
        raise click.UsageError("Standard input can hold QUERIES or FILE, not both")
    try:
        query_form = form | {"sheet": query_sheet, "header": query_header}
        asked = read_collection(queries, query_column, query_form, out)
    except ValueError as error:
        # The flags that a reader names are those of FILE.
        advice = re.sub(r"--(no-)?(column|sheet|header)\b", r"--\1query-\2", str(error))
        raise ValueError(advice) from error
    file = read_collection(data, column, form, None)
    with workers_at(scheduler):
        found = index_of(file, flags).search(asked.texts, top)
    print_rows(
        [_side_by_side(asked, file, found[found["similarity"] >= (threshold or 0)])], out, as_json
    )


def _side_by_side(asked: "TextFile", file: "TextFile", found: "pd.DataFrame") -> "pd.DataFrame":
    """Lay each query's columns beside its matches', under names that cannot clash."""
    import pandas as pd

    matches = pd.DataFrame(
        {
            "query": asked.texts.index[found["query"]],
            "rank": found.groupby("query").cumcount().to_numpy() + 1,
            "similarity": found["similarity"].to_numpy(),
            "match": file.texts.index[found["text"]],
        }
    )
    table = pd.DataFrame({"query": asked.table.index}).merge(matches, how="left")
    table = table.astype({"rank": "Int64", "match": "Int64"})
    table = table.join(asked.typed.add_prefix("query_"), on="query")
    return table.join(file.typed.add_prefix("match_"), on="match")
