import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import dendrolect as dl
from tests.helpers import grid_of


def python(script, **environment):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env={**os.environ, **environment}, check=True
    ).stdout


def test_no_screen_waits_for_the_compiler_on_kichwa():
    script = """
import sys
from tests.screens.visitor import Visitor
visitor = Visitor()
for screen in ("distances", "trees", "clusters", "stability", "map", "steps"):
    assert "Kichwa" in visitor.go(screen).text()
print("numba" in sys.modules)"""
    assert python(script) == "False\n"


def test_compiling_needs_no_folder_to_write_to():
    """Numba is left with a way of caching that never applies, which is what it has where all folders are read-only."""
    script = """
import numpy as np
from dendrolect.clustering.agglomerative import merge_loop
print(merge_loop.sized(10**9)(np.array([[0., 3], [3, 0]]), 0, 1).tolist())"""
    assert python(script, NUMBA_CACHE_LOCATOR_CLASSES="IPythonCacheLocator") == "[[0.0, 1.0, 3.0]]\n"


def test_visitors_can_compute_at_once():
    def heights(seed):
        words = np.random.default_rng(seed).choice(list("aeiptkmn"), (400, 2, 5))
        grid = grid_of([["".join(word) for word in row] for row in words])
        return dl.cluster(dl.distances(grid, measure="vowel-consonant"), "average").heights.tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(heights, range(6))) == list(map(heights, range(6)))
