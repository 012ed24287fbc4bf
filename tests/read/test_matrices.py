"""Ready matrices of distances and of similarities."""

from itertools import combinations

import pytest

import dendrolect as dl
from dendrolect.export.nexus import write_nexus
from dendrolect.read.choices import Question
from tests.helpers import grid_of, read


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
        "Distances\n\n;A;B;C\nA;0;1,5;2\nB;1,5;0;3\nC;2;3;0\n\nIn kilometres\n",
        "A\tB\tC\nA\t0\t1.5\t2\nB\t1.5\t0\t3\nC\t2\t3\t0\n",
        ",C,A,B\nA,2,0,1.5\nB,3,1.5,0\nC,0,2,3\n",
        ",X.A,X.B,X.C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
        ",A,B,C\nA,0\nB,1.5,0\nC,2,3,0\n",
        "A,0\nB,1.5,0\nC,2,3,0\n",
        "A,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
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
        (",A,B,C\nA,0,,2\nB,,0,3\nC,2,3,0\n", "“A” to “B” is missing"),
        (",A,B,C\nA,0,1,2\nB,1,0,x\nC,2,3,0\n", "“x” .* is not a number"),
        (",A,B,C,D\nA,0,1,2,4\nB,1,0,3,5\nC,2,3,0,6\n", "no row for “D”"),
        ("3\nA\nB\nC\n1\n2\n", "cut short"),
    ],
)
def test_matrices_are_checked(text, complaint):
    with pytest.raises(dl.InputError, match=complaint):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,,,\nB,15,,\nC,20,30,\n",
        ",A,B,C\nA,-,15%,20%\nB,,-,30%\nC,,,-\n",
        ",A,B,C\nA,x,15,20\nB,15,x,30\nC,20,30,x\n",
        ",A,B\nB,15\nC,20,30\n",
        ",B,C\nA,15,20\nB,,30\n",
        "A\nB,15\nC,20,30\n",
        "Shared words\nA\n15 B\n20 30 C\n",
        "    A   B\nB 15\nC 20 30\n",
        "From,To,Score\nA,B,15\nA,C,20\nB,C,30\n",
    ],
)
def test_with_no_diagonal_it_is_asked_what_the_numbers_are(text):
    with pytest.raises(Question, match='holds="similarities", or --holds similarities'):
        read(text)
    for holds, expected in (("distances", [15, 20, 30]), ("similarities", [85, 80, 70])):
        distances = dl.distances(read(text, holds=holds))
        assert (distances.labels, distances.condensed.tolist()) == (("A", "B", "C"), expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",A,B,C\nA,100,92,45\nB,92,100,47\nC,45,47,100\n", [8, 55, 53]),
        (";A;B;C\nA;1;0,92;0,45\nB;;1;0,47\nC;;;1\n", [0.08, 0.55, 0.53]),
        (",Aa,Bb,Cc\nA,100,92,45\nB,92,100,47\nC,45,47,100\n", [8, 55, 53]),
        ("A,100%\nB,92%,100%\nC,45%,47%,100%\n", [8, 55, 53]),
        ("No,Village,1,2,3\n1,A,100,92,45\n2,B,92,100,47\n3,C,45,47,100\n", [8, 55, 53]),
        (",A,B,C\nA,0,0.081,0.55\nB,0.082,0,0.53\nC,0.55,0.53,0\n", [0.0815, 0.55, 0.53]),
    ],
)
def test_a_full_diagonal_says_what_the_numbers_are(text, expected):
    distances = dl.distances(read(text))
    assert (distances.labels, distances.condensed.tolist()) == (("A", "B", "C"), expected)


@pytest.mark.parametrize(
    "rows",
    [
        ["Old Norse  0.0 1.5 2.0", "Site 2     1.5 0.0 3.0", "Longername2.0 3.0 0.0"],
        ["Old Norse", "Site 2     1.5", "Longername 2.0", "  3.0"],
        ["Old Norse  1.5 2.0", "Site 2     3.0", "Longername"],
        ["Old Norse\t0\t1.5\t2", "Site 2\t1.5\t0\t3", "Longername\t2\t3\t0"],
    ],
)
def test_phylip(rows):
    distances = dl.distances(read("    3\n" + "\r\n".join(rows)))
    assert (distances.labels, distances.condensed.tolist()) == (("Old Norse", "Site 2", "Longername"), [1.5, 2, 3])


def test_nexus_as_we_and_others_write_it():
    distances = dl.distances(grid_of(["a", "ab", "abcd", "x", "xyz"], ["Old Norse", "Cañar", "Geʼez", "B 2", "汉"]))
    again = dl.distances(read(write_nexus(distances)))
    assert (again.labels, again.values.tolist()) == (distances.labels, distances.values.tolist())
    text = "#nexus\n[by hand]\nbegin taxa; taxlabels Old_Norse B C; end;\nbegin distances;\nformat triangle=upper"
    other = dl.distances(read(text + " nodiagonal INTERLEAVE=NO labels=no; matrix [1] 1.5 2\n3; end;"))
    assert (other.labels, other.condensed.tolist()) == (("Old Norse", "B", "C"), [1.5, 2, 3])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("((A:1,B:1):1,C:2);\n", "Newick"),
        (">A\nkima\n>B\nkimo\n", "FASTA"),
        ("3 6\nA   101010\nB   101011\nC   001010\n", "PHYLIP file of characters"),
        ("\\lx kima\n\\ps n\n\\ge sun\n", "Toolbox"),
        ('<?xml version="1.0"?>\n<lift version="0.13">', "LIFT"),
        ("%PDF-1.4", "PDF"),
    ],
)
def test_other_formats_are_refused_by_name(text, name):
    with pytest.raises(dl.InputError, match=f"This is an? {name}"):
        read(text)


def test_a_list_of_pairs_with_several_numbers():
    pairs = zip(combinations("ABCD", 2), (85, 72, 70, 55, 52, 60), strict=True)
    text = "First,Second,Shared,Percent\n" + "".join(f"{a},{b},{2 * share},{share}\n" for (a, b), share in pairs)
    with pytest.raises(Question, match=r"(?s)Which columns.*numbers in C .Shared.*numbers in D .Percent"):
        read(text, holds="similarities")
    assert dl.distances(read(text, holds="similarities", set_aside=["Shared"])).condensed[0] == 15


def test_columns_in_the_opposite_order_under_short_names():
    distances = dl.distances(read(",SIH,GUM,AME\nAmele,72,85,1.0E+02\nGumalu,70,100,85\nSihan,100,70,72\n"))
    assert distances.condensed.tolist() == [15, 28, 30]


@pytest.mark.parametrize("header", ["Localidade 1,Localidade 2,Distância,Obs.\n", "A,B,C,D\n", ""])
@pytest.mark.parametrize("remarks", [1, 2, 3])
def test_a_few_remarks_beside_a_list_of_pairs_are_not_its_cells(header, remarks):
    pairs = combinations(["Otavalo", "Cañar", "Salasaca", "Cusco", "Tena"], 2)
    notes = ["", "few words", "", "check", "", "", "old data"][: 2 * remarks + 1] + [""] * 9
    text = header + "".join(f"{a},{b},0.{at + 11},{notes[at]}\n" for at, (a, b) in enumerate(pairs))
    with pytest.raises(dl.InputError, match="more alike, or less"):
        read(text)
    assert dl.distances(read(text, holds="distances")).values[0].tolist() == [0, 0.11, 0.12, 0.13, 0.14]
