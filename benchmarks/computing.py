"""Distances, trees and the bootstrap, without the screens."""

import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from scipy.cluster.hierarchy import linkage

import dendrolect as dl
from benchmarks.row import faster, under, within
from dendrolect.clustering import FOUR
from dendrolect.distance import compare_grid
from dendrolect.grid import Grid, edits

_BOOTSTRAP = """
import sys, time, dendrolect as dl
tree = dl.cluster(dl.distances(dl.read(sys.argv[1])))
start = time.perf_counter()
dl.bootstrap(tree, 1000)
print((time.perf_counter() - start) / 1000, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def seconds(job: Callable[[], object]) -> float:
    """The median of five, after one that may compile. Nothing here keeps a result from call to call."""
    times = []
    for _ in range(6):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times[1:])


def megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _printed(*command: str | Path) -> list[float]:
    environment = {**os.environ, "LC_ALL": "C.UTF-8"}
    return list(map(float, subprocess.check_output(command, env=environment, text=True).split()))


def _tenfold(what: str, small: Grid, large: Grid) -> Iterator[str]:
    for kind, measure, unit in (("time", seconds, "s"), ("memory", megabytes, "MB")):
        tenth, whole = measure(lambda: dl.distances(small)), measure(lambda: dl.distances(large))
        yield within(f"Ten times the {what}: {kind}", whole, tenth, 12, unit)


def rows(atlas: Path) -> Iterator[str]:
    grid = dl.read(atlas)
    stringdist, pvclust = _printed("Rscript", Path(__file__).with_name("peers.R"), atlas)
    yield faster("Distances, `exact`, against R", seconds(lambda: dl.distances(grid, "exact")), stringdist, 20)
    phonetic = seconds(lambda: dl.distances(grid, "phonetic"))
    yield faster("Distances, `phonetic`, against R", phonetic, stringdist, 5)
    for measure in ("vowel-consonant", "features"):
        weighted = seconds(lambda: dl.distances(grid, measure=measure))  # noqa: B023
        yield within(f"`{measure}`, against `phonetic`", weighted, phonetic, 3)

    distances, cell = dl.distances(grid), (grid.varieties[300], grid.items[280], "ʃama")
    edited = seconds(lambda: compare_grid(edits.set_cells(grid, [cell]), distances))
    yield within("One edited cell, against all", edited, phonetic, 0.2)
    ours = seconds(lambda: [dl.cluster(distances, method).linkage for method in FOUR])
    scipys = seconds(lambda: [linkage(distances.condensed, method) for method in FOUR])
    yield within("Four trees, against SciPy", ours, scipys, 5)

    whole = edits.delete(grid, headings=grid.items[560:])
    yield from _tenfold("items", edits.delete(whole, headings=set(whole.items) - set(whole.items[::10])), whole)
    # 194 sites have a tenth of the pairs of 613.
    some = {grid.varieties[at * len(grid.varieties) // 194] for at in range(194)}
    yield from _tenfold("pairs", edits.delete(grid, set(grid.varieties) - some), grid)

    draw, kilobytes = _printed(sys.executable, "-c", _BOOTSTRAP, atlas)
    yield faster("A bootstrap draw, against pvclust", draw, pvclust, 30)
    yield under("Peak memory of 1,000 draws", kilobytes / 1024, 1000)
