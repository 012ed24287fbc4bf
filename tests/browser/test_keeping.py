"""No work is lost, overwritten or doubled."""

import json

from playwright.sync_api import expect

from dendrolect.project.opening import open_path
from tests.browser import driver
from tests.helpers import FIXTURES, KICHWA_ROWS, SURVEY, as_xlsx


def first_cells(app):
    return {title: project["grid"]["columns"][0][0] for title, project in app.settle().kept().items()}


def act(row, label):
    row.get_by_role("button", name=label, exact=True).click()


def test_work_of_the_same_title_is_kept_apart(app, tmp_path):
    app.start("Empty grid").type_in(0, 0, "first").start("Empty grid")
    (tmp_path / "book.xlsx").write_bytes(as_xlsx(Quechua=KICHWA_ROWS, Survey=[r.split() for r in SURVEY.splitlines()]))
    for sheet in ("Quechua", "Survey"):
        app.offer(tmp_path / "book.xlsx").choose("Sheet", sheet).press("Use this")
    for table in (SURVEY, SURVEY.replace("jaku", "yaku"), SURVEY):
        app.offer_text(table).press("Use this")
    assert first_cells(app.reload()) == {
        "Untitled": "first",
        "Untitled (2)": "",
        "book – Quechua": "ʧai",
        "book – Survey": "jaku",
        "Pasted text": "jaku",
        "Pasted text (2)": "yaku",
    }


def test_my_work_opens_renames_downloads_and_deletes(app):
    assert not app.go("Clusters").enter("Clusters", 2).go("Grid").kept()
    app.type_in(0, 0, "mine").settle().shows("never downloaded").start("Empty grid").enter("Title", "<b>Second</b>")
    act(app.my_work("Kichwa"), "Rename")
    app.page.keyboard.type("Andes\n")
    with app.page.expect_download() as arriving:
        act(app.my_work("Andes"), "Download")
    project = open_path(arriving.value.path())
    assert (project.grid.title, project.grid.columns[0][0], project.cut.count) == ("Andes", "mine", 2)

    act(app.my_work("Andes"), "Open")
    app.settle().shows("downloaded, and unchanged since").type_in(0, 0, "more").shows("changed since it was downloaded")
    assert first_cells(app) == {"Andes": "more", "<b>Second</b>": ""}
    assert app.saved()["grid"]["title"] == "Andes"
    act(app.shows("unchanged since").my_work("Andes"), "Delete")
    act(app.my_work("Andes"), "Delete for good")
    expect(app.field("Title")).to_have_value("<b>Second</b>")
    assert list(app.settle().reload().kept()) == ["<b>Second</b>"]


def test_what_is_still_being_typed_outlasts_a_reload_and_a_closed_tab(app, visitor, paused):
    app.cell(0, 0).click()
    app.page.keyboard.type("unfinished")
    expect(app.reload().cell(0, 0)).to_have_text("unfinished")
    with paused():
        app.button("Variety").click()
        app.page.keyboard.type("Puno")
        app.page.goto("about:blank")
    kept = visitor(beside=app).open().kept()
    assert (list(kept), kept["Kichwa"]["grid"]["varieties"][11:]) == (["Kichwa"], ["Puno"])


def test_a_reload_that_sets_off_with_the_examples_address_still_opens_the_edited_work(app):
    link = app.page.url
    app.type_in(0, 0, "mine").settle().page.evaluate(
        """link => {
            history.replaceState({}, "", link);
            addEventListener("beforeunload", () => setTimeout(() => history.replaceState({}, "", "/")));
            addEventListener("pagehide", () => history.replaceState({}, "", "/"), true);
        }""",
        link,
    )
    expect(app.reload().cell(0, 0)).to_have_text("mine")


def test_edits_and_a_run_outlast_a_reload_and_a_restart_of_the_server(visitor):
    port = driver.free_port()
    with driver.server(port) as (address, _):
        app = visitor(at=address).open("stability").enter("Seed", 7).press("Run the bootstrap over items")
        app.shows("1,000 draws, seed 7").settle().reload().shows("1,000 draws, seed 7")
        app.go("Grid").cell(0, 0).wait_for()
        app.type_in(0, 5, "before").settle()
    app.type_in(1, 5, "during")
    with driver.server(port):
        assert app.settle().saved()["grid"]["about"]["group"][:2] == ["before", "during"]
        app.go("Stability").shows("1,000 draws, seed 7")


def test_the_store_of_version_1_opens_whole(visitor):
    """The fixture was written by that version, and never changes."""
    stored = json.loads((FIXTURES / "browser-store-version-1.json").read_text(encoding="utf-8"))
    app = visitor()
    app.page.goto(f"{app.address}/_stcore/health")
    app.page.evaluate(
        """stored => new Promise((resolve) => {
            const opening = indexedDB.open("dendrolect", 1);
            opening.onupgradeneeded = () => Object.entries(stored).forEach(([name, entries]) => {
                const store = opening.result.createObjectStore(name);
                for (const [id, value] of Object.entries(entries)) store.put(value, id);
            });
            opening.onsuccess = () => resolve(opening.result.close());
        })""",
        stored,
    )
    expected = json.loads((FIXTURES / "project-version-1.json").read_text(encoding="utf-8"))
    expected["grid"]["columns"][0][0] = "shaː"

    def part(whole, like):
        return {key: part(whole[key], like[key]) for key in like} if isinstance(like, dict) else whole

    assert part(app.open().saved(), expected) == {**expected, "version": 4}
    app.shows("saved by an earlier Dendrolect").go("Clusters").shows("saved by an earlier Dendrolect")
    assert "earlier Dendrolect" not in app.reload().go("Grid").text()
    act(app.my_work("‘Cat’ in IPA"), "Open")
    assert list(first_cells(app.shows("5 varieties × 1 item"))) == ["‘Cat’ in IPA", "Made-up survey"]


def test_a_full_store_says_so_and_loses_nothing(app):
    app.page.evaluate(
        """() => {
            const put = IDBObjectStore.prototype.put;
            window.makeRoom = () => (IDBObjectStore.prototype.put = put);
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
        }"""
    )
    app.type_in(0, 0, "mine").shows("storage is full").start("‘Cat’ in IPA")
    act(app.my_work("Kichwa"), "Open")
    expect(app.cell(0, 0)).to_have_text("mine")
    app.settle().page.evaluate("() => { makeRoom(); }")
    assert first_cells(app.type_in(1, 0, "too")) == {"Kichwa": "mine"}
    assert "storage is full" not in app.text()


def test_the_browser_is_asked_to_keep_its_store_and_another_port_is_explained(visitor):
    app = visitor()
    app.page.add_init_script("StorageManager.prototype.persist = async () => (window.asked = true)")
    app.open().shows("A browser keeps work per address").press("Dismiss").reload()
    assert "per address" not in app.text()
    app.type_in(0, 0, "mine").settle()
    assert app.page.evaluate("window.asked")


def test_two_tabs_keep_their_own_work_and_other_visitors_see_neither(app, visitor):
    app.type_in(0, 0, "first").settle()
    second = visitor(beside=app).open()
    expect(second.cell(0, 0)).to_have_text("first")
    app.type_in(1, 0, "later").settle()
    second.type_in(0, 0, "second").shows("kept as a copy: “Kichwa (copy)”")
    assert first_cells(second) == {"Kichwa": "first", "Kichwa (copy)": "second"}
    for tab, word in ((app, "first"), (second, "second"), (visitor(), "ʧai")):
        expect(tab.open().cell(0, 0)).to_have_text(word)
    for label in ("Delete", "Delete for good"):
        act(second.my_work("Kichwa"), label)
    app.shows("“Kichwa” was deleted in another tab")


def test_a_browser_that_cannot_keep_the_work_says_so(visitor):
    app = visitor()
    app.page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('blocked'); }")
    app.open().shows("This browser cannot keep your work")


def test_a_result_that_has_changed_since_it_was_kept_is_told_once(app):
    app.type_in(0, 0, "mine").settle().page.goto(f"{app.address}/_stcore/health")
    app.page.evaluate(
        """() => new Promise((resolve) => {
            indexedDB.open("dendrolect").onsuccess = ({ target: { result: database } }) => {
                const labels = database.transaction("labels", "readwrite").objectStore("labels");
                labels.getAll().onsuccess = ({ target: { result: [label] } }) => {
                    const result = JSON.stringify({ ...JSON.parse(label.result), clusters: "others", count: 7 });
                    labels.put({ ...label, result }, label.id).onsuccess = () => resolve(database.close());
                };
            };
        })"""
    )
    app.open("clusters").shows("other clusters than the one that saved this work: 4 clusters, where it had 7")
    assert "other clusters" not in app.reload().text()
