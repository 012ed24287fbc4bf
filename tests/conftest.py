import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

import dendrolect as dl
from tests.helpers import REFERENCE, require

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("DENDROLECT_CORPUS")
    require(folder and Path(folder).is_dir(), "DENDROLECT_CORPUS does not name a folder of real word lists")
    return Path(folder)


@pytest.fixture(scope="session")
def atlas(corpus):
    return dl.read(corpus / "gabmap/Dutch613.txt")


@pytest.fixture(scope="session")
def kichwa():
    return dl.distances(dl.read(REFERENCE / "kichwa.csv"))


@pytest.fixture(scope="session")
def from_r():
    return json.loads((REFERENCE / "kichwa.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def rscript():
    """Runs R with these arguments and gives what it printed."""

    def run(*arguments, folder=None):
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(
            ["Rscript", *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    needed = "cat(all(c('stringdist', 'ape', 'cluster', 'phangorn') %in% rownames(installed.packages())))"
    require(
        shutil.which("Rscript") and run("-e", needed) == "TRUE",
        "R with stringdist, ape, cluster and phangorn is not installed",
    )
    return run
