"""``symss dedupe`` and ``symss search``: the commands that take one column of texts."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symss_opt._files import writable
from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.terminal import print_rows
from symss_opt.cli.workers import workers_at

if TYPE_CHECKING:
    import pandas as pd

    from symss_opt.data.text_file import TextFile
    from symss_opt.search import TextIndex

_shared = options.together(
    options.profile("semantic"),
    options.language,
    options.out_rows,
    click.option("--column", metavar="COLUMN", help="That of FILE's texts, by name or number."),
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether FILE's first row names its columns; by default it is told from the rows.",
    ),
    options.encoding,
    click.option("--encoder", metavar="NAME", help="The model or folder that shortlists."),
    options.own_terms,
    options.workers,
    options.as_json,
)
_THRESHOLD = click.FloatRange(0, 1, min_open=True)


@click.command()
@click.argument("data", metavar="FILE")
@click.option(
    "--threshold",
    type=_THRESHOLD,
    metavar="X",
    help="The similarity of duplicates; by default the profile's, or 0.8.",
)
@click.option("--drop", is_flag=True, help="Leave out the rows that are not kept.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write an HTML page of the groups and the near misses.",
)
@_shared
def dedupe(
    data: str,
    threshold: float | None,
    drop: bool,
    report: Path | None,
    out: Path | None,
    column: str | None,
    header: bool | None,
    encoding: str | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the texts of a file that say the same.

    FILE is a table, a list with one text a line, or - for standard input. Prints each row as CSV,
    with its "group" and whether it is the one "kept", which is the group's first.
    """
    import pandas as pd

    from symss_opt.data.writing import with_columns

    options.check_rows_out(out, as_json, data)
    options.check_not_an_input(report, data, flag="--report")
    if report and out and report.resolve() == out.resolve():
        raise click.UsageError("--report and --out need different names")
    file = _read(data, column, encoding, header, out)
    with writable(report.parent if report else Path()), workers_at(scheduler):
        index = _index(file, flags)
        found = pd.Series(index.groups(threshold), file.texts.index).reindex(file.table.index)
        # A row that was not compared is a group by itself.
        groups = pd.Series(found.fillna(-found.index.to_series()).factorize()[0] + 1, found.index)
        is_kept = ~groups.duplicated()
        table = with_columns(file.table, {"group": groups, "kept": is_kept.astype(int)})
        print_rows([table[is_kept] if drop else table], out, as_json)
        least = threshold or index.threshold
        note(f"Kept {is_kept.sum():,} of {len(table):,} rows, at a threshold of {least:.3g}.")
        if report:
            from symss_opt.report import write_duplicates_report

            labels = [f"{file.texts.index.name} {number}" for number in file.texts.index]
            write_duplicates_report(index, report, threshold=threshold, labels=labels)
            note(f"Wrote {report}")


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
@click.option("--threshold", type=_THRESHOLD, metavar="X", help="Leave out less similar matches.")
@click.option("--query-column", metavar="COLUMN", help="That of the queries, by name or number.")
@_shared
def search(
    queries: str,
    data: str,
    top: int,
    threshold: float | None,
    query_column: str | None,
    out: Path | None,
    column: str | None,
    header: bool | None,
    encoding: str | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the best matches in a file for each of some queries.

    QUERIES and FILE are tables, or lists with one text a line; one may be - for standard input.
    Prints a row for each match as CSV, with the columns of both. A query with no match keeps a row.
    """
    options.check_rows_out(out, as_json, queries, data)
    if queries == data == "-":
        raise click.UsageError("Standard input can hold QUERIES or FILE, not both")
    asked = _read(queries, query_column, encoding, None, out)
    file = _read(data, column, encoding, header, None)
    with workers_at(scheduler):
        found = _index(file, flags).search(asked.texts, top)
    print_rows(
        [_side_by_side(asked, file, found[found["similarity"] >= (threshold or 0)])], out, as_json
    )


def _read(
    source: str, column: str | None, encoding: str | None, header: bool | None, out: Path | None
) -> "TextFile":
    from symss_opt.data.text_file import read_texts
    from symss_opt.data.writing import check_output

    file = read_texts(source, column=column, header=header, encoding=encoding)
    note(file.description)
    if out:
        check_output(out, *file.table.shape)
    return file


def _index(file: "TextFile", flags: dict[str, Any]) -> "TextIndex":
    from symss_opt.cli.settings import Settings
    from symss_opt.search import TextIndex

    profile, encoder = flags.pop("profile"), flags.pop("encoder")
    return TextIndex(file.texts, profile, encoder=encoder, **Settings(**flags).for_scoring())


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
    table = table.join(asked.table.add_prefix("query_"), on="query")
    return table.join(file.table.add_prefix("match_"), on="match")
