import pytest

import dendrolect as dl


@pytest.mark.parametrize(
    ("file", "varieties", "items"),
    [
        ("crossandean", 50, 150),
        ("saenkoromance", 43, 110),
        ("gabmap/Dutch613.txt", 613, 562),
        ("gabmap/PA-fon.txt", 67, 153),
        ("gabmap/PA-diff-tbl.txt", 67, 67),
        ("gabmap/PA-diff-l04.txt", 67, 67),
        ("gabmap/PA-lex.txt", 67, 232),
        ("gabmap/Germany.differences.txt", 186, 186),
        ("gabmap/Bantu.u16", 58, 163),
        ("gabmap/Nordavinden-08.txt", 8, 58),
        ("wordlists/KSL.qlc", 7, 200),
        ("wordlists/tuscan.csv", 213, 444),
        ("wordlists/monpa.tsv", 11, 307),
        ("wordlists/palaung.csv", 16, 100),
        ("wordlists/khobwa.csv", 29, 100),
        ("wordlists/ainu.xlsx", 19, 201),
    ],
)
def test_real_files_reach_a_tree_with_no_correction(corpus, file, varieties, items):
    grid = dl.read(corpus / file)
    assert (len(grid.varieties), len(grid.items)) == (varieties, items)
    assert len(dl.cluster(dl.distances(grid)).labels) == varieties


def test_gabmaps_two_forms_agree(corpus):
    square, listed = (dl.distances(dl.read(corpus / f"gabmap/PA-diff-{form}.txt")) for form in ("tbl", "l04"))
    assert (square.labels, square.values.tolist()) == (listed.labels, listed.values.tolist())
