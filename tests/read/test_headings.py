"""A village or a gloss may be any word that the reader knows as a heading."""

import random

import pytest

from dendrolect.grid.vocabulary import plain
from dendrolect.read.choices import Choices
from tests.helpers import as_csv
from tests.read.dressing import after_answers, both_ways, clean_grid, is_clean
from tests.read.vocabulary import WORDS

# As docs/formats.md lists them.
RESERVED = {"group", "family", "subgroup", "region", "code", "speaker", "latitude", "longitude"}


def with_word(seed, word, kind):
    """A clean grid in which one label is this word, its file, and whether that label is in a margin."""
    chance = random.Random(seed)
    clean = clean_grid(chance)
    size, length = 2 if kind == "two varieties" else 14, 8 if kind == "sentences" else 20
    clean.varieties, clean.items = clean.varieties[:size], clean.items[:length]
    clean.rows = [row[:length] for row in clean.rows[:size]]
    if kind == "codes":
        signs, columns = chance.choice(["ABCDEFGHIJKLMN", range(1, 15)]), list(zip(*clean.rows, strict=True))
        sets = [list(dict.fromkeys(cell[2:3] for cell in column)) for column in columns]
        clean.rows = [[str(signs[own.index(c[2:3])]) for own, c in zip(sets, row, strict=True)] for row in clean.rows]
    labels = clean.varieties if kind == "sentences" else chance.choice([clean.varieties, clean.items])
    at = chance.choice([0, 1, len(labels) - 1, chance.randrange(len(labels))])
    if word not in labels:
        labels[at] = word.title() if labels is clean.varieties or chance.random() < 0.2 else word
    if kind == "sentences":
        clean.rows = [[cell or "XX" for cell in row] for row in clean.rows]
        clean.items, sign = [f"word {n + 1}" for n in range(len(clean.items))], chance.choice([": ", ",", "\t"])
        lines = (f"{name}{sign}{' '.join(row)}\n" for name, row in zip(clean.varieties, clean.rows, strict=True))
        return clean, "".join(lines), False
    corners = chance.choice([("Variety", "Meaning"), ("", "")])
    table = chance.choice(both_ways(clean.varieties, clean.items, clean.rows, corners))
    return clean, as_csv(table), labels is clean.items and at in (0, len(labels) - 1)


@pytest.mark.parametrize("kind", ["words", "codes", "sentences", "two varieties"])
def test_a_label_that_is_a_known_heading_gives_the_same_grid_or_a_question(kind):
    for seed, word in enumerate(WORDS):
        clean, text, is_in_margin = with_word(seed, word, kind)
        if not (is_in_margin and plain(word) in RESERVED):
            assert any(is_clean(grid, clean) for grid in after_answers(text, Choices())), (seed, word)
