"""All use of vl-convert, and all that we assume of the text of its SVG. tests/test_insides.py checks that."""

import json
import re
from functools import cache, lru_cache
from typing import Any

import vl_convert
from vl_convert import svg_to_pdf, svg_to_png

from dendrolect.figures.figure import Drawing, Figure
from dendrolect.resources import STATIC

__all__ = ["COLOUR", "TEXT", "markup_of", "svg_to_pdf", "svg_to_png"]

# A text's attributes and its letters. It is placed by `transform` alone, and has `font-size` in pixels.
TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
COLOUR = re.compile(r'((?:fill|stroke)=")#([0-9a-f]{6})')


@cache
def _register_font() -> None:
    vl_convert.register_font_directory(str(STATIC))


@lru_cache(maxsize=20)
def _compiled(drawing: Drawing) -> dict[str, Any]:
    """From Vega-Lite to Vega, which takes longer than drawing a page."""
    fixed = {"width": 1, "height": 1, "autosize": "none", "background": None}
    return vl_convert.vegalite_to_vega(json.loads(drawing.text) | fixed)


def _as_vega(figure: Figure) -> dict[str, Any]:
    """Whole, with its tables and with its parameters fixed."""
    vega, (width, height), (top, bottom) = _compiled(figure.drawing), figure.size or (0, 0), figure.margins or (0, 0)
    values = {"ink": "black", "paper": "white", "halos": 1, **figure.values}
    tables = {name: rows.to_json(orient="records", double_precision=15) for name, rows in figure.tables.items()}
    return vega | {
        "width": width,
        "height": height,
        "padding": {"top": top, "bottom": bottom},
        "description": figure.description,
        "signals": [
            signal | {"value": values.get(signal["name"])} if signal["name"] in figure.drawing.given else signal
            for signal in vega["signals"]
        ],
        "data": [
            table if "source" in table else table | {"values": json.loads(tables.get(table["name"], "[]"))}
            for table in vega["data"]
        ],
    }


def markup_of(figure: Figure, name: str) -> str:
    """To go inside an SVG. Each drawing numbers its clip paths from 1, so they get this `name` too."""
    _register_font()
    inner = vl_convert.vega_to_svg(_as_vega(figure), allowed_base_urls=[]).partition(">")[2].removesuffix("</svg>")
    # A halo goes under its letters.
    return re.sub(r'(id="|"url.#)clip', rf"\1clip{name}-", inner).replace("<text ", '<text paint-order="stroke" ')
