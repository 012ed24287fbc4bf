"""From any file to a grid. `load` gives its cells, `guess` their layout, and `apply` the grid."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.numbers import is_number
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, Notice
from dendrolect.read import cldf, delimited, grid_csv, matrix_formats, sentences, spreadsheet, unread
from dendrolect.read.aligned import split_aligned, split_at_spaces
from dendrolect.read.choices import Choices
from dendrolect.read.codes import with_asjp_loans
from dendrolect.read.guess import guess
from dendrolect.read.guess.matrix import is_matrix
from dendrolect.read.layout import Layout
from dendrolect.read.long_list import long_grid
from dendrolect.read.matrix import matrix_grid
from dendrolect.read.sheet import Sheet
from dendrolect.read.source import Source, check_size
from dendrolect.read.wide import about_columns, wide_grid
from dendrolect.transcription.preset import IPA_LETTER

Document = dict[str, Any]

_XLS = b"\xd0\xcf\x11\xe0"
_LOST_LETTER = re.compile(r"[^\W\d]\?+[^\W\d]")
# LingPy saves its scorer, its tree and more beside the words.
_LINGPY_BLOCK = re.compile(r"^<(\w+)[^>\n]*>[^\S\n]*$.*?^</\1>", re.MULTILINE | re.DOTALL)


def source_at(path: str | os.PathLike[str]) -> Source:
    """A file, or a CLDF folder's metadata."""
    path = Path(path)
    if not path.is_dir():
        return Source.at(path)
    files = {str(file.relative_to(path)): file for file in (*path.glob("*.json"), *path.glob("cldf/*.json"))}
    metadata = cldf.metadata_among(list(files), lambda name: Source.at(files[name]).data)
    return replace(Source.at(files[metadata]), name=path.resolve().name)


def read_source(source: Source, choices: Choices) -> Grid | Document:
    """The file's grid. JSON that is no CLDF is handed back as it is, since it may be a project."""
    found = load(source, choices)
    return titled(apply(found, guess(found, choices)), source, found) if isinstance(found, Sheet) else found


def load(source: Source, choices: Choices) -> Sheet | Grid | Document:
    """The cells of a table; or, from a format that leaves nothing to guess, what it holds."""
    check_size(len(source.data))
    unread.check_bytes(source.data)
    if source.data.startswith((b"PK\3\4", b"PK\5\6", _XLS)):
        archive = None if source.data.startswith(_XLS) else source.unzipped()
        if archive and not spreadsheet.is_spreadsheet(archive):
            unread.check_archive(archive)
            return cldf.from_zip(source, archive, choices.holds)
        sheet = spreadsheet.read_sheet(source.data, archive, choices.sheet)
    else:
        text, encoding = source.decoded(choices.encoding) if source.data else ("", "utf")
        if re.match(r'\s*\{\s*("|\}|$)', text):
            return _from_json(source, text, choices)
        found = _from_text(text)
        if not encoding.startswith("utf"):
            notice = Notice(f"Read as {encoding}, which is not Unicode. Check the letters with accents.")
            found = replace(found, notices=(notice, *found.notices))
        if isinstance(found, Grid):
            return titled(_holding(found, choices.holds), source)
        sheet = found
    sheet = sentences.named_cells(sheet) or sheet
    downloaded = grid_csv.as_downloaded(sheet.rows)
    return titled(downloaded, source, sheet) if downloaded else sheet


def _from_text(text: str) -> Sheet | Grid:
    unread.check_text(text)
    if re.match(r"\s*#nexus", text, re.IGNORECASE):
        return matrix_formats.nexus_matrix(text)
    if grid := matrix_formats.counted_matrix(text):
        return grid
    return sentences.r_vector(text) or sentences.named_lines(text) or _cells(text)


def _cells(text: str) -> Sheet:
    if "</" in text:
        text = _LINGPY_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), re.sub(r"\r\n?", "\n", text))
    if aligned := split_aligned(text):
        return Sheet(spaced if is_matrix(spaced := split_at_spaces(text)) else aligned)
    separator = delimited.separator_of(text)
    if separator and sentences.is_punctuation(text, separator):
        separator = None
    if separator or not text.strip():
        return Sheet(delimited.split(text, separator or ","))
    spaced = split_at_spaces(text)
    rows = [row for row in spaced if row]
    is_even = len(set(map(len, rows))) == 1
    has_header = says(rows[0][0], "variety", "place", "item") and not rows[0][0][-1].isdigit()
    has_numbers = all(map(is_number, rows[-1][1:] or [""]))
    if (is_even and (has_header or has_numbers)) or is_matrix(spaced):
        return Sheet(spaced)
    return sentences.spaced_lines(text)


def _from_json(source: Source, text: str, choices: Choices) -> Grid | Document:
    limits.check(text.count(",") + text.count("["), 2 * limits.CELLS, "values in the file", "Keep fewer items.")
    try:
        document: Document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is damaged or cut short ({error}). Save or download it again.") from error
    if not cldf.is_metadata(document):
        return document
    if source.folder is None:
        raise InputError("CLDF metadata name other files, which an upload does not bring. Import the folder as a zip.")
    return cldf.from_folder(source.data, source.folder, choices.holds)


def apply(sheet: Sheet, layout: Layout) -> Grid:
    if layout.question:
        raise layout.question
    if layout.shape == "matrix":
        size = len(layout.varieties)
        grid = matrix_grid([part.name for part in layout.varieties], [row[:size] for row in layout.rows], layout.holds)
        grid = replace(grid, about=about_columns(layout)) if layout.about else grid
    elif layout.shape == "sentences":
        grid = sentences.sentence_grid(layout)
    else:
        grid = long_grid(layout) if layout.shape == "long" else wide_grid(sheet.rows, layout)
    coded = [Notice("The cognate codes are kept with the words. The measure cognate uses them.")] * bool(
        grid.judgements
    )
    return replace(
        with_asjp_loans(grid), notices=(*sheet.notices, *layout.notices, *layout.set_aside(), *grid.notices, *coded)
    )


def _holding(grid: Grid, holds: str | None) -> Grid:
    if holds == "codes" or (holds, grid.kind) in (("similarities", "distances"), ("numbers", "words")):
        raise InputError(f"A file of this format holds no {holds}. Leave unsaid what it holds.")
    return grid


def titled(grid: Grid, source: Source, sheet: Sheet | None = None) -> Grid:
    """By its file, and by its sheet if that is one of several."""
    part = f" – {sheet.name}" if sheet and sheet.name and len(sheet.names) > 1 else ""
    return replace(grid, title=PurePath(source.name).stem + part, notices=(*grid.notices, *_lost_letters(grid)))


def _lost_letters(grid: Grid) -> list[Notice]:
    if grid.kind != "words" or any(IPA_LETTER.search("".join(column)) for column in grid.columns):
        return []
    text = "\n".join(map("\n".join, grid.columns))
    if not (found := _LOST_LETTER.search(text)):
        return []
    word = text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
    warning = (
        f"Please check: there is no IPA letter, but ? stands inside words, as in “{word[:40]}”. Excel's plain CSV "
        "turns IPA letters into ?. If that happened here, save the original as xlsx or as CSV UTF-8, and import that."
    )
    return [Notice(warning, "warning")]
