"""CLDF word lists, from a folder, a metadata file or a zip."""

import csv
import json
import zipfile
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.about import role
from dendrolect.grid.judgements import judgement_of
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.grid.vocabulary import says
from dendrolect.messages import InputError, Notice, counted
from dendrolect.read.codes import CODES, PARTIAL_CODES, marks_loan, with_judgements
from dendrolect.read.csvw import Description, Opener, read_table
from dendrolect.read.long_list import SEGMENTED, pivot
from dendrolect.read.source import Source, check_size
from dendrolect.transcription.preset import with_chosen_preset

# Each column's cells, by its CLDF term or else by its name.
Table = dict[str, list[Any]]


def is_metadata(document: object) -> bool:
    return isinstance(document, dict) and "cldf.clld.org" in str(document.get("dc:conformsTo"))


def metadata_among(names: list[str], opened: Opener) -> str:
    """Metadata may have any name, so they are known by their text. Those of a word list go first."""
    files = [name for name in names if name.endswith(".json") and not PurePosixPath(name).name.startswith(".")]
    found = {name: text for name in files if b"cldf.clld.org" in (text := opened(name)) and b'"tables"' in text}
    if not found:
        raise InputError("There is no CLDF metadata file here. Choose a CLDF data set, or the word list itself.")
    return min(found, key=lambda name: (b"#FormTable" not in found[name], b"#Wordlist" not in found[name], len(name)))


def from_zip(source: Source, archive: zipfile.ZipFile, holds: str | None) -> Grid:
    try:
        name = PurePosixPath(metadata_among(archive.namelist(), archive.read))
        title = PurePosixPath(source.name).stem
        return from_metadata(archive.read(str(name)), lambda url: archive.read(str(name.parent / url)), title, holds)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError("The zip is damaged or locked with a password. Pack it again.") from error


def from_folder(metadata: bytes, folder: Path, holds: str | None) -> Grid:
    def opened(url: str) -> bytes:
        check_size((folder / url).stat().st_size, limits.UNPACKED_BYTES, url)
        return (folder / url).read_bytes()

    place = folder.resolve()
    return from_metadata(metadata, opened, (place.parent if place.name == "cldf" else place).name, holds)


def from_metadata(metadata: bytes, opened: Opener, title: str, holds: str | None = None) -> Grid:
    """`title` serves where the data set has none of its own."""
    try:
        document = json.loads(metadata)
        grid = _word_list(document, opened, holds)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OSError, csv.Error) as error:
        complaint = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"The CLDF data set is not valid ({complaint[:200]}). Check it with `cldf validate`."
        ) from error
    credit = (document.get("dc:bibliographicCitation"), document.get("dc:license"))
    titles = (document.get("dc:title"), document.get("rdf:ID"), title)
    title = next(tidy_name(text)[:200] for text in (*titles, "CLDF") if isinstance(text, str) and text.strip())
    return replace(grid, title=title, source=" ".join(part for part in credit if isinstance(part, str)))


def _table(document: Description, kind: str, opened: Opener) -> Table:
    table = next((one for one in document["tables"] if str(one.get("dc:conformsTo")).endswith(f"#{kind}")), None)
    columns = read_table(document, table, opened) if table else []
    return {column.name: column.cells for column in columns} | {c.term: c.cells for c in columns if c.term}


def _names(table: Table, used: list[str]) -> dict[str, str]:
    keys = table.get("id", [])
    given = {key: tidy_name(name or key) for key, name in zip(keys, table.get("name", keys), strict=True)}
    given |= {key: key for key in used if key not in given}
    return dict(zip(given, kept_apart(given.values()), strict=True))


def _several(value: Any) -> list[str]:
    return [part for part in (value if isinstance(value, list) else [value]) if part]


def _texts(forms: Table) -> tuple[list[str], bool, str]:
    """Each row's form, whether these are in segments, and why. A row with no form has no segments either."""
    segments = [" ".join(_several(cell)) for cell in forms.get("segments", [""] * len(forms["form"]))]
    if lacking := sum(bool(form and not parts) for form, parts in zip(forms["form"], segments, strict=True)):
        return (
            forms["form"],
            False,
            f"Read from Form throughout, because Segments is empty for {counted(lacking, 'form')}.",
        )
    return segments, True, "Read from Segments, as the data set's authors divided them."


def _word_list(document: Description, opened: Opener, holds: str | None) -> Grid:
    forms, languages, meanings = (_table(document, f"{k}Table", opened) for k in ("Form", "Language", "Parameter"))
    if not forms:
        raise InputError("This CLDF data set has no table of forms. Choose one that is a word list.")
    spoken = forms["languageReference"]
    meant = [
        (row, key) for row, keys in enumerate(forms["parameterReference"]) for key in _several(keys) if spoken[row]
    ]
    varieties, items = _names(languages, list(filter(None, spoken))), _names(meanings, [key for _, key in meant])
    order = {key: place for place, key in enumerate(varieties)}
    meant.sort(key=lambda entry: order[spoken[entry[0]]])

    texts, segmented, notice = _texts(forms)
    cognates, sets = _table(document, "CognateTable", opened), defaultdict(list)
    for form, cognate_set in zip(
        cognates.get("formReference", ()), cognates.get("cognatesetReference", ()), strict=True
    ):
        sets[form].append(cognate_set)
    notices = [notice]
    if holds == "codes":
        if not sets:
            raise InputError("There are no cognate codes here. Compare the forms.")
        texts, notices = [" / ".join(sets[key]) for key in forms["id"]], ["Read from the table of cognates."]

    about = {
        kind: {varieties[key]: cell for key, cell in zip(languages["id"], cells, strict=True) if isinstance(cell, str)}
        for heading, cells in languages.items()
        if (kind := role(heading)) and kind not in ("code", "detail")
    }
    grid = pivot(((varieties[spoken[row]], items[key], texts[row]) for row, key in meant), about)
    columns = dict(zip(grid.items, grid.columns, strict=True))
    listed = tuple(item for item in items.values() if item in columns)
    grid = replace(
        grid, items=listed, columns=tuple(map(columns.__getitem__, listed)), notices=tuple(map(Notice, notices))
    )
    if holds == "codes":
        unrepeated = (tuple(" / ".join(dict.fromkeys(cell.split(" / "))) for cell in column) for column in grid.columns)
        return replace(grid, columns=tuple(unrepeated), comparison=CODES)
    grid = replace(grid, comparison=SEGMENTED) if segmented else with_chosen_preset(grid)
    whole, has_parts = _whole_word_sets(cognates)
    loans = [cells for heading, cells in forms.items() if says(heading, "loans")]
    judged = [
        judgement_of(whole.get(key, ()), any(marks_loan(cells[row]) for cells in loans))
        for row, key in enumerate(forms["id"])
    ]
    grid = with_judgements(
        grid, ((varieties[spoken[row]], items[key], texts[row], [judged[row]]) for row, key in meant)
    )
    return replace(grid, notices=(*grid.notices, Notice(PARTIAL_CODES))) if has_parts else grid


def _whole_word_sets(cognates: Table) -> tuple[dict[str, list[str]], bool]:
    """Each form's sets, and whether some are made up of those of its parts, for want of any for the whole word."""
    whole, parts = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    forms = cognates.get("formReference", [])
    slices = cognates.get("segmentSlice") or cognates.get("Segment_Slice") or [""] * len(forms)
    for form, code, part in zip(forms, cognates.get("cognatesetReference", ()), slices, strict=True):
        (parts if part else whole)[form].append(code)
    return {form: [" + ".join(codes)] for form, codes in parts.items()} | whole, bool(parts.keys() - whole.keys())
