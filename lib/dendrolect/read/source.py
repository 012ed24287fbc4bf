"""A file on its way in: its name and its bytes."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from dendrolect import limits
from dendrolect.messages import InputError


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes = field(repr=False)
    # Where the file lies. An upload lies nowhere, and so can make the reader open nothing else.
    folder: Path | None = None

    @classmethod
    def at(cls, path: Path) -> "Source":
        try:
            check_size(path.stat().st_size, what=path.name)
            return cls(path.name, path.read_bytes(), path.parent)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from error

    def decoded(self, encoding: str | None = None) -> tuple[str, str]:
        """The text, and the encoding that it was in."""
        # Left free, the detector misreads short lists; and IPA looks like noise to it, so nothing is too noisy.
        encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
        match = from_bytes(self.data, cp_isolation=encodings, threshold=float("inf"), steps=1, chunk_size=1).best()
        if match is None or "\0" in str(match):
            raise InputError(
                f"This is not a spreadsheet, nor text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
                "Save it as xlsx, or as CSV UTF-8."
            )
        return str(match).removeprefix("\ufeff"), match.encoding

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
