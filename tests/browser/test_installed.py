"""The wheel, outside the checkout and in an environment of its own, which pip fills with no compiler."""

import subprocess
import sys
import venv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import driver
from tests.helpers import REFERENCE


def test_the_wheel_runs_from_any_folder(visitor, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, encoding="utf-8").stdout

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=driver.ROOT, check=True
    )
    venv.create(tmp_path / "env")
    python, command = tmp_path / "env/bin/python", str(tmp_path / "env/bin/dendrolect")
    options = "--only-binary", ":all:", "--no-compile"
    run(sys.executable, "-m", "pip", "--python", python, "install", *options, *tmp_path.glob("*.whl"))
    packages = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    assert run(python, "-c", "from dendrolect.resources import HOME; print(HOME)").startswith(str(packages))

    assert "4: Cuzco" in run(command, "analyse", REFERENCE / "kichwa.csv")
    run(command, "export", packages / "dendrolect/_app/data/kichwa.csv", "--out", "out")
    assert b"NotoSans" in (tmp_path / "out/map.pdf").read_bytes()
    with driver.server(command=[command], folder=tmp_path) as (address, _):
        app = visitor(at=address).open().shows("no usage statistics are sent")
        expect(app.cell(0, 0)).to_have_text("ʧai")
        assert app.page.evaluate(
            "[...document.fonts].some(font => font.family.includes('Noto') && font.status == 'loaded')"
        )
        for screen in ("Distances", "Trees", "Clusters", "Stability", "Steps", "Export", "Guide", "Map"):
            app.go(screen)
        app.shows("50 km")

        app.go("Grid").type_in(0, 0, "mine").settle()
        footer = next(
            file for file in (packages / "dendrolect").rglob("*.py") if "statistics are sent" in file.read_text()
        )
        footer.write_text(footer.read_text().replace("statistics are sent", "figures are sent"))
        app.link("Trees").click()
        app.page.wait_for_timeout(500)
        expect(app.page.locator(".dl-figure").first).to_be_visible(timeout=60_000)
        expect(app.go("Grid").shows("no usage figures are sent").cell(0, 0)).to_have_text("mine")
