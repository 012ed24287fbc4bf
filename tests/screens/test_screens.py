"""What the screens say, where no script of the browser's has a part in it."""

import re
from pathlib import Path

import pytest

from dendrolect.clustering import LINKAGES, Cut
from dendrolect.distance.measures import MEASURES
from dendrolect.export.page import Page
from dendrolect.export.workbook import write_workbook
from dendrolect.grid import edits
from dendrolect.ui.session import address
from dendrolect.ui.session.view import VIEW_PARTS
from tests.helpers import FRENCH, KICHWA_AT_6, LATIN
from tests.screens.visitor import Visitor

PASTE = "Or paste a table, sentences or R code"


def test_every_measure_shows_its_working():
    visitor = Visitor().go("Distances")
    for measure in MEASURES:
        shown = "proposed|estimated" if measure.startswith("cognate") else "<details"
        assert len(re.findall(shown, visitor.act("measure", measure).markup())) >= (1 if measure == "sentence" else 5)
        assert ("The costs that were learnt" in visitor.text()) == (measure == "pmi")


def test_a_coin_toss_is_asked_in_the_preview():
    visitor = Visitor().set("text_area", PASTE, ",a,b\nc,ko,mi\nd,su,te")
    assert "in rows or in columns?" in visitor.text()
    draft = visitor.test.session_state["draft"].key
    visitor.act("preview", draft="of another file", changes={"varieties_in": "rows"})
    assert "in rows or in columns?" in visitor.text()
    visitor.act("preview", draft=draft, changes={"varieties_in": "columns"}).open(new="import")
    assert visitor.work.grid.varieties == ("a", "b")


def test_pasted_sentences_are_lined_up():
    visitor = Visitor().set("text_area", PASTE, f"Latin: {LATIN.replace('XX ', '')}\nFrench: {FRENCH}")
    assert "Compared slot by slot" in visitor.open(new="import").text()
    assert visitor.work.grid.rows()[1] == tuple(FRENCH.split())
    assert sorted(visitor.work.grid.rows()[0]) == sorted(LATIN.split())
    assert visitor.press("Compare whole sentences").work.grid.comparison.measure == "sentence"
    assert visitor.press("Compare slot by slot").work.grid.comparison.measure == "levenshtein"


def test_wrong_values_in_the_address_give_the_default():
    visitor = Visitor(data="nope", linkage="best", count=99, measure="x")
    assert "wrong data set and measure and linkage and count" in visitor.text()
    assert visitor.work.analysis.partition.clusters == KICHWA_AT_6


def test_a_new_linkage_keeps_the_count_and_an_edit_keeps_the_height():
    visitor = Visitor(height=3).act("cell", "ʧa", row=0, column=0).go("Clusters")
    assert visitor.work.project.cut == Cut(height=3)
    assert visitor.act("linkage", "ward").work.project.cut == Cut(count=5)


def test_a_pair_that_shares_nothing_is_mended_with_one_click():
    visitor = Visitor().act("add variety").act("add item").act("cell", "sola", row=11, column=5)
    assert "have no recorded item in common" in visitor.text()
    assert len(visitor.press("Leave the sparser one out").work.analysis.tree.labels) == 11


def test_an_empty_row_breaks_nothing():
    visitor = Visitor().act("add variety")
    assert "left out of the analysis: Variety 12" in visitor.text()
    assert visitor.work.analysis.partition.clusters == KICHWA_AT_6


def test_an_act_for_other_work_changes_nothing():
    visitor = Visitor(count=3)
    earlier = visitor.work.key
    visitor.open(link={"data": "cat-ipa"}).act("count", "2", work=earlier)
    assert visitor.work.project.cut == Cut()


@pytest.mark.parametrize(
    "act",
    [
        {"kind": "setting", "name": "none", "value": True},
        {"kind": "open", "snapshot": None},
        {"kind": "none"},
        {"kind": "only", "members": 3},
    ],
)
def test_an_act_that_fails_leaves_the_work_and_holds_up_no_other(act):
    visitor = Visitor()
    before = visitor.work.project
    assert visitor.act(**act).work.message and visitor.work.project == before
    assert visitor.act("count", "2").work.project.cut == Cut(count=2)


def test_undo_takes_back_the_edit_alone():
    visitor = Visitor().act("cell", "Otavalo", row=0, column=-1).act("measure", "ldn").act("linkage", "ward")
    visitor.act("cluster name", "North", members=["Otavalo", "Calderón"]).act("title", "Mine")
    visitor.act("height", "0.3").act("undo")
    project = visitor.work.project
    assert (project.grid.comparison.measure, project.linkage, project.grid.title) == ("ldn", "ward", "Mine")
    assert project.cut == Cut(height=0.3)
    assert project.cluster_names == {frozenset({"Imbabura", "Calderón"}): "North"}


def test_a_run_serves_any_cut_and_expires():
    visitor = (
        Visitor().go("Stability").set("number_input", "Draws, up to 10,000", 2000).press("Run the bootstrap over items")
    )
    assert "α is 0.5495" in visitor.text() and "Firm: cluster 1 (Imbabura, Calderón)" in visitor.text()
    assert "2,000 draws" in visitor.act("count", "2").text() and "2 (Cuzco)" in visitor.text()
    visitor.look(noise_test=True).widget("button", "Run").click()
    assert [(run.method, run.draws) for run in visitor.run().work.project.runs] == [("items", 2000), ("noise", 1000)]
    assert "no longer counts" in visitor.act("cell", "ʧa", row=0, column=0).text()
    assert "2,000 draws" not in visitor.text()


def test_a_quick_run_is_made_unasked_and_changes_nothing():
    visitor = Visitor().go("Stability")
    assert "Firm: cluster 1 (Imbabura, Calderón)" in visitor.text()
    assert not visitor.work.project.runs and not visitor.work.kept


def test_only_a_typed_height_snaps_to_its_merge():
    visitor = Visitor(data="five-points")
    assert visitor.act("height", "2.8284", typed=True).work.project.cut.height == pytest.approx(8**0.5, rel=1e-15)
    assert visitor.act("height", "2.8284").work.project.cut.height == 2.8284


def test_varieties_and_items_are_kept_by_group_and_left_out_by_a_list():
    visitor = Visitor().set("multiselect", "Groups", ["Amazonian", "Northern Andean"]).press("Keep only these")
    visitor.set("multiselect", "Groups", []).set("text_area", "Names of varieties or items, one a line", "napo\nTwo")
    assert "4 of 11 varieties × 4 of 5 items" in visitor.press("Leave these out").go("Steps").text()
    assert visitor.work.analysis.tree.labels == ("Imbabura", "Calderón", "Tena", "Pastaza")


def test_the_known_groups_come_from_the_column_that_is_chosen():
    visitor = Visitor().go("Clusters")
    assert "known groups of 9 varieties" in visitor.text()
    assert "known groups of" not in visitor.act("groups column", "").text()


def test_a_saved_cut_keeps_who_took_part_and_the_way_back_keeps_what_was_left_out():
    visitor = (
        Visitor().act("left out", True, part="items", name="men").act("left out", True, part="varieties", name="Cuzco")
    )
    visitor.go("Clusters").act("save cut").act("only", members=KICHWA_AT_6[1]).act("count", "2").act("save cut")
    assert "10 of 11 varieties × 4 of 5 items" in visitor.act("wider").text()
    assert "compared on the 4 that both have" in visitor.look(clusters_tab="saved").text()
    visitor.act("cell", "Qosqo", row=10, column=-1).act("restore cut", letter="B")
    assert visitor.work.analysis.partition.clusters == [["Salasaca"], ["Tena", "Napo", "Pastaza"]]


def test_a_refusal_goes_with_the_next_change():
    label = "Names of varieties or items, one a line"
    visitor = Visitor().set("text_area", label, "Nowhere").press("Leave these out")
    assert "“Nowhere”" in visitor.text()
    assert "Nowhere" not in visitor.set("text_area", label, "Tena").press("Leave these out").text()


def test_a_figure_is_the_same_element_only_in_runs_that_follow_each_other():
    def sent():
        return [one.proto.json for one in visitor.test.get("bidi_component") if '"spec"' in one.proto.json]

    visitor = Visitor().go("Trees")
    first = sent()
    assert first and visitor.act("count", "2") and sent() == first
    assert visitor.go("Steps").go("Trees") and sent() != first


def test_a_sign_is_dropped_with_a_click():
    visitor = Visitor().act("cell", "ʧa|i", row=0, column=0)
    assert "count as sounds of their own: |" in visitor.text()
    visitor = Visitor(data="cat-ipa").act("cell", "kæ|t", row=0, column=0).press("Drop |")
    assert visitor.work.analysis.distances.words.slots.words[0].cell(0) == ("kæt",)


def test_every_screen_under_cognates_and_neighbour_joining():
    visitor = Visitor(measure="cognate-graded", linkage="nj").go("Trees").act("outgroup", True, name="Cuzco")
    assert "The delta score is" in visitor.text()
    assert "rooted at the outgroup, Cuzco" in visitor.go("Clusters").text()
    assert "0 were judged and 5 only proposed" in visitor.go("Items").text()
    assert "They join, on branches of" in visitor.go("Steps").text()
    assert "cannot detect a habit" in visitor.go("Stability").text()
    for screen in ("Distances", "Map", "Export"):
        visitor.go(screen)
    assert "Cognate sets need words" in Visitor(data="five-points").go("Items").text()


def test_a_typed_cell_is_sent_to_be_kept_even_if_its_tree_fails(monkeypatch):
    visitor = Visitor()
    monkeypatch.setattr("dendrolect.analysis.cluster", lambda *_: 1 / 0)
    visitor.send("cell", "typed before a fault", row=0, column=0).run()
    assert [fault.message for fault in visitor.test.exception] == ["division by zero"]
    (news,) = [data["news"] for data in visitor.sent("news")]
    assert (news["done"], news["work"]["edits"]["columns"]["0"][0]) == (visitor.acts, "typed before a fault")


def test_the_heatmaps_order_outlasts_a_change_of_screen():
    visitor = Visitor().go("Distances").set("button_group", "Order", "grid").go("Trees").go("Distances")
    assert [data["treeOrder"] for data in visitor.sent("treeOrder")] == [False]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_two_varieties_have_their_steps_and_their_workbook(linkage):
    visitor = Visitor(data="romance", linkage=linkage).go("Steps")
    assert "Latin" in visitor.text() and write_workbook(visitor.work.analysis, ("Latin", "French"))


def test_the_map_marks_the_weak_clusters_that_its_export_marks(corpus):
    visitor = Visitor().set("text_area", PASTE, (corpus / "gabmap/PA-fon.txt").read_text(encoding="utf-8"))
    visitor.open(new="import").act("count", "5").act(
        "load places", name="PA.kml", data=(corpus / "gabmap/PA.kml").read_text()
    )
    (drawn,) = visitor.go("Map").sent("spec")
    assert "weak" in visitor.work.analysis.with_run(1000, 1).stability.verdicts
    assert "weak" in str(drawn["tables"]) and not visitor.work.project.runs


def test_an_outgroup_that_takes_no_part_is_named():
    visitor = Visitor(linkage="nj", outgroup="Tena").act("left out", True, part="varieties", name="Tena").go("Clusters")
    assert "Tena takes no part, and so cannot root the tree" in visitor.text()


def test_correspondences_come_from_the_sets_that_items_shows(monkeypatch):
    used = []
    monkeypatch.setattr(
        "dendrolect.ui.screens.distances.pair.correspondences", lambda sets, *_: used.append(sets) or []
    )
    visitor = Visitor().go("Distances").look(correspondences=True)
    assert [item.sets for item in used[-1].items] == [item.sets for item in visitor.work.analysis.cognates.items]


def test_what_marks_a_cluster_comes_with_its_counts():
    (listed,) = Visitor(count=4).go("Clusters").act("look", "Imbabura", name="selected").sent("marks")
    # By hand, from data/kichwa.csv.
    assert "men: xaɾikunaka in 2 of 2 here, 0 of 9 elsewhere (there Kaɾikunaka in 3)" in listed["marks"]["lines"]


def test_every_part_of_a_view_comes_back_from_its_address():
    named = {"variety": "Tena", "item": "two", "text": "ʧ, k"}
    for name, part in VIEW_PARTS.items():
        others = {bool: "1", int: "2", Page: "85-1-0-1"}.get(type(part.default))
        text = others or named.get(part.holds) or next((one for one in part.choices if one != part.default), "")
        for screen in part.screens:
            work = address.open_link("teacher", {})
            work.view.take_text(name, text, work.grid)
            assert address.open_link("student", address.of(work, screen)).view.texts() == {name: text}
            work.edit(edits.add_items(work.grid))
            assert (part.key in address.of(work, screen)) == (part.holds == "choice")


def test_an_address_says_what_it_lacks():
    visitor = Visitor().go("Clusters")
    assert "the address" not in visitor.text()
    assert "the address does not carry your saved cuts" in visitor.act("save cut").text()
    assert "cannot carry its sender's saved cuts" in Visitor(**address.of(visitor.work, "Clusters")).text()
    assert "the address does not carry your data" in visitor.act("cell", "mine", row=0, column=0).text()


def test_a_sign_can_be_made_to_part_alternatives():
    visitor = Visitor(data="cat-ipa").act("cell", "kæt~kat", row=0, column=0).press("~ parts alternatives")
    assert visitor.work.analysis.distances.words.slots.words[0].cell(0) == ("kæt", "kat")


def test_swapped_coordinates_are_named_and_mended_with_one_click():
    text = (Path(__file__).parents[1] / "read/cases/map-swapped-columns.csv").read_text().replace(",", "\t")
    visitor = Visitor().open(new="empty").act("paste", text, row=-1, column=-1).go("Map")
    assert "seem to be swapped" in visitor.text()
    assert visitor.press("Swap them").work.analysis.places.points[0].tolist() == [146.5, -5.6]


def test_a_sentence_typed_into_a_new_row_is_lined_up_and_an_emptied_slot_gets_xx():
    visitor = Visitor(data="handout").act("add variety").act("cell", "min bror købte huset", row=12, column=0)
    assert sorted(visitor.work.grid.rows()[12]) == ["XX", "XX", "XX", "bror", "huset", "købte", "min"]
    visitor.act("add variety").act("cell", "Scots: ma brither has bocht the muckle hoose", row=13, column=-1)
    assert (visitor.work.grid.varieties[13], visitor.work.grid.rows()[13][1]) == ("Scots", "brither")
    assert visitor.act("cell", "", row=0, column=1).work.grid.rows()[0][1] == "XX"
    assert visitor.act("cell", "", row=0, column=1).work.grid.rows()[0][1] == ""
