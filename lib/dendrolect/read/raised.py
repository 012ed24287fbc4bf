"""Letters that a spreadsheet shows raised, as t with a superscript h, turned into the raised letters of Unicode."""

import html
import io
import re
import unicodedata
import zipfile
from functools import cache

from dendrolect.messages import Notice, listing

_XLSX_RUN = r'(<(?:\w+:)?vertAlign val="superscript"(?:(?!</(?:\w+:)?r>).)*?<(?:\w+:)?t(?: [^>]*)?>)([^<]*)'
_ODS_STYLE = r'style:name="([^"]+)" style:family="text"[^>]*>\s*<[^>]*style:text-position="(?:super|[1-9])'


@cache
def _raised() -> dict[str, str]:
    """IPA's own raised letters go before any other, such as the ordinal ª."""
    signs = map(chr, (*range(0xB2, 0xBA), *range(0x1D2C, 0x1DC0), *range(0x2070, 0x2080), *range(0x2B0, 0x2E5)))
    parts = ((sign, unicodedata.decomposition(sign).split()) for sign in signs)
    found = {chr(int(part[1], 16)): sign for sign, part in parts if len(part) == 2 and part[0] == "<super>"}
    return found | {"ʔ": "ˀ", "ʕ": "ˤ", "ɡ": "ᵍ", "-": "⁻"}


def with_raised_letters(archive: zipfile.ZipFile, notices: list[Notice]) -> bytes | None:
    """The workbook with its raised letters replaced, if it has any. The library gives text without its formatting."""
    texts, letters = {}, set[str]()

    def raise_run(run: re.Match[str]) -> str:
        pieces = unicodedata.normalize("NFD", html.unescape(run[2]))
        letters.update(piece for piece in pieces if piece.isalnum())
        return run[1] + html.escape("".join(_raised().get(piece, piece) for piece in pieces))

    for name in archive.namelist():
        if name == "content.xml" or re.fullmatch(r"xl/(sharedStrings|worksheets/[^/]*)\.xml", name):
            xml = archive.read(name)
            if b'val="superscript"' in xml or b"text-position" in xml:
                text = xml.decode(errors="replace")
                styles = "|".join(map(re.escape, re.findall(_ODS_STYLE, text)))
                pattern = (
                    rf'(<text:span text:style-name="(?:{styles})">)([^<]*)' if name == "content.xml" else _XLSX_RUN
                )
                texts[name] = re.sub(pattern, raise_run, text, flags=re.DOTALL)
    if not letters:
        return None
    if known := sorted(letters & _raised().keys()):
        notices.append(
            Notice(f"Superscript formatting is read as raised letters: {' '.join(map(_raised().get, known, known))}.")
        )
    if lacking := sorted(letter for letter in letters - set(known) if unicodedata.category(letter) not in ("Lm", "No")):
        notices.append(Notice(f"Please check: Unicode has no raised {listing(lacking)}, so it stays plain.", "warning"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, texts.get(name) or archive.read(name))
    return file.getvalue()
