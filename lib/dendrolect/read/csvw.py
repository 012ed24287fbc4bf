"""A table as CSV on the Web describes it, which is how CLDF does."""

import csv
import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from dendrolect import limits
from dendrolect.messages import InputError
from dendrolect.read.source import Source, check_size

# Gives the bytes of a file that the metadata name, or raises KeyError or FileNotFoundError.
Opener = Callable[[str], bytes]
Description = dict[str, Any]


@dataclass(frozen=True)
class Column:
    name: str
    # The last part of its propertyUrl.
    term: str
    # A cell is a list if the column has a separator. A null is empty.
    cells: list[Any]


def _data(url: str, opened: Opener) -> bytes:
    """A large table may be zipped, under its own name with .zip added."""
    try:
        return opened(url)
    except (KeyError, FileNotFoundError):
        try:
            archive = Source(url, opened(f"{url}.zip")).unzipped()
            named = [name for name in archive.namelist() if PurePosixPath(name).name == PurePosixPath(url).name]
            return archive.read((named or archive.namelist())[0])
        except (KeyError, FileNotFoundError, IndexError, zipfile.BadZipFile) as error:
            raise InputError(f"The CLDF data set lacks “{url}”. Import its whole folder, as a zip.") from error


def _rows(text: str, dialect: Description) -> tuple[list[str], list[list[str]]]:
    quote, comment = dialect.get("quoteChar", '"'), dialect.get("commentPrefix")
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=dialect.get("delimiter", ","),
        quotechar=quote,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        escapechar=None if dialect.get("doubleQuote", True) else "\\",
        strict=True,
    )
    rows = [row[dialect.get("skipColumns", 0) :] for row in list(reader)[dialect.get("skipRows", 0) :] if any(row)]
    rows = [row for row in rows if not row[0].startswith(comment)] if comment else rows
    headers = dialect.get("headerRowCount", int(dialect.get("header", True)))
    return [cell.strip() for cell in rows[0]] if headers and rows else [], rows[headers:]


def _titles(column: Description) -> list[str]:
    titles = column.get("titles", [])
    groups = titles.values() if isinstance(titles, dict) else [titles]
    return [title for group in groups for title in ([group] if isinstance(group, str) else group)]


def _whole_rows(
    table: Description, schema: object, dialect: object, opened: Opener
) -> tuple[list[str], list[list[str]]]:
    """Metadata can point at any file or address, so only plain paths below their own folder are followed."""
    url = table["url"]
    outside = ":" in url or "\\" in url or url.startswith("/") or ".." in PurePosixPath(url).parts
    if outside or not isinstance(schema, dict) or not isinstance(dialect, dict):
        raise InputError(f"The metadata of “{url}” point outside the data set. Put all its files in one folder.")
    data = _data(str(PurePosixPath(url)), opened)
    check_size(len(data), limits.UNPACKED_BYTES, url)
    limits.check(data.count(b"\n"), limits.LINES, f"rows in {url}", "Keep fewer varieties or items.")
    encoding = dialect.get("encoding", "").lower().removesuffix("-sig") or None
    header, rows = _rows(Source(url, data).decoded(encoding)[0] if data else "", dialect)
    if len(rows) < int(table.get("dc:extent", 0)):
        raise InputError(
            f"“{url}” has {len(rows):,} rows, but its metadata say {table['dc:extent']}. "
            "It may have been cut short: download it again, or correct its dc:extent."
        )
    if any(len(row) < len(header) for row in rows):
        raise InputError(f"A row of “{url}” has too few fields. It may have been cut short: download it again.")
    return header, rows


def read_table(document: Description, table: Description, opened: Opener) -> list[Column]:
    schema: Any = table.get("tableSchema", document.get("tableSchema"))
    header, rows = _whole_rows(table, schema, table.get("dialect") or document.get("dialect") or {}, opened)
    columns = []
    for place, column in enumerate(column for column in schema["columns"] if not column.get("virtual")):
        names = [name for name in (column.get("name"), *_titles(column)) if name]
        at = next((header.index(name) for name in names if name in header), None) if header else place
        if at is not None:
            told = {**document, **table, **schema, **column}
            term = column.get("propertyUrl", "").rpartition("#")[2]
            columns.append(Column(names[0] if names else "", term, _cells([row[at] for row in rows], told)))
    return columns


def _cells(texts: list[str], told: Description) -> list[Any]:
    """`told` holds the column's properties, with those that it inherits."""
    default, separator, null = told.get("default", ""), told.get("separator"), told.get("null", "")
    nulls = {"", *([null] if isinstance(null, str) else null or ())}
    texts = ["" if (cell := text.strip() or default) in nulls else cell for text in texts]
    if not separator:
        return texts
    return [[part for part in map(str.strip, text.split(separator)) if part not in nulls] for text in texts]
