"""Every command's outputs, checked against all that the command reads."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from symss_opt._outputs import OverwriteError, check_outputs
from symss_opt.cli.custom_terms import term_files

#: The commands' parameters, by the files that they name.
_WRITTEN = ("out", "review", "report")
_DATA = ("data", "queries", "test", "decisions", "config")
_PROFILES = ("profile", "profiles", "prior", "start")
_PRIORS_BY_NAME = ("auto", "logistic", "none")


def check_files(under_out: Iterable[Path] | None = None) -> None:
    """Check the running command's files. ``under_out`` lists them, where --out is not just one."""
    given = click.get_current_context().params
    outputs: dict[str, Iterable[Path]] = {
        f"--{name}": [given[name]] for name in _WRITTEN if given.get(name)
    }
    if under_out is not None:
        outputs["--out"] = under_out
    if not outputs:
        return
    inputs = list(_inputs(given, Path()))
    if config := given.get("config"):
        from symss_opt.cli.settings import read_config

        settings = {key.rpartition(".")[2]: value for key, value in read_config(config).items()}
        inputs += _inputs(settings, config.parent)
    try:
        check_outputs(outputs, inputs)
    except OverwriteError as error:
        raise click.UsageError(str(error)) from error


def figure_files(folder: Path, format: str | None) -> list[Path]:
    """List the files that saving figures may replace, with one that stands for the new ones."""
    return [folder / f"roles.{format}", *folder.glob(f"*.{format}")] if format else []


def _inputs(given: Mapping[str, Any], folder: Path) -> Iterator[object]:
    """List the files that some flags or settings name. Terms are also looked for in ``folder``."""
    from symss_opt.data.corpora import file_at_hand
    from symss_opt.scoring.profile import profile_file

    for name, values in given.items():
        for value in values if isinstance(values, list | tuple) else [values]:
            if name in _DATA:
                yield file_at_hand(value)
                if name == "test" and isinstance(value, str):  # It may be TASK=DATA.
                    yield file_at_hand(value.partition("=")[2] or value)
            elif name in _PROFILES and not (name == "prior" and value in _PRIORS_BY_NAME):
                yield profile_file(value)
            elif name == "terms" and isinstance(value, str):
                yield from term_files(value, folder)
