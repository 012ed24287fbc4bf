"""The seconds that every feature takes at five sizes: through the API, the command line and the screens."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import dendrolect as dl
from benchmarks.made_up import atlas_file
from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES
from dendrolect.clustering.steps import step_of
from dendrolect.distance import compare_grid
from dendrolect.distance.measures import MEASURES
from dendrolect.evaluation.tanglegram import untangled
from dendrolect.grid import edits
from dendrolect.project import Project
from dendrolect.ui.screen import SCREENS
from tests.browser import driver

_MADE_UP = (750, 1000), (3000, 1000), (600, 5000)
HEADER = (
    "| Seconds | 67 × 151 | Atlas | " + " | ".join(f"{n:,} × {k:,}" for n, k in _MADE_UP) + " |\n" + "|---" * 6 + "|"
)
Times = dict[str, str]


def _timed(job: Callable[[], object]) -> str:
    began = time.perf_counter()
    try:
        job()
    except dl.InputError:
        return "refused"
    taken = time.perf_counter() - began
    return f"{float(f'{taken:.2g}'):g}" if taken >= 0.001 else "< 0.001"


def _computed(file: Path) -> Times:
    grid = dl.read(file)
    analysis, cell = Analysis(Project(grid)), (grid.varieties[3], grid.items[3], "ʃama")
    tree = analysis.tree
    jobs: dict[str, Callable[[], object]] = {
        "Reading the file": partial(dl.read, file),
        **{f"`{name}`": partial(dl.distances, grid, measure=name) for name in MEASURES},
        "One edited cell": lambda: compare_grid(edits.set_cells(grid, [cell]), tree.distances),
        "Checks": lambda: analysis.findings,
        **{f"Tree, `{name}`": partial(dl.cluster, tree.distances, name) for name in LINKAGES},
        "Ties": partial(analysis.ties, tree),
        "One step": partial(step_of, tree, len(tree.labels) // 2),
        "The four linkages compared": lambda: analysis.linkage_table,
        "Tanglegram": lambda: untangled(tree, analysis.tree_by("single")),
        "What marks a cluster": partial(analysis.evidence, analysis.partition.membership == 0),
        "MDS": lambda: analysis.scaling,
        "Cronbach's α": lambda: analysis.alpha,
        **{f"100 draws, {way}": partial(dl.bootstrap, tree, 100, 1, way) for way in analysis.methods},
    }
    return {name: _timed(job) for name, job in jobs.items()}


def _after_loading(small: Path, file: Path) -> Times:
    _computed(small)
    return _computed(file)


def _api(file: Path) -> Times:
    """In a new process, in which other data have loaded the libraries and the compiled loops."""
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_after_loading, atlas_file(Path(folder), 200, 30), file).result()


def _commands(file: Path) -> Times:
    def run(*arguments: str | Path) -> None:
        subprocess.run([Path(sys.executable).with_name("dendrolect"), *arguments], capture_output=True, check=True)

    first, second = dl.read(file).varieties[:2]
    with TemporaryDirectory() as folder:
        export = "export", file, "--out", folder, "--overwrite"
        commands: dict[str, tuple[str | Path, ...]] = {
            "`analyse`": ("analyse", file),
            "`compare`": ("compare", file, first, second),
            "`export`, one figure with no draws": (*export, "--figure", "dendrogram", "--bootstrap", "0"),
            "`export`, everything with 100 draws": (*export, "--bootstrap", "100"),
        }
        return {name: _timed(partial(run, *arguments)) for name, arguments in commands.items()}


def _screens(file: Path) -> Times:
    """In a new server, until all of the screen is there."""
    with driver.browser() as browser, driver.server() as (address, _):
        app = driver.App(browser.new_page(viewport={"width": 1280, "height": 800}), address)
        app.patience = 600_000
        app.open()
        return {
            "Import, to the preview": _timed(partial(app.offer, file)),
            "From there to the tree": _timed(partial(app.press, "Use this")),
            "An edit": _timed(lambda: app.type_in(3, 0, "ʃama").settle()),
            **{screen: _timed(partial(app.go, screen)) for screen in SCREENS[1:]},
        }


WAYS = {"api": _api, "commands": _commands, "whole-screens": _screens}


def rows(way: str, corpus: Path) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        files = [corpus / "gabmap/PA-fon.txt", corpus / "gabmap/Dutch613.txt"]
        columns = list(map(WAYS[way], files + [atlas_file(Path(folder), *size) for size in _MADE_UP]))
    for name in columns[0]:
        yield f"| {name} | {' | '.join(column[name] for column in columns)} |"
