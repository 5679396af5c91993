"""Files of triples: an anchor, a text that is closer to it, and one that is farther."""

from itertools import islice
from pathlib import Path

from symss_opt._errors import warn
from symss_opt.data.tables import open_table
from symss_opt.data.text import check_text

TRIPLE_COLUMNS = ("anchor", "closer", "farther")

#: The header may come after titles and notes.
_TITLE_ROWS = 30


def read_triples(
    path: Path, *, skip_incomplete: bool = False, encoding: str | None = None
) -> list[tuple[str, ...]] | None:
    """Read a file's triples, or return None unless its header has two of their names."""
    try:
        table = open_table(path, encoding)
        rows = iter(table)
        headers = [table.names] if table.names else (row.cells for row in islice(rows, _TITLE_ROWS))
        candidates = ([name.strip().lower() for name in header] for header in headers)
        names = next(
            (names for names in candidates if len(set(TRIPLE_COLUMNS) & set(names)) > 1), []
        )
        if not names:
            return None
        for doubt in table.doubts:
            warn(f"{path.name}: {doubt}")
        if odd := [name for name in TRIPLE_COLUMNS if names.count(name) != 1]:
            raise ValueError(f"triples need one column named {odd[0]!r}.")
        found = {}
        for number, cells in rows:
            named, where = dict(zip(names, cells, strict=False)), f"a text on {table.unit} {number}"
            triple = tuple(
                check_text(named.get(name, "").strip(), where) for name in TRIPLE_COLUMNS
            )
            is_header = {text.lower() for text in triple} == set(TRIPLE_COLUMNS)
            is_faulty = is_header or "" in triple or "".join(cells[len(names) :]).strip()
            found[number] = None if is_faulty else triple
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    triples = list(filter(None, found.values()))
    if faulty := [number for number, triple in found.items() if not triple]:
        more = f" and {len(faulty) - 1:,} more" if len(faulty) > 1 else ""
        complaint = (
            f"{path.name}: an empty text, a surplus cell or the header again on {table.unit} "
            f"{faulty[0]}{more}."
        )
        if not skip_incomplete:
            raise ValueError(f"{complaint} Mend the file, or use --skip-incomplete.")
        warn(f"{complaint} These rows are left out.")
    if not triples:
        raise ValueError(f"{path.name}: there are no triples in it.")
    return triples
