"""Sentences are put into slots, and mended there."""

import csv
import random
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

import dendrolect as dl
from dendrolect.grid import edits, slots
from dendrolect.grid.lining_up import line_up
from dendrolect.project import Project
from dendrolect.project.examples import empty, example
from dendrolect.project.file import write_project
from dendrolect.read.pasted import with_pasted
from tests.helpers import read

HANDOUTS = Path(__file__).parent / "handouts"
SMALL = "Dutch: het grote huis brandt\nFrisian: it grutte hûs brânt\nIsle: grottu húsið brennur\n"


def lines(grid):
    return [" | ".join(row) for row in grid.rows()]


def words(grid):
    return [Counter(word for cell in row for word in cell.split() if word != "XX") for row in grid.rows()]


@pytest.fixture
def small():
    return read(SMALL).lined_up()


def test_nine_words_in_ten_of_the_market_are_in_their_slots():
    grid = dl.read(HANDOUTS / "market.txt").lined_up()
    _, *rows = csv.reader((HANDOUTS / "market-slots.csv").read_text(encoding="utf-8").splitlines())
    theirs = list(zip(*rows, strict=True))[1:]
    overlap = np.array([[sum(a == b != "XX" for a, b in zip(o, t, strict=True)) for t in theirs] for o in grid.columns])
    assert overlap[linear_sum_assignment(overlap, maximize=True)].sum() >= 102


def test_words_out_of_order_find_their_slots():
    grid = example("handout").grid
    by_name = dict(
        zip(grid.varieties, map(dict, (zip(row, grid.items, strict=True) for row in grid.rows())), strict=True)
    )
    assert by_name["German"]["gekauft"] == by_name["English"]["bought"] == by_name["Icelandic"]["keypt"]
    assert by_name["Norwegian"]["min"] == by_name["Dutch"]["mijn"]
    assert by_name["Icelandic"]["XX"] == by_name["English"]["the"]


@given(
    st.lists(st.lists(st.text("aké(/) .,?", min_size=1, max_size=5), min_size=1, max_size=6), min_size=2, max_size=5)
)
def test_no_word_is_lost_or_changed(sentences):
    text = "c(" + ", ".join(f'V{at} = "ka {" ".join(own)}"' for at, own in enumerate(sentences)) + ")"
    given = read(text, words=[1, len(sentences)], holds="sentences")
    assert words(given.lined_up()) == words(given)


def test_brackets_and_alternatives_stay_whole_and_count_as_their_words():
    grid = read(
        "A: (Ella / Lei) chiude/serra sempre (la finestra).\nB: sempre sera la_fenestra\nC: ela sara senpre fenestra\n"
    )
    assert sorted(zip(*grid.lined_up().rows()[:2], strict=True)) == [
        ("(Ella / Lei)", "XX"),
        ("(la finestra).", "la_fenestra"),
        ("chiude/serra", "sera"),
        ("sempre", "sempre"),
    ]


def test_slots_are_named_for_a_typical_sentence_or_for_the_glosses(small):
    assert small.items in (("het", "grote", "huis", "brandt"), ("it", "grutte", "hûs", "brânt"))
    assert read(f"Gloss: the big house burns\n{SMALL}").lined_up().items == ("the", "big", "house", "burns")
    assert read(f"Gloss: big house burns\n{SMALL}").lined_up().items[1:] == ("big", "house", "burns")
    assert read(f"Gloss: the very big house burns\n{SMALL}").lined_up().items == small.items
    assert with_pasted(small, "Gloss: the big house burns", [], None, top=False).grid.items[1] == "big"


def test_slots_and_glosses_go_in_the_order_that_most_sentences_have():
    text = "A: kalo mi sepa tunu\nB: mi kalu sepa\nC: mi halo sefa\nD: me halu sefa\nE: mi kalo sepa\n"
    grid = read(f"Gloss: I see water\n{text}").lined_up()
    assert (grid.items, grid.rows()[0]) == (("I", "see", "water", "tunu"), ("mi", "kalo", "sepa", "tunu"))
    assert grid.lined_up() == grid


def test_one_longer_sentence_does_not_draw_the_others_out_of_line():
    sentences = [
        "het grote huis brandt",
        "the big house is burning",
        "das große Haus brennt",
        "det stora huset brinner",
    ]
    placed, _ = line_up([sentence.split() for sentence in [*sentences, "stóra húsið brennur"]])
    assert [one.row(5)[2] for one in placed] == ["huis", "house", "Haus", "huset", "húsið"]


def test_two_articles_keep_their_order():
    text = (
        "Italian: beviamo il vino con i nostri amici\nPortuguese: bebemos o vinho com os nossos amigos\n"
        "Catalan: bevem el vi amb els nostres amics\nSpanish: bebemos el vino con nuestros amigos\n"
    )
    assert [row[1::3] for row in read(text).lined_up().rows()] == [
        ("il", "i"),
        ("o", "os"),
        ("el", "els"),
        ("el", "XX"),
    ]


@pytest.mark.parametrize(
    "line", ["Coast: it grotte hus brant", "Coast – it grotte hus brant", "Coast\tit grotte hus brant"]
)
def test_a_later_sentence_takes_a_row_that_was_added_for_it(small, line):
    grid = with_pasted(edits.add_varieties(small), line, [], None, top=False).grid
    assert (grid.varieties[3:], lines(grid)[3]) == (("Coast",), "it | grotte | hus | brant")


def test_a_word_that_is_like_no_other_is_in_doubt_until_it_is_moved_or_kept():
    grid = read(SMALL + "Limburgish: 't groet hoes fikt\n").lined_up()
    slot = grid.items[3]
    assert ("Limburgish", slot, "fikt") in grid.doubtful
    assert not any(word in ("grote", "grutte") for *_, word in grid.doubtful)
    renamed = edits.rename_items(edits.rename_varieties(grid, {"Limburgish": "L"}), {slot: "burns"})
    assert ("L", "burns", "fikt") in renamed.doubtful
    assert renamed.sentences["L"] == "'t groet hoes fikt"
    for decided in (slots.settled(grid, "Limburgish", slot), slots.moved(grid, "Limburgish", slot, grid.items[0])):
        assert "fikt" not in {word for *_, word in decided.doubtful}


def test_moving_joining_and_parting(small):
    a, b, c, d = small.items
    assert lines(slots.moved(small, "Isle", b, a))[2] == "grottu | XX | húsið | brennur"
    assert lines(slots.moved(small, "Dutch", a, d))[0] == "brandt | grote | huis | het"
    joined = slots.joined_with_next(small, "Dutch", b)
    assert lines(joined)[0] == "het | grote huis | XX | brandt"
    assert slots.parted(joined, "Dutch", b).rows() == small.rows()
    assert slots.parted(slots.joined(small, "Dutch", c, d), "Dutch", d).rows() == small.rows()
    gapped = slots.with_slot(small, a)
    assert slots.parted(slots.joined_with_next(gapped, "Dutch", a), "Dutch", a).rows() == gapped.rows()
    full = slots.parted(edits.set_cells(small, [("Dutch", d, "brandt af")]), "Dutch", d)
    assert (full.items[-1], full.columns[-1]) == ("af", ("af", "XX", "XX"))


def test_a_slot_that_is_removed_leaves_its_words_beside_it(small):
    grid, count = slots.without_slot(small, small.items[1])
    assert (lines(grid), count) == (
        ["het grote | huis | brandt", "it grutte | hûs | brânt", "grottu | húsið | brennur"],
        3,
    )
    assert slots.without_slot(slots.with_slot(small, None), "slot") == (small, 0)


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_mends_loses_a_word(seed):
    chance, grid = random.Random(seed), example("handout").grid
    before = words(grid)
    for _ in range(40):
        variety, slot, to = chance.choice(grid.varieties), chance.choice(grid.items), chance.choice(grid.items)
        mend = chance.choice(
            [
                partial(slots.moved, grid, variety, slot, to),
                partial(slots.joined, grid, variety, slot, to),
                partial(slots.joined_with_next, grid, variety, slot),
                partial(slots.parted, grid, variety, slot),
                partial(slots.with_slot, grid, slot),
                lambda own=grid, slot=slot: slots.without_slot(own, slot)[0],
            ]
        )
        with suppress(dl.InputError):
            grid = mend()
        assert (words(grid), all(map(all, grid.columns))) == (before, True)


def test_a_later_sentence_is_lined_up_against_the_slots_that_are_there(small):
    mended = slots.moved(small, "Isle", small.items[3], small.items[0])
    grid = with_pasted(
        mended, "4.\tCoast: brant grotte\nHill: het ooooooooooo grote huis brandt", [], None, top=False
    ).grid
    assert lines(grid) == [
        "het | XX | grote | huis | brandt",
        "it | XX | grutte | hûs | brânt",
        "brennur | XX | grottu | húsið | XX",
        "XX | XX | grotte | XX | brant",
        "het | ooooooooooo | grote | huis | brandt",
    ]


def test_a_handout_can_be_pasted_into_an_empty_grid(small):
    assert with_pasted(empty().grid, SMALL, [], None, top=False).grid.rows() == small.rows()


def test_slots_that_their_author_has_filled_with_xx_are_left_alone():
    grid = read("A: kalo XX tunu\nB: tunu mi kalo\n")
    assert slots.for_the_screen(grid).rows() == grid.rows()


def test_a_project_keeps_the_sentences_and_the_doubts():
    grid = dl.read(HANDOUTS / "market.txt").lined_up()
    again = read(write_project(Project(grid)))
    assert (again.sentences["Latin"], again.doubtful) == ("vir senex semper panem in foro emit", grid.doubtful)
    assert again.doubtful
