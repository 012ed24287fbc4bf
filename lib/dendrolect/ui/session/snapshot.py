"""Work as the browser keeps it: the two halves of a project file, and the title apart, where it can be changed."""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.messages import InputError, counted
from dendrolect.project import file as project_file
from dendrolect.ui.session import address
from dendrolect.ui.session.work import Work

# RFC 1950 and 1951.
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class _Piece(NamedTuple):
    """Part of a grid's JSON, as it is and deflated. Deflated pieces can be joined end to end."""

    plain: bytes
    deflated: bytes

    @classmethod
    def of(cls, text: str) -> "_Piece":
        packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        return cls(plain := text.encode(), packer.compress(plain) + packer.flush(zlib.Z_SYNC_FLUSH))


@dataclass(frozen=True)
class PackedGrid:
    grid: Grid
    text: str
    digest: str
    columns: list[_Piece]


def pack(grid: Grid, earlier: PackedGrid | None = None) -> PackedGrid:
    """The grid's JSON in zlib's format. The columns that an edit has left alone are taken from `earlier`."""
    known = dict(zip(map(id, earlier.grid.columns), earlier.columns, strict=True)) if earlier else {}
    columns = [known.get(id(column)) or _Piece.of(project_file.as_json(column)) for column in grid.columns]
    # Inside a string a quotation mark is escaped, so no user's text can be taken for this key.
    head, tail = project_file.as_json({**project_file.grid_document(grid), "title": "", "columns": []}).split(
        '"columns":[', 1
    )
    between, pieces = _Piece.of(","), [_Piece.of(head + '"columns":[')]
    for at, column in enumerate(columns):
        pieces += [between, column] if at else [column]
    plain, deflated = map(b"".join, zip(*pieces, _Piece.of(tail), strict=True))
    whole = _ZLIB_HEADER + deflated + _LAST_BLOCK + zlib.adler32(plain).to_bytes(4)
    return PackedGrid(grid, base64.b64encode(whole).decode(), hashlib.sha256(plain).hexdigest(), columns)


def size(grid: Grid) -> str:
    """'42 of 50 varieties × 100 items'."""

    def taking_part(names: tuple[str, ...], left_out: frozenset[str], noun: str) -> str:
        return (f"{len(names) - len(left_out):,} of " if left_out else "") + counted(len(names), noun)

    varieties = taking_part(grid.varieties, grid.left_out_varieties, "variety")
    items = taking_part(grid.items, grid.left_out_items, "item" if grid.kind == "words" else "variable")
    return varieties if grid.kind == "distances" else f"{varieties} × {items}"


def without_grid(work: Work, packed: PackedGrid, screen: str) -> dict[str, Any]:
    view = project_file.as_json(project_file.view_document(work.project))
    return {
        "view": view,
        "title": work.grid.title,
        "size": size(work.grid),
        "address": address.of(work, screen),
        "digest": hashlib.sha256((packed.digest + view).encode()).hexdigest(),
    }


def restore(key: str, snapshot: dict[str, Any] | None) -> Work:
    if not snapshot:
        raise InputError("That work is no longer kept in this browser.")
    try:
        grid = json.loads(zlib.decompressobj().decompress(base64.b64decode(snapshot["grid"]), limits.UNPACKED_BYTES))
        document = {**json.loads(snapshot["view"]), "grid": {**grid, "title": snapshot["title"]}}
        project = project_file.from_document(document)
    except (ValueError, zlib.error) as error:
        raise InputError(f"“{snapshot['title']}” could not be opened, and is left as it is. {error}") from error
    name = snapshot["address"].get("data")
    return Work(key, project, (name, project.grid) if name else None)
