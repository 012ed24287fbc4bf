import os
import re
import shutil
import subprocess
import sys
import tomllib
from unittest.mock import Mock

from streamlit.testing.v1 import AppTest
from uv import find_uv_bin

from dendrolect.resources import HOME
from dendrolect.ui import upgrade


def test_the_hosts_list_of_requirements_is_the_packages():
    lines = [line for line in (HOME / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert lines == [*tomllib.loads((HOME / "pyproject.toml").read_text())["project"]["dependencies"], "-e ."]


def test_the_readmes_command_runs_the_code_as_it_is_now(tmp_path):
    """In a copy that needs no dependency, so that this is quick."""
    copy, unwanted = (
        tmp_path / "copy",
        shutil.ignore_patterns(".venv", ".git", "node_modules", "tests", ".*_cache", "__pycache__"),
    )
    shutil.copytree(HOME, copy, ignore=unwanted)
    settings = copy / "pyproject.toml"
    settings.write_text(re.sub(r"(?ms)^dependencies = \[.*?^\]", "", settings.read_text()))
    (copy / "lib/dendrolect/__init__.py").write_text("")
    command = [find_uv_bin(), "tool", "run", "--python", sys.executable, "--from", ".", "dendrolect"]
    environment = {**os.environ, "UV_CACHE_DIR": str(tmp_path / "cache")}
    # uv does not read pip's settings.
    environment |= {"UV_DEFAULT_INDEX": index} if (index := os.environ.get("PIP_INDEX_URL")) else {}
    for version in ("before the pull", "after it"):
        (copy / "lib/dendrolect/cli.py").write_text(f"def main(): print({version!r})")
        done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
        assert done.stdout.strip() == version, done.stderr


def test_only_a_change_of_code_restarts_the_server(tmp_path):
    (script := tmp_path / "web" / "sync.js").parent.mkdir()
    script.write_text("old")
    before = upgrade.code_in(tmp_path)
    for name in (".DS_Store", "._sync.js", "sync.js~", "notes.txt"):
        (script.parent / name).write_text("anything")
    os.utime(script, (1, 1))
    assert upgrade.code_in(tmp_path) == before
    script.write_text("new")
    assert upgrade.code_in(tmp_path) != before


def test_on_windows_an_upgrade_asks_for_a_restart(monkeypatch):
    monkeypatch.setattr(upgrade, "_AT_START", 0)
    monkeypatch.setattr(upgrade, "sys", Mock(platform="win32"))
    monkeypatch.setattr(os, "execv", Mock(side_effect=AssertionError))
    page = AppTest.from_file(HOME / "app.py", default_timeout=60).run()
    assert not page.exception and "start it again" in page.warning[0].value
