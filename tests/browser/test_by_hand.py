"""Splitting and joining on Clusters, and the evidence for a group."""

import numpy as np
from playwright.sync_api import expect

import dendrolect as dl
from dendrolect.figures.colours import SCRAP, colour_code, colours
from tests.evaluation.test_evidence import ROWS
from tests.helpers import KICHWA_AT_6, as_csv

NORTH, EAST, SOUTH, CUZCO = KICHWA_AT_6


def entry(app, name):
    return app.page.get_by_role("list", name="Clusters").get_by_role("listitem").filter(has_text=name)


def test_changes_show_at_once_outlast_the_line_and_are_undone(visitor, paused):
    app = visitor().open("clusters")
    place = entry(app, "Imbabura").bounding_box()["y"]
    with paused():
        entry(app, "Loja").get_by_role("button", name="Join").click()
        entry(app, "Tena").get_by_role("button", name="Split").press("Enter")
        assert app.clusters() == [NORTH + SOUTH, EAST[:1], EAST[1:], CUZCO]
    app.settle().shows("After 2 changes by hand: 4 clusters.")
    assert entry(app, "Imbabura").bounding_box()["y"] == place
    assert visitor().open(app.page.url.split("/")[-1]).clusters() == app.clusters()
    assert app.press("Save this cut").enter("Clusters", 11).reload().clusters()[0] == NORTH + SOUTH
    assert len(app.press("Undo the last").press("Undo the last").clusters()) == 11
    app.enter("Clusters", 4).select_cluster(2)
    entry(app, "Tena").get_by_role("button", name="Split").click()
    assert app.settle().press("Back to the line").clusters() == KICHWA_AT_6
    assert len(app.press("Bring back the changes by hand").clusters()) == 5
    entry(app, "Tena").get_by_role("button", name="Join").click()
    assert "by hand" not in app.settle().page.locator(".st-key-cut-bar").inner_text()


def test_the_address_holds_changes_under_a_linkage_with_a_long_name(visitor):
    app = visitor().open("clusters?linkage=ward_d&count=1")
    for _ in range(2):
        entry(app, "Tena").get_by_role("button", name="Split").click()
        app.settle()
    assert "ward_d" in app.page.url and len(visitor().open(app.page.url.split("/")[-1]).clusters()) == 3


def test_undoing_a_split_by_key_leaves_the_names(visitor):
    app = visitor().open("clusters").enter("Name of cluster 1", "North")
    entry(app, "Tena").get_by_role("button", name="Split").click()
    app.settle().page.keyboard.press("Control+z")
    assert app.settle().clusters() == KICHWA_AT_6
    expect(app.field("Name of cluster 1")).to_have_value("North")


def test_a_change_that_fits_no_branch_of_another_tree_rests_and_can_be_cleared(visitor):
    app = visitor().open("clusters")
    entry(app, "Loja").get_by_role("button", name="Join").click()
    assert len(app.settle().choose("Linkage", "Single").shows("No branch of this tree fits 1 change").clusters()) == 4
    assert "No branch" not in app.press("Clear all changes by hand").text()


def test_for_any_changes_the_browser_has_pythons_clusters_and_colours(app, tmp_path):
    chance = np.random.default_rng(3)
    rows = [[f"P{n}", *point] for n, point in enumerate(chance.random((160, 3)).tolist())]
    (file := tmp_path / "points.csv").write_text(as_csv([["Variety", *"xyz"], *rows]))
    tree = dl.cluster(dl.distances(dl.read(file)))
    cut = tree.cut(count=40)
    app.upload(file).go("Clusters").enter("Clusters", 40)
    for kind, step in zip(["split", "join", "cluster"] * 4, chance.integers(60, 150, size=12).tolist(), strict=True):
        app.page.evaluate("change => dendrolect.shared.changeByHand(change)", [kind, 160 - step])
        cut = cut.changed(tree.by_hand(kind, step))
        painted = app.page.locator(".dl-figure").first.evaluate("one => one.host.vega.view.signal('colours')")
        assert painted == [[colour_code(colours(cut)[cluster]) for cluster in cut.membership]]
    assert SCRAP in colours(cut)
    app.settle().shows(f"by hand: {cut.count} clusters.")


def test_a_fork_shows_its_evidence_and_becomes_a_cluster(app, tmp_path):
    rows = [[f"V{n}", n, n % 3, *row] for n, row in enumerate(ROWS)]
    (file := tmp_path / "words.csv").write_text(as_csv([["Variety", "Latitude", "Longitude", *"abcdefg"], *rows]))
    app.upload(file).go("Clusters").enter("Clusters", 1)
    app.page.evaluate(
        """() => {
            const { shared } = dendrolect;
            const start = Math.min(...[0, 1, 2].map((row) => shared.tree.order.indexOf(row)));
            shared.selectBranch({ start, end: start + 3 });
        }"""
    )
    expect(app.page.get_by_role("region", name="Selected branch")).to_contain_text("ʔ where the others have k")
    assert app.press("Make it one cluster").clusters()[0] == ["V0", "V1", "V2"]
    app.click("What makes each group?").shows("the others never write it")
    app.page.get_by_role("tabpanel").get_by_role("button", name="Map").click()
    app.settle().shows("ʔ for k, in all 4 words").shows("2 clusters after changes by hand")


def test_items_shows_any_item_of_an_atlas(app, corpus):
    app.upload(corpus / "gabmap/Dutch613.txt").go("Items").shows("195 distinct forms")
