"""Distances, trees and the bootstrap, without the screens."""

import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy.cluster.hierarchy import linkage

import dendrolect as dl
from benchmarks.row import faster, under, within
from dendrolect.clustering import FOUR
from dendrolect.cognates import judging
from dendrolect.distance import compare_grid, with_settings
from dendrolect.evaluation.profiles import markers
from dendrolect.evaluation.sounds import AlignedList
from dendrolect.grid import Grid, edits

_BOOTSTRAP = """
import sys, time, dendrolect as dl
tree = dl.cluster(dl.distances(dl.read(sys.argv[1])))
dl.bootstrap(tree, 1)  # It may compile.
start = time.perf_counter()
dl.bootstrap(tree, 1000)
print((time.perf_counter() - start) / 1000, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
_SETS = """
import sys, dendrolect as dl
grid = dl.read(sys.argv[1])
dl.cluster(dl.distances(grid.only(grid.varieties[:500], grid.items[:200]), measure="cognate-graded"), "nj")
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def seconds(*jobs: Callable[[], object]) -> list[float]:
    """Each job's median of seven, after one run that may compile. No job keeps a result from run to run.

    The jobs take turns, so that a machine whose speed drifts slows them all alike.
    """
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(8):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [median(own[1:]) for own in times]


def megabytes(*jobs: Callable[[], object]) -> list[float]:
    peaks = []
    for job in jobs:
        tracemalloc.start()
        job()
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    return peaks


def _printed(*command: str | Path) -> list[float]:
    environment = {**os.environ, "LC_ALL": "C.UTF-8"}
    return list(map(float, subprocess.check_output(command, env=environment, text=True).split()))


def _tenfold(what: str, small: Grid, large: Grid) -> Iterator[str]:
    for kind, measure, unit in (("time", seconds, "s"), ("memory", megabytes, "MB")):
        tenth, whole = measure(lambda: dl.distances(small), lambda: dl.distances(large))
        yield within(f"Ten times the {what}: {kind}", whole, tenth, 12, unit)


def _judging(grid: Grid, atlas: Path) -> Iterator[str]:
    plain = grid.only(grid.varieties[:600:12], grid.items[:200])
    coded, variety, item = with_settings(plain, None, "cognate"), plain.varieties[7], plain.items[9]
    before, edit_distances = compare_grid(coded), compare_grid(plain)
    assert before.words and before.words.sets
    sets = before.words.sets
    judged, edited, edited_plain = seconds(
        lambda: compare_grid(judging.moved(coded, sets, item, [(variety, 0)], []), before),
        lambda: compare_grid(edits.set_cells(coded, [(variety, item, "ʃama")]), before),
        lambda: compare_grid(edits.set_cells(plain, [(variety, item, "ʃama")]), edit_distances),
    )
    yield within("A judgement on 50 × 200, against an edit under `cognate`", judged, edited, 1)
    yield within("The same, against an edit under `levenshtein`", judged, edited_plain, 1)
    yield under(
        "Peak memory of `cognate-graded` on 500 × 200", _printed(sys.executable, "-c", _SETS, atlas)[0] / 1024, 1000
    )


def _evidence(grid: Grid) -> Iterator[str]:
    distances = dl.distances(grid)
    assert distances.words
    words, inside = distances.words.slots, dl.cluster(distances, "ward").cut(count=6).membership == 0
    aligned = AlignedList.of(words, False)
    first, further, plain = seconds(
        lambda: (AlignedList.of(words, False).sounds(inside, ~inside), markers(distances, inside, ~inside)),
        lambda: (aligned.sounds(inside, ~inside), markers(distances, inside, ~inside)),
        lambda: dl.distances(grid),
    )
    yield within("What marks a first cluster, against the distances", first, plain, 5)
    yield within("What marks a further one, against the same", further, plain, 1)


def _column_by_column(grid: Grid) -> None:
    total = np.zeros((len(grid.varieties),) * 2, np.int32)
    for column in grid.columns:
        total += process.cdist(column, column, scorer=Levenshtein.distance, dtype=np.int32, workers=-1)


def rows(atlas: Path) -> Iterator[str]:
    grid = dl.read(atlas)
    stringdist, ape, pvclust, euclidean = _printed("Rscript", Path(__file__).with_name("peers.R"), atlas)
    distances, cell = dl.distances(grid), (grid.varieties[300], grid.items[280], "ʃama")
    exact, phonetic, vowels, features, edited, pmi, cdist = seconds(
        lambda: dl.distances(grid, "exact"),
        lambda: dl.distances(grid, "phonetic"),
        lambda: dl.distances(grid, measure="vowel-consonant"),
        lambda: dl.distances(grid, measure="features"),
        lambda: compare_grid(edits.set_cells(grid, [cell]), distances),
        lambda: dl.distances(grid, measure="pmi"),
        lambda: _column_by_column(grid),
    )
    yield faster("Distances, `exact`, against R", exact, stringdist, 20)
    yield faster("The same, against RapidFuzz's `cdist` column by column", exact, cdist, 3)
    yield faster("Distances, `phonetic`, against R", phonetic, stringdist, 5)
    yield within("`vowel-consonant`, against `phonetic`", vowels, phonetic, 3)
    yield within("`features`, against `phonetic`", features, phonetic, 3)
    yield within("`pmi`, against `phonetic`", pmi, phonetic, 8)
    yield within("One edited cell, against all", edited, phonetic, 0.2)
    ours, scipys = seconds(
        lambda: [dl.cluster(distances, method).linkage for method in FOUR],
        lambda: [linkage(distances.condensed, method) for method in FOUR],
    )
    yield within("Four trees, against SciPy", ours, scipys, 5)
    same = dl.distances(grid, "exact")
    yield within("`nj`, against ape", seconds(lambda: dl.cluster(same, "nj").linkage)[0], ape, 1)

    yield from _evidence(grid)

    whole = edits.delete(grid, headings=grid.items[560:])
    yield from _tenfold("items", edits.delete(whole, headings=set(whole.items) - set(whole.items[::10])), whole)
    # 194 sites have a tenth of the pairs of 613.
    some = {grid.varieties[at * len(grid.varieties) // 194] for at in range(194)}
    yield from _tenfold("pairs", edits.delete(grid, set(grid.varieties) - some), grid)

    draw, kilobytes = _printed(sys.executable, "-c", _BOOTSTRAP, atlas)
    yield faster("A bootstrap draw, against pvclust", draw, pvclust, 30)
    yield faster("The same, against pvclust with its quicker Euclidean distance", draw, euclidean, 70)
    yield under("Peak memory of 1,000 draws", kilobytes / 1024, 1000)
    yield from _judging(grid, atlas)
