"""``symss dedupe``: the rows of a file that say the same."""

from pathlib import Path
from typing import Any

import click

from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.collection import (
    THRESHOLD,
    check_list,
    collection_options,
    index_of,
    read_collection,
    write_list,
)
from symss_opt.cli.outputs import check_files
from symss_opt.cli.terminal import print_rows
from symss_opt.cli.workers import workers_at

_FILE = options.Output(dir_okay=False, path_type=Path)


@click.command()
@click.argument("data", metavar="FILE")
@click.option(
    "--drop", is_flag=True, help="Leave out the rows that are not kept. --out may then be .txt."
)
@click.option(
    "--also",
    multiple=True,
    metavar="COLUMN",
    help="Another column that must be equal in duplicates; repeat it for several.",
)
@click.option(
    "--review", type=_FILE, help="Also write the unsure pairs and a judge's joins, to label."
)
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
    type=THRESHOLD,
    metavar="X",
    help="Group by score, from this similarity up. That also joins texts that differ in a detail.",
)
@collection_options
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
    form: dict[str, Any],
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the texts of a file that say the same.

    FILE is a table, a list with one text a line, or - for standard input. Prints each row as CSV,
    with its "group" and whether it is the one "kept", which is the group's first. Texts are joined
    only if nothing that matters differs; those that are unsure are kept apart, or go to the
    profile's judge if it has one. A profile that was fitted on labels joins texts by its score and
    threshold instead.
    """
    from symss_opt.data.review import check_review, read_decisions

    options.check_rows_out(out, as_json)
    if [data, *decisions].count("-") > 1:
        raise click.UsageError("Standard input can hold FILE or --decisions, not both")
    check_files()
    if review:
        check_review(review)
    as_list = out if out and out.suffix.lower() == ".txt" else None
    if as_list and not drop:
        raise click.UsageError(f"{out} has no column for the groups. Add --drop, or write .csv")
    decided = [decision for name in decisions for decision in read_decisions(name)]
    file = read_collection(data, column, form, None if as_list else out, also)
    if as_list:
        check_list(file, as_list)
    with workers_at(scheduler):
        index = index_of(file, flags)
        how: dict[str, Any] = {"threshold": threshold, "also": file.also, "decisions": decided}
        table = file.with_groups(index.groups(**how))
        kept = table[table["kept"] == 1]
        if as_list:
            write_list(file.table.loc[kept.index].iloc[:, 0], as_list)
        else:
            print_rows([kept if drop else table], out, as_json)
        least = index.threshold_in_use(threshold)
        rule = f"at a threshold of {least:.3g}" if least else "joining only what is the same"
        is_judged = not least and bool((index.profile.features or {}).get("judge"))
        if is_judged:
            rule = "joining what the judge takes for the same, which a few in a hundred are not"
        yours = f", with {_counted(len(decided), 'decision')} of yours" if decisions else ""
        note(f"Kept {len(kept):,} of {_counted(len(table), 'row')}, {rule}{yours}.")
        labels = [f"{file.texts.index.name} {number}" for number in file.texts.index]
        if review:
            index.write_review(review, labels=labels, **how)
            note(f"Wrote {review}")
            note(_advice(index.count_unsure(**how), review, is_judged))
        elif not least:
            # Counting them would take a parse of nearly every look-alike.
            note("Unsure pairs are kept apart. To see and decide them, add --review FILE.")
        if report:
            from symss_opt.report import write_duplicates_report

            write_duplicates_report(index, report, labels=labels, **how)
            note(f"Wrote {report}")


def _counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def _advice(n_unsure: int, review: Path, is_judged: bool) -> str:
    found = f"{_counted(n_unsure, 'pair')} {'is' if n_unsure == 1 else 'are'} unsure and kept apart"
    found = found if n_unsure else "No pair is unsure"
    if is_judged:
        found += ". Any that the judge joined are listed first"
    elif not n_unsure:
        return f"{found}."
    return f"{found}. Put yes or no under label in {review}, and add --decisions {review}."
