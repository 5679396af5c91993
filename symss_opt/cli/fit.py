"""``symss fit``: learn a profile, measure it and save it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from symss_opt._progress import note
from symss_opt.cli import options
from symss_opt.cli.errors import INTERRUPTED
from symss_opt.cli.outputs import check_files
from symss_opt.cli.terminal import json_text
from symss_opt.cli.workers import workers_at


@click.command()
@click.argument("task", type=click.Choice(["similarity", "paraphrase"]))
@click.argument("data", required=False)
@click.option(
    "--test", metavar="DATA", help="Held-out pairs; by default a corpus's own, or cross-validation."
)
@options.out_folder("results/TASK")
@click.option(
    "--prior",
    metavar="PROFILE",
    help="Weights to lean on: general is best for under 1,000 pairs. Or auto, logistic or none.",
)
@click.option("--start", metavar="PROFILE", help="Begin the search at these weights.")
@options.max_terms
@click.option(
    "--min-precision",
    type=float,
    metavar="P",
    help="Find the most paraphrases at this precision, such as 0.95.",
)
@options.file_form
@options.ids
@click.option("--by", metavar="COLUMN", help="Fit each group in this column, and compare them.")
@click.option(
    "--standardize",
    "--standardise",
    is_flag=True,
    default=None,
    help="Give each rater's ratings the same mean and spread.",
)
@options.figures
@options.skip_incomplete
@options.config
@options.feature_settings
@options.seed
@click.option(
    "--bootstrap",
    "n_bootstrap",
    type=click.IntRange(0),
    metavar="N",
    help="Refits for the 95% intervals; 200 by default, 0 for none.",
)
@options.workers
@options.as_json
def fit(
    task: str,
    data: str | None,
    test: str | None,
    out: Path | None,
    columns: str | None,
    form: dict[str, Any],
    rater: str | None,
    item: str | None,
    by: str | None,
    figures: str | None,
    skip_incomplete: bool,
    config: Path | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Learn weights from rated or labelled pairs.

    The task "similarity" takes ratings, and "paraphrase" takes two labels. DATA is a file, - for
    standard input, a file from `symss features`, or a corpus: mrpc, paws, stsb, stsb-es, sick,
    sts3k or the bundled sample. Without DATA, the tasks fit the paper's Experiment II and MRPC. A
    file may have a row for each rating, or a column for each rater.

    Writes profile.json, metrics.json, history.csv and report.html. The same command resumes a
    run that was stopped in any way. Without --by, Ctrl-C also saves the best weights so far.
    """
    from symss_opt.cli import fitting, groups, summary
    from symss_opt.cli.settings import Settings
    from symss_opt.cli.sources import ReadOptions, read_sources
    from symss_opt.data.layout.id_columns import IdColumns

    if task == "similarity" and flags["min_precision"] is not None:
        raise click.UsageError("--min-precision needs labels, so it goes with the task paraphrase")
    if task == "paraphrase" and flags["standardize"]:
        raise click.UsageError("--standardize needs ratings, so it goes with the task similarity")
    if data is None and (rater or item or by):
        raise click.UsageError("--rater, --item and --by name columns, so they need DATA")
    out = out or Path("results", task)
    check_files([*(groups if by else fitting).files(out, figures), *fitting.checkpoint_files(out)])
    settings = Settings.for_data([data], config, **flags)
    model = settings.estimator(task)
    how, ids = ReadOptions(columns, form, skip_incomplete), IdColumns(rater, item, by)
    study, held = read_sources(task, data, test, how, ids)
    with workers_at(scheduler), fitting.checkpoints_in(out) as checkpoint:
        model.set_params(checkpoint=checkpoint)
        if study and by and "group" in study.ids:
            results = groups.run(model, settings, study, held)
            comparison = groups.compare(results)
            written = groups.save(results, comparison, out, figures)
            document = groups.as_document(results, comparison)
            print_text = partial(groups.print_groups, results, comparison)
        else:
            with _keeping_the_best(model, out):
                result = fitting.run(model, settings, study, held)
            fitting.save(result, out, figures)
            written, document = [*fitting.OUTPUTS, *["figures/"] * bool(figures)], result.to_dict()
            print_text = partial(summary.print_fit, result, beside_paper=study is None)
    if as_json:
        click.echo(json_text(document))
    else:
        print_text()
    note(f"Wrote {', '.join(written)} to {out}")


@contextmanager
def _keeping_the_best(model: Any, out: Path) -> Iterator[None]:
    from symss_opt.cli.fitting import save_interrupted

    try:
        yield
    except KeyboardInterrupt:
        if not hasattr(model, "profile_"):
            raise
        path = save_interrupted(model, out)
        note(f"Interrupted. The best weights so far are in {path}; the same command resumes.")
        raise click.exceptions.Exit(INTERRUPTED) from None
