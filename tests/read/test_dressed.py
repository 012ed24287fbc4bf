"""However a list is laid out, it is read rightly or asked about."""

import random

import pytest

import dendrolect as dl
from dendrolect.read.choices import Choices, Question
from dendrolect.read.guess import guess
from dendrolect.read.reader import apply
from dendrolect.read.sheet import Place, Sheet
from tests.helpers import as_csv, read
from tests.read.dressing import after_answers, both_ways, cells, clean_grid, dressed, is_clean


def test_a_dressed_grid_is_the_clean_one_or_a_question():
    # Such as word classes over the glosses, a second gloss beside IDs, or tiny blocks.
    rare = [4150, 7697, 20610, 20726, 30048, 40341, 50257, 51914, 56372, 68211, 72902, 75389, 402348, 2501, 4356, 5925]
    asked, seeds = 0, [*range(300), *rare]
    for seed in seeds:
        clean, rows, traits = dressed(seed)
        text = as_csv(rows, delimiter=",;\t"[seed % 3])
        try:
            assert is_clean(read(text), clean), (seed, traits)
        except Question:
            asked += 1
            assert any(is_clean(grid, clean) for grid in after_answers(text, Choices())), (seed, traits)
    assert asked <= 0.1 * len(seeds)


@pytest.mark.parametrize("corners", [("Variety", "Meaning"), ("", "")])
def test_a_clean_file_is_never_asked_about(corners):
    for seed in range(40):
        clean = clean_grid(random.Random(seed))
        for table in both_ways(clean.varieties, clean.items, clean.rows, corners):
            assert is_clean(read(as_csv(table)), clean), seed


def real_parts(corpus, seed):
    """Random parts of real lists, with their words as the authors wrote them."""
    chance = random.Random(seed)
    for file in (*sorted((corpus / "families").glob("*.tsv")), corpus / "wordlists/KSL.qlc"):
        whole = dl.read(file, long_columns=["DOCULECT", "CONCEPT", "Orthography" if file.stem == "KSL" else "FORM"])
        for size, length in ((4, 10), (7, 30), (100, 100)):
            varieties = chance.sample(whole.varieties, min(size, len(whole.varieties)))
            part = whole.only(varieties, chance.sample(whole.items, min(length, len(whole.items))))
            part = part.only(items=[item for item, column in zip(part.items, part.columns, strict=True) if any(column)])
            yield file.stem, part.only([v for v, row in zip(part.varieties, part.rows(), strict=True) if any(row)])


def test_clean_tables_of_real_words_are_read_as_they_are(corpus):
    """The one doubt is a first variety that is written unlike the rest and resembles none, as glosses would."""
    tables = [
        (part, rows) for _, part in real_parts(corpus, 1) for rows in both_ways(part.varieties, part.items, part.rows())
    ]
    doubted = []
    for part, rows in tables:
        try:
            grid = read(as_csv(rows))
            assert (grid.varieties, grid.items, grid.columns) == (part.varieties, part.items, part.columns)
        except Question as question:
            doubted += question.places
    assert {place.at for place in doubted} <= {1}
    assert len(doubted) <= 0.03 * len(tables)


@pytest.mark.parametrize("variety", ["Variety", "Dialect", "Site", "Speaker", "Language"])
@pytest.mark.parametrize("item", ["item", "Meaning", "word", "Concept"])
def test_headings_that_only_count_the_lines_say_nothing_of_them(variety, item):
    for seed in range(6):
        clean = clean_grid(random.Random(seed))
        names = tuple(f"{variety} {n + 1}" for n in range(len(clean.varieties)))
        glosses = tuple(f"{item} {n + 1}" for n in range(len(clean.items)))
        for labels in ((names, glosses), (names, clean.items), (clean.varieties, glosses)):
            for table in both_ways(*labels, clean.rows):
                grid = read(as_csv(table))
                assert cells(grid.varieties, grid.items, grid.rows()) == cells(*labels, clean.rows), seed


def test_words_in_ipa_are_no_glosses_though_some_look_english():
    table = (
        ",Lenca,Cacaopera,Rama,Maleku\narbol,sun,man,kaːt,koːɾa\nbeber,tali,dipa,ŋw,tʃaː\ncarne,waʃa,nakat,kas,ɬikiː\n"
    )
    assert read(table + "dos,pe,buru,puksak,pauŋka\n").varieties == ("Lenca", "Cacaopera", "Rama", "Maleku")


def with_one_line_aside(seed):
    """The clean grid, and what is read once a line of its words is set aside. None where that is asked about."""
    clean, rows, traits = dressed(seed)
    sheet = Sheet(rows)
    layout = guess(sheet, Choices())
    if layout.question or layout.shape != "wide" or {"blocks", "no glosses"} & set(traits):
        return clean, None
    chance = random.Random(seed)
    axis, parts = chance.choice(list(zip(layout.axes, (layout.varieties, layout.items), strict=True)))
    layout = guess(sheet, Choices(set_aside=[str(Place(axis, chance.choice(parts[:3]).lines[0]))]))
    return clean, None if layout.question else apply(sheet, layout)


def test_setting_one_line_aside_leaves_the_others_as_they_were():
    results = [(seed, *with_one_line_aside(seed)) for seed in range(150)]
    results = [result for result in results if result[2]]
    assert len(results) > 50
    for seed, clean, grid in results:
        assert len(grid.varieties) + len(grid.items) == len(clean.varieties) + len(clean.items) - 1, seed
        whole = cells(clean.varieties, clean.items, clean.rows)
        assert cells(grid.varieties, grid.items, grid.rows()).items() <= whole.items(), seed
