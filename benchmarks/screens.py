"""The screens in Chromium, on Kichwa, the atlas and a made-up atlas of the largest size."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser

from benchmarks.made_up import atlas_file
from benchmarks.row import in_frames, under, within
from tests.browser import driver

SCREENS = ("Distances", "Trees", "Clusters", "Stability", "Map")
_EMPTY_APP = """import streamlit as st
def one(): st.html("<p class=shown>one</p>")
def two(): st.html("<p class=shown>two</p>")
st.navigation([st.Page(one), st.Page(two)], position="top").run()
"""
# Playwright has Chromium copy out every message from the server, which adds up to 25 ms that no user waits for.
# It has no setting for that, so the command is changed on its way, in descriptor 3.
_UNRECORDED = """#!/bin/bash
exec "%s" "$@" 3< <(sed -uz 's/"Network.enable"/"Network.disable"/' <&3)
"""
# From the next click or key to the frame that shows a picture which was not there before.
_TO_PICTURE = """() => {
    window.taken = 0;
    const pictures = () => [...document.querySelectorAll(".shown, .dl-heatmap, .dl-figure")].slice(0, 1);
    const identity = (picture) => picture.host?.data?.of ?? picture.className + picture.textContent.slice(0, 3);
    const before = new Map(pictures().map((picture) => [picture, identity(picture)]));
    let began;
    for (const place of [window, ...Array.from(frames)]) {
        for (const kind of ["pointerdown", "keydown"]) {
            place.addEventListener(kind, () => (began = performance.now()), true);
        }
    }
    const isDrawn = (one) => one.childNodes.length && !one.ariaBusy;
    const isNew = (one) => isDrawn(one) && before.get(one) !== identity(one);
    const look = () => began && pictures().some(isNew)
        ? setTimeout(() => (window.taken = performance.now() - began)) : requestAnimationFrame(look);
    look();
}"""
# One event a frame, each timed to the end of the frame that shows its outcome.
_FRAMES = """async (element, events) => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const times = [];
    await frame();
    for (const event of events) {
        const began = performance.now();
        element.dispatchEvent(new (event.deltaY ? WheelEvent : PointerEvent)(event.type, { ...event, bubbles: true }));
        await frame();
        times.push(performance.now() - began);
    }
    return times;
}"""

_BY_HAND = """async () => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const times = [];
    for (let turn = 0; turn < 12; turn++) {
        // The server's answer to the last one is not what is timed.
        await new Promise((resolve) => setTimeout(resolve, 700));
        const began = performance.now();
        document.querySelector(`.dl-clusters li:not([hidden]) [aria-label=${turn % 3 > 1 ? "Join" : "Split"}]`).click();
        await frame();
        times.push(performance.now() - began);
    }
    return times;
}"""


def _unrecorded_chromium(folder: Path) -> Path:
    (program := folder / "chromium").write_text(_UNRECORDED % driver.chromium())
    program.chmod(0o700)
    return program


def _to_picture(app: driver.App, act: Callable[..., object], *arguments: object) -> float:
    app.page.evaluate(_TO_PICTURE)
    act(*arguments)
    return float(app.page.wait_for_function("window.taken").json_value()) / 1000


def _between_empty_pages(browser: Browser, folder: Path) -> float:
    for name in (".streamlit", "static"):
        shutil.copytree(driver.ROOT / name, folder / name)
    (folder / "app.py").write_text(_EMPTY_APP)
    with driver.server(folder=folder) as (address, _):
        app, times = driver.App(browser.new_page(), address), []
        app.page.goto(address)
        for name in ("two", "one") * 6:
            app.page.wait_for_timeout(500)
            times.append(_to_picture(app, app.link(name).click))
        app.page.close()
    return median(times[2:])


def _from_cold(browser: Browser, picture: str, **server: Any) -> float:
    """From the command to the frame that shows the first picture."""
    page, began = browser.new_page(), time.perf_counter()
    with driver.server(**server) as (address, _):
        page.goto(address)
        page.wait_for_function(f"document.querySelector('{picture}')")
        taken = time.perf_counter() - began
    page.close()
    return taken


def _cold_starts(browser: Browser, empty_app: Path) -> str:
    command = [str(Path(sys.executable).with_name("dendrolect"))]
    times = [
        (_from_cold(browser, ".dl-figure svg", command=command), _from_cold(browser, ".shown", folder=empty_app))
        for _ in range(5)
    ]
    ours, empty = (1000 * median(side) for side in zip(*times, strict=True))
    return within("From a cold start to the first tree, against an empty app", ours, empty, 1.5, "ms")


def _exploring(app: driver.App) -> dict[str, float]:
    """The last tree's line is dragged over half of its axis, from the root down."""
    handle, frame = app.page.get_by_role("slider").last, app.page.locator(".dl-figure .frame").first
    handle.press("End")
    line, box = app.settle().page.get_by_role("slider").last.bounding_box(), frame.bounding_box()
    assert line and box
    x, y, reach = (
        line["x"] + 9,
        line["y"] + 100,
        frame.evaluate("f => f.closest('.dl-figure').host.view.signal('reach')"),
    )
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    drags = [{"type": "pointermove", "clientX": x - reach * step / 80, "clientY": y} for step in range(1, 41)]
    times = {"Moving the cut": handle.evaluate(_FRAMES, drags)}
    app.page.mouse.up()
    app.enter("Clusters", 6)
    places = [{"clientX": x - reach * (0.6 + 0.5 * (step % 2)), "clientY": y + 7 * step} for step in range(40)]
    times["Pointing"] = frame.evaluate(_FRAMES, [{"type": "pointermove", **place} for place in places])
    turns = [{"type": "wheel", "ctrlKey": True, "deltaY": by, "clientY": y} for by in [-15] * 20 + [15] * 20]
    times["Zooming"] = frame.evaluate(_FRAMES, turns)
    return {act: median(milliseconds) / 1000 for act, milliseconds in times.items()}


def _waits(app: driver.App) -> dict[str, float]:
    """Each round's edit makes the data new, so that every screen computes its trees. The places stay as they are."""

    def timed(act: Callable[..., object], *arguments: object) -> float:
        # Asking whether the page has settled takes the browser's time, so that waits until the picture is there.
        seconds = _to_picture(app, act, *arguments)
        app.settle()
        return seconds

    def one_round(row: int, linkage: str) -> dict[str, float]:
        times = {"From an edit to its tree": timed(app.type_in, row, 0, "edited")}
        times |= {f"Opening {screen}": timed(app.link(screen).click) for screen in SCREENS}
        app.go("Clusters").field("Linkage").click()
        times["Changing the linkage"] = timed(app.page.get_by_role("option", name=linkage, exact=True).click)
        app.choose("Linkage", "Complete").go("Grid")
        return times

    rounds = [one_round(row, linkage) for row, linkage in enumerate(("Weighted", "Ward.D", "Centroid") * 3)]
    return {work: median(times[work] for times in rounds) for work in rounds[0]}


def _frames(app: driver.App, data: str, most: int) -> Iterator[str]:
    for screen in ("Clusters", "Trees"):
        for act, seconds in _exploring(app.go(screen)).items():
            if most == 2 or act == "Moving the cut":
                yield in_frames(f"{act} on {screen}, {data}", seconds, most)
    milliseconds = app.go("Clusters").page.evaluate(_BY_HAND)
    app.settle().press("Back to the line")
    yield in_frames(f"Splitting or joining, {data}", median(milliseconds) / 1000, most)


def rows(atlas: Path) -> Iterator[str]:
    with TemporaryDirectory() as folder, driver.browser(_unrecorded_chromium(Path(folder))) as browser:
        empty = _between_empty_pages(browser, Path(folder))
        yield _cold_starts(browser, Path(folder))
        with driver.server() as (address, process):
            app = driver.App(browser.new_page(viewport={"width": 1280, "height": 800}), address)
            app.page.on("pageerror", lambda error: print(error.stack))
            # Other data load the code of each screen first, which would else count against these.
            app.open().upload(atlas.with_name("PA-fon.txt")).go("Map").load_kml(atlas.with_name("PA.kml"))
            for screen in (*SCREENS, "Grid"):
                app.go(screen)
            for data in ("Kichwa", "atlas"):
                if data == "atlas":
                    app.go("Grid").upload(atlas).go("Map").load_kml(atlas.with_suffix(".kml")).go("Grid")
                else:
                    app.start(data)
                for work, seconds in _waits(app).items():
                    yield within(f"{work}, {data}, against an empty page", 1000 * seconds, 1000 * empty, 5, "ms")
                yield from _frames(app, data, 2)
            yield under("The server's peak memory over those screens", driver.peak_megabytes(process), 700)
            app.go("Grid").upload(atlas_file(Path(folder), 3000, 20))
            yield from _frames(app, "3,000 sites", 6)
