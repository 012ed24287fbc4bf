import re

from playwright.sync_api import expect

from tests.helpers import FIXTURES

LIST = """Variety,water,night,dog
Spanish,agua,noche,perro
Italian,acqua,notte,cane
German,wasser,nacht,hund
Dutch,water,nacht,hond"""


def sets(app):
    each = app.page.locator(".dl-judging [role=list]")
    return each.evaluate_all("sets => sets.map(set => [...set.children].map(line => line.ariaLabel))")


def test_forms_are_moved_by_click_and_key_and_that_is_kept_and_undone(app):
    app.offer_text(LIST).press("Use this").go("Items").press("Compare by cognate sets").choose("Item", "water")
    assert sets(app) == [["agua", "acqua"], ["wasser", "water"]]
    expect(app.page.locator(".set.proposed")).to_have_count(2)
    app.page.get_by_role("listitem", name="acqua").get_by_role("button", name="Move to a new set").dblclick()
    assert sets(app.settle()) == [["agua"], ["wasser", "water"], ["acqua"]]
    app.page.keyboard.press("b")
    assert sets(app.settle()) == [["agua"], ["acqua", "wasser", "water"]]
    expect(app.page.locator(".set.judged")).to_have_count(2)
    app.page.keyboard.press("Control+z")
    assert sets(app.settle()) == [["agua"], ["wasser", "water"], ["acqua"]]
    app.page.keyboard.press("Enter")
    app.settle().shows("1 of 3 items done")
    assert ["agua"] not in sets(app)
    assert sets(app.reload().choose("Item", "water")) == [["agua"], ["acqua"], ["wasser", "water"]]
    app.go("Distances").choose("Second variety", "Italian").shows("Spanish – Italian: 33% alike")


def test_a_matrix_of_similarities_is_cut_at_a_percentage(app):
    app.offer_text(",A,B,C\nA,100,92,69.6\nB,92,100,71\nC,69.6,71,100").press("Use this").go("Clusters")
    assert app.enter("Similarity (%)", 75).clusters() == [["A", "B"], ["C"]]
    expect(app.chart()).to_contain_text("cut at 75%")
    assert app.enter("Similarity (%)", 70).clusters() == [["A", "B", "C"]]
    assert app.go("Grid").saved()["cut"]["height"] == 30.4


def test_quick_keys_all_count_and_letters_stay(app):
    app.offer_text(LIST).press("Use this").go("Items").choose("Item", "water").go("Grid").go("Items")
    for key in ("ArrowDown", "b"):
        app.page.keyboard.press(key)
    assert sets(app.settle()) == [["acqua"], ["agua", "wasser", "water"]]
    app.page.get_by_role("combobox", name="Item").click()
    app.page.get_by_role("option", name="dog").click()
    before = sets(app.settle())
    for key in ("ArrowDown", "b"):
        app.page.keyboard.press(key)
    assert sets(app.settle()) != before
    app.page.keyboard.press("Control+z")
    assert sets(app.settle()) == before
    for _ in range(3):
        app.page.keyboard.press("Enter")
    app.shows("3 of 3 items done")


def test_one_of_equal_forms_is_moved_alone(app):
    app.offer_text(LIST).press("Use this").go("Items").choose("Item", "night")
    app.page.locator(".variety", has_text="Dutch").click()
    app.page.keyboard.press("+")
    expect(app.settle().page.locator(".dl-judging .set").last.locator(".variety")).to_have_text([re.compile("Dutch")])


def test_a_held_enter_counts_once_and_a_button_has_its_own(app):
    app.go("Items").press("Accept").shows("1 of 5 items done")
    for _ in range(6):
        app.page.keyboard.down("Enter")
        app.settle()
    app.page.keyboard.up("Enter")
    app.shows("2 of 5 items done").page.get_by_role("button", name="Undo").press("Enter")
    app.settle().shows("1 of 5 items done")


def test_an_undo_says_what_it_undid_out_of_sight_and_stays_in_the_work(app):
    app.offer_text(LIST).press("Use this").go("Items").page.keyboard.press("Control+z")
    app.settle().shows("Pasted text").go("Grid").type_in(0, 0, "aigua").go("Items").page.keyboard.press("Control+z")
    expect(app.page.locator(".dl-remark")).to_contain_text("Undone: typing “aigua” for Spanish under “water”.")


def test_a_judgement_that_an_edit_drops_is_offered_back(app):
    app.upload(FIXTURES / "paste-judged.csv").type_in(0, 0, "linfa").type_in(1, 0, "akwa").settle()
    remark = app.page.locator(".dl-remark")
    expect(remark).to_contain_text("“agua” (Spanish, water) is gone, and so is its cognate judgement")
    remark.get_by_role("button", name="Undo 2 edits").click()
    assert app.settle().saved()["grid"]["judgements"]["water"]["Spanish"] == [[["1"], "file", False, "agua"]]
