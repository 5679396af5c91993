"""Run the study, print each table as it is done, and save them all."""

from collections.abc import Iterator
from pathlib import Path

import click
from rich.console import Console

from experiments.reproduce import choices, judgements, paraphrase, weighting
from experiments.reproduce.config import DEFAULTS, Config, load_config
from experiments.reproduce.protocol import Study
from experiments.reproduce.tables import Table, save, show
from symss_opt import __version__
from symss_opt._errors import ResourceError
from symss_opt._progress import show_progress
from symss_opt.syntax import parser_signature


def reproduce(config: Config) -> None:
    """Run every experiment whose data is at hand."""
    console = Console(markup=False, highlight=False)
    try:
        study = Study(config)
        data = f"Trained on {study.train.name} and tested on {study.test.name}."
    except ResourceError as error:
        study = None
        data = f"Skipped Tables 4 to 8 and the open choices. {error}"
    tables = []
    for table in _tables(config, study):
        show(table, console)
        tables.append(table)
    signature = f"symss-opt {__version__}; {parser_signature(config.parser)}; seed {config.seed}."
    preamble = f"{signature} Printed paraphrase figures are for MRPC's test set. {data}"
    page = save(tables, f"{preamble}\n\nSettings: `{config.model_dump_json()}`", config.out)
    console.print(f"{data}\nWrote {page} and a CSV file for each table.", soft_wrap=True)


def _tables(config: Config, study: Study | None) -> Iterator[Table]:
    yield from judgements.tables(config)
    if study is not None:
        for part in (choices, weighting, paraphrase):
            yield from part.tables(study)


@click.command()
@click.option(
    "--config",
    "path",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=DEFAULTS,
    help="A TOML file of settings that differ from configs/reproduce.toml.",
)
def main(path: Path) -> None:
    """Reproduce the paper's tables, with our figures beside the printed ones."""
    try:
        with show_progress():
            reproduce(load_config(path))
    except (ValueError, OSError, ImportError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
