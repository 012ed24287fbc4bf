"""Figures as SVG, PDF and PNG at their printed size, drawn offline in the shipped font."""

import base64
import io
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import NamedTuple

from dendrolect.export import fonts
from dendrolect.export.converter import markup_of, svg_to_pdf, svg_to_png
from dendrolect.export.grey import in_grey
from dendrolect.export.page import GAP, HEIGHT, MARGIN, MILLIMETRES_PER_PIXEL, POINTS_PER_PIXEL, Arrangement, Page
from dendrolect.figures.figure import FONT, Figure, wrapped
from dendrolect.jobs.progress import Progress, silent
from dendrolect.resources import STATIC

# A PNG has 600 dots an inch, as journals ask for line art, or as many as give this number of pixels.
_DOTS, _MOST_PIXELS = 600, 16_000_000
# A large picture takes 130 MB while it is drawn.
_ONE_AT_A_TIME = threading.Lock()
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Block(NamedTuple):
    """Markup that is as wide as the page."""

    svg: str
    height: int


@cache
def font_face() -> str:
    """A style that carries the font along, since the reader's own may misplace IPA marks."""
    font = base64.b64encode((STATIC / "NotoSans-Regular.ttf").read_bytes()).decode()
    return f'@font-face {{ font-family: "{FONT}"; src: url(data:font/ttf;base64,{font}); }}'


def _row(figures: Sequence[Figure], width: int, number: int) -> _Block:
    sizes = [figure.size or (0, 0) for figure in figures]
    parts, tallest, x = [], 0, (width - sum(size[0] + GAP for size in sizes) + GAP) // 2
    for figure, (across, down) in zip(figures, sizes, strict=True):
        top, bottom = figure.margins or (0, 0)
        parts.append(f'<g transform="translate({x},0)">{markup_of(figure, f"{number}-{x}")}</g>')
        x, tallest = x + across + GAP, max(tallest, top + down + bottom)
    return _Block("".join(parts), tallest)


def _paragraph(text: str, size: int, width: int) -> _Block:
    lines, step = wrapped(text, size, width), round(1.35 * size)
    style = f'font-family="{FONT}, sans-serif" font-size="{size}px"'
    texts = (
        f'<text transform="translate(0,{size + at * step})" {style}>{escape(line)}</text>'
        for at, line in enumerate(lines)
    )
    return _Block("".join(texts), step * len(lines))


@dataclass(frozen=True)
class Printed:
    page: Page
    blocks: Sequence[_Block]

    @classmethod
    def of(cls, layout: Arrangement, page: Page, title: str, progress: Progress = silent) -> "Printed":
        blocks = [_paragraph(title, 15, page.width)] if page.has_title else []
        for number, row in enumerate(layout.rows):
            blocks.append(_row(row, page.width, number))
            progress((number + 1) / len(layout.rows))
        return cls(page, blocks + ([_paragraph(layout.caption, 11, page.width)] if page.has_caption else []))

    @property
    def pages(self) -> list[list[_Block]]:
        """A title or a caption stays with its figure."""
        pages, filled, has_figure, last = [list[_Block]()], 0, False, self.blocks[-1]
        for number, block in enumerate(self.blocks):
            height = block.height if block.svg.startswith("<g") else 0
            after = last.height + GAP if number == len(self.blocks) - 2 and self.page.has_caption else 0
            if has_figure and height and filled + height + after > HEIGHT:
                pages, filled = [*pages, []], 0
            pages[-1].append(block)
            filled, has_figure = filled + block.height + GAP, has_figure or bool(height)
        return pages

    def size(self, blocks: Sequence[_Block] = ()) -> tuple[float, float]:
        """In pixels."""
        height = sum(block.height + GAP for block in blocks or self.blocks) - GAP + 2 * MARGIN
        return self.page.millimetres / MILLIMETRES_PER_PIXEL, height

    def svg(self, blocks: Sequence[_Block] = (), per_pixel: float = MILLIMETRES_PER_PIXEL, unit: str = "mm") -> str:
        (width, height), parts, y = self.size(blocks), [], MARGIN
        for block in blocks or self.blocks:
            parts.append(f'<g transform="translate({MARGIN},{y})">{block.svg}</g>')
            y += block.height + GAP
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width * per_pixel:.2f}{unit}" height="{height * per_pixel:.2f}{unit}" '
            f'viewBox="0 0 {width:.2f} {height}">'
            f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
        )
        svg = _CONTROL.sub("\ufffd", svg)
        return in_grey(svg) if self.page.is_grey else svg

    def _in_points(self, blocks: Sequence[_Block] = ()) -> str:
        return fonts.with_outlines(self.svg(blocks, POINTS_PER_PIXEL, ""))

    def png(self, blocks: Sequence[_Block] = (), dots: float = _DOTS) -> bytes:
        width, height = (pixels * POINTS_PER_PIXEL / 72 for pixels in self.size(blocks))
        with _ONE_AT_A_TIME:
            return svg_to_png(self._in_points(blocks), ppi=int(min(dots, (_MOST_PIXELS / (width * height)) ** 0.5)))

    def file(self, kind: str) -> bytes:
        """A PDF has pages. In the other kinds they stand one under another."""
        if kind == "svg":
            return self.svg().replace(">", f"><style>{font_face()}</style>", 1).encode()
        if kind == "png":
            return self.png()
        first, *further = (svg_to_pdf(self._in_points(blocks)) for blocks in self.pages)
        if not further:
            return first
        from pypdf import PdfWriter

        book, file = PdfWriter(), io.BytesIO()
        for page in (first, *further):
            book.append(io.BytesIO(page))
        book.write(file)
        return file.getvalue()
