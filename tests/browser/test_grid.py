from playwright.sync_api import expect

from tests.helpers import KICHWA_AT_6, KICHWA_ROWS


def leaves(app):
    return [text for text in app.chart().locator("text").all_text_contents() if text in {row[0] for row in KICHWA_ROWS}]


def rows(app):
    grid = app.saved()["grid"]
    return dict(zip(grid["varieties"], map(list, zip(*grid["columns"], strict=True)), strict=True))


def test_the_tree_follows_an_edit_and_its_undoing(app):
    before = app.chart().locator("path").evaluate_all("paths => paths.map(path => path.getAttribute('d'))")
    app.type_in(0, 1, "completelydifferent").settle()
    assert app.chart().locator("path").evaluate_all("paths => paths.map(path => path.getAttribute('d'))") != before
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
            app.sheet.locator('.ag-header-cell[col-id="-1"]').click()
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
            app.sheet.locator('.ag-header-cell[col-id="-1"]').click(click_count=2, delay=150)
            expect(app.cell(0, -1)).to_have_text("Imbabura")
    app.go("Distances").go("Grid")
    assert rows(app) == expected
    expect(app.cell(9, 2)).to_have_text("w29")


def test_a_pasted_block_grows_the_grid(app):
    app.paste(10, 4, "a\tʃb\r\nc\td\r\n")
    pasted = rows(app)
    assert (pasted["Cuzco"][3:], pasted["Variety 12"][3:]) == (["Punchawllapim", "a", "ʃb"], ["", "c", "d"])
    expect(app.cell(11, 4)).to_have_text("c")


def test_an_empty_row_breaks_nothing(app):
    app.press("Variety").shows("left out of the analysis: Variety 12")
    assert len(leaves(app)) == 11
    assert app.go("Clusters").clusters() == KICHWA_AT_6


def test_renaming_leaving_out_and_deleting(app):
    app.type_in(0, -1, "Otavalo").type_in(0, 0, "ʧa").type_in(-1, 0, "that").type_in(1, -1, "Loja").settle()
    app.shows("“Loja” is used 2 times")
    elsewhere = "To rename a variety or an item, type over its name in the grid."
    app.press("Rows and columns").choose("Varieties left out of the analysis", "Cuzco")
    app.click(elsewhere).choose("Columns to delete", "two").click(elsewhere).press("Delete")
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
    expect(app.sheet.locator("#pen.writing")).to_be_focused()
    app.page.keyboard.type("a\n", delay=50)
    app.settle().shows("preset phonetic")
    assert app.saved()["grid"]["columns"][0] == ["kʰa", "ʃa", "", ""]


def test_a_pair_that_shares_nothing_is_mended_with_one_click(app):
    app.press("Variety").press("Item").type_in(11, 5, "sola").settle().shows("have no recorded item in common")
    assert len(leaves(app.press("Leave the sparser one out"))) == 11


def test_rules_mend_cuzco_and_the_grid_keeps_the_text(app):
    app.click("Rewriting rules: 9 rules, switched off").shows("Punʧawʎapim").click("Use the rules").shows("They change")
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
    assert [rows(app)[name][:2] for name in ("Tena", "Napo")] == [["jaku", "nina"], ['"', '"']]


def test_a_rule_is_typed_and_applied(app):
    app.start("‘Cat’, spelt").click("Rewriting rules: none")
    app.page.get_by_test_id("stDataFrame").click(position={"x": 90, "y": 52})
    for text, key in (("g", "Tab"), ("c", "Enter")):
        app.settle().page.keyboard.type(text, delay=100)
        app.settle().page.keyboard.press(key)
    app.settle().press("Apply the changes").shows("They change 2 cells").shows("catto")
