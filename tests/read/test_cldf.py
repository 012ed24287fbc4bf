import io
import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

import dendrolect as dl
from dendrolect.read.catalogue import Entry, fetch
from tests.browser.driver import free_port
from tests.helpers import read

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
FORMS = "ID,Lect,Meaning,Form,Segments\n1,a,sun,cha,tʃ a\n2,a,sun,sol,s o + l\n3,b,sun,ja,j/i a\n"


def table(kind, url, **columns):
    listed = [{"name": name, "propertyUrl": term and TERMS + term} for name, term in columns.items()]
    listed = [{**c, "separator": " "} if c["name"] == "Segments" else {k: v for k, v in c.items() if v} for c in listed]
    return {"url": url, "dc:conformsTo": TERMS + kind, "tableSchema": {"columns": listed}}


def data_set(forms=FORMS, **changed):
    tables = [
        table(
            "FormTable",
            "forms.csv",
            ID="id",
            Lect="languageReference",
            Meaning="parameterReference",
            Form="form",
            Segments="segments",
        )
        | changed,
        table(
            "LanguageTable",
            "languages.csv",
            ID="id",
            Name="name",
            Latitude="latitude",
            Longitude="longitude",
            Family=None,
        ),
        table("CognateTable", "cognates.csv", ID="id", Form_ID="formReference", Set="cognatesetReference"),
    ]
    return {
        "cldf-metadata.json": json.dumps(
            {"dc:conformsTo": TERMS + "Wordlist", "dc:bibliographicCitation": "Us 2026.", "tables": tables}
        ),
        "forms.csv": forms,
        "languages.csv": "ID,Name,Latitude,Longitude,Family\na,Alpha,1.5,-2,X\nb,Beta,,,Y\n",
        "cognates.csv": "ID,Form_ID,Set\n1,1,7\n2,2,8\n3,3,7\n",
    }


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"set-1.0/cldf/{name}", text)
    return file.getvalue()


@pytest.fixture
def folder(tmp_path):
    for name, text in data_set().items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_folder_metadata_and_zip_agree(folder):
    for grid in (dl.read(folder), dl.read(folder / "cldf-metadata.json"), read(zipped(data_set()))):
        assert (grid.varieties, grid.source) == (("Alpha", "Beta"), "Us 2026.")
        assert grid.about == {"latitude": ("1.5", ""), "longitude": ("-2", ""), "family": ("X", "Y")}
        assert dl.distances(grid).values[0, 1] == pytest.approx((1 + 3 + 1) / 3)


def test_forms_are_used_throughout_if_any_lacks_segments():
    grid = read(zipped(data_set(FORMS.replace("j/i a", ""))))
    assert grid.columns == (("cha / sol", "ja"),)
    assert "Form throughout" in grid.notices[0]


def test_cognate_codes():
    assert read(zipped(data_set()), holds="codes").columns == (("7 / 8", "7"),)


def test_an_upload_opens_nothing_outside_itself(folder):
    outside = str(folder / "forms.csv")
    for changed in (
        {"url": outside},
        {"url": "../" * 9 + outside},
        {"url": "file://" + outside},
        {"tableSchema": outside},
        {"dialect": outside},
    ):
        with pytest.raises(dl.InputError, match="outside the data set"):
            read(zipped(data_set(**changed)))
    with pytest.raises(dl.InputError, match="as a zip"):
        read((folder / "cldf-metadata.json").read_bytes())


def test_missing_parts_are_named():
    files = data_set()
    with pytest.raises(dl.InputError, match=r"lacks “cognates\.csv”"):
        read(zipped({name: text for name, text in files.items() if name != "cognates.csv"}))
    with pytest.raises(dl.InputError, match="no CLDF metadata"):
        read(zipped({"notes.txt": "x"}))


def test_the_catalogue_fetches_with_its_citation(folder):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        grid = fetch(Entry("Small: 2 varieties", "Cite us.", address))
        with pytest.raises(dl.InputError, match="status 404"):
            fetch(Entry("Moved", "", address + "moved/"))
        server.shutdown()
    assert (grid.title, grid.source, grid.varieties) == ("Small", "Cite us.", ("Alpha", "Beta"))


def test_the_catalogue_says_when_it_is_offline():
    with pytest.raises(dl.InputError, match="no connection"):
        fetch(Entry("Away", "", f"http://127.0.0.1:{free_port()}/"))


def with_metadata(files, change):
    document = json.loads(files["cldf-metadata.json"])
    change(document)
    return {**files, "cldf-metadata.json": json.dumps(document)}


def test_metadata_under_any_name_give_the_title(tmp_path):
    files = with_metadata(data_set(), lambda document: document.update({"dc:title": "Valley lists"}))
    files = {"about.json": '{"name": "x"}', "described.json": files.pop("cldf-metadata.json"), **files}
    assert read(zipped(files)).title == "Valley lists"
    (folder := tmp_path / "valley/cldf").mkdir(parents=True)
    for name, text in data_set().items():
        (folder / name).write_text(text, encoding="utf-8")
    assert dl.read(folder / "cldf-metadata.json").title == dl.read(folder.parent).title == "valley"


def test_tables_of_one_name_in_two_folders():
    def move(document):
        document["tables"][0]["url"], document["tables"][1]["url"] = "a/data.csv", "b/data.csv"

    files = with_metadata(data_set(), move)
    files |= {"a/data.csv": files.pop("forms.csv"), "b/data.csv": files.pop("languages.csv")}
    assert read(zipped(files)).rows() == read(zipped(data_set())).rows()


def test_an_empty_cell_takes_its_columns_default():
    files = data_set(FORMS.replace("b,sun", "b,"))
    files = with_metadata(files, lambda doc: doc["tables"][0]["tableSchema"]["columns"][2].update(default="sun"))
    assert read(zipped(files)).columns[0][1] == "j/i a"


def test_a_table_with_fewer_rows_than_it_should_have_is_refused():
    assert read(zipped(data_set(**{"dc:extent": 3}))).varieties == ("Alpha", "Beta")
    with pytest.raises(dl.InputError, match="has 3 rows, but its metadata say 4"):
        read(zipped(data_set(**{"dc:extent": 4})))


def case(name):
    grid = dl.read(Path(__file__).parent / "cases" / name)
    return {(variety, item): cell[0] for item, cells in grid.judgements.items() for variety, cell in cells.items()}


@pytest.mark.parametrize(
    ("name", "loan"), [("cldf-borrowed-grades", ("c", "foot")), ("cldf-borrowing-table", ("b", "hand"))]
)
def test_loans_by_their_grade_or_their_table(name, loan):
    assert [place for place, judgement in case(name).items() if judgement.is_loan] == [loan]


@pytest.mark.parametrize(("name", "count"), [("cldf-sets-in-form-table", 2), ("cldf-set-zero", 1)])
def test_sets_in_the_table_of_forms_and_with_any_id(name, count):
    hand = [case(name)[variety, "hand"] for variety in "abc"]
    assert all(one.is_judged for one in hand)
    assert (hand[0].sets, len({one.sets for one in hand})) == (hand[1].sets, count)
