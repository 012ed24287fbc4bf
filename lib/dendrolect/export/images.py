"""Figures as SVG, PDF and PNG, drawn offline in the shipped font."""

import base64
import re
import threading
from functools import cache

import vl_convert

from dendrolect.figures.figure import FONT, Figure
from dendrolect.resources import STATIC

KINDS = ("svg", "pdf", "png")
_MOST_PIXELS = 40_000_000
# A large picture takes 160 MB while it is drawn.
_ONE_AT_A_TIME = threading.Lock()
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@cache
def font_face() -> str:
    """A style that carries the font along, since the reader's own may misplace IPA marks."""
    font = base64.b64encode((STATIC / "NotoSans-Regular.ttf").read_bytes()).decode()
    return f'@font-face {{ font-family: "{FONT}"; src: url(data:font/ttf;base64,{font}); }}'


@cache
def _register_font() -> None:
    vl_convert.register_font_directory(str(STATIC))


def as_svg(figure: Figure) -> str:
    _register_font()
    spec = figure.spec() | {"autosize": "pad", "padding": 12, "background": "white"}
    return _CONTROL.sub("\ufffd", vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))


def converted(svg: str, kind: str) -> bytes:
    if kind == "svg":
        return svg.replace(">", f"><style>{font_face()}</style>", 1).encode()
    if kind == "pdf":
        return vl_convert.svg_to_pdf(svg)
    width, height = map(float, re.findall(r'(?:width|height)="([\d.]+)"', svg[:500])[:2])
    with _ONE_AT_A_TIME:
        return vl_convert.svg_to_png(
            svg, scale=min(3 if height < 2_000 else 1.5, (_MOST_PIXELS / (width * height)) ** 0.5)
        )
