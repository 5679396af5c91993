"""``symss features``: compute the feature matrix once, to fit or score it later."""

from pathlib import Path
from typing import Any

import click

from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.outputs import check_files
from symss_opt.cli.terminal import json_text
from symss_opt.cli.workers import workers_at


@click.command()
@click.argument("data")
@options.out_file("The Parquet file to write.", required=True)
@options.file_form
@options.ids
@options.skip_incomplete
@options.config
@options.feature_settings
@options.workers
@options.as_json
def features(
    data: str,
    out: Path,
    columns: str | None,
    form: dict[str, Any],
    rater: str | None,
    item: str | None,
    skip_incomplete: bool,
    config: Path | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Write the features of pairs to a Parquet file.

    DATA is a file, - for standard input, or a corpus such as mrpc. The file also holds the texts,
    the target, the ids of raters and items, and the settings, so `symss fit` and `symss score` take
    it in place of DATA.
    """
    from symss_opt.cli.settings import Settings
    from symss_opt.streaming import write_features
    from symss_opt.streaming.features_file import FeaturesFile

    check_files()
    transformer = Settings.for_data([data], config, **flags).role_features()
    with workers_at(scheduler):
        n_pairs = write_features(
            data,
            out,
            transformer,
            columns=columns,
            skip_incomplete=skip_incomplete,
            rater=rater,
            item=item,
            **form,
        )
    note(f"Wrote the features of {n_pairs:,} pairs to {out}")
    if as_json and (stored := FeaturesFile.open(out)):
        click.echo(json_text({"data": stored.source, "pairs": n_pairs, "out": str(out)}))
