"""``symss dedupe`` and ``symss search``: the commands that take one column of texts."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import combinations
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
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("data", metavar="FILE")
@click.option("--drop", is_flag=True, help="Leave out the rows that are not kept.")
@click.option(
    "--also",
    multiple=True,
    metavar="COLUMN",
    help="Another column that must be equal in duplicates; repeat it for several.",
)
@click.option("--review", type=_FILE, help="Also write the unsure pairs, for you to label.")
@click.option(
    "--decisions",
    multiple=True,
    metavar="FILE",
    help="A --review file with yes or no in its labels; repeat it for several.",
)
@click.option(
    "--report",
    type=_FILE,
    help="Also write an HTML page of the groups, the unsure pairs and the near misses.",
)
@click.option(
    "--threshold",
    type=_THRESHOLD,
    metavar="X",
    help="Group by score, from this similarity up. That also joins texts that differ in a detail.",
)
@_shared
def dedupe(
    data: str,
    drop: bool,
    also: tuple[str, ...],
    review: Path | None,
    decisions: tuple[str, ...],
    report: Path | None,
    threshold: float | None,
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
    with its "group" and whether it is the one "kept", which is the group's first. Texts are joined
    only if nothing that matters differs; those that are unsure are kept apart.
    """
    from symss_opt.data.review import check_review, read_decisions

    options.check_rows_out(out, as_json)
    outputs = {"--out": out, "--review": review, "--report": report}
    _check_files([data, *decisions], {flag: path for flag, path in outputs.items() if path})
    if review:
        check_review(review)
    decided = [decision for name in decisions for decision in read_decisions(name)]
    file = _read(data, column, encoding, header, out, also)
    with ExitStack() as stack:
        for path in filter(None, outputs.values()):
            stack.enter_context(writable(path.parent))
        stack.enter_context(workers_at(scheduler))
        index = _index(file, flags)
        how: dict[str, Any] = {"threshold": threshold, "also": file.also, "decisions": decided}
        table = file.with_groups(index.groups(**how))
        kept = table[table["kept"] == 1]
        print_rows([kept if drop else table], out, as_json)
        least = threshold or (index.threshold if index.by_score else None)
        rule = f"at a threshold of {least:.3g}" if least else "joining only what is the same"
        yours = f", with {_counted(len(decided), 'decision')} of yours" if decisions else ""
        note(f"Kept {len(kept):,} of {_counted(len(table), 'row')}, {rule}{yours}.")
        labels = [f"{file.texts.index.name} {number}" for number in file.texts.index]
        if review:
            index.write_review(review, labels=labels, **how)
            note(f"Wrote {review}")
        if review or not least:
            note(_advice(index.count_unsure(**how), review))
        if report:
            from symss_opt.report import write_duplicates_report

            write_duplicates_report(index, report, labels=labels, **how)
            note(f"Wrote {report}")


def _check_files(inputs: list[str], outputs: dict[str, Path]) -> None:
    if inputs.count("-") > 1:
        raise click.UsageError("Standard input can hold FILE or --decisions, not both")
    for flag, path in outputs.items():
        options.check_not_an_input(path, *inputs, flag=flag)
    for first, second in combinations(outputs, 2):
        if outputs[first].resolve() == outputs[second].resolve():
            raise click.UsageError(f"{first} and {second} need different names")


def _counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def _advice(n_unsure: int, review: Path | None) -> str:
    if not n_unsure:
        return "No pair is unsure."
    found = f"{_counted(n_unsure, 'pair')} {'is' if n_unsure == 1 else 'are'} unsure and kept apart"
    if review:
        return f"{found}. Put yes or no under label in {review}, and add --decisions {review}."
    return f"{found}. To decide, add --review FILE, label it, and give it back as --decisions FILE."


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
    source: str,
    column: str | None,
    encoding: str | None,
    header: bool | None,
    out: Path | None,
    also: Sequence[str] = (),
) -> "TextFile":
    from symss_opt.data.text_file import read_texts
    from symss_opt.data.writing import check_output

    file = read_texts(source, column=column, also=also, header=header, encoding=encoding)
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
    table = table.join(asked.typed.add_prefix("query_"), on="query")
    return table.join(file.typed.add_prefix("match_"), on="match")
