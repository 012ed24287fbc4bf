from dataclasses import replace

import pytest

from dendrolect.project.examples import empty
from dendrolect.read.pasted import with_pasted
from tests.helpers import SURVEY, grid_of, read


def at_corner(grid, text):
    return with_pasted(grid, text, grid.varieties, None, top=True)


@pytest.mark.parametrize(("heading", "top"), [(None, True), (None, False), ("item 1", False)])
def test_a_headed_block_in_an_empty_grid_is_read_as_a_file_is(heading, top):
    grid = empty().grid
    pasted = with_pasted(grid, SURVEY, grid.varieties, heading, top)
    assert (pasted.items, list(pasted.about)) == (("water", "dog"), ["group", "latitude", "longitude"])
    assert pasted == replace(read(SURVEY), title="Untitled")


def test_a_block_of_bare_words_stays_where_it_is_pasted():
    grid = empty().grid
    pasted = with_pasted(grid, "jaku\tnina\nunu\tnina", grid.varieties[1:], "item 2", top=False)
    assert pasted.rows()[1:3] == [("", "jaku", "nina", "", ""), ("", "unu", "nina", "", "")]


def test_a_chosen_preset_outlasts_a_pasted_table():
    grid = replace(empty().grid, comparison=empty().grid.comparison.with_preset("exact"))
    assert at_corner(grid, SURVEY).comparison.preset == "exact"


def test_places_pasted_over_words_are_still_places():
    pasted = at_corner(grid_of(["a", "b"], about={"Lat": ("9", "9")}), SURVEY)
    assert (pasted.items, list(pasted.about)) == (("water", "dog"), ["Lat", "group", "longitude"])
    assert pasted.rows()[2] == ("unu", "alqu", "-13.5", "South", "-72.0")


@pytest.mark.parametrize("grid", [empty().grid, grid_of(["a", "b"])])
def test_a_gloss_that_stands_twice_is_numbered(grid):
    assert at_corner(grid, "Variety\tyou\tyou\nTena\tkan\tkanguna\nNapo\tkan\tkankuna").items == ("you", "you (2)")
