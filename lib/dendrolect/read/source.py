"""A file on its way in: its bytes, the user's corrections, and what the reader found."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from charset_normalizer import from_bytes

from dendrolect import limits
from dendrolect.messages import InputError, Notice, NoticeKind

Rows = list[list[str]]
Holds = Literal["words", "codes", "numbers", "distances", "sentences", "long"]
NONE = -1


@dataclass
class Source:
    """The reader guesses each choice that is None and leaves its guess there, even if it then refuses the file.

    Rows and columns count from 0, and NONE says that there is no header row or no column of names.
    """

    name: str
    data: bytes = field(repr=False)
    # Where the file lies. An upload lies nowhere, and so can make the reader open nothing else.
    folder: Path | None = None

    encoding: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    name_column: int | None = None
    varieties_in: str | None = None
    rows_aside: list[int] | None = None
    columns_aside: list[int] | None = None
    about: list[str] | None = None
    holds: Holds | None = None
    # In a long list: the columns of the variety, the meaning and the form.
    long_columns: tuple[int, int, int] | None = None

    rows: Rows = field(default_factory=list, repr=False)
    sheets: list[str] = field(default_factory=list)
    # Each range of merged cells, as its first and last (row, column).
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    has_codes: bool = False
    notices: list[Notice] = field(default_factory=list)

    @classmethod
    def at(cls, path: Path, **choices: Any) -> "Source":
        try:
            check_size(path.stat().st_size, what=path.name)
            return cls(path.name, path.read_bytes(), path.parent, **choices)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from error

    def note(self, text: str, kind: NoticeKind = "plain") -> None:
        self.notices.append(Notice(text, kind))

    def warn(self, text: str) -> None:
        self.note(f"Please check: {text}", "warning")

    def text(self) -> str:
        # Left free, the detector misreads short lists; and IPA looks like noise to it, so nothing is too noisy.
        encodings = [self.encoding] if self.encoding else ["utf_8", "utf_16", "cp1252"]
        match = from_bytes(self.data, cp_isolation=encodings, threshold=float("inf"), steps=1, chunk_size=1).best()
        if match is None or "\0" in str(match):
            raise InputError(
                f"This is not a spreadsheet, nor text in {self.encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
                "Save it as xlsx, or as CSV UTF-8."
            )
        self.encoding = match.encoding
        if not self.encoding.startswith("utf"):
            self.note(f"Read as {self.encoding}, which is not Unicode. Check the letters with accents.")
        return str(match).removeprefix("\ufeff")

    def unzipped(self) -> zipfile.ZipFile:
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise InputError("The file is damaged or cut short. Save or download it again.") from error
        check_size(sum(member.file_size for member in archive.infolist()), limits.UNPACKED_BYTES, "Unpacked, the file")
        return archive


def check_size(size: int, limit: int = limits.FILE_BYTES, what: str = "The file") -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit >> 20} MB. Keep fewer varieties or items.")


def column_letter(column: int) -> str:
    """As spreadsheets name columns: A, B, ... AA."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
