import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import dendrolect as dl
from dendrolect.distance.measures import MEASURES
from dendrolect.resources import HOME
from tests.helpers import between

PAGES = [HOME / "README.md", *(HOME / "docs").glob("*.md")]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    ]


def test_python_sessions(monkeypatch):
    monkeypatch.chdir(HOME)
    result = doctest.testfile(str(HOME / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 13)


@pytest.mark.parametrize(
    "session", [part for block in blocks("console") for part in block.split("$ ")[1:]], ids=lambda s: s.split()[1]
)
def test_commands(session, tmp_path):
    command, expected = session.split("\n", 1)
    (tmp_path / "data").symlink_to(HOME / "data")
    name, *arguments = shlex.split(command)
    done = subprocess.run(
        [Path(sys.executable).with_name(name), *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), done.stdout


def test_the_example_of_a_new_measure(monkeypatch):
    (source,), names = blocks("python"), {}
    exec(source, names)
    monkeypatch.setitem(MEASURES, "cheap-schwa", names["MEASURE"])
    assert between("katsə", "kits", measure="cheap-schwa") == 1.5


def test_links_lead_somewhere():
    links = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links and not [link for link in links if not link.exists()]


def test_every_public_name_and_measure_is_in_the_manual():
    api, methods = ((HOME / "docs" / page).read_text(encoding="utf-8") for page in ("api.md", "methods.md"))
    assert not [name for name in dl.__all__ if f"dl.{name}" not in api] + [
        name for name in MEASURES if f"`{name}`" not in methods
    ]
