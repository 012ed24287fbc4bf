"""The wording that the browser has too. words.test.js holds it to the same cases."""

import json
from pathlib import Path

import pytest

from dendrolect.clustering.tree import height_cut_in_words
from dendrolect.grid.model import kept_apart, tidy_name
from dendrolect.messages import counted, format_number, percent

CASES = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))
OURS = {
    "counted": counted,
    "percent": percent,
    "formatNumber": format_number,
    "tidyName": tidy_name,
    "keptApart": lambda title, taken: kept_apart([title], taken)[0],
    "heightCutInWords": height_cut_in_words,
}


@pytest.mark.parametrize("name", CASES)
def test_python_says_what_the_browser_does(name):
    assert [[given, OURS[name](*given)] for given, _ in CASES[name]] == CASES[name]
