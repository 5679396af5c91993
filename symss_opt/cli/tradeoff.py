"""``symss tradeoff``: one profile for several tasks."""

from pathlib import Path
from typing import Any

import click

from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.outputs import check_files
from symss_opt.cli.terminal import json_text
from symss_opt.cli.workers import workers_at


def _floors(
    _: click.Context, __: click.Parameter, given: tuple[str, ...]
) -> dict[str, float] | None:
    parts = [text.rsplit("=", 1) for text in given]
    try:
        return {name: float(score) for name, score in parts} or None
    except ValueError:
        raise click.BadParameter("write TASK=SCORE, such as sts3k=0.75") from None


@click.command()
@click.argument("data", nargs=-1)
@click.option(
    "--test",
    multiple=True,
    metavar="[TASK=]DATA",
    help="Held-out data on which to score the front. Repeat it, in the order of the tasks.",
)
@click.option("--best", metavar="TASK", help="Choose the best profile on this task, or on terms.")
@click.option(
    "--floor",
    "floors",
    metavar="TASK=SCORE",
    multiple=True,
    callback=_floors,
    help="Choose among profiles that score at least this. May be repeated.",
)
@click.option(
    "--count-terms", is_flag=True, default=None, help="Make few terms one more objective."
)
@options.max_terms
@options.out_folder("results/tradeoff")
@options.figures
@options.file_form
@options.skip_incomplete
@options.config
@options.feature_settings
@options.seed
@options.workers
@options.as_json
def tradeoff(
    data: tuple[str, ...],
    test: tuple[str, ...],
    out: Path | None,
    figures: str | None,
    columns: str | None,
    form: dict[str, Any],
    skip_incomplete: bool,
    config: Path | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the best trade-offs between tasks, and choose one.

    Each DATA is a task: a corpus, a file of rated or labelled pairs, a file from `symss features`,
    or a file of triples with the columns anchor, closer and farther. A file's task is named after
    it, without the suffix. Without DATA, the tasks are STS-B and STS3k.

    Unless --best is given, the chosen profile is the one whose largest loss on any task is
    smallest. Writes it as profile.json, and the front as front.csv, profiles/ and report.html.
    """
    from symss_opt.cli import fronts
    from symss_opt.cli.settings import Settings
    from symss_opt.cli.sources import ReadOptions

    out = out or Path("results", "tradeoff")
    check_files(fronts.files(out, figures))
    settings = Settings.for_data(data, config, **flags)
    how = ReadOptions(columns, form, skip_incomplete)
    tasks = fronts.read_tasks(data, how)
    held = fronts.read_tests(test, tasks, how)
    with workers_at(scheduler):
        front, choice = fronts.run(tasks, settings)
        scores = fronts.evaluate(front, held)
    try:
        chosen = front.choose(**choice)
    except ValueError as error:
        # The front took the time, and shows what can be had instead.
        fronts.save(front, front.choose(), scores, out, figures)
        raise ValueError(f"{error} {out} holds the front, with its best worst case.") from error
    fronts.save(front, chosen, scores, out, figures)
    if as_json:
        click.echo(json_text(fronts.as_document(front, chosen, scores)))
    else:
        fronts.print_front(front, chosen, scores)
    note(f"Wrote profile.json, front.csv, profiles/, report.html to {out}")
