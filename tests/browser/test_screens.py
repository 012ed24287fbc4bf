import io
import zipfile

import pytest
from playwright.sync_api import expect
from python_calamine import load_workbook

from benchmarks.made_up import atlas_file
from tests.browser.driver import middle
from tests.helpers import AWKWARD, LATIN, SPANISH, as_csv, plain_edit_distance

SCREENS = ["Distances", "Trees", "Clusters", "Stability", "Map", "Steps", "Export", "Items", "Guide", "Grid"]


def test_a_click_on_the_heatmap_opens_the_pair(visitor):
    app = visitor().open("distances")
    canvas = app.page.locator("canvas")
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] - 20, "y": box["height"] - 60})
    app.shows("Pastaza – Cuzco: 15").click("Compare any two words").enter("First word", "jarikunaka").enter(
        "Second word", "cariunaca"
    )
    expect(app.page.locator(".dl-pair details[open] summary > b")).to_have_text("3")


def test_on_the_atlas_a_click_opens_the_pair_pointed_at_and_a_run_can_be_stopped(app, corpus):
    box = app.upload(corpus / "gabmap/Dutch613.txt").go("Distances").page.locator("canvas").bounding_box()
    for step in range(4):
        app.page.mouse.move(box["x"] + 60.7 + 41.3 * step, box["y"] + 300.6 + 17.9 * step)
        pair = app.page.locator(".dl-tip").inner_text().splitlines()[0]
        app.page.mouse.down()
        app.page.mouse.up()
        app.shows(f"{pair}: ")
    app.link("Stability").click()
    app.button("Run the bootstrap over items").click()
    expect(app.page.get_by_test_id("stProgress")).to_contain_text("Building 1,000 trees")
    assert "Recovery" not in app.press("Stop").shows("ended before it had finished").text()
    app.enter("Draws, up to 10,000", 10_000).choose("Linkage", "Divisive").shows("This will take about")


def test_a_job_that_started_by_itself_stays_stopped_until_it_is_asked_for(app, tmp_path):
    app.upload(atlas_file(tmp_path, 1500, 600)).link("Stability").click()
    expect(app.page.get_by_test_id("stProgress")).to_contain_text("Cronbach")
    app.press("Stop").go("Clusters").go("Stability").shows("Stopped: computing Cronbach")
    app.press("Start again").shows("Cronbach's α is 0.9")


def test_the_romance_exercise(app):
    app.start("Romance sheet to fill in").press("Variety")
    added = [
        f"Spanish {SPANISH}",
        "Italian lei sempre chiude la finestra prima di cenare",
        "Portuguese ela sempre fecha a janela antes de jantar",
    ]
    app.paste(2, -1, "\n".join(line.replace(" ", "\t") for line in added)).settle()
    app.go("Distances").choose("First variety", "French").choose("Second variety", "Spanish")
    app.shows("1 + 7 + 4 + 0 + 5 + 4 + 0 + 3 = 24").shows("24 by slot and 23 as a sentence")
    for item in app.page.locator(".dl-pair summary").all():
        item.click()
    expect(app.page.locator(".dl-edits").filter(visible=True)).to_have_count(8)

    # By hand: 1 + 1 + 4 + 1 + 5 + 0 + 0 + 3.
    app.go("Steps").shows("smallest distance is 15, between X = Spanish and Y = Portuguese")
    second = sum(map(plain_edit_distance, LATIN.split(), added[1].split()[1:]))
    app.press("Next").shows(f"smallest distance is {second}, between X = Latin and Y = Italian")
    book = load_workbook(io.BytesIO(app.download("Workbook of the working").read_bytes()))
    sheet = {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}
    assert sheet["Grid"][3] == added[0].split()
    assert [row[3] for row in sheet["Pair"][-8:]] == [1, 7, 4, 0, 5, 4, 0, 3]
    assert [row[:6] for row in sheet["Edit tables"][2:8:5]] == [["", "∅", "e", "l", "l", "a"], ["e", 4, 3, 2, 1, 1]]
    assert (sheet["Distances"][2][3], sheet["Merges"][1][:4]) == (24, [1, "Spanish", "Portuguese", 15])


def test_the_map_follows_the_cut_and_a_click(visitor):
    def dot(name):
        return app.chart().locator(f'path[aria-label*="Variety: {name}"]').first

    app = visitor().open("map").shows("No place, but still in the analysis: Unificado")
    assert dot("Tena").get_attribute("fill") != dot("Loja").get_attribute("fill")
    app.enter("Clusters", 2)
    assert dot("Tena").get_attribute("fill") == dot("Loja").get_attribute("fill")
    app.click("Distance from one variety")
    for name in ("Tena", "Cuzco"):
        app.page.mouse.click(*middle(dot(name)))
        app.shows(f"Distance from {name}").settle()
    app.click("One item").shows("ʧai (7)").click("Continuum").click("Against geography").shows("Over 45 pairs")


def test_an_atlas_is_mapped_from_its_kml(app, corpus):
    app.upload(corpus / "gabmap/Germany.differences.txt").go("Map").shows("No variety has a place")
    app.load_kml(corpus / "gabmap/Germany.kml").click("Distance from one variety")
    app.page.mouse.click(*middle(app.chart()))
    expect(app.settle().page.get_by_role("combobox", name="Variety")).not_to_have_value("Aachen")
    for screen in SCREENS:
        app.go(screen)


def test_awkward_names_stay_text_on_every_screen(app, tmp_path):
    names = [*AWKWARD, "::JSCODE::alert(1)::JSCODE::", "![x](http://localhost:9/x.png)"]
    rows = [[name, "ka" * (at + 1), name, at, 20 + at] for at, name in enumerate(names)]
    (tmp_path / "names.csv").write_text(
        as_csv([["Variety", *names[-2:], "latitude", "longitude"], *rows]), encoding="utf-8"
    )
    app.upload(tmp_path / "names.csv")
    assert [app.cell(row, -1).inner_text() for row in range(7)] == names
    assert app.cell(-1, 0).inner_text() == names[-2]
    for screen in ("Trees", "Clusters", "Map", "Steps", "Stability"):
        app.go(screen)
        for name in AWKWARD:
            app.shows(name)
    app.go("Distances").choose("Second variety", AWKWARD[1]).shows(f"{AWKWARD[0]} – {AWKWARD[1]}")
    app.go("Export").click("Report, tables and files for other tools").press("Make one zip of everything")
    archive = zipfile.ZipFile(app.download("Download the zip"))
    assert archive.read("tree.nwk") == app.download("tree.nwk").read_bytes()
    assert len(archive.namelist()) == 28


@pytest.mark.parametrize("data", ["romance", "cat-ipa", "five-points", "bridge&linkage=divisive"])
def test_every_screen_opens_on_the_smallest_examples(visitor, data):
    app = visitor().open(f"?data={data}")
    for screen in SCREENS:
        assert app.go(screen).text()
        expect(app.page.locator(".dl-error")).to_have_count(0)


def test_a_map_goes_from_its_screen_to_a_file_of_one_column(app):
    app.go("Map").click("Differences").press("Export this figure").click("One column").shows("85 × ")
    expect(app.page.locator(".st-key-printed img")).to_be_visible()
    file = app.download("SVG")
    assert b'width="85.00mm"' in file.read_bytes() and b"Distance between neighbours" in file.read_bytes()
    app.reload().shows("85 × ").page.get_by_role("spinbutton", name="mm").fill("140")
    assert b'width="140.00mm"' in app.download("SVG").read_bytes()
    app.settle().click("Black and white").choose("Figure", "Map: continuum").shows("The continuum is made of colours")


def test_each_heatmap_gives_its_own_numbers(app):
    def tip(heatmap):
        heatmap.hover(position={"x": 150, "y": 200})
        return app.page.locator(".dl-tip").inner_text().split("\n")[1]

    canvases = app.page.locator(".dl-heatmap canvas")
    app.go("Distances")
    for measure in ("ldn", "levenshtein", "features", "ldn"):
        app.choose("Measure", measure)
        assert float(tip(canvases.first)) > 0
    app.go("Stability")
    for method in ("bootstrap over rows", "noise test"):
        app.click(f"Another way: the {method}").page.get_by_role("button", name="Run").last.click()
        app.settle()
    shares = [float(tip(canvas)) for canvas in canvases.filter(visible=True).all()]
    assert len(shares) > 1 and all(0 <= share <= 1 for share in shares)


def test_fields_that_have_left_the_page_are_let_go(app):
    held = [app.go("Steps").go("Clusters").page.evaluate("dendrolect.typing.size") for _ in range(3)]
    assert held == held[:1] * 3
