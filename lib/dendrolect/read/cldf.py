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
from dendrolect.grid.judgements import Judgement, judgement_of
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


def _entries(
    forms: Table, languages: Table, meanings: Table
) -> tuple[list[tuple[int, str, str]], dict[str, str], list[str]]:
    """Each row of the forms with its variety and item, in the order of the varieties; their names; and the items."""
    spoken = forms["languageReference"]
    meant = [
        (row, key) for row, keys in enumerate(forms["parameterReference"]) for key in _several(keys) if spoken[row]
    ]
    varieties, items = _names(languages, list(filter(None, spoken))), _names(meanings, [key for _, key in meant])
    order = {key: place for place, key in enumerate(varieties)}
    meant.sort(key=lambda entry: order[spoken[entry[0]]])
    return [(row, varieties[spoken[row]], items[key]) for row, key in meant], varieties, list(items.values())


def _about(languages: Table, varieties: dict[str, str]) -> dict[str, dict[str, str]]:
    return {
        kind: {varieties[key]: cell for key, cell in zip(languages["id"], cells, strict=True) if isinstance(cell, str)}
        for heading, cells in languages.items()
        if (kind := role(heading)) and kind not in ("code", "detail")
    }


def _sets(forms: Table, cognates: Table) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Each form's sets for the whole word, and those for its parts. The table of forms may name them itself."""
    whole, parts = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for table, keys in ((forms, forms["id"]), (cognates, cognates.get("formReference", []))):
        slices = table.get("segmentSlice") or table.get("Segment_Slice") or [""] * len(keys)
        for key, codes, part in zip(keys, table.get("cognatesetReference", ()), slices, strict=False):
            if codes:
                (parts if part else whole)[key] += _several(codes)
    return whole, parts


def _as_code(name: str) -> str:
    """A set's ID may be 0, which as a code would be no judgement."""
    return "set 0" if name == "0" else name


def _loans(forms: Table, borrowings: Table) -> set[str]:
    """Where a column grades the forms, it goes before the table of borrowings, which also lists unlikely sources."""
    graded = {
        key: cell
        for heading, cells in forms.items()
        if says(heading, "loans")
        for key, cell in zip(forms["id"], cells, strict=True)
        if cell
    }
    listed = set(borrowings.get("targetFormReference", ())) - graded.keys()
    return listed | {key for key, cell in graded.items() if marks_loan(cell)}


def _word_list(document: Description, opened: Opener, holds: str | None) -> Grid:
    kinds = ("Form", "Language", "Parameter", "Cognate", "Borrowing")
    forms, languages, meanings, cognates, borrowings = (_table(document, f"{kind}Table", opened) for kind in kinds)
    if not forms:
        raise InputError("This CLDF data set has no table of forms. Choose one that is a word list.")
    (entries, varieties, items), (whole, parts) = _entries(forms, languages, meanings), _sets(forms, cognates)
    texts, segmented, notice = _texts(forms)
    if holds == "codes":
        if not whole and not parts:
            raise InputError("There are no cognate codes here. Compare the forms.")
        texts = [" / ".join(whole.get(key, []) + parts.get(key, [])) for key in forms["id"]]
        notice = "Read from the table of cognates."
    grid = pivot(((variety, item, texts[row]) for row, variety, item in entries), _about(languages, varieties))
    columns = dict(zip(grid.items, grid.columns, strict=True))
    listed = tuple(filter(columns.__contains__, items))
    grid = replace(grid, items=listed, columns=tuple(map(columns.__getitem__, listed)), notices=(Notice(notice),))
    if holds == "codes":
        return replace(
            grid, columns=tuple(tuple(map(_unrepeated, column)) for column in grid.columns), comparison=CODES
        )
    grid = replace(grid, comparison=SEGMENTED) if segmented else with_chosen_preset(grid)
    judged = _judgements(forms["id"], whole, parts, _loans(forms, borrowings))
    grid = with_judgements(grid, ((variety, item, texts[row], [judged[row]]) for row, variety, item in entries))
    return replace(grid, notices=(*grid.notices, Notice(PARTIAL_CODES))) if parts.keys() - whole.keys() else grid


def _judgements(
    keys: list[str], whole: dict[str, list[str]], parts: dict[str, list[str]], loans: set[str]
) -> list[Judgement]:
    """For want of a set for the whole word, one is made up of those of its parts."""
    sets = {key: [" + ".join(codes)] for key, codes in parts.items()} | whole
    return [judgement_of(list(map(_as_code, sets.get(key, ()))), key in loans) for key in keys]


def _unrepeated(cell: str) -> str:
    return " / ".join(dict.fromkeys(cell.split(" / ")))
