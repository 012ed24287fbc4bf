"""The user's word is final, for every shape; and no file needs more than two questions."""

import random

import pytest

import dendrolect as dl
from dendrolect.read.choices import Choices, Question
from dendrolect.read.guess import guess
from dendrolect.read.layout import giving_role
from dendrolect.read.reader import apply, load
from dendrolect.read.sheet import Place
from dendrolect.read.source import Source
from tests.helpers import KICHWA_ROWS, as_csv, as_xlsx, read
from tests.read.dressing import word

HEAD, *BODY = KICHWA_ROWS
SENTENCES = "Glosses: I sun rain\nTolu: mi kalo tunu\nVesh: mi kalu tun\nNote: mi halo tuni\nOmbi: me halu tunu\n"


def clicked(text, *clicks):
    """As in the preview: each click gives a line a role, or is an answer."""
    choices, sheet = Choices(), load(Source("list.csv", text.encode()), Choices())
    for click in clicks:
        layout = guess(sheet, choices)
        changes = layout.question.answers[click] if isinstance(click, str) else giving_role(layout, choices, *click)
        choices = choices.changed(changes)
    return apply(sheet, guess(sheet, choices))


def test_corrections_hold_for_named_sentences():
    grid = read(SENTENCES, header_row=1, set_aside=["Vesh"], words=["row 4"])
    assert (grid.varieties, grid.items) == (("Tolu", "Note", "Ombi"), ("I", "sun", "rain"))
    assert read(SENTENCES, words=[1], set_aside=[4]).varieties == ("Glosses", "Tolu", "Vesh", "Ombi")


def test_a_line_with_no_colon_among_sentences_can_be_set_aside():
    text = "Tolu: mi kalo tunu\nVesh: mi kalu tun\nFrom the north\nOmbi: me halu tunu\n"
    with pytest.raises(dl.InputError, match="no name and colon in line 3"):
        read(text)
    assert read(text, set_aside=[3]).varieties == ("Tolu", "Vesh", "Ombi")


@pytest.mark.parametrize(
    ("text", "column", "first_row"),
    [
        ("Tolu,12,mi kalo tunu\nVesh,14,mi kalu tun\nOmbi,31,me halu tunu\n", 1, ("mi", "kalo", "tunu")),
        ("1,Tolu,mi kalo tunu\n2,Vesh,mi kalu tun\n3,Ombi,me halu tunu\n", 0, ("mi", "kalo", "tunu")),
        ("Site,F1,F2,F3\nTolu,310,2250,2900\nVesh,300,2300,2950\nOmbi,320,2210,3010\n", 2, ("310", "2900")),
    ],
)
def test_a_column_of_numbers_that_is_set_aside_is_gone(text, column, first_row):
    grid = clicked(text, (Place("column", column), "aside"))
    assert (grid.varieties, grid.rows()[0]) == (("Tolu", "Vesh", "Ombi"), first_row)


def test_a_questionnaire_keeps_its_numbers_and_an_earlier_click():
    text = "No.,Tolu,Vesh,Darn,Ombi\n3,kalo,kalu,halo,halu\n7,mire,miro,mir,mira\n"
    text += "12,sepa,sepa,sefa,sefa\n20,tunu,tunu,tun,tuni\n"
    grid = clicked(text, (Place("column", 3), "aside"), "A variety")
    assert (grid.items, grid.varieties) == (("3", "7", "12", "20"), ("Tolu", "Vesh", "Ombi"))


def test_namesakes_are_told_apart_by_a_further_heading_or_else_numbered():
    rows = [[row[0].replace("Tena", "Napo"), *row[1:]] for row in KICHWA_ROWS]
    grid = read(as_csv(rows))
    assert grid.varieties[6:8] == ("Napo", "Napo (2)")
    assert any("Napo (2) in row 9" in notice for notice in grid.notices)
    beside_ids = [[f"{at}07" if at else "ID", *row] for at, row in enumerate(rows)]
    assert read(as_csv(beside_ids)).varieties[5:8] == (BODY[5][0], "Napo (707)", "Napo (807)")


def test_many_namesakes_are_asked_about():
    text = as_csv([HEAD, *BODY[:4], *([row[0], *other[1:]] for row, other in zip(BODY[:4], BODY[4:8], strict=True))])
    with pytest.raises(Question, match="Many names come round again") as asked:
        read(text)
    assert read(text, **asked.value.answers["Yes: number them"]).varieties[4] == f"{BODY[0][0]} (2)"


def test_a_list_of_many_columns_is_asked_about_once():
    chance = random.Random(1)
    rows = [["topic", "settlement", *(f"field_{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"), "said"]]
    rows += [
        [item, row[0], *(word(chance) for _ in range(26)), row[at]]
        for at, item in enumerate(HEAD[1:], 1)
        for row in BODY
    ]
    with pytest.raises(Question) as asked:
        read(as_csv(rows))
    grid = read(as_csv(rows), **next(iter(asked.value.answers.values())))
    assert (grid.varieties, grid.rows()[0]) == (tuple(row[0] for row in BODY), tuple(BODY[0][1:]))


@pytest.mark.parametrize(("varieties", "items"), [(40, 400), (400, 40), (4, 4000)])
def test_a_very_long_list_needs_no_header(varieties, items):
    def spelt(number):
        return "".join("ptkmnslrwh"[int(digit)] + "aio"[at % 3] for at, digit in enumerate(f"{number:04}"))

    rows = [
        [spelt(v).title(), spelt(9999 - i), spelt(i * 7919 % 9973) + "aeəʃ"[v % 4]]
        for v in range(varieties)
        for i in range(items)
    ]
    grid = read(as_csv(rows))
    assert (len(grid.varieties), len(grid.items)) == (varieties, items)


def test_work_from_one_of_several_sheets_has_it_in_its_title():
    book = as_xlsx(North=KICHWA_ROWS[:6], South=[HEAD, *BODY[5:]])
    assert (read(book, sheet="South").title, read(as_xlsx(North=KICHWA_ROWS)).title) == ("list – South", "list")


LEXICAL = """English,Boston,Atlanta
soda,tonic,coke
frying pan,spider,skillet
dragonfly,darning needle,snake doctor
bucket,pail,bucket
porch,piazza,porch
"""


def test_a_first_column_that_is_said_to_hold_no_glosses_is_a_variety():
    assert clicked(LEXICAL, "A variety").varieties == ("English", "Boston", "Atlanta")


def test_the_second_gloss_language_can_be_chosen():
    english, spanish = ["water", "dog", "fire", "sun", "moon"], ["agua", "perro", "fuego", "sol", "luna"]
    rows = [
        ["English", "Spanish", *(row[0] for row in BODY)],
        *zip(english, spanish, *(row[1:] for row in BODY), strict=True),
    ]
    grid = clicked(as_csv(rows), (Place("column", 1), "glosses"))
    assert (grid.items, len(grid.varieties)) == (tuple(spanish), len(BODY))


@pytest.mark.parametrize(
    "text",
    [
        ",TEN,NAP,LOJ,CUZ\nTena,100,90,70,50\nNapo,90,100,72,52\nLoja,70,72,100,60\nCuzco,50,52,60,100\n",
        ",Tena,Napo,Loja,Cuzco\nTena,100\nNapo,90,100\nLoja,70,72,100\nCuzco,50,52,60,100\n",
    ],
)
@pytest.mark.parametrize("line", ["row 3", "column C", "Napo"])
def test_a_variety_of_a_matrix_goes_with_its_row_or_its_column(text, line):
    distances = dl.distances(read(text, set_aside=[line]))
    assert (distances.labels, distances.condensed.tolist()) == (("Tena", "Loja", "Cuzco"), [30, 50, 40])


def test_in_a_long_list_words_and_name_column_choose_those_columns():
    rows = [
        [name[0], name, item, word.upper(), word]
        for name, *words in BODY[:2]
        for item, word in zip(HEAD[1:], words, strict=True)
    ]
    grid = read(
        as_csv([["Language", "Dialect", "Gloss", "Orthography", "IPA"], *rows]), words=["Orthography"], name_column=1
    )
    assert (grid.varieties, grid.rows()[0][0]) == (("I", "C"), BODY[0][1].upper())


def test_two_rows_for_each_village_can_be_varieties_of_their_own():
    text = as_csv([HEAD, *([BODY[at // 2][0], *BODY[at][1:]] for at in range(6))])
    assert clicked(text, "All, as varieties of their own").varieties[:2] == ("Imbabura", "Imbabura (2)")


def test_a_column_whose_heading_alone_has_a_capital_is_asked_about():
    rows = (
        "Tena,farmer,jaku,aʎku,nina\nNapo,teacher,jaku,aʎu,nina\nLoja,farmer,jaku,aʒku,nina\nCuzco,weaver,unu,alqu,nina"
    )
    assert list(clicked(f"Village,Occupation,water,dog,fire\n{rows}", "About the varieties").about) == ["Occupation"]
