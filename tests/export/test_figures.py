import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from altair import Root as VegaLiteSchema
from PIL import Image
from pypdf import PdfReader

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.clustering import Cut
from dendrolect.export import fonts
from dendrolect.export.bundle import Bundle
from dendrolect.export.figures import FIGURES
from dendrolect.export.page import Page
from dendrolect.figures.maps import MAPS, Subject
from dendrolect.grid import Grid
from dendrolect.project import Project
from dendrolect.project.examples import example
from tests.export import papers
from tests.export.bundles import bundle_of
from tests.helpers import AWKWARD, grid_of


def svg_texts(svg):
    return [
        element.text for element in ElementTree.fromstring(svg).iter() if element.tag.endswith("text") and element.text
    ]


@pytest.fixture(scope="module")
def kichwa():
    return bundle_of(example("kichwa").grid, draws=100, count=4).analysis


@pytest.mark.parametrize("name", [name for name in FIGURES if name != "dendrogram-full"])
def test_figures_keep_names_as_text_and_fit_the_schema(awkward, name):
    analysis = Analysis(replace(awkward.analysis.project, linkage="nj")) if "lengths" in name else awkward.analysis
    bundle = Bundle(analysis, page=Page(has_title=True, has_caption=True))
    texts = svg_texts(bundle.file(f"{name}.svg"))
    assert {*AWKWARD, "<script>alert(1)</script>"} <= {re.sub(r" \(\d\)$", "", text) for text in texts}
    VegaLiteSchema.validate(json.loads(FIGURES[name].layout(analysis, Page(), Subject()).rows[0][-1].drawing.text))


def test_the_caption_is_beside_the_figure_unless_it_is_asked_for(awkward):
    texts, caption = " ".join(svg_texts(awkward.file("dendrogram.svg"))), awkward.file("dendrogram.txt").decode()
    assert "+named" in texts and "cut at" in texts and "draws" not in texts and "alert" not in texts
    assert all(part in caption for part in ("5 varieties", "farthest members", "100 draws"))


@pytest.mark.parametrize("width", [85, 120, 175])
def test_every_kind_of_file_has_the_width_that_was_set(kichwa, width):
    bundle = Bundle(kichwa, page=Page(width))
    picture = Image.open(io.BytesIO(bundle.file("map.png")))
    assert ElementTree.fromstring(bundle.file("map.svg")).get("width") == f"{width}.00mm"
    assert PdfReader(io.BytesIO(bundle.file("map.pdf"))).pages[0].mediabox.width == pytest.approx(
        width / 25.4 * 72, abs=0.5
    )
    assert (picture.width, picture.info["dpi"][0]) == pytest.approx((width / 25.4 * 600, 600), rel=0.003)


@pytest.mark.parametrize("name", ["tree-and-map", "heatmap", "map-distance", "map-item", "mds"])
def test_black_and_white_has_no_colour(kichwa, name):
    printed = Bundle(kichwa, page=Page(is_grey=True)).drawn(name)[1]
    pixels = np.array(Image.open(io.BytesIO(printed.png(dots=72))).convert("RGB"))
    assert np.ptp(pixels, axis=2).max() == 0 < np.ptp(pixels)


def test_the_atlas_as_wedges_on_one_page_in_full_on_several_and_hatched(corpus):
    bundle = Bundle(papers.atlas(corpus), page=Page(is_grey=True))
    assert {"Holland (214)", "41 varieties"} <= set(svg_texts(bundle.file("dendrogram.svg")))
    pages = PdfReader(io.BytesIO(bundle.file("dendrogram-full.pdf"))).pages
    assert len(pages) == 9 and max(page.mediabox.height for page in pages) < 237 / 25.4 * 72
    assert "Aalsmeer NH" in "".join(page.extract_text() for page in pages)
    assert bundle.file("map.svg").count(b"<pattern") == 7
    assert bundle.file("sites.csv").count(b"\n") == 614


def test_devanagari_is_shaped_and_letters_with_no_font_are_named(monkeypatch):
    # The vowel sign of कि is typed after its consonant, and drawn before it.
    (sign, letter), (alone,) = (re.findall(r' d="([^"]*)"', fonts._outlines(text)[0]) for text in ("कि", "क"))
    assert letter == alone != sign
    monkeypatch.setattr(fonts, "_installed", list)
    fonts._font_for.cache_clear()
    layout, printed = bundle_of(grid_of(["a", "ab", "b"], ["हिन्दी", "ไทย", "Latin"])).drawn("dendrogram")
    fonts._font_for.cache_clear()
    assert "हिन्दी" in svg_texts(printed.svg()) and "हिन्दी" not in svg_texts(fonts.with_outlines(printed.svg()))
    assert "can draw ท, ย and ไ" in layout.warnings[0] and "Install Noto Sans Thai" in layout.warnings[0]


def test_a_name_in_arabic_runs_from_the_right():
    assert "|".join(fonts._from_the_left("لغة 12 (مصر)")) == "(|مصر|)| |12| |لغة"


def legend(analysis, kind, **subject):
    return [text for *_, text in MAPS[kind].colouring(analysis, Subject(**subject)).legend]


def test_like_forms_are_grouped_and_a_sound_is_found():
    stems = ["patak", "lomun", "sirix", "wenob", "dzufy", "ʃɛŋɛr", "hʌvʌc", "qɔjɔz"]
    words = [word for at, stem in enumerate(stems) for word in [stem] * (10 - at) + [stem + "e"]] + ["ʔ", "pʰi", ""]
    analysis = Analysis(Project(grid_of([[word, "a"] for word in words])))
    expected = [f"{stem} and 1 similar form ({11 - at})" for at, stem in enumerate(stems)]
    assert legend(analysis, "item") == [*expected, "other forms (2)", "not recorded (1)"]
    assert legend(analysis, "item", sounds="p") == ["with p (12)", "without p (50)", "not recorded (1)"]
    assert [legend(analysis, "item", sounds=sounds)[0] for sounds in ("pʰ", "at")] == ["with pʰ (1)", "with a + t (11)"]


def test_a_border_is_darker_where_neighbours_differ_more():
    about = {"latitude": ("50",) * 4, "longitude": ("5", "5.1", "5.2", "5.3")}
    grid = Grid.from_rows("ABCD", ["x"], [["a"], ["a"], ["bcde"], ["bcxy"]], about=about)
    ((figure,),) = FIGURES["map-differences"].layout(Analysis(Project(grid)), Page(), Subject()).rows
    shades = {min(a, b): shade for a, b, shade in figure.tables["borders"][["a", "b", "shade"]].to_numpy()}
    assert shades == {0: "#e1e1e1", 1: "#000000", 2: "#707070"}


def test_a_variety_that_changes_sides_is_pale(kichwa):
    faint = MAPS["certainty"].colouring(kichwa, Subject()).varieties.set_index("name")["faint"]
    assert faint["Salasaca"] > 0.5 > faint["Cuzco"]


@pytest.mark.parametrize(("linkage", "figure"), [("average", "dendrogram"), ("nj", "branch-lengths")])
def test_every_fork_shows_its_support_and_every_cluster_its_number(corpus, linkage, figure):
    analysis = Analysis(Project(dl.read(corpus / "crossandean"), linkage, Cut(count=12))).with_run(200, 1)
    svg, shares = Bundle(analysis).file(f"{figure}.svg").decode(), analysis.resampled.support[:-1]
    # A dot is an empty disc, and over it a disc or a half for all but the weakest.
    discs, halves = (len(re.findall(rf'd="M0,3(?:C[^CZ"]*){{{arcs}}}Z"', svg)) for arcs in (4, 2))
    firm, middling = sum(share >= 0.9 for share in shares), sum(0.7 <= share < 0.9 for share in shares)
    assert (discs, halves) == (len(shares) + firm, middling) and firm + middling < len(shares)
    in_bold = re.findall(r'font-weight="bold"[^>]*>(?:\d+: )?(\d+)%<', svg)
    own = [100 * share for share in analysis.stability.support if share is not None]
    assert sorted(map(int, in_bold)) == pytest.approx(sorted(own), abs=0.51)
