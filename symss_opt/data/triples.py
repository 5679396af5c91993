"""Files of triples: an anchor, a text that is closer to it, and one that is farther."""

from pathlib import Path
from typing import Unpack

from symss_opt._errors import warn
from symss_opt.data.formats.opening import open_tables
from symss_opt.data.formats.table import FileForm
from symss_opt.data.layout.body import body_of, choose_sheet
from symss_opt.data.text import check_text

TRIPLE_COLUMNS = ("anchor", "closer", "farther")


def read_triples(
    path: Path, *, skip_incomplete: bool = False, **form: Unpack[FileForm]
) -> list[tuple[str, ...]] | None:
    """Read a file's triples, or return None unless its header has two of their names."""
    try:
        bodies = [body_of(table, _names_triples, form) for table in open_tables(path, form)]
        if not (bodies := [body for body in bodies if _names_triples(body.names)]):
            return None
        body = choose_sheet(bodies, _names_triples, path.name)
        table, names = body.table, [name.strip().lower() for name in body.names]
        if odd := [name for name in TRIPLE_COLUMNS if names.count(name) != 1]:
            raise ValueError(f"triples need one column named {odd[0]!r}.")
        found = {}
        for number, cells in body:
            named = dict(zip(names, cells, strict=False))
            where = f"a text on {table.row_noun} {number}"
            triple = tuple(
                check_text(named.get(name, "").strip(), where) for name in TRIPLE_COLUMNS
            )
            is_header = {text.lower() for text in triple} == set(TRIPLE_COLUMNS)
            is_faulty = is_header or "" in triple or body.is_ragged(cells)
            found[number] = None if is_faulty else triple
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    triples = list(filter(None, found.values()))
    if faulty := [number for number, triple in found.items() if not triple]:
        more = f" and {len(faulty) - 1:,} more" if len(faulty) > 1 else ""
        complaint = (
            f"{path.name}: an empty text, a surplus cell or the header again on {table.row_noun} "
            f"{faulty[0]}{more}."
        )
        if not skip_incomplete:
            raise ValueError(f"{complaint} Mend the file, or use --skip-incomplete.")
        warn(f"{complaint} These rows are left out.")
    if not triples:
        raise ValueError(f"{path.name}: there are no triples in it.")
    return triples


def _names_triples(cells: list[str]) -> bool:
    return len({cell.strip().lower() for cell in cells} & set(TRIPLE_COLUMNS)) > 1
