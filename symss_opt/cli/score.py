"""``symss score``: one similarity for each row of a file."""

from pathlib import Path

import click

from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.workers import workers_at


@click.command()
@click.argument("data", metavar="FILE")
@options.profile
@options.language
@options.out_file("Write a .csv, .tsv, .jsonl, .xlsx or .parquet file instead of printing.")
@options.file_form
@options.own_terms
@options.workers
@options.as_json
def score(
    data: str,
    profile: str,
    language: str | None,
    out: Path | None,
    columns: str | None,
    encoding: str | None,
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
    from symss_opt.data.writing import csv_parts, json_parts
    from symss_opt.streaming import iter_scores, write_scores

    options.check_not_an_input(out, data)
    if out and as_json:
        raise click.UsageError("Give --json or --out, not both; --out FILE.jsonl writes JSON Lines")
    settings = Settings(config, language=language, terms=terms, n_jobs=n_jobs)
    chosen = settings.role_features().get_params()
    how = {name: chosen[name] for name in ("terms", "n_jobs", "cache")}
    how |= {
        "columns": columns,
        "encoding": encoding,
        "language": settings.table("features").get("language"),
    }
    with workers_at(scheduler):
        if out:
            write_scores(data, out, profile, **how)
            note(f"Wrote {out}")
            return
        tables = iter_scores(data, profile, **how)
        for text in json_parts(tables) if as_json else csv_parts(tables):
            # Data is UTF-8 whatever the terminal's encoding is.
            click.echo(text.encode(), nl=False)
