"""Options that several commands share."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from symss_opt._names import FIGURE_FORMATS, MEASURES

Command = Callable[..., Any]


class Output(click.Path):
    """A path to write to. A shell leaves the ``~`` of ``--out=~/a`` for us to expand."""

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        """Expand it here, so that the file that is checked is the one that is written."""
        with suppress(RuntimeError):  # As in ~notes.csv, which names no user.
            value = Path(value).expanduser()
        return super().convert(value, param, ctx)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Make one decorator of several options."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def out_file(help: str, **more: Any) -> Callable[[Command], Command]:
    """Declare ``--out`` for a command that writes one file."""
    return click.option("--out", type=Output(dir_okay=False, path_type=Path), help=help, **more)


def out_folder(default: str) -> Callable[[Command], Command]:
    """Declare ``--out`` for a command that writes several files."""
    kind = Output(file_okay=False, path_type=Path)
    return click.option(
        "--out", type=kind, help=f"The folder for the results.  [default: {default}]"
    )


def check_rows_out(out: Path | None, as_json: bool) -> None:
    """Check the options of a command that prints rows, or writes them to a file."""
    if out and as_json:
        raise click.UsageError("Give --json or --out, not both; --out FILE.jsonl writes JSON Lines")


as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def profile(default: str) -> Callable[[Command], Command]:
    """Make the option for the profile that scores."""
    return click.option(
        "--profile",
        metavar="PROFILE",
        default=default,
        show_default=True,
        help="A saved profile, a fit's folder or the name of a shipped profile.",
    )


language = click.option(
    "--language", metavar="CODE", help="That of the texts: en (the default) or es."
)


def _into_form(context: click.Context, option: click.Parameter, value: Any) -> None:
    context.params.setdefault("form", {})[option.name] = value


_form_option = partial(click.option, default=None, expose_value=False, callback=_into_form)

#: A command gets these as one argument, ``form``, to hand to a reader.
form = together(
    _form_option("--sheet", metavar="SHEET", help="That of a workbook, by name or number from 1."),
    _form_option("--header/--no-header", help="Whether a row names the columns, if in doubt."),
    _form_option(
        "--quotes/--no-quotes", help="Whether quotes enclose cells or are text, if in doubt."
    ),
    _form_option(
        "--encoding", metavar="NAME", help="That of a text file, such as utf-8 or cp1250."
    ),
)

out_rows = out_file("Write a .csv, .tsv, .jsonl, .xlsx or .parquet file instead of printing.")

file_form = together(
    click.option(
        "--columns",
        metavar="FIRST,SECOND[,TARGET]",
        help="The columns to use, by name or by number from 1. For triples, name three columns of "
        "text, and for a choice between two also that of the choice.",
    ),
    form,
)

ids = together(
    click.option(
        "--rater",
        metavar="COLUMN",
        help="Who rated each row, if not found by its name; or none. For a sheet with a column "
        "for each rater: A,B,C or A..C.",
    ),
    click.option(
        "--item", metavar="COLUMN", help="Each row's item, if not found by name; or none."
    ),
)

figures = click.option(
    "--figures",
    type=click.Choice(FIGURE_FORMATS, case_sensitive=False),
    help="Also save the report's figures, in this format.",
)

skip_incomplete = click.option(
    "--skip-incomplete", is_flag=True, help="Leave out rows that lack a sentence or a target."
)

config = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Settings in TOML; flags override them.",
)

seed = click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="The random seed; 0 by default."
)

max_terms = click.option(
    "--max-terms", type=click.IntRange(0), metavar="K", help="Use at most K penalties and bonuses."
)

models = together(
    language,
    click.option(
        "--parser", metavar="NAME", help="spacy (the default) or benepar, with an optional :MODEL."
    ),
    click.option(
        "--encoder", metavar="NAME", help="Add a sentence encoder: minilm, or a model or folder."
    ),
    click.option(
        "--judge",
        multiple=True,
        metavar="NAME",
        callback=lambda context, option, given: given or None,
        help="Add a cross-encoder: nli, or a model or folder; repeat it for several.",
    ),
)

terms = click.option(
    "--term",
    "terms",
    multiple=True,
    metavar="FILE.py:FUNCTION",
    callback=lambda context, option, given: given or None,
    help="A penalty of your own; repeat it for several.",
)

custom_terms = together(
    terms,
    click.option(
        "--config",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Take the language and the terms of your own from a fit's settings.",
    ),
)

feature_settings = together(
    click.option("--method", metavar="NAME", help="aligned (the default) or paper."),
    click.option(
        "--measure", metavar="NAME", help=f"The word measure: {', '.join(MEASURES)} (the default)."
    ),
    models,
    terms,
)

workers = together(
    click.option("--jobs", "n_jobs", type=int, metavar="N", help="Workers; by default every core."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
)
