"""Each screen's address gives a second browser the same view, after every control on it has been changed."""

import pytest

from dendrolect.grid.comparison import PARTS

# By its label, the state of each control that has one.
_CONTROLS = """() => {
    const main = document.querySelector("[data-testid=stMain]");
    const isShown = (one) => one.closest("label, details, div").checkVisibility();
    const all = (selector) => [...main.querySelectorAll(selector)].filter(isShown);
    const chosen = (group) => group.querySelector(":checked, [aria-checked=true], [aria-selected=true]");
    const label = (one) => one.ariaLabel || one.closest("label")?.innerText || one.role;
    const chips = (one) => one.closest(".dl-several")?.innerText ?? "";
    const value = (one) => (one.type === "checkbox" ? one.checked : one.value + chips(one));
    const words = (one) => (one?.closest("label") ?? one)?.innerText;
    return Object.fromEntries([
        ...all("select, input:not([type=radio], [type=file], [type=search])").map((one) => [label(one), value(one)]),
        ...all("[role=radiogroup], [role=tablist]").map((one) => [label(one), words(chosen(one))]),
        ...all("[data-testid=stExpander] > details").map((one) => [one.querySelector("summary p").innerText, one.open]),
    ]);
}"""
SETTINGS = [("choose", "Measure", "pmi"), ("choose", "Linkage", "Neighbour joining"), ("choose", "Outgroup", "Tena")]
COUNT = ("enter", "Clusters", 3)
CHANGES = {
    "Grid": [
        ("click", "IPA letters"),
        ("click", "Checks: likely slips, and habits of sources"),
        ("click", "How words are read: preset phonetic"),
        ("click", "Change its parts"),
        ("choose", "See an item's cells split into segments", "two"),
        ("click", "Rewriting rules: 9 rules, switched off"),
    ],
    "Items": [*SETTINGS, COUNT, ("choose", "Item", "will come")],
    "Distances": [
        *SETTINGS,
        COUNT,
        ("click", "Grid order"),
        ("choose", "First variety", "Loja"),
        ("choose", "Second variety", "Napo"),
        ("click", "Largest distance first"),
        ("click", "Recurring sound correspondences"),
        ("click", "The costs that were learnt"),
        ("click", "Compare any two words"),
        ("enter", "First word", "ʧai & co"),
        ("enter", "Second word", "ʧi"),
    ],
    "Trees": [
        *SETTINGS,
        COUNT,
        ("click", "Tanglegram: set another tree against this one"),
        ("choose", "The other tree's linkage", "Ward"),
        ("choose", "The other tree's measure", "ldn"),
    ],
    "Clusters": [
        *SETTINGS,
        ("enter", "Height", 0.7),
        ("click", "Branch lengths"),
        ("choose", "Known groups", "None"),
        ("click", "What makes each group?"),
        ("select_cluster", 2),
        ("choose", "Against", "cluster 1 (Imbabura, Calderón)"),
    ],
    "Stability": [
        *SETTINGS,
        COUNT,
        ("enter", "Draws, up to 10,000", 200),
        ("enter", "Seed", 7),
        ("press", "Run the bootstrap over items"),
        ("click", "Another way: the bootstrap over rows"),
        ("click", "Another way: the noise test"),
    ],
    "Map": [
        *SETTINGS,
        COUNT,
        ("click", "Distance from one variety"),
        ("choose", "Variety", "Loja"),
        ("click", "One item"),
        ("choose", "Item", "two"),
        ("enter", "Only whether a form holds these sounds", "ʃ"),
        ("click", "Against geography"),
    ],
    "Steps": [*SETTINGS, ("press", "Next"), ("click", "All joins")],
    "Export": [
        *SETTINGS,
        COUNT,
        ("choose", "Figure", "Tanglegram"),
        ("choose", "The other tree's linkage", "Ward"),
        ("choose", "The other tree's measure", "ldn"),
        ("choose", "Figure", "Map: distance from one variety"),
        ("choose", "Variety", "Loja"),
        ("choose", "Figure", "Map: one item"),
        ("choose", "Item", "two"),
        ("enter", "Only whether a form holds these sounds", "ʃ"),
        ("click", "One column"),
        *(("click", label) for label in ("Black and white", "Title", "Caption")),
        ("click", "Report, tables and files for other tools"),
    ],
}
# These change the data or their names, which no address holds.
OF_THE_WORK = {
    "Grid": ("Title", "Import", "Preset", "First morpheme", "Use the rules", *(label for label, _ in PARTS.values())),
    "Clusters": ("Name of cluster",),
}


def view(app):
    # The browser's own notes, such as that on the port, are no part of it.
    notes = app.page.locator(".dl-notes").inner_text()
    pictures = app.page.locator(".st-key-printed img").evaluate_all("all => all.map(one => one.src)")
    app.page.evaluate("document.activeElement.blur()")
    # A chart that has been redrawn has its texts in another order.
    words = sorted(app.settle().text().replace(notes, "").split())
    return app.page.evaluate(_CONTROLS), words, pictures


@pytest.mark.parametrize("screen", CHANGES)
def test_a_second_browser_gets_the_same_view(visitor, screen):
    teacher, student = visitor().open().go(screen), visitor()
    states = [view(teacher)[0]]

    def shared(address):
        return view(student.open(address.removeprefix(f"{teacher.address}/")))

    for method, *arguments in CHANGES[screen]:
        address, before = teacher.page.url, view(teacher)
        states.append(view(getattr(teacher, method)(*arguments))[0])
        if before[0].keys() - states[-1].keys() and (method, *arguments) not in SETTINGS:
            # The change has taken controls off the screen, so the view before it is tried too.
            assert shared(address) == before
    assert shared(teacher.page.url) == view(teacher)
    values = {label: {str(state[label]) for state in states if label in state} for own in states for label in own}
    # Two have another label under another linkage.
    unchanged = [label for label, seen in values.items() if len(seen) < 2 and "merge" not in label.lower()]
    assert not [label for label in unchanged if not label.startswith(OF_THE_WORK.get(screen, ()))]
