"""Small files with one trait each. cases/README.md says what their expectations mean."""

import json
from pathlib import Path

import numpy as np
import pytest

import dendrolect as dl
from dendrolect.distance.pair import pair_working
from dendrolect.read.choices import Choices, Question
from tests.read.dressing import after_answers

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def has(grid, key, expected):
    return key not in expected or expected[key] in (len(getattr(grid, key)), list(getattr(grid, key)))


def holds(grid, expected):
    distances = dl.distances(grid)
    assert has(grid, "varieties", expected), grid.varieties
    assert has(grid, "items", expected), grid.items
    if "distance" in expected:
        a, b, distance = expected["distance"]
        assert distances.values[distances.row(a), distances.row(b)] == pytest.approx(distance, abs=1e-4)
    if "word_distance" in expected:
        a, b, item, distance = expected["word_distance"]
        working = pair_working(distances, a, b, grid.comparison)
        assert {one.item: one.distance for one in working.items}[item] == distance
    if "closest" in expected:
        nearest = np.argwhere(distances.values == distances.condensed.min())[0]
        assert [distances.labels[at] for at in nearest] == expected["closest"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "must_ask" not in EXPECTED[name]])
def test_it_is_read_rightly(name):
    expected = EXPECTED[name]
    try:
        grid = dl.read(CASES / name, holds=expected.get("read_as"))
    except Question as question:
        if not expected.get("may_ask"):
            grid = dl.read(CASES / name, **question.answers[expected.get("answer", question.text)])
        else:
            grids = after_answers((CASES / name).read_bytes(), Choices(holds=expected.get("read_as")))
            grid = next(grid for grid in grids if all(has(grid, key, expected) for key in ("varieties", "items")))
    holds(grid, expected)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "must_ask" in EXPECTED[name]])
def test_it_is_asked_about(name):
    with pytest.raises(dl.InputError, match=EXPECTED[name]["must_ask"]):
        dl.read(CASES / name)
