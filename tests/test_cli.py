import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.made_up import atlas_file
from dendrolect.project.examples import example
from dendrolect.project.file import write_project
from dendrolect.resources import DATA
from tests.helpers import KICHWA_AT_6, REFERENCE

KICHWA = REFERENCE / "kichwa.csv"


def run(*arguments, **environment):
    command = [Path(sys.executable).with_name("dendrolect"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env={**os.environ, **environment})


def test_analyse_as_json(from_r):
    done = run("analyse", KICHWA, "--height", 6, "--json")
    result = json.loads(done.stdout)
    assert (result["varieties"], result["distances"], result["clusters"]) == (
        from_r["varieties"],
        from_r["distances"],
        KICHWA_AT_6,
    )
    assert (len(result["items"]), result["merges"][2]) == (5, {"members": ["Napo", "Pastaza"], "height": 1})
    assert "Preset: phonetic" in done.stderr


def test_analyse_splits_and_joins_by_hand():
    done = run("analyse", KICHWA, "--height", 6, "--split", "Tena", "--join", "Loja", "--json")
    north, east, south, cuzco = KICHWA_AT_6
    assert json.loads(done.stdout)["clusters"] == [north + south, east[:1], east[1:], cuzco]


def test_analyse_for_reading_in_any_locale():
    lines = run("analyse", KICHWA, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").stdout.splitlines()
    assert "silhouette (0.583)" in lines[1]
    assert lines[2] == "1: Imbabura, Calderón"


def test_bootstrap():
    result = json.loads(run("analyse", KICHWA, "--bootstrap", 1000, "--seed", 3, "--json").stdout)
    assert result["merges"][0]["support"] == pytest.approx(0.93, abs=0.03)
    assert result["recovery"] == pytest.approx([0.82, 0.82, 0.73, 1], abs=0.03)


def test_a_project_keeps_its_settings_unless_told_otherwise():
    project = Path(__file__).parent / "fixtures/project-version-1.json"
    assert run("analyse", project).stdout.splitlines()[2:] == ["1 (Upper): North, Coast", "2: South"]
    assert run("analyse", project, "--count", 1).stdout.splitlines()[2:] == ["1: North, Coast, South"]


def test_compare():
    result = json.loads(run("compare", DATA / "romance.csv", "Latin", "French", "--json").stdout)
    assert (result["total"], [item["distance"] for item in result["items"]]) == (36, [3, 7, 7, 2, 4, 7, 2, 4])
    assert result["items"][3]["table"] == [[0, 1, 2], [1, 1, 2], [2, 2, 2]]
    assert run("compare", DATA / "cat-spelt.csv", "English", "French").stdout.splitlines()[1:3] == [
        "    c – a t",
        "    c h a t",
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["analyse", "nowhere.csv"], "nowhere.csv: No such file"),
        (["analyse", KICHWA, "--count", 12], "Give a count from 1 to 11"),
        (["analyse", KICHWA, "--count", 2, "--height", 1], "not by both"),
        (["analyse", KICHWA, "--measure", "best"], "Choose from levenshtein"),
        (["analyse", KICHWA, "--encoding", "klingon"], "klingon"),
        (["compare", KICHWA, "Tena", "Canar"], "Did you mean “Cañar”?"),
    ],
)
def test_a_refusal_is_one_message(arguments, complaint):
    done = run(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert complaint in done.stderr


def test_export_makes_one_figure_at_a_width(tmp_path):
    done = run(
        "export", DATA / "kichwa.csv", "--out", tmp_path, "--figure", "map-item", "--item", "two", "--width", "one"
    )
    assert sorted(file.suffix for file in tmp_path.iterdir()) == [".csv", ".pdf", ".png", ".svg", ".txt"], done.stderr
    assert 'width="85.00mm"' in (tmp_path / "map-item.svg").read_text(encoding="utf-8")
    assert "“two”" in (tmp_path / "map-item.txt").read_text(encoding="utf-8")
    assert "70 to 600 mm" in run("export", KICHWA, "--out", tmp_path, "--width", "5").stderr


def test_export_overwrites_only_when_told(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    refused = run("export", KICHWA, "--out", tmp_path)
    assert (refused.returncode, [file.read_text() for file in tmp_path.iterdir()]) == (1, ["mine"])
    assert run("export", KICHWA, "--out", tmp_path, "--overwrite", "--count", 2).returncode == 0
    assert "Cut into 2 clusters" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert len(list(tmp_path.iterdir())) == 23


def test_a_projects_run_is_repeated_unless_told_otherwise(tmp_path):
    (file := tmp_path / "work.json").write_bytes(write_project(example("kichwa").with_run("items", 120, 7)))
    assert "120 draws, seed 7" in run("analyse", file).stdout
    assert "draws" not in run("analyse", file, "--bootstrap", 0).stdout
    assert "draws" not in run("analyse", file, "--measure", "ldn").stdout


def test_only_some_varieties_and_items():
    only = ["--only-varieties", "tena, Cuzco", "--only-varieties", "Napo", "--only-items", "two"]
    result = json.loads(run("analyse", KICHWA, *only, "--json").stdout)
    assert (result["varieties"], result["distances"][0]) == (["Tena", "Napo", "Cuzco"], [0, 1, 2])


def test_a_run_of_minutes_says_so_before_it_starts(tmp_path):
    command = [
        sys.executable,
        "-c",
        "from dendrolect.cli import main; main()",
        "analyse",
        atlas_file(tmp_path, 300, 20),
    ]
    with subprocess.Popen([*command, "--bootstrap", "100000"], stderr=subprocess.PIPE, encoding="utf-8") as process:
        said = process.stderr.readline()
        process.kill()
    assert said.startswith("Building 100,000 trees will take about")


def test_sentences_are_compared_whole_unless_they_are_lined_up():
    handout = DATA / "handout.txt"
    whole, lined_up = (json.loads(run("analyse", handout, "--json", *option).stdout) for option in ((), ["--lined-up"]))
    assert (whole["measure"], lined_up["measure"]) == ("sentence", "levenshtein")
    # Swedish and Danish, by hand: köpt købt 2, stora store 1, huset hus 2.
    assert lined_up["distances"][7][8] == 5
