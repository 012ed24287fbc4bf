"""A grid's JSON in zlib's format and Base64, made of pieces so that an edit packs and sends only its own columns."""

import base64
import hashlib
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from dendrolect.grid import Grid
from dendrolect.project import file as project_file

# RFC 1950 and 1951.
_ZLIB_HEADER, _EMPTY_BLOCK, _LAST_BLOCK = b"\x78\x01", b"\x00\x00\x00\xff\xff", b"\x03\x00"
# Edits go along with every run. Beyond so many bytes of them, the whole grid is sent anew.
_MOST_EDITED = 40_000


class _Piece(NamedTuple):
    """Part of the JSON, as it is and packed. Packed pieces can be joined end to end."""

    plain: bytes
    packed: str

    @classmethod
    def of(cls, text: str, before: bytes = b"") -> "_Piece":
        packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        deflated = before + packer.compress(plain := text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
        # Base64 can only be joined after a multiple of three bytes.
        return cls(plain, base64.b64encode(deflated + _EMPTY_BLOCK * (len(deflated) % 3)).decode())


@dataclass(frozen=True)
class PackedGrid:
    grid: Grid
    digest: str
    # What stands before the columns, each column, what follows them, and the checksum.
    pieces: list[_Piece]

    def whole(self) -> dict[str, Any]:
        pieces = [piece.packed for piece in self.pieces]
        return {"digest": self.digest, "pieces": pieces, "headings": self.grid.headings}

    def edits_since(self, base: "PackedGrid") -> dict[str, Any] | None:
        """What makes this grid of that one, if only a few of its columns differ."""
        ours, theirs = self.pieces, base.pieces
        if len(ours) != len(theirs) or (ours[0], ours[-2]) != (theirs[0], theirs[-2]):
            return None
        changed = [at for at, piece in enumerate(ours) if piece != theirs[at]]
        if sum(len(ours[at].plain) for at in changed) > _MOST_EDITED:
            return None
        return {
            "base": base.digest,
            "pieces": {at: ours[at].packed for at in changed},
            "columns": {at - 1: self.grid.columns[at - 1] for at in changed if ours[at].plain},
        }


def pack(grid: Grid, earlier: PackedGrid | None = None) -> PackedGrid:
    """The columns that an edit has left alone are taken from `earlier`."""
    known = dict(zip(map(id, earlier.grid.columns[1:]), earlier.pieces[2:], strict=False)) if earlier else {}
    # Inside a string a quotation mark is escaped, so no user's text can be taken for this key.
    document = project_file.as_json({**project_file.grid_document(grid), "title": "", "columns": []})
    head, key, tail = document.partition('"columns":[')
    pieces = [
        _Piece.of(head + key, _ZLIB_HEADER),
        *(_Piece.of(project_file.as_json(column)) for column in grid.columns[:1]),
        *(known.get(id(column)) or _Piece.of("," + project_file.as_json(column)) for column in grid.columns[1:]),
        _Piece.of(tail),
    ]
    digest, checksum = hashlib.sha256(), zlib.adler32(b"")
    for piece in pieces:
        digest.update(piece.plain)
        checksum = zlib.adler32(piece.plain, checksum)
    end = _Piece(b"", base64.b64encode(_LAST_BLOCK + checksum.to_bytes(4)).decode())
    return PackedGrid(grid, digest.hexdigest(), [*pieces, end])
