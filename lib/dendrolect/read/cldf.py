"""CLDF word lists, from a folder, a metadata file or a zip."""

import csv
import json
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.grid.about import role
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.messages import InputError, counted
from dendrolect.read.long_list import pivot
from dendrolect.read.source import Source, check_size

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_TABLES = ("FormTable", "LanguageTable", "ParameterTable", "CognateTable")
# Gives the bytes of a file that the metadata name.
Opener = Callable[[str], bytes]


def is_metadata(document: object) -> bool:
    return isinstance(document, dict) and "cldf.clld.org" in str(document.get("dc:conformsTo"))


def metadata_among(names: list[str]) -> str:
    found = [name for name in names if name.endswith("metadata.json") and not PurePosixPath(name).name.startswith(".")]
    found = [name for name in found if name.endswith("-metadata.json")] or found
    if not found:
        raise InputError("There is no CLDF metadata file here. Choose a CLDF data set, or the word list itself.")
    return min(found, key=lambda name: (not name.endswith(("cldf-metadata.json", "Wordlist-metadata.json")), len(name)))


def from_zip(source: Source, archive: zipfile.ZipFile) -> Grid:
    name = metadata_among(archive.namelist())
    try:
        return from_metadata(
            source, archive.read(name), lambda url: archive.read(str(PurePosixPath(name).parent / url))
        )
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError("The zip is damaged or locked with a password. Pack it again.") from error


def from_folder(source: Source, folder: Path) -> Grid:
    def opened(url: str) -> bytes:
        check_size((folder / url).stat().st_size, limits.UNPACKED_BYTES, url)
        return (folder / url).read_bytes()

    return from_metadata(source, source.data, opened)


def from_metadata(source: Source, metadata: bytes, opened: Opener) -> Grid:
    from pycldf import Dataset

    try:
        document = json.loads(metadata)
        with tempfile.TemporaryDirectory() as folder:
            grid = _word_list(source, Dataset.from_metadata(_sealed_copy(document, opened, Path(folder))))
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, AssertionError, csv.Error) as error:
        complaint = str(error).rpartition(tempfile.gettempdir())[2].split("/", 2)[-1]
        raise InputError(
            f"The CLDF data set is not valid ({complaint[:200]}). Check it with `cldf validate`."
        ) from error
    credit = (document.get("dc:bibliographicCitation"), document.get("dc:license"))
    return replace(grid, source=" ".join(part for part in credit if isinstance(part, str)))


def _sealed_copy(document: dict[str, Any], opened: Opener, folder: Path) -> Path:
    """Metadata can point at any file or address. pycldf gets a copy that holds only columns and our own files."""
    tables, size = [], 0
    for table in document["tables"]:
        if (kind := str(table.get("dc:conformsTo")).removeprefix(_TERMS)) not in _TABLES:
            continue
        url, dialect = table["url"], table.get("dialect") or document.get("dialect") or {}
        outside = ":" in url or "\\" in url or url.startswith("/") or ".." in PurePosixPath(url).parts
        if outside or not isinstance(table["tableSchema"], dict) or not isinstance(dialect, dict):
            raise InputError(f"The metadata of “{url}” point outside the data set. Put all its files in one folder.")
        try:
            data = opened(url)
        except (KeyError, FileNotFoundError) as error:
            raise InputError(f"The CLDF data set lacks “{url}”. Import its whole folder, as a zip.") from error
        check_size(size := size + len(data), limits.UNPACKED_BYTES, "The data set")
        limits.check(data.count(b"\n"), limits.LINES, f"rows in {url}", "Keep fewer varieties or items.")
        file = folder / PurePosixPath(url).name
        file.write_bytes(data)
        wanted = ("name", "propertyUrl", "separator", "null")
        columns = [
            {key: column[key] for key in wanted if key in column}
            for column in table["tableSchema"]["columns"]
            if not column.get("virtual")
        ]
        schema = {"columns": columns}
        tables.append({"url": file.name, "dc:conformsTo": _TERMS + kind, "dialect": dialect, "tableSchema": schema})
    path = folder / "sealed-metadata.json"
    sealed = {"@context": "http://www.w3.org/ns/csvw", "dc:conformsTo": _TERMS + "Wordlist", "tables": tables}
    if not any(table["dc:conformsTo"] == _TERMS + "FormTable" for table in tables):
        raise InputError("This CLDF data set has no table of forms. Choose one that is a word list.")
    path.write_text(json.dumps(sealed), encoding="utf-8")
    return path


def _word_list(source: Source, dataset: Any) -> Grid:
    def rows(table: str, *terms: str) -> list[dict[str, Any]]:
        if table not in dataset:
            return []
        return list(dataset.iter_rows(table, *(term for term in terms if (table, term) in dataset)))

    def names(listed: list[dict[str, Any]], used: list[str]) -> dict[str, str]:
        given = {row["id"]: tidy_name(row.get("name") or row["id"]) for row in listed}
        given |= {key: key for key in used if key not in given}
        return dict(zip(given, kept_apart(given.values()), strict=True))

    forms = rows("FormTable", "id", "languageReference", "parameterReference", "form", "segments")
    languages = rows("LanguageTable", "id", "name", "latitude", "longitude")
    meanings = [(form, key) for form in forms for key in _several(form["parameterReference"])]
    varieties = names(languages, [form["languageReference"] for form in forms])
    items = names(rows("ParameterTable", "id", "name"), [key for _, key in meanings])
    order = {key: place for place, key in enumerate(varieties)}
    meanings.sort(key=lambda meaning: order[meaning[0]["languageReference"]])

    source.has_codes, source.holds = "CognateTable" in dataset, source.holds or "words"
    if source.holds == "codes":
        sets = defaultdict(list)
        for row in rows("CognateTable", "formReference", "cognatesetReference"):
            sets[row["formReference"]].append(row["cognatesetReference"])
        holds, texts = "codes", [" / ".join(sets[form["id"]]) for form, _ in meanings]
    elif lacking := sum(not form.get("segments") for form in forms):
        source.note(f"Read from Form throughout, because Segments is empty for {counted(lacking, 'form')}.")
        holds, texts = "words", [form["form"] or "" for form, _ in meanings]
    else:
        source.note("Read from Segments, as the data set's authors divided them.")
        holds, texts = "segments", [" ".join(_several(form["segments"])) for form, _ in meanings]

    about: dict[str, dict[str, str]] = defaultdict(dict)
    for language in languages:
        for heading, value in language.items():
            if (kind := role(heading)) and kind not in ("code", "detail") and isinstance(value, str):
                about[kind][varieties[language["id"]]] = value
    entries = ((varieties[f["languageReference"]], items[key], t) for (f, key), t in zip(meanings, texts, strict=True))
    grid = pivot(entries, about, holds)
    columns = dict(zip(grid.items, grid.columns, strict=True))
    listed = tuple(item for item in items.values() if item in columns)
    return replace(grid, items=listed, columns=tuple(columns[item] for item in listed))


def _several(value: Any) -> list[str]:
    return [part for part in (value if isinstance(value, list) else [value]) if part]
