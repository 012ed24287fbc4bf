"""Each file that we write reads back whole, or is refused by its name with the file to use instead."""

import pytest

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.distance import with_settings
from dendrolect.export.bundle import Bundle
from dendrolect.export.cognate_tables import form_table
from dendrolect.export.csv_file import write_csv
from dendrolect.project import Project
from tests.helpers import read

LIST = """DOCULECT,CONCEPT,TOKENS,COGID,LOAN,Latitude,Longitude
Old Tena,sun,i n t i,1,,-1,-77
Old Tena,dog,a l k u,2,,-1,-77
Napo,sun,i n d i,1,,-2,-76
Napo,dog,p e r u,3,Spanish,-2,-76
Loja,sun,r u p a j,4,,-4,-79
Loja,dog,a ʃ k u,,,-4,-79
"""


@pytest.fixture(scope="module")
def bundle():
    return Bundle(Analysis(Project(with_settings(read(LIST), None, "cognate"))))


@pytest.mark.parametrize("name", ["distances.csv", "distances.nex", "wordlist.csv", "project.dendrolect.json"])
def test_it_gives_the_same_distances(bundle, name):
    labels, again = list(bundle.tree.labels), dl.distances(read(bundle.file(name))).to_frame()
    assert again.loc[labels, labels].to_numpy() == pytest.approx(bundle.tree.distances.values)


def test_the_appendix_keeps_its_loans_its_preset_and_what_is_only_proposed(bundle):
    grid = read(bundle.file("wordlist.csv"))
    assert (grid.comparison.preset, set(grid.judgements["dog"])) == ("segmented", {"Old Tena", "Napo"})
    assert [grid.judgements["dog"][name][0].is_loan for name in ("Old Tena", "Napo")] == [False, True]


@pytest.mark.parametrize(
    "name",
    [
        "working.xlsx",
        "similarity.csv",
        "clusters.csv",
        "sites.csv",
        "merges.csv",
        "names.csv",
        "analysis.R",
        "captions.txt",
        "report.html",
        "evidence.csv",
        "cognates.nex",
    ],
)
def test_it_is_refused_by_its_name(bundle, name):
    with pytest.raises(dl.InputError, match=r"This is Dendrolect's .* project\.dendrolect\.json"):
        read(bundle.file(name))


def test_the_printed_cognates_are_refused_unless_only_their_words_are_wanted(bundle):
    printed = write_csv(form_table(bundle.analysis.project.grid, bundle.analysis.cognates))
    with pytest.raises(dl.InputError, match="output of `dendrolect cognates`"):
        read(printed)
    assert read(printed, holds="long").rows()[0] == ("i n t i", "a l k u")
