from dataclasses import replace

import pytest

from dendrolect import InputError
from dendrolect.project.examples import empty
from dendrolect.read.pasted import with_pasted
from tests.helpers import SURVEY, grid_of, read

TOWNS = grid_of(["a b", "c d", "e f"], ["Tena", "Napo", "Loja"], about={"latitude": ("1", "2", "3")})


def pasted(grid, text, row=-1, heading=None):
    """Row -1 is that of the glosses."""
    return with_pasted(grid, text, grid.varieties[max(row, 0) :], heading, top=row < 0)


def by_name(grid):
    return {name: " ".join(row) for name, row in zip(grid.varieties, grid.rows(), strict=True)}


@pytest.mark.parametrize(("row", "heading"), [(-1, None), (0, None), (0, "item 1")])
def test_a_headed_block_in_an_empty_grid_is_read_as_a_file_is(row, heading):
    grid = pasted(empty().grid, SURVEY, row, heading).grid
    assert (grid.items, list(grid.about)) == (("water", "dog"), ["group", "latitude", "longitude"])
    assert grid == replace(read(SURVEY), title="Untitled")


def test_a_block_of_bare_words_stays_where_it_is_pasted():
    grid, _, remark = pasted(empty().grid, "jaku\tnina\nunu\tnina", 1, "item 2")
    assert (grid.rows()[1:3], remark) == ([("", "jaku", "nina", "", ""), ("", "unu", "nina", "", "")], "")


def test_words_that_begin_like_a_heading_land_at_the_cursor():
    named = replace(grid_of([["", ""], ["", ""]], ["Italian", "Portuguese"]), items=("name", "water"))
    grid = pasted(named, "nome\tacqua\nnome\tágua", 0, "name").grid
    assert (grid.items, by_name(grid)) == (("name", "water"), {"Italian": "nome acqua", "Portuguese": "nome água"})


def test_a_paste_follows_the_rows_on_screen_and_grows_the_grid():
    grid = grid_of(["a b", "c d"], about={"group": ("x", "y")})
    grid = with_pasted(grid, "1\t2\n3\t4\n5\t6", ["V1", "V0"], "i1", top=False).grid
    assert grid.rows() == [("a", "3", "4", "x"), ("c", "1", "2", "y"), ("", "5", "6", "")]


def test_a_chosen_preset_outlasts_a_pasted_table():
    grid = replace(empty().grid, comparison=empty().grid.comparison.with_preset("exact"))
    assert pasted(grid, SURVEY).grid.comparison.preset == "exact"


def test_places_pasted_over_words_are_still_places():
    grid = pasted(grid_of(["a", "b"], about={"Lat": ("9", "9")}), SURVEY).grid
    assert (grid.items, list(grid.about)) == (("water", "dog"), ["Lat", "group", "longitude"])
    assert grid.rows()[2] == ("unu", "alqu", "-13.5", "South", "-72.0")


def test_a_whole_row_is_pasted_with_its_place():
    assert by_name(pasted(TOWNS, "Puno\tg\th\t-15.8", 1).grid) == {
        "Tena": "a b 1",
        "Puno": "g h -15.8",
        "Loja": "e f 3",
    }


def test_only_their_own_cells_go_under_the_columns_about_the_variety():
    assert pasted(TOWNS, "7\n8", 1, "latitude").grid.about == {"latitude": ("1", "7", "8")}
    with pytest.raises(InputError, match="does not fit under “latitude”"):
        pasted(TOWNS, "7\tx\n8\ty", 1, "latitude")


@pytest.mark.parametrize("grid", [empty().grid, grid_of(["a", "b"])])
def test_a_gloss_that_stands_twice_is_numbered(grid):
    assert pasted(grid, "Variety\tyou\tyou\nTena\tkan\tkanguna\nNapo\tkan\tkankuna").grid.items == ("you", "you (2)")


@pytest.mark.parametrize(
    ("text", "row", "heading"),
    [
        ("Variety\ti1\ti0\nLoja\tf\te\nNapo\td\tX\n\t\t\nTena\tb\ta", -1, None),
        ("Variety\ti1\ti0\nLoja\tf\te\nNapo\td\tX", 0, None),
        ("\ti1\ti0\nLoja\tf\te\nNapo\td\tX", 1, "i1"),
        ("\tNapo\tLoja\ni1\td\tf\ni0\tX\te", -1, None),
        ("Loja\te\tf\nNapo\tX\td", 0, None),
        ("Loja\te\tf\nNapo\tX\td", 0, "i0"),
        ("Loja\te\tf\nNapo\tX\td", -1, None),
        ("No\tVariety\ti0\ti1\n1\tLoja\te\tf\n2\tNapo\tX\td", -1, None),
        ("Survey of 2019\nlatitude\tVariety\ti0\n3\tLoja\te\n2\tNapo\tX", -1, None),
        ("i1\ti0\nb\ta\nd\tX", -1, "i0"),
    ],
)
def test_known_names_and_glosses_are_matched_wherever_the_block_is_pasted(text, row, heading):
    grid, _, remark = pasted(TOWNS, text, row, heading)
    assert (grid.items, by_name(grid)) == (TOWNS.items, {"Tena": "a b 1", "Napo": "X d 2", "Loja": "e f 3"})
    assert "was matched by its" in remark


def test_a_sorted_block_adds_what_is_new_and_overwrites_nobody():
    grid, _, remark = pasted(TOWNS, "Variety\ti0\ti1\nCuzco\tg\th\nLOJA\te\tf")
    assert by_name(grid) == {"Tena": "a b 1", "Napo": "c d 2", "LOJA": "e f 3", "Cuzco": "g h "}
    assert "Added at the end: “Cuzco”" in remark


@pytest.mark.parametrize(
    "text", ["Tena\nArchidona", "Tena\ta\tb\nArchidona\tc\td", "Archidona\tc\td\nLoja\te\tf\nTena\ta\tb"]
)
def test_a_new_name_over_the_same_words_renames(text):
    grid, renaming, _ = pasted(TOWNS, text, 0)
    assert (by_name(grid)["Archidona"], len(grid.varieties), renaming.varieties) == ("c d 2", 3, {"Napo": "Archidona"})


def test_letters_that_are_also_names_stay_codes():
    grid = pasted(grid_of(["x x", "x x"], ["A", "B"]), "B\tA\nA\tA", 0, "i0").grid
    assert by_name(grid) == {"A": "B A", "B": "A A"}


@pytest.mark.parametrize(("text", "row"), [("Otavalo\ta", 2), ("Otavalo\ta\tb", 2), ("Loja\te\tf\nOtavalo\ta\tb", 0)])
def test_a_new_variety_with_a_neighbours_words_leaves_that_neighbour_alone(text, row):
    grid, renaming, _ = pasted(TOWNS, text, row)
    assert (grid.varieties[0], grid.varieties[-1], renaming.varieties) == ("Tena", "Otavalo", {})


def test_a_gloss_and_one_of_its_words_are_mended_in_one_paste():
    _, renaming, remark = pasted(TOWNS, "Variety\ti1\twater\nLoja\tf\te\nNapo\td\tX\nTena\tb\ta")
    assert renaming.headings == {"i0": "water"} and "Renamed: “water” for “i0”" in remark


def test_a_row_of_english_is_no_row_of_glosses():
    grid = replace(grid_of([["", ""], ["", ""]], ["English", "Dutch"]), items=("sun", "moon"))
    assert by_name(pasted(grid, "English\tsun\tmoon\nDutch\tzon\tmaan", 0).grid) == {
        "English": "sun moon",
        "Dutch": "zon maan",
    }


@pytest.mark.parametrize("corner", ["Variety", ""])
def test_a_new_item_that_comes_with_names_goes_by_them(corner):
    grid = pasted(TOWNS, f"{corner}\twater\nLoja\tl\nNapo\tn\nTena\tt", -1, "i1").grid
    assert (grid.items, by_name(grid)) == (("i0", "water"), {"Tena": "a t 1", "Napo": "c n 2", "Loja": "e l 3"})


def test_names_and_words_go_under_the_item_of_the_cursor_unless_they_are_whole_rows():
    assert by_name(pasted(TOWNS, "Loja\tl\nTena\tt", 0, "i1").grid) == {
        "Tena": "a t 1",
        "Napo": "c d 2",
        "Loja": "e l 3",
    }
    assert by_name(pasted(TOWNS, "Loja\tk\tl", 0, "i1").grid) == {"Tena": "a b 1", "Napo": "c d 2", "Loja": "k l 3"}


def test_a_first_row_that_may_be_a_new_variety_renames_no_gloss():
    with pytest.raises(InputError, match="“Azuay” may hold glosses, or a new variety"):
        pasted(TOWNS, "Azuay\tx\ty\nLoja\te\tf")


@pytest.mark.parametrize(("row", "heading"), [(-1, None), (0, None), (0, "i0")])
def test_running_numbers_before_the_names_are_passed_over(row, heading):
    grid, _, remark = pasted(TOWNS, "1\tLoja\te\tf\n2\tNapo\tc\td\n3\tTena\ta\tb", row, heading)
    assert grid == TOWNS
    assert "passed over" in remark


def test_an_item_that_takes_the_place_of_another_keeps_none_of_its_words():
    grid = pasted(TOWNS, "Variety\twater\nLoja\tl", -1, "i1").grid
    assert (grid.items[1], grid.columns[1]) == ("water", ("", "", "l"))
