"""``symss plan``: what a study's stimuli can show, and how large it has to be."""

from pathlib import Path
from typing import Any

import click

from symss_opt.cli import options
from symss_opt.cli.terminal import print_result


def _sizes(_: click.Context, __: click.Parameter, given: str | None) -> list[int] | None:
    try:
        return None if given is None else [int(size) for size in given.split(",")]
    except ValueError:
        raise click.BadParameter("write whole numbers with commas, such as 10,20,40") from None


_ASSUMED = {
    "difference": "The groups' difference in that role's share; 0.15 by default.",
    "fit": "The score's correlation with the items' true means; 0.8 by default.",
    "agreement": "The correlation between two raters; 0.6 by default.",
    "rater-spread": "The standard deviation of a share among raters; 0.05 by default.",
}
_FOR_THE_PLAN = ("role", "n_items", "n_raters", "profile")


@click.command()
@click.argument("stimuli", required=False)
@click.option("--role", metavar="ROLE", help="The role in which groups differ; verb by default.")
@options.together(
    *(click.option(f"--{name}", type=float, metavar="X", help=h) for name, h in _ASSUMED.items())
)
@click.option("--items", "n_items", metavar="N,N", callback=_sizes, help="Numbers of items to try.")
@click.option("--raters", "n_raters", metavar="N,N", callback=_sizes, help="And of raters a group.")
@click.option("--profile", metavar="PROFILE", help="The weights to assume; general by default.")
@options.file_form
@options.skip_incomplete
@options.config
@options.feature_settings
@options.seed
@options.as_json
def plan(
    stimuli: str | None,
    columns: str | None,
    form: dict[str, Any],
    skip_incomplete: bool,
    config: Path | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Say which weights some pairs can determine, and how many items and raters it takes.

    STIMULI is a file of pairs, with no need of ratings. Without it, they are the paper's twelve.
    The power is that of comparing two groups who rate the same items, by simulation.
    """
    from symss_opt.analysis import plan_study
    from symss_opt.cli.settings import Settings
    from symss_opt.cli.sources import ReadOptions, read_stimuli

    names = [*_FOR_THE_PLAN, *(name.replace("-", "_") for name in _ASSUMED)]
    given = {name: value for name in names if (value := flags.pop(name, None)) is not None}
    settings = Settings.for_data([stimuli], config, **flags)
    how = ReadOptions(columns, form, skip_incomplete)
    X = None if stimuli is None else read_stimuli(stimuli, how, settings)
    print_result(plan_study(X, random_state=settings.table("")["seed"], **given), as_json)
