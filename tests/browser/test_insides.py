"""What our scripts and styles take from Streamlit's page. If one fails after an upgrade, mend streamlit.js or .css."""

import re

from playwright.sync_api import expect

from dendrolect.ui.components import WEB
from tests.browser import driver
from tests.helpers import SURVEY

_HOOKS = r"data-test|\.st[A-Z]|st-emotion"


def ask(app, call):
    """Calls a function of streamlit.js."""
    script = """async () => {
        const { name } = performance.getEntriesByType("resource").find((one) => one.name.endsWith("/streamlit.js"));
        return Boolean((await import(name)).%s);
    }"""
    return app.page.evaluate(script % call)


def test_only_two_files_know_streamlits_markup():
    knowing = {file.name for file in WEB.iterdir() if re.search(_HOOKS, file.read_text(encoding="utf-8"))}
    assert knowing == {"streamlit.js", "streamlit.css"}


def test_every_rule_finds_its_element(app, corpus):
    """Each selector is tried as the page changes, since some hold only while a job runs."""
    rules = re.findall(r"([^{}]+)\{", re.sub(r"(?s)/\*.*?\*/", "", (WEB / "streamlit.css").read_text(encoding="utf-8")))
    app.page.evaluate(
        """selectors => {
            window.unseen = selectors;
            setInterval(() => (unseen = unseen.filter((one) => !document.querySelector(one))), 20);
        }""",
        [selector for rule in rules for selector in rule.strip().split(",\n")],
    )
    app.start("A handout of sentences").go("Clusters").go("Grid").upload(corpus / "gabmap/Dutch613.txt").go(
        "Clusters"
    ).choose("Measure", "pmi")
    assert app.page.evaluate("unseen") == []


def test_the_scripts_find_what_they_look_for(visitor, paused):
    app = visitor()
    app.page.add_init_script("performance.setResourceTimingBufferSize(5000)")
    app.open().offer_text(SURVEY).click("Rewriting rules: 9 rules, switched off")
    assert ask(app, 'inOpenPanel("import-preview")') and ask(app, 'isInDataEditor(document.querySelector("canvas"))')
    expect(app.click("Import a file or pasted text").button("Use this")).to_be_hidden()
    assert not ask(app, 'inOpenPanel("import-preview")')
    app.button("Save as an orthography profile").focus()
    assert ask(app, "downloadButtonAt(document.activeElement)") and ask(app, 'scriptIs("notRunning")')
    with paused():
        app.link("Trees").click()
        assert ask(app, 'scriptIs("rerunRequested")')
    steps = app.settle().page.evaluate("history.length")
    assert app.enter("Clusters", 2).page.url.endswith("count=2") and app.page.evaluate("history.length") == steps


def test_when_the_server_is_away_the_page_says_that_typing_is_safe(visitor):
    port = driver.free_port()
    with driver.server(port) as (address, _):
        app = visitor(at=address).open()
    note = app.page.locator(".dl-remark")
    expect(note).to_contain_text("What you have typed is safe in this browser")
    expect(app.page.get_by_test_id("stConnectionStatus")).to_be_visible()
    assert (
        app.link("Guide").evaluate("link => link.getBoundingClientRect().right")
        < (app.page.get_by_test_id("stConnectionStatus").bounding_box()["x"])
    )
    with driver.server(port):
        expect(note).to_be_hidden(timeout=60_000)
