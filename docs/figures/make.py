"""Redraws the figures of the README and the guide, from the running app."""

from pathlib import Path

from tests.browser import driver

HERE = Path(__file__).parent

with driver.server() as (address, _), driver.browser() as browser:
    app = driver.App(browser.new_page(viewport={"width": 1280, "height": 800}), address).open()
    app.press("Dismiss").cell(0, 0).wait_for()
    app.page.screenshot(path=HERE / "screen-grid.png")
    app.go("Clusters").page.screenshot(path=HERE / "screen-clusters.png")
    app.chart().screenshot(path=HERE / "tree.png")
    app.go("Trees").chart().screenshot(path=HERE / "four-trees.png")
    app.open("distances?data=cat-spelt").choose("Second variety", "Spanish")
    app.page.locator(".dl-pair details").screenshot(path=HERE / "edit-table.png")
