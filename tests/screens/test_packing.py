"""The grid as it is sent to the browser."""

import base64
import hashlib
import zlib
from dataclasses import replace

import pytest

from dendrolect.grid import edits
from dendrolect.project import file
from dendrolect.project.examples import example
from dendrolect.ui.session.packing import pack

GRID = replace(example("kichwa").grid, source='"columns":[')


def as_json(grid):
    return file.as_json({**file.grid_document(grid), "title": ""}).encode()


def unpacked(pieces):
    return zlib.decompress(base64.b64decode("".join(pieces), validate=True))


@pytest.mark.parametrize("grid", [edits.add_items(GRID, ["", "more"]), edits.delete(GRID, headings=GRID.items[:1])])
def test_a_grid_of_another_shape_is_sent_whole(grid):
    packed = pack(grid, base := pack(GRID))
    assert packed.edits_since(base) is None
    assert unpacked(packed.whole()["pieces"]) == as_json(grid)
    assert packed.digest == hashlib.sha256(as_json(grid)).hexdigest()


@pytest.mark.parametrize("word", ['a"b', "ʃa", "ʃaa", "ʃaaa"])
def test_edited_cells_send_their_columns_alone(word):
    grid = edits.set_cells(GRID, [("Tena", GRID.items[0], word), ("Tena", GRID.items[3], word)])
    sent = pack(grid, base := pack(GRID)).edits_since(base)
    assert sent["columns"] == {0: grid.columns[0], 3: grid.columns[3]}
    assert unpacked(sent["pieces"].get(at, piece) for at, piece in enumerate(base.whole()["pieces"])) == as_json(grid)


def test_many_edits_are_not_sent_again_with_every_run():
    grid = edits.set_cells(GRID, [(name, item, "a" * 900) for name in GRID.varieties for item in GRID.items])
    assert pack(grid).edits_since(pack(GRID)) is None
