import pytest
from playwright.sync_api import expect

from tests.helpers import KICHWA_AT_6, KICHWA_TEXT, SURVEY


@pytest.mark.parametrize(
    ("file", "varieties"), [("gabmap/Dutch613.txt", 613), ("gabmap/PA-fon.txt", 67), ("wordlists/tuscan.csv", 213)]
)
def test_from_upload_to_listed_clusters(app, corpus, file, varieties):
    app.upload(corpus / file).go("Distances").go("Trees").go("Clusters").enter("Clusters", 5)
    assert len(app.clusters()) == 5
    assert len(app.download("CSV").read_text(encoding="utf-8").splitlines()) == varieties + 1


def test_palaung_is_mended_and_survives_a_reload(app, corpus):
    app.offer(corpus / "wordlists/palaung.csv").shows("16 varieties × 100 items").press("Use this")
    app.click("Checks: likely slips, and habits of sources").press("Change ә to ə")
    expect(app.chart()).to_contain_text("Namhsan")
    before = app.go("Clusters").enter("Clusters", 3).go("Grid").saved()
    assert "ә" not in str(before["grid"]["columns"])
    assert app.reload().saved() == before


def test_a_bad_file_leaves_the_grid_and_a_replacement_can_be_undone(app, tmp_path):
    (tmp_path / "ragged.csv").write_text(KICHWA_TEXT.replace("Tena,ʧi,", "Tena,"), encoding="utf-8")
    app.offer(tmp_path / "ragged.csv").shows("Row 8 (“Tena”) has 5 fields")
    app.give_role("Row 8", "Set aside").shows("10 varieties × 5 items").press("Cancel").shows("11 varieties × 5 items")
    app.start("‘Cat’ in IPA").shows("5 varieties × 1 item").press("Undo")
    assert app.go("Clusters").clusters() == KICHWA_AT_6


def test_a_question_is_answered_and_roles_are_changed_on_the_sheet(app):
    app.offer_text("Tena,jaku,nina,alku\nNapo,jako,nina,algu\nLoja,jaku,nena,alko\nCuzco,unu,nina,alqu")
    expect(app.button("Use this")).to_have_count(0)
    expect(app.page.locator(".dl-preview td.is-marked")).to_have_text(["Tena", "jaku", "nina", "alku"])
    app.press("A variety").shows("4 varieties × 3 items")
    app.give_role("Column D", "About the variety").shows("4 varieties × 2 items")
    app.give_role("Row 1", "Glosses").shows("3 varieties × 2 items").press("Take back").press("Use this")
    grid = app.saved()["grid"]
    assert (grid["varieties"][0], list(grid["about"].values())) == ("Tena", [["alku", "algu", "alko", "alqu"]])


def test_undo_in_the_preview_takes_back_the_click_and_not_a_word(app):
    app.type_in(0, 0, "mine").settle().offer_text(SURVEY).give_role("Row 2", "Set aside").shows("2 varieties × 2 items")
    for _ in range(2):
        app.page.keyboard.press("Control+z")
        app.settle().shows("3 varieties × 2 items")
    expect(app.cell(0, 0)).to_have_text("mine")


def test_an_import_outlasts_a_look_at_another_screen(app, tmp_path):
    (tmp_path / "survey.tsv").write_text(SURVEY, encoding="utf-8")
    app.offer(tmp_path / "survey.tsv").give_role("Row 2", "Set aside").go("Guide").go("Grid")
    app.shows("survey.tsv").shows("2 varieties × 2 items").press("Use this")
    assert len(app.saved()["grid"]["varieties"]) == 2
    app.offer_text(SURVEY).go("Clusters").go("Grid").press("Cancel").go("Clusters").go("Grid")
    expect(app.button("Use this")).to_have_count(0)
