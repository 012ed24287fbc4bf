"""A decision follows what it is about through every act. Where it cannot, the user is told, and can undo."""

from dataclasses import replace

import pytest

import dendrolect as dl
from dendrolect.clustering import Cut
from dendrolect.grid import Rule
from dendrolect.project import Project
from dendrolect.project.examples import example
from dendrolect.project.file import write_project
from dendrolect.project.opening import open_path, open_source
from dendrolect.read.source import Source
from dendrolect.ui.session.acts import perform
from dendrolect.ui.session.work import Work
from tests.helpers import FIXTURES, KICHWA_AT_6

SORTED = (FIXTURES / "paste-sorted-block.tsv").read_text(encoding="utf-8")


class User:
    def __init__(self, project):
        self.work = Work("key", project)

    def act(self, kind, value=None, **rest):
        perform(self.work, {"kind": kind, "value": value, **rest})
        assert not self.work.message
        self.said = self.work.remark and self.work.remark.text
        if self.work.remark:
            self.work.remark.note_drawn()
        return self

    def type(self, variety, heading, text):
        return self.act("cell", text, variety=variety, heading=heading, row=-1, column=-1)

    def reloaded(self):
        return User(open_source(Source("work.json", write_project(self.work.project))))

    def codes(self, variety, item):
        """Of each form, as it is read now. One that is not judged has a ?."""
        sets = self.work.analysis.cognates
        own = (e.judgement for e in sets.of(item).entries if sets.words.varieties[e.row] == variety)
        return " ".join("&".join(one.sets) if one.is_judged else "?" for one in own)

    def clusters(self):
        self.work.note_result(self.work.analysis)
        return self.work.analysis.partition.clusters


@pytest.fixture
def user():
    user = User(open_path(FIXTURES / "paste-judged.csv")).act("add about", headings=["latitude"])
    user.type("Spanish", "latitude", "40").act("rules", rules=[Rule("j", "x", ("Spanish",))])
    user.act("left out", True, part="varieties", name="Italian").act("left out", True, part="items", name="tree")
    return user.act("outgroup", True, name="Spanish").act("cluster name", "West", members=["German", "Dutch"])


def test_the_same_table_pasted_in_another_order_changes_nothing(user):
    before = user.work.project
    assert user.act("paste", SORTED, row=-1, column=-1).work.project == before
    assert user.said == "The block was matched by its names. Nothing has changed."


def test_a_real_list_pasted_in_reverse_keeps_its_distances(corpus):
    grid = dl.read(corpus / "families/dravlex.tsv")
    rows = [(name, *reversed(row[: len(grid.items)])) for name, row in zip(grid.varieties, grid.rows(), strict=True)]
    block = "\n".join(map("\t".join, [("Variety", *reversed(grid.items)), *reversed(rows)]))
    assert User(Project(grid)).act("paste", block, row=-1, column=-1).work.grid == grid


def test_another_variety_pasted_over_a_row_inherits_nothing_and_that_can_be_undone(user):
    before = user.work.project
    grid = user.act("paste", "Portuguese\tágua\tnoite\tcão\tfogo\tpedra\tárvore\tir", row=0, column=-1).work.grid
    assert {user.codes("Portuguese", item) for item in ("water", "night", "stone", "go")} == {"?"}
    assert (grid.about["latitude"][0], grid.comparison.rules[0].varieties) == ("", ("Spanish",))
    assert "Portuguese" not in user.work.project.outgroup and "“Portuguese” for “Spanish”" in user.said
    assert user.act("undo", edit=user.work.remark.edit).work.project == before


def test_a_shorter_row_of_another_variety_leaves_none_of_the_old_words(user):
    grid = user.act("paste", "French\teau\tnuit", row=0, column=-1).work.grid
    assert (user.codes("French", "fire"), any(grid.rows()[0][2:])) == ("", False)


def test_another_item_pasted_over_a_column_inherits_nothing(user):
    user.act("paste", "wood\nárboles\nalberi\nbaume\nbomen", row=-1, heading="tree")
    assert (user.codes("German", "wood"), user.work.grid.left_out_items) == ("?", set())


def test_decisions_follow_a_name_that_is_pasted_or_typed_and_its_undoing(user):
    before = user.act("save cut").work.project
    user.act("paste", SORTED.replace("Spanish", "Castilian").replace("\ttree", "\twood"), row=-1, column=-1)
    project = user.type("Dutch", None, "Flemish").work.project
    assert (user.codes("Castilian", "go"), project.grid.comparison.rules[0].varieties) == ("1 4 2", ("Castilian",))
    assert (project.outgroup, project.saved_cuts[0].outgroup) == ({"Castilian"}, {"Castilian"})
    assert (project.grid.left_out_items, project.saved_cuts[0].left_out_items) == ({"wood"}, {"wood"})
    assert project.cluster_names == {frozenset({"German", "Flemish"}): "West"}
    assert user.act("undo").act("undo").work.project == before


@pytest.mark.parametrize(
    ("typed", "codes", "dropped"),
    [
        (["", "perro, can"], "1 2", ""),
        (["?", "can"], "2", "perro"),
        (["pɛrːo / kan (old)"], "1 2", ""),
        (["lobo; can; perros"], "? 2 1", ""),
        (["chucho, can"], "? 2", "perro"),
    ],
)
def test_a_judgement_stays_with_its_form_or_its_loss_is_told(user, typed, codes, dropped):
    for text in typed:
        user = user.reloaded().type("Spanish", "dog", text)
    assert user.codes("Spanish", "dog") == codes
    assert user.said == (
        f"The word “{dropped}” (Spanish, dog) is gone, and so is its cognate judgement." if dropped else None
    )


@pytest.mark.parametrize(("old", "new", "codes"), [("wa", "vaː", "1"), ("ʧai", "chay", "1"), ("kima", "butu", "?")])
def test_a_narrower_transcription_is_the_same_word(old, new, codes):
    user = User(open_source(Source("list.csv", f"Variety,sun,cogid\nA,{old},1\nB,ʃo,2\n".encode())))
    assert user.type("A", "sun", new).codes("A", "sun") == codes


def test_the_loss_is_still_told_while_the_user_types_on(user):
    before = user.work.project
    user.type("German", "fire", "brand").type("Dutch", "fire", "vuren").type("Dutch", "stone", "kei")
    assert "“feuer”" in user.said and "“steen”" in user.said
    assert user.act("undo", edit=user.work.remark.edit).work.project == before


def test_each_form_keeps_its_set_under_any_preset_or_rule(user):
    assert user.act("preset", "exact").type("Spanish", "dog", "pero, can").codes("Spanish", "dog") == "1&2"
    assert user.act("preset", "spelling").codes("Spanish", "dog") == "1 2"
    assert user.act("add rule", rule={"old": "h", "new": ""}).codes("Spanish", "go") == "1 2"
    user.type("Spanish", "go", "ir; h; andare").act(
        "judge", item="go", forms=[("Spanish", 1)], to=[("German", 0), ("Dutch", 0)]
    )
    assert user.act("setting", False, name="rules_on").codes("Spanish", "go") == "1 4 3"


def test_forms_that_a_rule_parts_are_judged_apart(user):
    user.type("Dutch", "dog", "hond~reu").act("add rule", rule={"old": "~", "new": "/"})
    assert (
        user.act("judge", item="dog", forms=[("Dutch", 1)], to=[("German", 1)]).codes("Dutch", "dog").split()[1] == "3"
    )
    assert user.codes("Dutch", "dog") != "3 3"


def test_an_undo_says_what_it_undid(user):
    user.type("Dutch", "fire", "vuren").act("judge", item="night", forms=[("Dutch", 0)], to=[]).type(
        "Dutch", None, "Flemish"
    )
    assert [user.act("undo").said for _ in range(5)] == [
        "Undone: renaming “Dutch”.",
        "Undone: the judging of “night”.",
        "Undone: typing “vuren” for Dutch under “fire”.",
        "Undone: leaving out “tree”.",
        "Undone: leaving out “Italian”.",
    ]
    assert user.work.view.item == "night" and user.act("redo").said == "Redone: leaving out “Italian”."


@pytest.mark.parametrize("way_back", ["wider", "undo"])
@pytest.mark.parametrize(("linkage", "cut"), [("complete", Cut(height=6)), ("single", Cut(count=4))])
def test_the_cut_comes_back_with_all_varieties(way_back, linkage, cut):
    user = User(example("kichwa")).act("height", "6")
    assert user.clusters() == KICHWA_AT_6
    user.act("only", members=KICHWA_AT_6[1]).act("count", "3").act("linkage", linkage)
    user = user.reloaded() if way_back == "wider" else user
    assert user.act(way_back).work.project.cut == cut
    assert user.act("undo" if way_back == "wider" else "redo").work.project.cut == Cut(count=3)


def test_a_change_of_measure_computes_nothing_and_keeps_the_count_last_seen(monkeypatch):
    user = User(replace(example("kichwa"), cut=Cut(height=6)))
    assert len(user.clusters()) == 4
    monkeypatch.setattr("dendrolect.analysis.compare_grid", lambda *_: 1 / 0)
    user = user.type("Tena", "two", "never computed").reloaded()
    assert user.act("measure", "ldn").work.project.cut == Cut(count=4)


def test_a_saved_cut_keeps_its_letter():
    user = User(example("kichwa"))
    for count in "235":
        user.act("count", count).act("save cut")
    user.act("rename cut", "Fine", letter="C").act("delete cut", letter="A").act("count", "1")
    assert user.act("restore cut", letter="C").work.project.cut == Cut(count=5)
