import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.helpers import FRENCH, KICHWA_AT_6, KICHWA_TEXT, LATIN


@pytest.mark.parametrize(
    ("file", "varieties"), [("gabmap/Dutch613.txt", 613), ("gabmap/PA-fon.txt", 67), ("wordlists/tuscan.csv", 213)]
)
def test_from_upload_to_listed_clusters(app, corpus, file, varieties):
    app.upload(corpus / file).go("Distances").go("Trees").go("Clusters").enter("Clusters", 5)
    assert len(app.clusters()) == 5
    assert len(app.download("CSV").read_text(encoding="utf-8").splitlines()) == varieties + 1


def test_palaung_is_mended_and_survives_a_reload(app, corpus):
    app.offer(corpus / "wordlists/palaung.csv").shows("16 varieties × 100 items").press("Use this")
    app.click("Checks: likely slips in the transcription").press("Change ә to ə")
    expect(app.chart()).to_contain_text("Namhsan")
    before = app.go("Clusters").enter("Clusters", 3).go("Grid").saved()
    assert "ә" not in str(before["grid"]["columns"])
    app.page.reload()
    assert app.shows("palaung").settle().saved() == before


def test_a_bad_file_leaves_the_grid_and_a_replacement_can_be_undone(app, tmp_path):
    (tmp_path / "ragged.csv").write_text(KICHWA_TEXT.replace("Tena,ʧi,", "Tena,"), encoding="utf-8")
    app.offer(tmp_path / "ragged.csv").shows("Row 8 (“Tena”) has 5 fields")
    app.choose("Rows set aside", "8 Tena").shows("10 varieties × 5 items").press("Cancel").shows(
        "11 varieties × 5 items"
    )
    app.start("‘Cat’ in IPA").shows("5 varieties × 1 item").press("Undo")
    assert app.go("Clusters").clusters() == KICHWA_AT_6


def test_a_coin_toss_is_asked_in_the_preview(app):
    app.offer_text(",a,b\nc,ko,mi\nd,su,te").shows("Please choose").press("columns").press("Use this")
    expect(app.cell(0, -1)).to_have_text("a")


def test_pasted_sentences_are_lined_up(app):
    app.offer_text(f"Latin: {LATIN.replace('XX ', '')}\nFrench: {FRENCH}").shows("too short")
    app.choose("At word", "4").press("Insert XX").choose("At word", "7").press("Insert XX").press("Use this")
    app.go("Distances").shows("Latin – French: 36")


def test_two_tabs_keep_their_own_work_and_other_visitors_see_neither(app, visitor):
    app.type_in(0, 0, "first").settle()
    second = visitor(beside=app).open()
    expect(second.cell(0, 0)).to_have_text("first")
    second.type_in(0, 0, "second").settle()
    for tab, word in ((app, "first"), (second, "second"), (visitor(), "ʧai")):
        expect(tab.open().cell(0, 0)).to_have_text(word)


def test_a_restart_of_the_server_loses_nothing(visitor):
    port = driver.free_port()
    with driver.server(port) as (address, _):
        app = visitor(at=address).open().type_in(0, 0, "before").settle()
    app.type_in(1, 0, "during")
    with driver.server(port):
        assert app.settle().saved()["grid"]["columns"][0][:2] == ["before", "during"]


def test_a_browser_that_cannot_keep_the_work_says_so(visitor):
    app = visitor()
    app.page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('blocked'); }")
    app.open().shows("This browser cannot keep your work")


def test_a_cold_link_to_an_inner_page(visitor):
    with driver.server() as (address, _):
        app = visitor(at=address).open("clusters?data=kichwa&count=2")
        assert app.clusters()[1:] == [["Cuzco"]]
        expect(app.go("Grid").cell(0, 0)).to_have_text("ʧai")


def test_a_shared_link_opens_the_same_view_and_spares_saved_work(app, visitor):
    app.start("‘Cat’, spelt").go("Clusters").choose("Measure", "ldn").choose("Linkage", "Average").enter("Height", 0.3)
    link = app.page.url.removeprefix(f"{app.address}/")
    assert link == "clusters?data=cat-spelt&measure=ldn&linkage=average&height=0.3"

    other = visitor().open().type_in(0, 0, "mine").settle()
    assert "?" not in other.page.url
    assert other.open(link).clusters() == app.clusters() == [["English", "French"], ["Spanish", "Italian"], ["German"]]
    other.enter("Clusters", 2)
    expect(other.open().cell(0, 0)).to_have_text("mine")


def test_wrong_values_in_the_address_give_the_default(visitor):
    app = visitor().open("clusters?data=nope&linkage=best&count=99&measure=x")
    assert app.shows("wrong data set and measure and linkage and count").clusters() == KICHWA_AT_6
