"""The screens in Chromium: the atlas against Kichwa."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.row import under, within
from tests.browser import driver

SCREENS = ("Distances", "Trees", "Clusters")

# From the click or key to the frame after the last change of the page.
_WATCH = """() => {
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => window.began = performance.now(), true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => window.ended = performance.now())))
        .observe(document.querySelector("[data-testid=stApp]"), {subtree: true, childList: true, attributes: true});
}"""


def _timed(app: driver.App, action: Callable[..., object], *arguments: object) -> float:
    action(*arguments)
    app.page.wait_for_function("performance.now() - window.ended > 1000")
    return float(app.page.evaluate("window.ended - window.began")) / 1000


def _times(app: driver.App) -> dict[str, float]:
    """Each screen is opened for the first time with these data, so its trees and ties are computed."""
    app.cell(0, 0).wait_for()
    times = {f"Opening {screen}": _timed(app, app.go, screen) for screen in SCREENS}
    return times | {"Moving the cut": median(_timed(app, app.enter, "Clusters", count) for count in (3, 5, 8, 2, 6))}


def rows(atlas: Path) -> Iterator[str]:
    with driver.server() as (address, process), driver.browser() as browser:
        app = driver.App(browser.new_page(viewport={"width": 1280, "height": 900}), address).open("?data=cat-ipa")
        # Other data load the code of each screen first, which would else count against Kichwa.
        for screen in (*SCREENS, "Grid"):
            app.go(screen)
        app.page.evaluate(_WATCH)
        small = _times(app.start("Kichwa"))
        large = _times(app.go("Grid").upload(atlas))
        for work, seconds in large.items():
            yield within(f"{work}, against Kichwa", seconds, small[work], 3 if work == "Moving the cut" else 5)
        yield under("The server's peak memory over those screens", driver.peak_megabytes(process), 700)
