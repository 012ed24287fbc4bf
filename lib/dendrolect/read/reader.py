"""From any file to a grid: tell what it is, and hand it to its reader."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, get_args

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.messages import InputError, check_choice, listing
from dendrolect.read import (
    cldf,
    delimited,
    grid_csv,
    guesses,
    layout,
    long_list,
    matrix,
    sentences,
    spreadsheet,
)
from dendrolect.read.labels import says
from dendrolect.read.source import NONE, Holds, Source, check_size
from dendrolect.read.wide import wide_grid
from dendrolect.transcription.preset import IPA_LETTER

Document = dict[str, Any]

_XLS = b"\xd0\xcf\x11\xe0"
_DITTO = re.compile(r'^["”“〃]$', re.MULTILINE)
_LOST_LETTER = re.compile(r"[^\W\d]\?+[^\W\d]")


def source_at(
    path: str | os.PathLike[str], header_row: int | None = None, name_column: int | None = None, **choices: object
) -> Source:
    """A file, or a CLDF folder's metadata. Here rows and columns count from 1, and 0 says that there is none."""
    counted = {"header_row": header_row, "name_column": name_column}
    choices |= {name: number - 1 for name, number in counted.items() if number is not None}
    path = Path(path)
    if not path.is_dir():
        return Source.at(path, **choices)
    files = [str(file.relative_to(path)) for file in (*path.glob("*.json"), *path.glob("cldf/*.json"))]
    return replace(Source.at(path / cldf.metadata_among(files), **choices), name=path.resolve().name)


def read_source(source: Source) -> Grid | Document:
    """The file's grid. JSON that is no CLDF is handed back as it is, since it may be a project."""
    if source.varieties_in is not None:
        check_choice(source.varieties_in, ("rows", "columns"), "orientation")
    if source.holds is not None:
        check_choice(source.holds, get_args(Holds), "kind of cell")
    check_size(len(source.data))
    found = _read(source)
    if not isinstance(found, Grid):
        return found
    if source.holds == "codes" and found.comparison.measure != "categorical":
        raise InputError("There are no cognate codes here. Compare the forms.")
    _warn_of_lost_words(source, found)
    return replace(found, title=PurePath(source.name).stem, notices=(*source.notices, *found.notices))


def _read(source: Source) -> Grid | Document:
    if source.data.startswith((b"PK\3\4", b"PK\5\6", _XLS)):
        archive = None if source.data.startswith(_XLS) else source.unzipped()
        if archive and not spreadsheet.is_spreadsheet(archive):
            return cldf.from_zip(source, archive)
        source.rows = spreadsheet.sheet_rows(source, archive)
        return _from_rows(source)
    text = source.text() if source.data else ""
    if re.match(r'\s*\{\s*("|\}|$)', text):
        return _from_json(source, text)
    if re.match(r"\s*(<\?xml|<kml|<!doctype|<html|%PDF|\{\\rtf)", text, re.IGNORECASE):
        raise InputError("This is a document or a map, not a word list. Save the table as xlsx or CSV.")
    if grid := matrix.counted_matrix(source, text):
        return grid
    if found := sentences.r_vector(text) or sentences.named_lines(text):
        return sentences.sentence_grid(source, found)
    separator = delimited.separator_of(text)
    if separator is None and text.strip():
        found = sentences.spaced_lines(text)
        spaced = [[name, *words.split()] for _, name, words in found]
        if len(set(map(len, spaced))) == 1 and says(spaced[0][0], "variety", "item") and len(spaced) > 1:
            source.rows = spaced
            return _from_rows(source)
        return matrix.table_matrix(source, spaced) or sentences.sentence_grid(source, found)
    source.rows = delimited.split(text, separator or ",")
    return _from_rows(source)


def _from_json(source: Source, text: str) -> Grid | Document:
    limits.check(text.count(",") + text.count("["), 2 * limits.CELLS, "values in the file", "Keep fewer items.")
    try:
        document: Document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is damaged or cut short ({error}). Save or download it again.") from error
    if not cldf.is_metadata(document):
        return document
    if source.folder is None:
        raise InputError("CLDF metadata name other files, which an upload does not bring. Import the folder as a zip.")
    return cldf.from_folder(source, source.folder)


def _from_rows(source: Source) -> Grid:
    rows = source.rows
    if not any(map(any, rows)):
        raise InputError("The file is empty. Choose one that holds a word list.")
    if grid := grid_csv.as_downloaded(source):
        return grid
    if source.holds in (None, "distances") and (grid := matrix.table_matrix(source, rows)):
        return grid
    if source.holds == "distances":
        raise InputError("This is no distance matrix. It needs the same names down the side and across the top.")
    header = guesses.find_header(rows) if source.header_row is None else source.header_row
    if NONE < header < len(rows):
        asked = (0, 1, 2) if source.holds == "long" and len(rows[header]) > 2 else None
        if columns := source.long_columns or long_list.long_columns(rows, header) or asked:
            return long_list.long_grid(source, header, columns)
    if source.holds == "long":
        raise InputError("A long list needs a header, and columns for the variety, the meaning and the form.")
    if source.holds in (None, "sentences") and (found := sentences.two_columns(rows, source.holds is not None)):
        return sentences.sentence_grid(source, found)
    guessed = source.holds is None
    grid = wide_grid(source, layout.find_table(source))
    return matrix.among_numbers(source, grid) if guessed and grid.kind == "numbers" else grid


def _warn_of_lost_words(source: Source, grid: Grid) -> None:
    text = "\n".join(map("\n".join, grid.columns)) if grid.kind == "words" else ""
    if "?" in text and not IPA_LETTER.search(text) and (found := _LOST_LETTER.search(text)):
        word = text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
        source.warn(
            f"there is no IPA letter, but ? stands inside words, as in “{word[:40]}”. Excel's plain CSV turns IPA "
            "letters into ?. If that happened here, save the original as xlsx or as CSV UTF-8, and import that."
        )
    if _DITTO.search(text):
        columns = zip(grid.items, grid.columns, strict=True)
        cells = (
            f"{v} ({item})"
            for item, column in columns
            for v, cell in zip(grid.varieties, column, strict=True)
            if _DITTO.fullmatch(cell)
        )
        source.warn(f"ditto marks are not read as the word beside them. Write it out for {listing(cells)}.")
