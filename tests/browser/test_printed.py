"""Exported figures, measured by the browser at their printed size."""

import numpy as np
import pytest

from dendrolect.export.bundle import Bundle
from dendrolect.export.figures import figures_for
from dendrolect.export.images import font_face
from dendrolect.export.page import Page
from dendrolect.figures.maps import Subject
from tests.export import papers

# Each text's box without the leading above and below its letters, in points from the figure's corner; and its size.
_TEXTS = """() => [...document.querySelectorAll("text:not([opacity='0'], :empty)")].map((text) => {
    const [box, size, place] = [text.getBBox(), parseFloat(text.getAttribute("font-size")), text.getScreenCTM()];
    const corners = [new DOMPoint(box.x, -0.72 * size), new DOMPoint(box.x + box.width, 0.14 * size)];
    const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner.matrixTransform(place)[axis]));
    const pixels = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return [text.textContent, ...[...pixels, size * Math.hypot(place.a, place.b)].map((length) => length * 0.75)];
})"""


def faults(page, svg):
    page.evaluate("svg => (document.body.innerHTML = svg)", svg)
    page.evaluate("document.fonts.ready")
    frame, found = page.locator("svg").bounding_box(), page.evaluate(_TEXTS)
    texts, boxes = [text for text, *_ in found], np.array([numbers for _, *numbers in found])
    outside = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:4] > 0.75 * np.array([frame["width"], frame["height"]])).any(
        axis=1
    )
    covers = (boxes[:, None, :2] < boxes[None, :, 2:4]).all(axis=2)
    return texts, [
        *(f"{texts[at]} is outside" for at in np.flatnonzero(outside)),
        *(f"{texts[at]} is too small" for at in np.flatnonzero(boxes[:, 4] < 6.99)),
        *(f"{texts[a]} covers {texts[b]}" for a, b in np.argwhere(np.triu(covers & covers.T, 1))),
    ]


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.set_content(f"<style>{font_face()} body {{ margin: 0 }} text {{ text-rendering: geometricPrecision }}</style>")
    page.evaluate("document.fonts.load('10px \"Noto Sans\"')")
    yield page
    page.close()


def test_faults_are_seen(page):
    texts = "".join(
        f'<text transform="translate({x},20)" font-size="{size}px">word</text>'
        for x, size in ((0, 12), (9, 8), (95, 12))
    )
    assert len(faults(page, f'<svg width="100" height="50">{texts}</svg>')[1]) == 3


@pytest.mark.parametrize("paper", [papers.survey, papers.subgrouping, papers.atlas])
def test_labels_are_inside_the_frame_and_clear_of_each_other(page, corpus, paper):
    analysis, found = paper(corpus), {}
    for width in (85, 175):
        bundle = Bundle(analysis, page=Page(width, has_title=True, has_caption=True), subject=Subject(item="aarde"))
        for name in [name for name in figures_for(analysis) if (name, width) != ("tanglegram", 85)]:
            layout, printed = bundle.drawn(name)
            assert max(printed.size([block])[1] for block in printed.blocks) <= 235.2 / 25.4 * 72 / 0.7, name
            texts, found[name, width] = faults(page, printed.svg())
            if not any("names" in warning for warning in layout.warnings) and (
                len(analysis.tree.labels) <= 60 or name == "dendrogram-full"
            ):
                shown = {text.rpartition(" (")[0] for text in texts} | set(texts)
                drawn = analysis.places.rows if name.startswith("map") else range(len(analysis.tree.labels))
                found[name, width] += [
                    f"{label} is not named" for row in drawn if (label := analysis.tree.labels[row]) not in shown
                ]
            assert width == 85 or all("taller" in warning for warning in layout.warnings), name
    assert {figure: some[:4] for figure, some in found.items() if some} == {}
