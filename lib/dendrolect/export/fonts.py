"""Letters beyond Latin, Greek and Cyrillic. The converter to PDF and PNG cannot shape them, so they go as outlines."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from html import unescape
from pathlib import Path
from typing import Any

import regex
import uharfbuzz as hb

from dendrolect.export.converter import TEXT
from dendrolect.figures.figure import shipped_font
from dendrolect.messages import listing

_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.fonts", "~/.local/share/fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
_OTHER = r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{Inherited}]"
_RUN = regex.compile(rf"({_OTHER}(?:\p{{Inherited}}| *{_OTHER})*)")
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


@cache
def _installed() -> list[Any]:
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
    files = [
        file for folder in folders for file in folder.rglob("*") if file.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    # Plain faces without serifs go first, as they suit the shipped one.
    files.sort(
        key=lambda file: (
            bool(regex.search("(?i)bold|ital|obli|mono|light|thin|black", file.name)),
            "Sans" not in file.name,
            file,
        )
    )
    return [hb.Font(hb.Face(hb.Blob.from_file_path(file))) for file in files if os.access(file, os.R_OK)]


@lru_cache(maxsize=10_000)
def _font_for(letter: str) -> Any:
    if unicodedata.category(letter)[0] in "CZ" or shipped_font().get_nominal_glyph(ord(letter)):
        return shipped_font()
    return next((font for font in _installed() if font.get_nominal_glyph(ord(letter))), None)


def missing_letters(svg: str) -> str:
    """A warning, if the figure has letters that no font on this machine has."""
    letters = sorted({one for _, text in TEXT.findall(svg) for one in unescape(text) if not _font_for(one)})
    if not letters:
        return ""
    scripts = (unicodedata.name(one, "").partition(" ")[0] for one in letters if regex.match(_OTHER, one))
    fonts = dict.fromkeys(
        "CJK" if name in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL") else name.title() for name in scripts
    )
    wanted = listing([f"Noto Sans {name}" for name in fonts if name] or ["a font that has them"])
    return (
        f"No font here can draw {listing(letters, 12)}, so PDF and PNG show boxes. Install {wanted} on the machine "
        "that runs Dendrolect, and start it again. The SVG keeps the letters, and draws them with its reader's fonts."
    )


def _from_the_left(text: str) -> list[str]:
    """Its parts in the order in which they stand. A name that begins in Arabic, say, runs from the right."""
    parts, first = _RUN.split(text), next((letter for letter in text if letter.isalpha()), "a")
    if unicodedata.bidirectional(first) not in ("R", "AL"):
        return parts
    between = (regex.findall(r"\w+(?: \w+)*|.", part.translate(_MIRRORED)) for part in parts)
    return [piece for at, own in enumerate(between) for piece in ([parts[at]] if at % 2 else own)][::-1]


def _runs(text: str) -> Iterator[tuple[Any, str]]:
    """Stretches of one script and one font."""
    for run in _from_the_left(text):
        font, start = None, 0
        for at, letter in enumerate(run):
            if not (font and (font.get_nominal_glyph(ord(letter)) or unicodedata.category(letter)[0] == "C")):
                yield from [(font, run[start:at])] if at else []
                font, start = _font_for(letter) or shipped_font(), at
        yield from [(font, run[start:])] if run else []


def _outlines(text: str) -> tuple[str, float]:
    """The text as paths, and its width, both at a size of 1."""
    paths, x, pen = [], 0.0, hb.DrawFuncs()
    for name, command in (
        ("move_to", "M"),
        ("line_to", "L"),
        ("quadratic_to", "Q"),
        ("cubic_to", "C"),
        ("close_path", "Z"),
    ):
        getattr(pen, f"set_{name}_func")(lambda *given, c=command: given[-1].append(c + " ".join(map(str, given[:-1]))))
    for font, run in _runs(text):
        buffer, unit = hb.Buffer(), 1 / font.face.upem
        buffer.add_str(run)
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            moves: list[str] = []
            font.draw_glyph(glyph.codepoint, pen, moves)
            where = f"translate({x + place.x_offset * unit},{-place.y_offset * unit}) scale({unit},{-unit})"
            paths.append(f'<path transform="{where}" d="{"".join(moves)}"/>')
            x += place.x_advance * unit
    return "".join(paths), x


def with_outlines(svg: str) -> str:
    def drawn(match: re.Match[str]) -> str:
        text, given = unescape(match[2]), dict(regex.findall(r'([\w-]+)="([^"]*)"', match[1]))
        if not _RUN.search(text):
            return match[0]
        (paths, width), size = _outlines(text), given["font-size"].removesuffix("px")
        shift = {"middle": width / 2, "end": width}.get(given.get("text-anchor", ""), 0)
        where = f"{given.get('transform', '')} scale({size}) translate({-shift},0)"
        return f'<g fill="{given.get("fill", "black")}" transform="{where}">{paths}</g>'

    return TEXT.sub(drawn, svg)
