import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.helpers import KICHWA_AT_6, KICHWA_ROWS, SURVEY


def rows(app):
    grid = app.saved()["grid"]
    return dict(zip(grid["varieties"], map(list, zip(*grid["columns"], strict=True)), strict=True))


def test_the_tree_follows_an_edit_and_its_undoing(app):
    def branches():
        return app.chart().locator("line").evaluate_all("lines => lines.map(line => line.getAttribute('transform'))")

    before = branches()
    app.type_in(0, 1, "completelydifferent").settle()
    assert branches() != before
    assert ["Imbabura"] in app.go("Clusters").clusters()
    app.go("Grid").press("Undo")
    expect(app.cell(0, 1)).to_have_text("xaɾikunaka")
    assert app.go("Clusters").clusters() == KICHWA_AT_6


def test_thirty_quick_edits_with_a_sort_and_a_change_of_screen(app):
    expected = {row[0]: row[1:] for row in KICHWA_ROWS[1:]}
    for column, order in enumerate(
        [list(expected), sorted(expected, key=lambda name: name.replace("ñ", "n")), list(expected)]
    ):
        if column == 1:
            app.grid.locator('.ag-header-cell[col-id="-1"]').click()
            expect(app.cell(0, -1)).to_have_text("Calderón")
        app.cell(0, column).click()
        for number, variety in enumerate(order[:10]):
            expected[variety][column] = f"w{column}{number}"
            app.page.keyboard.type(f"w{column}{number}", delay=25)
            # The last word of a column is left unconfirmed.
            if number < 9:
                app.page.keyboard.press("Enter", delay=25)
        if column == 1:
            app.go("Trees").go("Grid")
            app.grid.locator('.ag-header-cell[col-id="-1"]').click(click_count=2, delay=150)
            expect(app.cell(0, -1)).to_have_text("Imbabura")
    app.go("Distances").go("Grid")
    assert rows(app) == expected
    expect(app.cell(9, 2)).to_have_text("w29")


def test_a_pasted_block_grows_the_grid(app):
    app.paste(10, 4, "a\tʃb\r\nc\td\r\n").settle()
    pasted = rows(app)
    assert (pasted["Cuzco"][3:], pasted["Variety 12"][3:]) == (["Punchawllapim", "a", "ʃb"], ["", "c", "d"])
    expect(app.cell(11, 4)).to_have_text("c")


def test_renaming_leaving_out_and_deleting(app):
    app.type_in(0, -1, "Otavalo").type_in(0, 0, "ʧa").type_in(-1, 0, "that").type_in(1, -1, "Loja").settle()
    app.shows("“Loja” is used 2 times")
    elsewhere = "To rename a variety or an item, type over its name in the grid."
    app.press("Only these").choose("Varieties left out", "Cuzco").shows("10 of 11 varieties").field("Title").click()
    app.press("Rows and columns").choose("Columns to delete", "two").click(elsewhere).press("Delete")
    app.page.keyboard.press("Escape")
    grid = app.saved()["grid"]
    assert (grid["varieties"][:2], grid["columns"][0][0]) == (["Otavalo", "Calderón"], "ʧa")
    assert (grid["items"], grid["left_out_varieties"]) == (["that", "men", "in just days", "will come"], ["Cuzco"])


def test_the_palette_writes_at_the_caret(app):
    app.start("Empty grid").click("IPA letters").shows("preset spelling")
    app.cell(0, 0).click()
    app.page.keyboard.type("ka", delay=50)
    app.page.keyboard.press("ArrowLeft")
    app.page.get_by_role("button", name="ʰ", exact=True).click()
    app.page.keyboard.press("Enter")
    app.page.get_by_role("button", name="ʃ", exact=True).click()
    expect(app.grid.locator("#cell-input.writing")).to_be_focused()
    app.page.keyboard.type("a\n", delay=50)
    app.settle().shows("preset phonetic")
    assert app.saved()["grid"]["columns"][0] == ["kʰa", "ʃa", "", ""]


def test_rules_mend_cuzco_and_the_grid_keeps_the_text(app):
    app.click("Rewriting rules: 9 rules, switched off").shows("ʧ · a · w · ʎ").click("Use the rules").shows(
        "They change"
    )
    expect(app.cell(10, 3)).to_have_text("Punchawllapim")
    app.go("Distances").shows("Imbabura – Cuzco: 12")


def test_no_key_is_lost_at_any_speed_or_by_an_input_method(app):
    app.cell(0, 0).click()
    for word, key in (("abc", "Tab"), ("def", "Tab"), ("ghi", "ArrowDown"), ("jkl", "Enter")):
        app.page.keyboard.type(word)
        app.page.keyboard.press(key)
    app.page.keyboard.insert_text("ʃ")
    app.page.keyboard.type("a\n")
    typed = rows(app.settle())
    assert (typed["Imbabura"][:3], typed["Calderón"][2], typed["Salasaca"][2]) == (["abc", "def", "ghi"], "jkl", "ʃa")


def test_a_block_under_gloss_is_turned_round(app):
    app.start("Empty grid").paste(-1, -1, 'Gloss\tTena\tNapo\nwater\tjaku\t"\nfire\tnina\t"\n')
    assert [rows(app)[name][:2] for name in ("Tena", "Napo")] == [["jaku", "nina"], ["jaku", "nina"]]


def test_a_rule_is_typed_and_applied(app):
    app.start("‘Cat’, spelt").click("Rewriting rules: none")
    app.page.get_by_test_id("stDataFrame").click(position={"x": 90, "y": 52})
    for text, key in (("g", "Tab"), ("c", "Enter")):
        app.settle().page.keyboard.type(text, delay=100)
        expect(editor := app.page.locator("textarea.gdg-input")).to_have_value(text)
        editor.press(key)
        expect(editor).to_have_count(0)
        # The table takes its focus back a moment after its editor has closed.
        app.page.wait_for_timeout(300)
    app.settle().press("Apply the changes").shows("They change 2 cells").shows("c · a · t · t · o")


def test_a_heading_cannot_take_the_name_of_another(app):
    app.page.set_viewport_size({"width": 1920, "height": 1000})
    app.type_in(-1, 6, "longitude").type_in(0, 6, "1.5").settle().shows("There is a column “longitude” already")
    assert app.rows()[0][-2:] == ["latitude", "longitude"]
    assert [column[0] for column in app.kept()["Kichwa"]["grid"]["about"].values()][1:] == ["1.5", "-78.12"]


def test_typing_goes_on_while_a_paste_is_on_its_way(app, paused):
    app.cell(0, 0).wait_for()
    with paused():
        app.paste(10, -1, "Cusco\ta\nPuno\tb\nOruro\tc")
        for key in ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"):
            app.page.keyboard.press(key)
        app.page.keyboard.type("pu")
    app.page.keyboard.type("nʎaʎapimi\n", delay=60)
    assert [row[:3] for row in app.settle().rows()[-2:]] == [["Puno", "b", ""], ["Oruro", "c", "punʎaʎapimi"]]


def test_four_edits_are_undone_by_four_keys(app):
    before = app.rows()
    app.cell(0, 0).click()
    app.page.keyboard.type("a\nb\nc\nd\n")
    for _ in range(4):
        app.page.keyboard.press("Control+z", delay=600)
    assert app.settle().rows() == before
    app.button("Redo").click(click_count=3, delay=20)
    assert [row[1] for row in app.settle().rows()[1:5]] == ["a", "b", "c", before[4][1]]


def test_a_new_variety_and_item_are_named_at_once(app, paused):
    app.cell(0, 0).wait_for()
    with paused():
        app.button("Variety").click()
        app.page.keyboard.type("San Pedro\n")
        app.button("Item").click()
        app.page.keyboard.type("water\njaku\n")
    grid = app.settle().kept()["Kichwa"]["grid"]
    assert (grid["varieties"][11:], grid["items"][5:], grid["columns"][5][0]) == (["San Pedro"], ["water"], "jaku")


def test_a_pasted_table_is_read_as_import_reads_it(app):
    app.start("Empty grid").paste(-1, -1, SURVEY).settle().shows("3 varieties × 2 items")
    app.offer_text(SURVEY).press("Use this")
    kept = app.kept()
    assert kept["Untitled"] == kept["Pasted text"]
    assert list(kept["Untitled"]["grid"]["about"]) == ["group", "latitude", "longitude"]


def test_a_gloss_pasted_twice_is_numbered(app):
    assert app.paste(-1, 0, "you\tyou\nkan\tkanguna").settle().rows()[0][1:3] == ["you", "you (2)"]


def test_an_item_becomes_a_fact_about_the_variety_and_back(app):
    label = "Columns about the variety, which are not compared"
    app.press("Rows and columns").choose(label, "two").shows("11 varieties × 4 items")
    assert app.kept()["Kichwa"]["grid"]["about"]["two"][:3] == ["iʃkai", "iʃkai", "iʃki"]
    app.page.get_by_role("combobox", name=label).press("Backspace")
    assert app.shows("11 varieties × 5 items").settle().kept()["Kichwa"]["grid"]["items"][2] == "two"


def test_search_goes_to_a_variety_an_item_or_a_word(app, corpus):
    search = app.upload(corpus / "gabmap/Dutch613.txt").field("Find a variety, item or word")
    for sought in ("Urk", "zwart"):
        search.fill(sought.upper())
        expect(app.grid.locator(".sought")).to_contain_text(sought)
        expect(app.grid.locator(".sought")).to_be_in_viewport()
    app.start("Kichwa")
    search.fill("iski")
    app.shows("not found")
    search.fill("iskai")
    app.page.keyboard.type("\niskay\n")
    assert app.settle().rows()[11][3] == "iskay"


def test_a_tilde_does_not_look_like_a_macron(app):
    """A macron's ink lies level; a tilde's lies higher in some columns of pixels than in others."""

    def wave(row):
        ink = 255 - np.array(Image.open(io.BytesIO(app.cell(row, 0).screenshot())).convert("L"), float)[3:-3, 3:-3]
        top = np.flatnonzero(ink.max(axis=1) > 60)[0]
        mark = np.where(ink > 30, ink, 0)[top : top + 3]
        mark = mark[:, mark.sum(axis=0) > 100]
        return np.ptp(np.arange(3) @ mark / mark.sum(axis=0))

    app.type_in(0, 0, "ĩ").type_in(1, 0, "ī").settle()
    assert wave(0) > 0.6 > 0.2 > wave(1)


def test_the_grid_follows_a_change_to_dark(app):
    cells = app.grid.locator(".ag-root-wrapper")
    app.page.emulate_media(color_scheme="dark")
    expect(cells).not_to_have_css("background-color", "rgb(255, 255, 255)")
    assert np.median(Image.open(io.BytesIO(cells.screenshot())).convert("L")) < 60


def test_edits_to_the_atlas_are_sent_without_it_and_kept_with_it(visitor, corpus):
    app, sizes = visitor(), []
    app.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    app.open().upload(corpus / "gabmap/Dutch613.txt").cell(1, 0).click()
    whole, times_whole = max(sizes), []
    for column in range(12):
        sizes.clear()
        app.page.keyboard.type(f"new{column}")
        app.page.keyboard.press("Tab")
        app.settle()
        times_whole.append(max(sizes) > whole / 2)
    # It is sent anew once the edits have grown large.
    assert 1 <= sum(times_whole) <= 3
    (kept,) = app.kept().values()
    assert [column[1] for column in kept["grid"]["columns"][:12]] == [f"new{column}" for column in range(12)]
    assert kept["grid"]["columns"] == app.reload().saved()["grid"]["columns"]


def test_the_last_row_of_a_long_wide_grid_takes_a_click(app, corpus):
    app.upload(corpus / "gabmap/PA-fon.txt").button("Variety").click()
    app.page.keyboard.type("Newtown\n")
    assert app.settle().type_in(67, 1, "typed").settle().saved()["grid"]["columns"][1][67] == "typed"


def test_safaris_enter_that_confirms_an_input_method_does_not_end_the_edit(app):
    app.cell(0, 0).click()
    app.page.keyboard.insert_text("水")
    field = app.grid.locator("#cell-input")
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})
    app.page.keyboard.insert_text("田")
    app.page.keyboard.press("Enter")
    assert [row[1] for row in app.settle().rows()[1:3]] == ["水田", "ʧai"]
