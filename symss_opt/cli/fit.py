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

_FOR_ONE_TASK = {
    "min_precision": ("labels", "paraphrase"),
    "standardize": ("ratings", "similarity"),
    "against": ("ratings", "similarity"),
    "within": ("an order", "ranking"),
    "most_alike": ("an order", "ranking"),
}


@click.command()
@click.argument("task", type=click.Choice(["similarity", "paraphrase", "ranking"]))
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
@click.option("--start", metavar="PROFILE", help="Begin at these weights.")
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
    "--against",
    metavar="MODEL",
    help="Compare the people's weights with a model's: minilm, nli, encoder:NAME, judge:NAME, or "
    "a column with any model's scores.",
)
@click.option(
    "--within",
    metavar="COLUMN",
    help="The set in which each row was ranked, if not found by its name; or none.",
)
@click.option(
    "--most-alike",
    type=click.Choice(["low", "high"]),
    help="Which end of the ranks is the more alike, if the pairs do not show it.",
)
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
    against: str | None,
    within: str | None,
    figures: str | None,
    skip_incomplete: bool,
    config: Path | None,
    scheduler: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Learn weights from rated, labelled or ranked pairs.

    The task "similarity" takes ratings, and "paraphrase" two labels. "ranking" takes ranks or
    ratings within sets, forced choices, or triples with the columns anchor, closer and farther.
    DATA is a file, - for standard input, a file from `symss features`, or a corpus: mrpc, paws,
    stsb, stsb-es, sick, sts3k or the bundled sample. Without DATA, the tasks fit the paper's
    Experiment II, MRPC and Experiment I. A file may have a row for each rating, or a column for
    each rater.

    Writes profile.json, metrics.json, history.csv and report.html. The same command resumes a
    run that was stopped in any way. Without --by, Ctrl-C also saves the best weights so far.
    """
    from symss_opt.cli import fitting, groups, summary
    from symss_opt.cli.settings import Settings
    from symss_opt.cli.sources import ReadOptions
    from symss_opt.data.layout.id_columns import IdColumns

    given = flags | {"against": against, "within": within}
    for name, (needs, its_task) in _FOR_ONE_TASK.items():
        if given[name] is not None and task != its_task:
            flag = name.replace("_", "-")
            raise click.UsageError(f"--{flag} needs {needs}, so it goes with the task {its_task}")
    if data is None and (rater or item or by or against or (within and not test)):
        raise click.UsageError("--rater, --item, --by, --within and --against need DATA")
    if against and (by or test):
        raise click.UsageError("--against compares two fits of DATA, so it takes no --by or --test")
    figures = figures or ("png" if against else None)
    out = out or Path("results", task)
    check_files(
        [
            *(groups if by or against else fitting).files(out, figures),
            *fitting.checkpoint_files(out),
        ]
    )
    settings = Settings.for_data([data], config, **flags)
    model = settings.estimator(task)
    how, ids = (
        ReadOptions(columns, form, skip_incomplete),
        IdColumns(rater, item, by, within, against),
    )
    study, held = fitting.read_sources(task, data, test, how, ids)
    with workers_at(scheduler), fitting.checkpoints_in(out) as checkpoint:
        model.set_params(checkpoint=checkpoint)
        if study and (against or "group" in study.ids):
            if against:
                results = groups.against(model, settings, study, against)
            else:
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
            is_table_three = study is None and task == "similarity"
            print_text = partial(summary.print_fit, result, beside_paper=is_table_three)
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
