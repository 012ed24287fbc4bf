"""The largest sizes, and the export of an atlas. Each job has a process of its own, whose peak memory is taken."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.row import under, within

_JOB = """
import sys, time
import dendrolect as dl
from benchmarks.made_up import atlas
from dendrolect.analysis import Analysis
from dendrolect.cli import app
from dendrolect.export.bundle import Bundle
from dendrolect.project import Project
{}
began = time.perf_counter()
{}
print(time.perf_counter() - began, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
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
    small, large = (
        _measured(tree.format(n, 1000), f"dl.bootstrap(tree, {draws})") for n, draws in ((750, 160), (3000, 10))
    )
    yield within("A bootstrap draw, with 4 times the sites", large[0] / 10, small[0] / 160, 20)
    yield under("Peak memory of a bootstrap, 3,000 × 1,000", large[1], 900)
    yield under("Of MDS, 3,000 × 1,000", _measured(tree.format(3000, 1000), "dl.mds(tree.distances)")[1], 900)
    yield under("Of a bootstrap, 600 × 5,000", _measured(tree.format(600, 5000), "dl.bootstrap(tree, 100)")[1], 900)
    bundle = "bundle = Bundle(Analysis(Project(atlas(1500, 500))))"
    without, written = (_measured(bundle, job)[1] for job in ("", "bundle.file('working.xlsx')"))
    yield within("Peak memory with the workbook and without, 1,500 × 500", written, without, 1.25, "MB")
    with TemporaryDirectory() as folder:
        options = "export", atlas, "--places", atlas.with_suffix(".kml"), "--out", folder
        seconds, megabytes = _measured("", "app(sys.argv[1:], standalone_mode=False)", *options)
    yield under(f"Peak memory of exporting everything for the atlas, which took {seconds:.0f} s", megabytes, 500)
