"""From a handout to its slots, by mouse and by keys."""

from playwright.sync_api import expect

from tests.browser.driver import middle

HANDOUT = """Exercise 2
1.\tDutch: het grote huis brandt
2.\tFrisian: it grutte hûs brânt
3.\tIsle: grottu húsið brennur
4.\tLimburgish: dat groet hoes fikt
"""


def drag(app, row, start, end):
    mouse = app.page.mouse
    mouse.move(*middle(app.cell(row, start)))
    mouse.down()
    mouse.move(*middle(app.cell(row, end)), steps=4)
    mouse.up()
    return app.settle()


def test_slots_are_mended_in_the_grid_and_outlast_a_reload(app):
    app.offer_text(HANDOUT).press("Use this").shows("Compared slot by slot")
    assert app.rows()[3] == ["Isle", "XX", "grottu", "húsið", "brennur"]
    assert drag(app, 2, 3, 0).rows()[3] == ["Isle", "brennur", "grottu", "húsið", "XX"]
    app.shows("Isle, as given: grottu húsið brennur")
    # Quicker than Python answers, and past the end of the row.
    for _ in range(4):
        app.page.keyboard.press("Alt+ArrowRight")
    assert app.settle().rows()[3] == ["Isle", "grottu", "húsið", "XX", "brennur"]
    app.cell(0, 1).click()
    assert app.press("Join").rows()[1] == ["Dutch", "het", "grote huis", "XX", "brandt"]
    assert app.press("Part").press("Insert slot").rows()[1] == ["Dutch", "het", "grote", "XX", "huis", "brandt"]
    app.page.keyboard.press("ArrowRight")
    app.press("Remove slot").press("Undo").go("Guide").go("Grid").reload()
    assert app.rows()[3] == ["Isle", "grottu", "húsið", "XX", "XX", "brennur"]


def test_doubtful_placings_are_stepped_through(app):
    app.offer_text(HANDOUT).press("Use this")
    marked = app.grid.locator(".doubtful")
    texts = marked.all_inner_texts()
    assert "fikt" in texts
    app.press(f"Next doubtful ({len(texts)})")
    for left in reversed(range(len(texts))):
        app.press("It is right")
        expect(marked).to_have_count(left)
    expect(app.reload().grid.locator(".doubtful")).to_have_count(0)
