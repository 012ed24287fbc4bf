"""The cut, pointing and zooming, which the browser does by itself."""

import numpy as np
import pytest
from playwright.sync_api import expect

import dendrolect as dl
from dendrolect.clustering import FOUR
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.cuts import matches
from tests.browser.driver import middle
from tests.helpers import KICHWA_AT_6, as_csv


@pytest.fixture
def app(visitor):
    return visitor().open("clusters")


def line(app):
    return app.page.get_by_role("slider", name="Cut").first


def x_at(app, height):
    five, ten = (middle(app.chart().get_by_text(label, exact=True).first)[0] for label in ("5", "10"))
    return five + (ten - five) * (height - 5) / 5


def take(app, **button):
    """The line, by its label."""
    app.page.mouse.move(*middle(app.chart().get_by_text("cut at").first))
    app.page.mouse.down(**button)


def fill_on_map(app, name):
    return app.chart(1).locator(f'path[aria-label="Variety: {name}"]').first.get_attribute("fill")


def test_all_follows_the_cut_while_the_server_is_paused(app, paused):
    app.press("Dismiss").enter("Clusters", 5).page.set_viewport_size({"width": 1280, "height": 800})
    for part in (app.settle().chart(0), app.page.get_by_role("list", name="Clusters"), app.chart(1)):
        expect(part).to_be_in_viewport(ratio=0.999)
    steps = app.page.evaluate("history.length")
    with paused():
        take(app)
        app.page.mouse.move(x_at(app, 13), 400, steps=5)
        assert app.clusters()[1:] == [["Cuzco"]]
        assert [app.field(label).input_value() for label in ("Clusters", "Height")] == ["2", "13"]
        assert fill_on_map(app, "Tena") == fill_on_map(app, "Loja")
        expect(app.chart(2)).to_contain_text("cut: 2")
        # It is let go far from the tree.
        app.page.mouse.move(x_at(app, 6), 5, steps=5)
        app.page.mouse.up()
        assert fill_on_map(app, "Tena") != fill_on_map(app, "Loja")
    assert app.settle().shows("Cut at height 6: every merge").clusters() == KICHWA_AT_6

    take(app, button="right")
    app.page.mouse.move(x_at(app, 13), 400, steps=2)
    app.page.mouse.up(button="right")
    assert len(app.clusters()) == 4
    # Ties leave no cut into 6.
    for key, count in (("ArrowLeft", 5), ("ArrowLeft", 7), ("ArrowRight", 5)):
        line(app).press(key)
        expect(app.page.get_by_role("list", name="Clusters").get_by_role("listitem")).to_have_count(count)
    assert app.settle().page.url.endswith("count=5") and app.page.evaluate("history.length") == steps


def test_a_drag_past_0_keeps_the_linkage_and_the_name(app):
    take(app.enter("Name of cluster 1", "North"))
    app.page.mouse.move(*middle(app.chart().get_by_text("Tena")), steps=5)
    app.page.mouse.up()
    project = app.settle().shows("Cut at height 0:").go("Trees").kept()["Kichwa"]
    assert (project["linkage"], project["cut"]["height"]) == ("complete", 0)
    assert project["cluster_names"] == [{"name": "North", "members": ["Calderón", "Imbabura"]}]
    app.go("Clusters").enter("Clusters", 2).shows("Names that fit no cluster of this cut:North: Calderón, Imbabura")
    expect(app.enter("Clusters", 5).chart()).to_contain_text("North")


def test_a_finger_moves_the_cut(app):
    touch, (x, y) = app.page.context.new_cdp_session(app.page), middle(line(app))
    for kind, points in (("Start", [x]), ("Move", [x + 20]), ("Move", [x_at(app, 13)]), ("End", [])):
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x in points]}
        )
    assert len(app.settle().shows("Cut at height 13:").clusters()) == 2


def test_for_every_count_the_browser_has_pythons_clusters_and_colours(visitor, tmp_path):
    points = np.random.default_rng(3).integers(0, 5, (28, 3))
    (file := tmp_path / "points.csv").write_text(
        as_csv([["Variety", *"xyz"], *([f"P{n}", *(p + 0.5)] for n, p in enumerate(points))])
    )
    distances = dl.distances(dl.read(file))
    tree = dl.cluster(distances, "centroid")
    assert (np.diff(tree.heights) < -0.01).any() and (np.diff(tree.heights) == 0).any()

    def painted(app):
        return app.page.locator(".dl-figure").first.evaluate("figure => figure.host.vega.view.signal('colours')")

    def codes(cut, numbers):
        return [colour_code(numbers[cluster]) for cluster in cut.membership]

    app = visitor().open().upload(file).go("Clusters").choose("Linkage", "Centroid")
    for height in np.unique([*tree.heights, *np.maximum(tree.heights - 1e-6, 0)]).tolist():
        app.page.evaluate("height => dendrolect.shared.move({ height })", height)
        assert app.page.evaluate("dendrolect.shared.count") == tree.cut(height=height).count
    for screen in ("Clusters", "Trees"):
        app.page.evaluate("dendrolect.shared.cancel()")
        app.go(screen)
        for count in range(1, len(points) + 1):
            app.page.evaluate("count => dendrolect.shared.move({ count })", count)
            cut, four = tree.cut(count=count), [dl.cluster(distances, name).cut(count=count) for name in FOUR]
            if screen == "Trees":
                expected = [
                    codes(one, [c for c, _ in matches(one, cut)] if count <= 24 else colours(one)) for one in four
                ]
                assert painted(app) == expected
                if count in (24, 25):
                    # Python's own figure follows, and must look the same.
                    app.page.evaluate("dendrolect.shared.letGo()")
                    assert painted(app.settle()) == expected
                continue
            assert painted(app) == [codes(cut, colours(cut))]
            listed = app.page.locator(".dl-members").all_text_contents()
            assert [text.split(", ") for text in listed] == [
                some if len(some) <= 12 else some[:3] for some in cut.clusters
            ]


def test_pointing_marks_a_variety_in_all_and_a_click_selects_its_cluster(app):
    app.page.mouse.move(*middle(app.chart().get_by_text("Tena")))
    expect(app.page.locator("li.pointed")).to_contain_text("Tena")
    expect(app.chart(1).locator('path[stroke="#d6336c"]')).to_have_count(2)
    app.page.mouse.click(*middle(app.chart(1).locator('path[aria-label="Variety: Imbabura"]').first))
    expect(app.page.locator("li.selected")).to_contain_text("men: xaɾikunaka in 2 of 2 here")
    app.click("What makes each group?").shows("xaɾikunaka (2 of 2)")

    app.go("Trees").shows("From Complete to Single, Salasaca moves")
    app.page.mouse.move(*middle(app.chart().get_by_text("Tena", exact=True).first))
    expect(app.chart().locator('path[opacity="0.2"]')).to_have_count(4)
    app.page.set_viewport_size({"width": 1024, "height": 800})
    expect(app.chart()).to_be_in_viewport(ratio=0.999)
    app.page.get_by_role("slider", name="Cut, Ward").press("End")
    app.settle().shows("All four linkages find the same clusters")
    app.click("Tanglegram: set another tree against this one").choose("The other tree's measure", "ldn")
    expect(app.chart(1)).to_contain_text("Single, ldn")


def test_find_and_zoom_open_a_large_tree(visitor, corpus):
    app = visitor().open().upload(corpus / "gabmap/PA-fon.txt").go("Clusters").choose("Linkage", "Single")
    app.page.set_viewport_size({"width": 1280, "height": 800})
    app.enter("Clusters", 9)
    expect(app.chart()).not_to_contain_text("Bucks")
    numbers = app.chart().locator('text[fill="white"]').all_text_contents()
    assert sorted(numbers) == list("123456789")
    app.field("Find a variety").fill("bucks")
    expect(app.shows("Bucks is in cluster").chart()).to_contain_text("Bucks")
    expect(app.choose("Linkage", "Ward").shows("Bucks is in cluster").chart()).to_contain_text("Bucks")
    app.field("Find a variety").fill("")
    expect(app.press("Fit").chart()).not_to_contain_text("Bucks")


def test_cuts_are_saved_restored_and_compared(app):
    app.shows("Salasaca (Central Andean) and Chimborazo (Central Andean)").press("Save this cut")
    app.choose("Measure", "ldn").choose("Linkage", "Single").press("Save this cut").reload()
    app.press("A · levenshtein, Complete, 4 clusters").enter("Clusters", 5).click("Saved cuts").choose(
        "To", "The cut on screen"
    )
    assert [app.field(label).input_value() for label in ("Measure", "Linkage")] == ["levenshtein", "Complete"]
    expect(app.page.locator(".dl-table td")).to_have_text(["Salasaca", "Salasaca, Tena +2", "a cluster of its own"])
    expect(app.chart().get_by_text("B", exact=True)).to_be_visible()


def test_a_renamed_cut_keeps_its_chip_and_its_comparison(app, paused):
    for count in (2, 5, 3):
        app.enter("Clusters", count).press("Save this cut")
    app.click("Saved cuts").choose("To", "C · levenshtein, Complete, 3 clusters")
    with paused():
        app.field("C: levenshtein, Complete linkage, 3 clusters").fill("Three")
        app.button("A · levenshtein, Complete, 2 clusters").click()
        app.button("C · levenshtein, Complete, 3 clusters").click()
    assert (len(app.settle().clusters()), app.field("To").input_value()) == (3, "C · Three")
    expect(app.page.locator(".dl-error")).to_have_count(0)


def test_a_drag_that_ends_where_it_began_changes_nothing(app):
    address, (x, y) = app.enter("Height", 5.9).page.url, middle(line(app))
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x_at(app, 13), y, steps=3)
    assert len(app.clusters()) == 2
    app.page.mouse.move(x + 1, y, steps=3)
    app.page.mouse.up()
    assert (app.settle().field("Height").input_value(), app.page.url) == ("5.9", address)


def test_one_cluster_is_analysed_alone_and_there_is_a_way_back(app):
    app.page.get_by_role("button", name="Analyse only this cluster").nth(1).click()
    assert sorted(name for names in app.settle().clusters() for name in names) == sorted(KICHWA_AT_6[1])
    assert (
        app.go("Distances").reload().shows("4 of 11 varieties").press("Analyse all").go("Clusters").clusters()
        == KICHWA_AT_6
    )


def test_pointing_ends_with_its_screen(app):
    app.go("Map").go("Clusters").field("Name of cluster 1").hover()
    assert app.page.evaluate("dendrolect.shared.group")
    app.page.go_back()
    assert app.shows("The map shows").settle().page.evaluate("dendrolect.shared.group") is None


@pytest.mark.parametrize(("linkage", "width"), [("Complete", 1280), ("Ward", 860)])
def test_sixty_clusters_of_the_atlas_all_have_numbers_that_select_them(visitor, corpus, linkage, width):
    """In the narrow window, the cut line runs through many of them."""
    app = visitor().open().upload(corpus / "gabmap/Dutch613.txt").go("Clusters")
    app.page.set_viewport_size({"width": width, "height": 800})
    app.choose("Linkage", linkage).enter("Clusters", 60).shows("Zoom in for detail")
    app.chart().evaluate("picture => picture.scrollIntoView({ block: 'center' })")
    numbers = app.page.locator(".dl-figure").first.evaluate("""({ host }) => {
        const marks = host.vega.view.scenegraph().root.items[0].items.filter((mark) => mark.marktype === "text");
        const { left, top } = host.vega.container.getBoundingClientRect();
        const numbers = marks.flatMap((mark) => mark.items).filter((item) => item.fill === "white");
        return numbers.map(({ text, x, y }) => [Number(text), left + x, top + host.data.margins[0] + y]);
    }""")
    assert sorted(number for number, _, _ in numbers) == list(range(1, 61))
    for number, x, y in numbers:
        app.page.mouse.move(x - 1, y)
        app.page.mouse.down()
        app.page.mouse.move(x + 1, y)
        app.page.mouse.up()
        assert app.page.evaluate("dendrolect.shared.cut.of[dendrolect.shared.selected].number") == number
