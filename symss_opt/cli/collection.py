"""What the commands that take one column of texts share."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from symss_opt._files import write_text
from symss_opt._progress import note
from symss_opt.cli import options

if TYPE_CHECKING:
    from symss_opt.data.text_file import TextFile
    from symss_opt.search import TextIndex

collection_options = options.together(
    options.profile("semantic"),
    options.language,
    options.out_rows,
    click.option("--column", metavar="COLUMN", help="That of FILE's texts, by name or number."),
    options.form,
    click.option("--encoder", metavar="NAME", help="The model or folder that shortlists."),
    options.custom_terms,
    options.workers,
    options.as_json,
)
THRESHOLD = click.FloatRange(0, 1, min_open=True)


def read_collection(
    source: str,
    column: str | None,
    form: dict[str, Any],
    out: Path | None,
    also: Sequence[str] = (),
) -> "TextFile":
    """Read a file, say what was found, and see that ``out`` can hold as many rows."""
    from symss_opt.data.text_file import read_texts
    from symss_opt.data.writing import check_output

    if out:
        check_output(out)
    file = read_texts(source, column=column, also=also, **form)
    note(file.description)
    if out:
        check_output(out, *file.table.shape)
    return file


def check_list(file: "TextFile", out: Path) -> None:
    """Refuse to write as a plain list what would not be read back as it is."""
    if file.table.shape[1] > 1 or file.table.iloc[:, 0].str.contains("[\r\n]").any():
        raise ValueError(
            f"{out} can hold only one text a line, but the input has other columns or texts of "
            "several lines. Write .csv instead."
        )


def write_list(texts: Iterable[str], out: Path) -> None:
    """Write one text a line."""
    write_text(out, "".join(f"{text}\n" for text in texts))
    note(f"Wrote {out}")


def index_of(file: "TextFile", flags: dict[str, Any]) -> "TextIndex":
    """Index a file's texts as the command's options say."""
    from symss_opt.cli.settings import Settings
    from symss_opt.search import TextIndex

    profile, encoder = flags.pop("profile"), flags.pop("encoder")
    return TextIndex(file.texts, profile, encoder=encoder, **Settings(**flags).for_scoring())
