"""Starts the real app and drives it in Chromium. The benchmarks use it too."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import Browser, FrameLocator, Locator, Page, TimeoutError, expect, sync_playwright

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=20_000)
# Until the server begins a rerun, nothing on the page shows that one was asked for. 0x5a starts that request.
_NOTING_RERUNS = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (bytes) {
        if (bytes[0] === 0x5a) window.askedAfter = window.dendrolect?.news;
        send.call(this, bytes);
    };
}"""
# A click on one of Streamlit's widgets takes a frame to become a rerun, so the signs must hold for a few.
_AWAITED = """() => {
    const sync = window.dendrolect;
    if (!sync?.settled) return JSON.stringify([sync?.acts.map((act) => act.kind), sync?.news?.run, sync?.drawn]);
    if (window.askedAfter?.token === sync.news.token && askedAfter.run === sync.news.run) return "a rerun";
    return document.querySelector(
        `[data-test-script-state]:not([data-test-script-state=notRunning]),
        [data-testid=stSkeleton]:not(.st-key-grid-editor *), [data-stale=true],
        [aria-busy=true], [class*=st-key-figure]:not(:has(.picture))`
    )?.outerHTML.slice(0, 400);
}"""
_STORED = """async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("dendrolect"));
    const transaction = database.transaction(["works", "labels"]);
    database.close();
    return Promise.all(["works", "labels"].map((name) => answer(transaction.objectStore(name).getAll())));
}"""


def chromium() -> str | None:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("DENDROLECT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def server(port: int = 0, command: Sequence[str] = (), folder: Path = ROOT) -> Iterator[tuple[str, int]]:
    """The app's address and process number."""
    port = port or free_port()
    environment = {**os.environ, "STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    try:
        for _ in range(3000):
            try:
                urlopen(f"http://localhost:{port}/_stcore/health", timeout=1).close()
                break
            except OSError:
                time.sleep(0.02)
        yield f"http://localhost:{port}", process.pid
    finally:
        process.kill()
        process.wait()


def peak_megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def paused(process: int) -> Iterator[None]:
    os.kill(process, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(process, signal.SIGCONT)


@contextmanager
def browser(program: Path | None = None) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program or chromium(), args=["--disable-background-networking", "--disable-gpu"]
        )


def middle(locator: Locator) -> tuple[float, float]:
    box = locator.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class App:
    """One tab, used as a person would use it."""

    patience = 30_000

    def __init__(self, page: Page, address: str) -> None:
        self.page, self.address = page, address
        page.add_init_script(_NOTING_RERUNS)

    def open(self, path: str = "") -> "App":
        self.page.goto(f"{self.address}/{path}")
        return self.settle()

    def reload(self) -> "App":
        self.page.reload()
        return self.settle()

    def settle(self) -> "App":
        """Wait until every act is carried out and kept, and the page is drawn from the outcome."""
        self.page.evaluate("window.quiet = 0")
        try:
            self.page.wait_for_function(f"(window.quiet = ({_AWAITED})() ? 0 : quiet + 1) > 3", timeout=self.patience)
        except TimeoutError as error:
            raise AssertionError(f"Still waiting for {self.page.evaluate(_AWAITED)}") from error
        failures = self.page.get_by_test_id("stException").all_inner_texts()
        assert not failures, failures
        return self

    def go(self, screen: str) -> "App":
        self.link(screen).click()
        return self.settle()

    def link(self, screen: str) -> Locator:
        return self.page.get_by_test_id("stTopNavLink").filter(has_text=screen).filter(visible=True).first

    def button(self, label: str) -> Locator:
        named = self.page.get_by_text(label, exact=True)
        return self.page.locator("button").filter(has=named).filter(visible=True).first

    def click(self, label: str) -> "App":
        self.page.get_by_text(label, exact=True).filter(visible=True).first.click()
        return self.settle()

    def press(self, label: str) -> "App":
        self.button(label).click()
        return self.settle()

    def choose(self, label: str, option: str) -> "App":
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        wanted = self.page.get_by_role("option", name=option, exact=True).filter(visible=True)
        if box.evaluate("box => box.tagName == 'INPUT' && !box.readOnly") and not wanted.count():
            box.fill(option)
        wanted.click()
        return self.settle()

    def enter(self, label: str, value: object) -> "App":
        field = self.field(label)
        field.fill(str(value))
        field.press("Enter")
        return self.settle()

    def start(self, title: str) -> "App":
        self.button("New or example").click()
        self.page.get_by_role("menuitem", name=title).click()
        return self.settle()

    def offer(self, path: Path) -> "App":
        """Upload a file, as far as the preview."""
        if not self.page.get_by_test_id("stFileUploader").first.is_visible():
            self.click("Import a file or pasted text")
        self.page.locator("input[type=file]").first.set_input_files(path)
        expect(self.button("Cancel")).to_be_visible(timeout=60_000)
        return self.settle()

    def upload(self, path: Path) -> "App":
        return self.offer(path).press("Use this")

    def download(self, label: str) -> Path:
        with self.page.expect_download(timeout=120_000) as arriving:
            self.button(label).click()
        return Path(arriving.value.path())

    @property
    def grid(self) -> FrameLocator:
        frame = self.page.frame_locator("iframe[title*=agGrid]")
        frame.locator("body[data-ready]").wait_for(timeout=60_000)
        return frame

    def cell(self, row: int, column: int) -> Locator:
        """Row -1 holds the items' names, and column -1 the varieties'."""
        return self.grid.locator(f'.ag-row[row-index="{"t-0" if row < 0 else row}"] .ag-cell[col-id="{column}"]')

    def type_in(self, row: int, column: int, text: str) -> "App":
        self.cell(row, column).dblclick()
        field = self.grid.locator("#cell-input.writing")
        field.fill(text)
        field.press("Enter")
        return self

    def paste(self, row: int, column: int, block: str) -> "App":
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", block)
        self.cell(row, column).click()
        self.page.keyboard.press("Control+v")
        return self

    def rows(self) -> list[list[str]]:
        """The cells that the grid shows, with the headings and the names."""
        cells = self.grid.locator(".ag-cell").evaluate_all(
            "cells => cells.map(c => [c.parentNode.getAttribute('row-index'), c.getAttribute('col-id'), c.textContent])"
        )
        rows: dict[int, list[str]] = {}
        for row, _, text in sorted((-1 if row == "t-0" else int(row), int(at), text) for row, at, text in cells):
            rows.setdefault(row, []).append(text)
        return list(rows.values())

    def clusters(self) -> list[list[str]]:
        return [text.split(", ") for text in self.page.locator(".dl-members").all_inner_texts()]

    def select_cluster(self, number: int) -> "App":
        self.page.get_by_role("button", name=f"Cluster {number}", exact=True).click()
        return self.settle()

    def text(self) -> str:
        return self.page.get_by_test_id("stMain").inner_text()

    def shows(self, text: str) -> "App":
        expect(self.page.get_by_test_id("stMain")).to_contain_text(text)
        return self

    def chart(self, number: int = 0) -> Locator:
        return self.page.locator(".dl-figure .picture").nth(number)

    def saved(self) -> dict:
        """The project, as downloaded from Grid."""
        self.button("Download").click()
        project: dict = json.loads(self.download("Project").read_bytes())
        self.page.keyboard.press("Escape")
        return project

    def kept(self) -> dict[str, dict]:
        """What the browser's store holds, as project files by title."""
        works, labels = self.page.evaluate(_STORED)
        return {
            label["title"]: {**json.loads(work["view"]), "grid": json.loads(zlib.decompress(b64decode(work["grid"])))}
            for work, label in zip(works, labels, strict=True)
        }

    def my_work(self, title: str) -> Locator:
        """Its row in My work, which is opened if need be."""
        if not self.page.get_by_role("dialog").count():
            self.button("My work").click()
        return self.page.get_by_role("listitem", name=title, exact=True)

    def field(self, label: str) -> Locator:
        return self.page.locator(f':is(input, select)[aria-label="{label}"]')

    def offer_text(self, text: str) -> "App":
        self.click("Import a file or pasted text")
        self.page.locator("textarea").fill(text)
        self.page.keyboard.press("Control+Enter")
        return self.settle()

    def give_role(self, line: str, role: str) -> "App":
        self.page.get_by_role("button", name=line, exact=True).click()
        self.page.get_by_role("menuitem", name=role, exact=True).click()
        return self.settle()

    def load_kml(self, path: Path) -> "App":
        self.page.locator("input[type=file]").set_input_files(path)
        return self.shows("Placed").settle()
