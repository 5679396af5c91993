"""The sheets of an xlsx workbook."""

import io
import re
from typing import Any
from zipfile import ZipFile

from symss_opt._errors import brief, unknown_name
from symss_opt.data.cells import cell_text
from symss_opt.data.formats.content import DAMAGE, check_size
from symss_opt.data.formats.table import FORMATS, Row, Table, typed_frame

#: The address of a cell that has content, in a sheet's XML.
_ADDRESS = re.compile(
    rb"""(<(?:\w+:)?c\s[^<>]*?\br=["'])([A-Za-z]{1,7})(\d{1,9})(?=[^<>]*+(?<!/)>)"""
)
#: What calamine takes for each cell up to a sheet's last row and column, filled or not.
_CELL_BYTES = 32
_WIDEST_GAP = 100
#: This stands in for a sheet that is too large, so that only reading that sheet fails.
_TOO_LARGE = "symss-opt refuses this sheet: "
_STAND_IN = (
    '<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>{}</t></is></c></row>'
    "</sheetData></worksheet>"
)
_OR_ANOTHER = "or choose another sheet with --sheet (sheet= in Python)."
_NO_VALUES = " Formulas have no values until the workbook is saved in a spreadsheet program."


def read_workbook(content: bytes, sheet: str | int | None, limit: int) -> list[Table]:
    """Read the sheet that is given by name or by number from 1, or else every visible one."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_compact(content, limit))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        if sheet is not None:
            names = [_look_up(sheet, names, [s.name for s in sheets])]
        found = {n: book.get_sheet_by_name(n, load_merged_cells=False) for n in names}
    except (CalamineError, *DAMAGE) as error:
        raise ValueError(
            f"this is not a readable xlsx workbook ({brief(error)}). Save it as {FORMATS}."
        ) from error
    return [_table(cells, name if len(sheets) > 1 else "") for name, cells in found.items()]


def _look_up(sheet: str | int, visible: list[str], names: list[str]) -> str:
    by_number = {str(number): name for number, name in enumerate(visible, 1)}
    by_name = {name.strip().casefold(): name for name in names if isinstance(sheet, str)}
    if found := (by_number | by_name).get(str(sheet).strip().casefold()):
        return found
    raise unknown_name("sheet", sheet, names)


def _records(sheet: Any) -> list[list[Any]]:
    try:
        records: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if type(error).__name__ not in ("OverflowError", "PanicException"):
            raise
        raise ValueError(
            f"sheet {sheet.name!r} has a number that is too large for its format as a date or a "
            f"time. Format the cells that show #### as numbers, {_OR_ANOTHER}"
        ) from error
    if records and (first := str(records[0][0])).startswith(_TOO_LARGE):
        raise ValueError(
            f"sheet {sheet.name!r} reaches to {first.removeprefix(_TOO_LARGE)}. Delete any stray "
            f"cells below its data, or save it as CSV, {_OR_ANOTHER}"
        )
    return records


def _table(sheet: Any, name: str) -> Table:
    records = _records(sheet)
    rows = [
        Row(number, [cell_text(_value(value)) for value in record])
        for number, record in enumerate(records, 1)
        if record.count("") < len(record)
    ]
    return Table(
        lambda: rows,
        row_noun="row",
        sheet=name,
        why_empty=_NO_VALUES,
        typed=lambda: typed_frame({n: list(map(_value, records[n - 1])) for n, _ in rows}),
    )


def _value(value: Any) -> Any:
    """Undo calamine's floats for whole numbers, and its "" for empty cells and errors."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return int(value)
    return None if value == "" else value


def _compact(content: bytes, limit: int) -> io.BytesIO:
    """Copy a workbook, so that calamine sees only parts whose size has been checked."""
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(copy := io.BytesIO(), "w") as checked:
        check_size(sum(member.file_size for member in archive.infolist()), limit)
        for name in set(archive.namelist()) - {"content.xml"}:  # That would make it an ods file.
            with archive.open(name) as part:
                xml = part.read(archive.getinfo(name).file_size + 1)
            if not name.endswith(".bin"):
                checked.writestr(name, _without_gaps(xml, limit))
    copy.seek(0)
    return copy


def _without_gaps(xml: bytes, limit: int) -> bytes:
    """Move stray cells at the far right of a sheet up to the other columns."""
    letters, n_rows = set(), 0
    for address in _ADDRESS.finditer(xml):
        letters.add(address[2])
        n_rows = max(n_rows, int(address[3]))
    places, last, width = {}, 0, 0
    for column in sorted(letters, key=_number):
        step, last = _number(column) - last, _number(column)
        places[column] = width = width + (step if step <= _WIDEST_GAP else 1)
    if n_rows * width * _CELL_BYTES > limit:
        return _STAND_IN.format(f"{_TOO_LARGE}row {n_rows:,} in {width:,} columns").encode()
    if width == last:
        return xml
    return _ADDRESS.sub(lambda found: found[1] + _letters(places[found[2]]) + found[3], xml)


def _number(letters: bytes) -> int:
    return 26 * _number(letters[:-1]) + letters.upper()[-1] - ord("A") + 1 if letters else 0


def _letters(number: int) -> bytes:
    return _letters((number - 1) // 26) + bytes([ord("A") + (number - 1) % 26]) if number else b""
