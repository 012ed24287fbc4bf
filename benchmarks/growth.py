"""The largest sizes, and the export of an atlas. Each job has a process of its own, whose peak memory is taken."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import dendrolect as dl
from benchmarks import made_up
from benchmarks.row import under, within

_JOB = """
import sys, time
import dendrolect as dl
from benchmarks.made_up import atlas
{}
began = time.perf_counter()
{}
print(time.perf_counter() - began, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
_BUNDLE = """
from dendrolect.analysis import Analysis
from dendrolect.export.bundle import Bundle
from dendrolect.project import Project
bundle = Bundle(Analysis(Project(atlas(1500, 500))))
"""
_COMMAND = """
try:
    cli.main()
except SystemExit as end:
    assert not end.code
"""


def _measured(before: str, job: str, *arguments: str | Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    printed = subprocess.run(
        [sys.executable, "-c", _JOB.format(before, job), *arguments], capture_output=True, check=True
    )
    seconds, kilobytes = map(float, printed.stdout.split()[-2:])
    return seconds, kilobytes / 1024


def rows(atlas: Path) -> Iterator[str]:
    tree = "tree = dl.cluster(dl.distances(atlas({}, {})))"
    ready = f"{tree}; dl.bootstrap(tree, 1)"
    small, large = (_measured(ready.format(n, 1000), "dl.bootstrap(tree, 200)") for n in (750, 3000))
    yield within("A bootstrap draw, 3,000 sites against 750, with 1,000 items", 5 * large[0], 5 * small[0], 20, "ms")
    largest = dl.cluster(dl.distances(made_up.atlas(3000, 1000)))
    times = [time.perf_counter()]
    dl.bootstrap(largest, 20, progress=lambda _: times.append(time.perf_counter()))
    yield under("The longest wait for progress at 3,000 sites", 1000 * max(np.diff(times)), 1000, "ms")
    for size in (3000, 1000), (600, 5000):
        jobs = {"distances": "", "MDS": "dl.mds(tree.distances)", "a bootstrap": "dl.bootstrap(tree, 20)"}
        for name, job in jobs.items():
            yield under(f"Peak memory of {name}, {size[0]:,} × {size[1]:,}", _measured(tree.format(*size), job)[1], 900)
    without, written = (_measured(_BUNDLE, job)[1] for job in ("", "bundle.file('working.xlsx')"))
    yield within("Peak memory with the workbook and without, 1,500 × 500", written, without, 1.25, "MB")
    with TemporaryDirectory() as folder:
        options = "export", atlas, "--places", atlas.with_suffix(".kml"), "--out", folder
        seconds, megabytes = _measured("from dendrolect import cli", _COMMAND, *options)
    yield under(f"Peak memory of exporting everything for the atlas, which took {seconds:.0f} s", megabytes, 500)
