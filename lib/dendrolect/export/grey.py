"""Figures for print in black and white."""

import re
from dataclasses import replace
from itertools import cycle
from typing import Literal

from dendrolect.export.converter import COLOUR
from dendrolect.figures.colourings import NO_WORD, OTHER
from dendrolect.figures.colours import PALETTE
from dendrolect.figures.figure import ACCENT
from dendrolect.figures.plane import Colouring

_LEVELS = (250, 70, 200, 135)
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross")
# These have room for a sign. The last is a pentagon.
_WIDE_SHAPES = ("circle", "square", "M0,-1.2L1.15,-.35L.75,1L-.75,1L-1.15,-.35Z")
_LINES = (
    "",
    "M-1,1l2,-2M0,6l6,-6M5,7l2,-2",
    "M3,3h.1",
    "M0,3h6",
    "M-1,5l2,2M0,0l6,6M5,-1l2,2",
    "M3,0v6",
    "M0,3h6M3,0v6",
)
_GROUNDS = ("#8c8c8c", "#ffffff", "#dcdcdc", "#b4b4b4")


def _hatch(number: int) -> str:
    # As 7 and 4 have no factor in common, 28 in a row all differ.
    lines, ground = _LINES[number % len(_LINES)], _GROUNDS[number % len(_GROUNDS)]
    pen = f'stroke="#222" stroke-linecap="round" stroke-width="{1.8 if "h.1" in lines else 0.6}"'
    return (
        f'<pattern id="hatch{number}" width="6" height="6" patternUnits="userSpaceOnUse">'
        f'<rect x="-1" y="-1" width="8" height="8" fill="{ground}"/><path d="{lines or "M0,0"}" {pen}/></pattern>'
    )


def told_apart(
    colouring: Colouring, by: Literal["hatching", "shape", "sign", "paleness"]
) -> tuple[Colouring, dict[str, str]]:
    """With a hatching or a grey for each of the palette's colours; and the shape of each grey's dots.

    Where paleness has a meaning, all get one grey, and signs and borders tell them apart.
    """
    used = [code for code in PALETTE.values() if code in set(colouring.varieties["colour"])]
    greys = ["#" + f"{_LEVELS[at % len(_LEVELS)] - at // len(_LEVELS):02x}" * 3 for at in range(len(used))]
    fills = dict(zip(used, (f"url(#hatch{at})" for at in range(len(used))) if by == "hatching" else greys, strict=True))
    fills |= {OTHER: "#e0e0e0", NO_WORD: "#ffffff"}
    if by == "paleness":
        fills = dict.fromkeys(used, "#808080")
    varieties = colouring.varieties.assign(colour=[fills.get(code, code) for code in colouring.varieties["colour"]])
    # A weak cluster keeps its ?, but if it were pale too it would look like another.
    varieties = varieties if by == "paleness" else varieties.assign(faint=0)
    legend = [(fills.get(code) or fills.get(code[:7], code), mark, text) for code, mark, text in colouring.legend]
    shapes = dict(zip(greys, cycle(_SHAPES if by == "shape" else _WIDE_SHAPES)))
    return replace(colouring, varieties=varieties, legend=legend), shapes


def in_grey(svg: str) -> str:
    """On a tree a cluster has its number, so its colour becomes nearly black. Any other keeps its lightness."""

    def grey(match: re.Match[str]) -> str:
        red, green, blue = bytes.fromhex(match[2])
        level = (
            50 if f"#{match[2]}" in (ACCENT, *PALETTE.values()) else round(0.299 * red + 0.587 * green + 0.114 * blue)
        )
        return f"{match[1]}#" + f"{level:02x}" * 3

    patterns = "".join(_hatch(int(number)) for number in sorted(set(re.findall(r'fill="url\(#hatch(\d+)', svg))))
    tags = re.sub(r"<[^>]*>", lambda tag: COLOUR.sub(grey, tag[0]), svg)
    return tags.replace(">", f"><defs>{patterns}</defs>", 1)
