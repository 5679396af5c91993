"""JSON Lines, or one JSON array."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from symss_opt.data.cells import JsonFloat, cell_text
from symss_opt.data.formats.content import Lines
from symss_opt.data.formats.table import Row, Table, typed_frame
from symss_opt.data.text import well_formed

if TYPE_CHECKING:
    import pandas as pd

_DECODER = json.JSONDecoder(parse_float=JsonFloat, parse_constant=JsonFloat)
_START = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[\s*"|"))')


def starts_as_json(start: str) -> bool:
    """Say whether a file's first line begins and ends as JSON does, and not as a sentence."""
    first = start.lstrip().partition("\n")[0].rstrip()
    return bool(_START.match(start)) and first.endswith(tuple("{}[],"))


def read_json(lines: Lines, of_texts: bool) -> Table:
    """Read objects, whose keys name the columns, or arrays, or single values."""
    start = "".join(islice(lines(), 20))
    is_array = bool(re.match(r"\s*\[\s*[\[{]", start))
    # One array of strings is a list of texts; several are rows.
    is_array |= (
        of_texts and bool(re.match(r'\s*\[\s*"', start)) and not re.search(r"\]\s*\n\s*\[", start)
    )

    def records() -> Iterator[tuple[int, Any]]:
        if is_array:
            return enumerate(_parse_json("".join(lines()), 1), 1)
        numbered = enumerate(lines(), 1)
        return ((n, _parse_json(line.rstrip(), n)) for n, line in numbered if line.strip())

    names = list({key: None for _, item in records() if isinstance(item, dict) for key in item})

    if names and all(_is_nested(item) for _, item in records()):
        raise ValueError("this JSON is nested. Write one flat object for each pair.")

    def values(absent: Any) -> Iterator[tuple[int, list[Any]]]:
        for number, item in records():
            if isinstance(item, dict):
                item = [item.get(name, absent) for name in names]
            yield number, item if type(item) is list else [item]

    def typed() -> pd.DataFrame:
        import pandas as pd

        return typed_frame(dict(values(pd.NA)))

    return Table(
        lambda: (Row(number, list(map(cell_text, record))) for number, record in values(None)),
        list(map(well_formed, names)) or None,
        "record" if is_array else "line",
        typed=typed,
    )


def _is_nested(item: Any) -> bool:
    return isinstance(item, dict) and all(isinstance(value, dict | list) for value in item.values())


def _parse_json(text: str, first_line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {first_line + error.lineno - 1} is not valid JSON ({error.msg}). "
            "Write one complete object on each line."
        ) from error
