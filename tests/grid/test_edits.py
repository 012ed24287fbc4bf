from dataclasses import replace

import pytest

from dendrolect import InputError
from dendrolect.grid import edits
from dendrolect.grid.about import known_groups
from dendrolect.grid.model import kept_apart
from dendrolect.project.examples import example
from tests.helpers import grid_of


def test_a_renamed_variety_keeps_its_rules_and_stays_left_out():
    grid = replace(example("kichwa").grid, left_out_varieties=frozenset({"Imbabura"}))
    renamed = edits.rename_varieties(grid, {"Imbabura": " Otavalo "})
    assert renamed.left_out_varieties == {"Otavalo"}
    assert ("Otavalo", "Calderón") in [rule.varieties for rule in renamed.comparison.rules]


def test_deleting_takes_the_cells_along():
    grid = edits.delete(grid_of(["a b", "c d", "e f"], about={"group": ("x", "y", "z")}), ["V1"], ["i0"])
    assert (grid.varieties, grid.rows()) == (("V0", "V2"), [("b", "x"), ("f", "z")])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda grid: edits.rename_varieties(grid, {"V0": "V1"}), "“V1” is used 2 times"),
        (lambda grid: edits.rename_items(grid, {"i0": " "}), "needs a name"),
        (lambda grid: edits.set_cells(grid, [("V1", "i0", "a" * 2001)]), "“V1” under “i0”; the limit is 2,000"),
        (lambda grid: edits.add_varieties(grid, [""] * 3000), "the limit is 3,000"),
    ],
)
def test_refusals(change, complaint):
    with pytest.raises(InputError, match=complaint):
        change(grid_of(["a", "b"]))


def test_repeated_names_never_take_one_that_is_used():
    assert kept_apart(["a", "a", "a (2)"]) == ["a", "a (3)", "a (2)"]


def test_known_groups_come_from_the_first_column_that_tells_varieties_apart():
    about = {"Family": ("IE",) * 3, "Subgroup": ("West", "west ", "East")}
    assert known_groups(grid_of(["a", "b", "c"], about=about)) == {"V0": "West", "V1": "West", "V2": "East"}


PLACED = grid_of(["a b", "c d"], about={"latitude": ("1", "2"), "longitude": ("3", "4"), "note": ("x", "y")})


@pytest.mark.parametrize(("name", "complaint"), [("longitude", "already"), (" note", "already"), ("Lon", "holds")])
def test_a_column_cannot_take_the_name_or_the_place_of_another(name, complaint):
    with pytest.raises(InputError, match=complaint):
        edits.rename_column(PLACED, "latitude", name)


def test_an_item_becomes_a_fact_about_the_variety_and_back():
    turned = edits.with_about(replace(PLACED, left_out_items=frozenset({"i0"})), ["i0", "latitude", "longitude"])
    assert (turned.items, list(turned.about)) == (("i1", "note"), ["latitude", "longitude", "i0"])
    assert (turned.rows()[0], turned.left_out_items) == (("b", "x", "1", "3", "a"), frozenset())
    assert edits.with_about(turned, ["latitude", "longitude", "note"]).rows()[0] == ("b", "a", "1", "3", "x")


def test_turning_a_column_never_overwrites_one_of_the_same_name():
    grid = grid_of(["a b", "c d"], about={"i0": ("x", "y")})
    assert edits.with_about(grid, []).items == ("i0", "i1", "i0 (2)")
    assert edits.with_about(grid, ["i0", "i0 (about)"]).about == {"i0": ("x", "y"), "i0 (2)": ("a", "c")}
