import re

from playwright.sync_api import expect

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
