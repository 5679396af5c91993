"""``symss score``: one similarity for each row of a file."""

from pathlib import Path
from typing import Any

import click

from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.outputs import check_files
from symss_opt.cli.terminal import print_rows
from symss_opt.cli.workers import workers_at


@click.command()
@click.argument("data", metavar="FILE")
@options.profile("general")
@click.option(
    "--verdict",
    is_flag=True,
    help="Add whether each pair is the same, different or unsure, and why.",
)
@options.language
@options.out_rows
@options.file_form
@options.custom_terms
@options.workers
@options.as_json
def score(
    data: str,
    profile: str,
    verdict: bool,
    language: str | None,
    out: Path | None,
    columns: str | None,
    form: dict[str, Any],
    terms: tuple[str, ...] | None,
    config: Path | None,
    n_jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Print each row of a file with its similarity, as CSV.

    FILE holds pairs of texts; it may also be - for standard input, a corpus such as mrpc:test, or
    a file from `symss features`. A profile with a threshold adds the column "paraphrase".
    """
    from symss_opt.cli.settings import Settings
    from symss_opt.streaming import iter_scores, write_scores

    options.check_rows_out(out, as_json)
    check_files()
    how = Settings(config, language=language, terms=terms, n_jobs=n_jobs).for_scoring()
    how |= {"columns": columns, "verdict": verdict, **form}
    with workers_at(scheduler):
        if out:
            write_scores(data, out, profile, **how)
            note(f"Wrote {out}")
        else:
            print_rows(iter_scores(data, profile, **how), None, as_json)
