"""Sentences, long lists and ready matrices."""

import pytest

import dendrolect as dl
from dendrolect.read import sentences
from tests.helpers import FRENCH, KICHWA_ROWS, LATIN, as_csv, as_xlsx, read


@pytest.mark.parametrize(
    "text",
    [
        f"Latin: {LATIN}\nFrench: {FRENCH}.\n",
        f"My sentences\n\nLatin: {LATIN}\n\nFrench: {FRENCH}",
        f"Latin {LATIN}\nFrench {FRENCH}\n",
        f"Sentence 1: She closes it\n\nLatin - {LATIN}\nFrench - {FRENCH}\nNote: from class",
        f"Latin\t{LATIN}\nFrench\t{FRENCH}\n",
        f"Variety,Sentence\nLatin,{LATIN}\nFrench,{FRENCH}\n",
        f"Variety she always close the window before of dining\nLatin {LATIN}\nFrench {FRENCH}\n",
        f'library(stringdist)\nx <- c(Latin = "{LATIN}", # old\n  `French`=\'{FRENCH}\')\nunlink("x")',
        f'c("Latin" = "{LATIN}", French = "{FRENCH.replace("ê", chr(92) + "u00ea")}")',
    ],
)
def test_sentences_go_into_slots(text):
    distances = dl.distances(read(text))
    assert (distances.labels, len(distances.items), distances.values[0, 1]) == (("Latin", "French"), 8, 36)


def test_r_code_that_is_more_than_text_is_refused():
    with pytest.raises(dl.InputError, match="After “A” in line 1"):
        read('x <- c(A = "a b", B = paste("c"))')


def test_uneven_sentences_are_compared_whole_until_they_are_lined_up():
    grid = read(f"Latin: {LATIN.replace('XX ', '')}\nFrench: {FRENCH}")
    assert (sentences.uneven(grid), grid.comparison.measure) == (["Latin"], "sentence")
    lined_up = sentences.in_slots(grid, [LATIN.split(), FRENCH.split()])
    assert (dl.distances(lined_up).values[0, 1], lined_up.comparison.measure) == (36, "levenshtein")
    assert sentences.shifted_left(["a", "b", "c"], 2) == ["a", "b c"]
    assert sentences.shifted_left(["a", "XX", "c"], 2) == ["a", "c"]


LONG = [[row[0], item, form] for row in KICHWA_ROWS[1:] for item, form in zip(KICHWA_ROWS[0][1:], row[1:], strict=True)]


@pytest.mark.parametrize(
    "data",
    [
        as_csv([["variety", "meaning", "form"], *LONG]),
        as_csv([["Survey"], [], ["WORD", "Gloss", "Language"], *(row[::-1] for row in LONG)], delimiter=";"),
        as_csv([["Site", "Item", "What was said"], *LONG]),
        as_xlsx(Words=[["Language_ID", "Parameter_ID", "Form"], *LONG]),
    ],
    ids=range(4),
)
def test_long_lists(data, kichwa):
    distances = dl.distances(read(data))
    assert (distances.labels, distances.values.tolist()) == (kichwa.labels, kichwa.values.tolist())


LINGPY = """# Wordlist
@author: someone
ID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID\tFAMILY
#
1\tA\tsun\ttʃai\ttʃ ai\t1\tX
2\tA\tsun\tsol\ts o l\t2\tX
3\tB\tsun\ttai\tt ai\t1\tY
#
4\tB\tmoon\tlu\tl u\t3\tY
"""


def test_lingpy_lists():
    grid = read(LINGPY)
    assert (grid.rows(), grid.comparison.preset) == ([("tʃ ai / s o l", "", "X"), ("t ai", "l u", "Y")], "segmented")
    assert read(LINGPY, holds="codes").columns == (("1 / 2", "1"), ("", "3"))
    assert read(LINGPY.replace("\tl u\t", "\t\t")).columns == (("tʃai / sol", "tai"), ("", "lu"))


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
        "Distances\n\n;A;B;C\nA;0;1,5;2\nB;1,5;0;3\nC;2;3;0\n\nIn kilometres\n",
        "A\tB\tC\nA\t0\t1.5\t2\nB\t1.5\t0\t3\nC\t2\t3\t0\n",
        ",C,A,B\nA,2,0,1.5\nB,3,1.5,0\nC,0,2,3\n",
        ",X.A,X.B,X.C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
        ",A,B,C\nA,0\nB,1.5,0\nC,2,3,0\n",
        ",A,B,C\nA,,,\nB,1.5,,\nC,2,3,\n",
        ",A,B,C\nA,-,1.5,2\nB,,-,3\nC,,,-\n",
        ",A,B\nB,1.5\nC,2,3\n",
        "A\nB,1.5\nC,2,3\n",
        "A,0\nB,1.5,0\nC,2,3,0\n",
        "A,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
        "    A   B\nB 1.5\nC 2.0 3.0\n",
        ",A,B,C,Total\nA,0,1.5,2,3.5\nB,1.5,0,3,4.5\nC,2,3,0,5\nTotal,3.5,4.5,5,13\n",
        ",A,B,C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\nTotal,3.5,4.5,5\n",
        ",A,B,C,Checked\nA,0,1.5,2,yes\nB,1.5,0,3,no\nC,2,3,0,no\n",
        "C,B,A,\n2,1.5,0,A\n3,0,1.5,B\n0,3,2,C\n",
        "A,B,C\n0,1.5,2\n1.5,0,3\n2,3,0\n",
        "3\nA 0 1.5 2\nB 1.5 0 3\nC 2 3 0\n",
        "# Created by: leven\n\n3\nA\nB\nC\n1.5\n2\n3\n",
    ],
)
def test_ready_matrices(text):
    distances = dl.distances(read(text))
    assert (distances.labels, distances.condensed.tolist()) == (("A", "B", "C"), [1.5, 2, 3])


def test_a_matrix_of_numbered_sites():
    assert dl.distances(read("Site,1,2,3\n1,0,4,5\n2,4,0,6\n3,5,6,0\n")).condensed.tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (",A,B,C\nA,0,1,2\nB,9,0,3\nC,2,3,0\n", "“A” to “B” is 1 one way and 9 the other"),
        (",A,B,C\nA,0,-1,2\nB,-1,0,3\nC,2,3,0\n", "cannot be negative"),
        (",A,B,C\nA,100,1,2\nB,1,100,3\nC,2,3,100\n", "similarities"),
        (",A,B,C\nA,0,,2\nB,,0,3\nC,2,3,0\n", "“A” to “B” is missing"),
        (",A,B,C\nA,0,1,2\nB,1,0,x\nC,2,3,0\n", "“x” .* is not a number"),
        (",A,B,C,D\nA,0,1,2,4\nB,1,0,3,5\nC,2,3,0,6\n", "no row for “D”"),
        ("3\nA\nB\nC\n1\n2\n", "cut short"),
    ],
)
def test_matrices_are_checked(text, complaint):
    with pytest.raises(dl.InputError, match=complaint):
        read(text)


def test_a_long_list_is_read_at_its_finest_varieties():
    rows = [["Language", "Dialect", "Gloss", "Form"], *(["Kichwa", *row] for row in LONG)]
    assert read(as_csv(rows)).varieties == tuple(row[0] for row in KICHWA_ROWS[1:])


def test_names_in_a_long_list_may_be_retyped_or_left_out():
    grid = read("Lengua,Glosa,Forma\nTena,sun,inti\n,moon,kiʎa\nNapo,Sun.,indi\nNAPO,moon,kiʒa\nLoja,sun,inti\n")
    assert (grid.varieties, grid.rows()[:2]) == (("Tena", "Napo", "Loja"), [("inti", "kiʎa"), ("indi", "kiʒa")])


def test_meanings_of_one_name_stay_apart():
    rows = [[v, n, gloss, "x"] for v in "AB" for n, gloss in enumerate(["bark", "bark", "Turkey", "turkey"])]
    assert read(as_csv([["Variety", "No", "Gloss", "Form"], *rows])).items == (
        "bark (0)",
        "bark (1)",
        "Turkey",
        "turkey",
    )


def test_a_long_list_under_unknown_headings_is_read_on_request():
    text = as_csv([["Kieli", "Merkitys", "Muoto"], *LONG])
    with pytest.raises(dl.InputError, match="read it as a long list"):
        read(text, varieties_in="rows")
    assert read(text, holds="long").rows() == [tuple(row[1:]) for row in KICHWA_ROWS[1:]]
