"""xlsx, xls and ods: one sheet as rows of text."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from operator import itemgetter
from typing import Any
from xml.parsers import expat

from python_calamine import CalamineError, CellError, SheetVisibleEnum, load_workbook

from dendrolect import limits
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, Notice, check_choice, listing
from dendrolect.read.raised import with_raised_letters
from dendrolect.read.sheet import Rows, Sheet, column_letter, column_number, filled

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')
_SIDE_SHEET = re.compile("speaker|informant|meta|note|about|info|read ?me|legend|key|source", re.IGNORECASE)
_DAMAGED = "The spreadsheet is damaged, cut short or locked with a password. Open it and save it again as xlsx."


def is_spreadsheet(archive: zipfile.ZipFile) -> bool:
    return not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())


def _likeliest(book: Any) -> str:
    """The first sheet, unless it is only a cover or a page of notes."""
    shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    if len(shown) > 1:
        areas = {
            name: (sheet := book.get_sheet_by_name(name, load_merged_cells=False)).height * sheet.width
            for name in shown
        }
        shown = [name for name in shown if 3 * areas[name] >= max(areas.values())]
    return str(min(shown or book.sheet_names, key=lambda name: bool(_SIDE_SHEET.match(name))))


def _of_one_variety_each(book: Any) -> list[list[Any]]:
    """Sheets that have the same headings, with one for their forms, as one long list."""
    if len(book.sheet_names) < 2:
        return []

    def is_header(row: list[Any]) -> bool:
        texts = list(map(str, row))
        has_form = any(says(text, "ipa", "form") for text in texts[1:])
        return has_form and len(texts) <= 8 and not any(says(text, "variety", "place") for text in texts)

    headers, rows = [], list[list[Any]]()
    for name in book.sheet_names:
        own = book.get_sheet_by_name(name, load_merged_cells=False).to_python(preserve_errors=True)
        if (top := next((at for at, row in enumerate(own[:8]) if is_header(row)), None)) is not None:
            headers.append(own[top])
            rows += ([name, *row] for row in own[top + 1 :] if any(row))
    return [["Variety", *headers[0]], *rows] if len(headers) > 1 and headers.count(headers[0]) == len(headers) else []


def read_sheet(data: bytes, archive: zipfile.ZipFile | None, name: str | None) -> Sheet:
    notices: list[Notice] = []
    try:
        if archive:
            _check_extent(archive)
            data = with_raised_letters(archive, notices) or data
        book = load_workbook(io.BytesIO(data))
        if not name and (blocks := _of_one_variety_each(book)):
            notices.append(Notice("Each sheet with a column of forms is read as one variety."))
            return Sheet([list(map(_as_text, row)) for row in blocks], "", tuple(book.sheet_names), tuple(notices))
        check_choice(name := name or _likeliest(book), book.sheet_names, "sheet")
        has_merges = not (archive and "content.xml" in archive.namelist())
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, IndexError) as error:
        raise InputError(_DAMAGED) from error
    if others := [other for other in book.sheet_names if other != name]:
        notices.append(Notice(f"Read the sheet {name}, and not {listing(others)}."))
    rows = [[value.strip() if type(value) is str else _as_text(value) for value in row] for row in values]
    _fill_merged(rows, sheet.merged_cell_ranges if has_merges else ())
    return Sheet(rows, name, tuple(book.sheet_names), (*notices, *_retyped(values)))


def _retyped(values: list[list[Any]]) -> list[Notice]:
    dates = [
        f"{column_letter(column)}{row + 1}"
        for row, cells in enumerate(values)
        if not set(map(type, cells)) <= {str, float}
        for column, value in enumerate(cells)
        if isinstance(value, datetime.date | datetime.time | CellError)
    ]
    warning = f"the spreadsheet itself holds dates or errors in {listing(dates)}. If they were words, retype them."
    return [Notice(f"Please check: {warning}", "warning")] if dates else []


def _fill_merged(rows: Rows, ranges: Iterable[Any]) -> None:
    """Merged cells each hold the text, but a title across the table stays one."""
    for (top, left), (bottom, right) in ranges:
        if top < len(rows) and left < len(rows[top]) and (filled(rows[top]) > 1 or left == right):
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])


def _as_text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _check_extent(archive: zipfile.ZipFile) -> None:
    """The library lays a sheet out whole, so one stray cell far away would use up the memory."""
    for name in archive.namelist():
        if name == "content.xml":
            _check_ods(archive, name)
        elif name.startswith("xl/") and "sheets/" in name and name.endswith(".xml"):
            xml = archive.read(name)
            limits.check(xml.count(b"</c>"), limits.CELLS + limits.LINES, "cells in a sheet", "Keep fewer.")
            cells = _FILLED_CELL.findall(xml)
            rows = max(map(int, set(map(itemgetter(1), cells))), default=0)
            last = max(set(map(itemgetter(0), cells)), key=lambda letter: (len(letter), letter), default=b"")
            _check_area(rows, column_number(last.decode()) + 1)


def _check_ods(archive: zipfile.ZipFile, name: str) -> None:
    row = column = widest = 0

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, widest
        if tag == "table:table":
            row = widest = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                widest = max(widest, column)
                _check_area(row, widest)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    parser.ParseFile(archive.open(name))


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > limits.FIELDS:
        what = f"cells from A1 to {column_letter(columns - 1)}{rows}"
        limits.check(rows * columns, limits.FIELDS, what, "Delete any stray cell far from the table.")
