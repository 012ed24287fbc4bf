import csv
import io

import pytest

import dendrolect as dl
from tests.helpers import as_csv, read

# The shape; the first and last variety; an item, and the beginning of its cell for the first variety.
FILES = {
    "crossandean": (50, 150, "Kawki", "Ch'imu", None, None),
    "saenkoromance": (43, 110, None, None, None, None),
    "gabmap/Dutch613.txt": (613, 562, "Aalsmeer NH", "Zwolle Ov", "adem", "ʔɒdəm"),
    "gabmap/PA-fon.txt": (67, 153, "Philadelphia", "Erie", "Alabama", "æɫəbæmə"),
    "gabmap/PA-diff-tbl.txt": (67, 67, "Philadelphia", "Erie", "Bucks", "0.150048"),
    "gabmap/PA-diff-l04.txt": (67, 67, "Philadelphia", "Erie", None, None),
    "gabmap/PA-lex.txt": (67, 232, "Philadelphia", "Erie", "afternoon", "afternoon"),
    "gabmap/Germany.differences.txt": (186, 186, None, None, None, None),
    "gabmap/Bantu.u16": (58, 163, "lumbu yi banda B44", None, "all-sg", "bOtsu"),
    "gabmap/Nordavinden-08.txt": (8, 58, "Gaular", "Trondheim", "sola", "ˈsuːla"),
    "wordlists/KSL.qlc": (7, 200, "Albanian", "Turkish", "all", "ɟ i θ"),
    "wordlists/tuscan.csv": (213, 444, "101 Pieve Santo Stefano", None, "lumaca", "lumaxa"),
    "wordlists/monpa.tsv": (11, 307, "Monpa (Tawang Monastery)", "Monpa (Dirang)", "1st pl.", "ŋataŋ"),
    "wordlists/palaung.csv": (16, 100, "Namhsan", "Nan Sang", "star", "samɛŋ"),
    "wordlists/khobwa.csv": (29, 100, "Duhumbi", "PKC", "2SG", "naŋ"),
    "wordlists/ainu.xlsx": (19, 201, "八雲", "内路", "year", "pá"),
    "wordlists/balti.tsv": (7, 205, "RON_B", "PSK", "eye", "mɪk"),
    "wordlists/hmongic.tsv": (12, 315, "Na Meo (Tuyen Quang)", "Yanghao", "three", "pai⁵³"),
    "wordlists/huon.tsv": (14, 140, "borong", None, "where", "daaŋeŋ"),
}


@pytest.mark.parametrize("file", FILES)
def test_real_files_reach_a_tree_with_no_correction(corpus, file):
    grid, (varieties, items, first, last, item, cell) = dl.read(corpus / file), FILES[file]
    assert (len(grid.varieties), len(grid.items)) == (varieties, items)
    assert (grid.varieties[0], grid.varieties[-1]) == (first or grid.varieties[0], last or grid.varieties[-1])
    assert not item or grid.columns[grid.items.index(item)][0].startswith(cell)
    assert len(dl.cluster(dl.distances(grid)).labels) == varieties


@pytest.mark.parametrize("file", ["balti.tsv", "huon.tsv", "palaung.csv", "khobwa.csv", "KSL.qlc"])
def test_however_they_are_saved_again(corpus, file):
    text = (corpus / "wordlists" / file).read_text(encoding="utf-8")
    rows, first = csv.reader(io.StringIO(text), delimiter="," if ".csv" in file else "\t"), read(text)
    rows = [[cell.replace("\n", " ") for cell in row] for row in rows]
    for separator, encoding, end in ((";", "utf-8-sig", "\r\n"), ("\t", "utf-16", "\r"), (",", "utf-8", "\n")):
        assert read(as_csv(rows, delimiter=separator, lineterminator=end).encode(encoding)) == first


def test_gabmaps_two_forms_agree(corpus):
    square, listed = (dl.distances(dl.read(corpus / f"gabmap/PA-diff-{form}.txt")) for form in ("tbl", "l04"))
    assert (square.labels, square.values.tolist()) == (listed.labels, listed.values.tolist())
