"""Acts at random and at human speed, in two tabs, over a slow network to a server that stalls.

No act waits for the one before it to be confirmed, unless a person would have to. At the end the store, both screens
and a plain model must agree. DENDROLECT_ACTS and DENDROLECT_SEED give a longer or another run.
"""

import os
import random
from copy import deepcopy
from unittest.mock import ANY

from playwright.sync_api import expect

from tests.browser import slow

ACTS = [
    "edit",
    "edit",
    "paste",
    "undo",
    "rename",
    "retitle",
    "cut",
    "linkage",
    "import_",
    "screen",
    "reload",
    "other_tab",
]
SCREENS = ["Distances", "Trees", "Clusters", "Map"]


class Tab:
    """The model of one tab: its work, and that work as the tab last stored or loaded it."""

    def __init__(self, app, id, work):
        self.app, self.screen = app, "Grid"
        self.load(id, work)

    def load(self, id, work):
        self.id, self.work, self.stored, self.past = id, deepcopy(work), deepcopy(work), []


class Person:
    def __init__(self, app, new_tab, chance):
        self.new_tab, self.chance, self.kept, self.words = new_tab, chance, {}, 0
        self.tabs, self.must_wait = [Tab(app, "", None)], False

    @property
    def current(self):
        return self.tabs[0]

    def word(self):
        self.words += 1
        return f"ʃa{self.words}"

    def unused(self, title):
        taken = {work["title"] for work in self.kept.values()}
        return next(t for t in (title, *(f"{title} ({n})" for n in range(2, 999))) if t not in taken)

    def store(self):
        """The rule for keeping: in its place, or as a copy if another tab has changed it."""
        tab = self.current
        if self.kept[tab.id] not in (tab.stored, tab.work):
            tab.id, tab.work["title"] = self.word(), self.unused(f"{tab.work['title']} (copy)")
            tab.app.shows(f"kept as a copy: “{tab.work['title']}”")
        self.newest = tab.id
        self.kept[tab.id], tab.stored = deepcopy(tab.work), deepcopy(tab.work)

    def on(self, *screens):
        if self.current.screen not in screens:
            self.screen(self.chance.choice(screens))
        return self.current.app

    def screen(self, name=None):
        tab = self.current
        tab.screen = name or self.chance.choice(["Grid", *SCREENS])
        tab.app.link(tab.screen).click()
        expect(tab.app.link(tab.screen)).to_have_attribute("aria-current", "page")
        expect(tab.app.field("Title" if tab.screen == "Grid" else "Clusters")).to_be_visible()
        expect(tab.app.page.locator("[data-stale=true]")).to_have_count(0)

    def type_at(self, row, column, text):
        app, rows = self.on("Grid"), self.current.work["rows"]
        self.current.past.append(deepcopy(rows))
        app.cell(row, column).click()
        app.page.keyboard.type(text + "\n", delay=40)
        rows[row + 1][column + 1] = text
        self.store()

    def edit(self):
        self.type_at(self.chance.randrange(4), self.chance.randrange(3), self.word())

    def rename(self):
        self.type_at(*self.chance.choice([(self.chance.randrange(4), -1), (-1, self.chance.randrange(3))]), self.word())

    def paste(self):
        app, rows = self.on("Grid"), self.current.work["rows"]
        self.current.past.append(deepcopy(rows))
        top, left = self.chance.randrange(4), self.chance.randrange(2)
        block = [[self.word(), self.word()] for _ in range(2)]
        app.paste(top, left, "\n".join(map("\t".join, block)))
        if top + 2 == len(rows):
            rows.append([f"Variety {len(rows)}", "", "", ""])
        for at, line in enumerate(block, top + 1):
            rows[at][left + 1 : left + 3] = line
        self.store()
        # On to the next row, which may exist only once the paste is done.
        self.current.past.append(deepcopy(rows))
        rows[top + 2][left + 1] = self.word()
        app.page.keyboard.press("ArrowDown")
        app.page.keyboard.type(rows[top + 2][left + 1] + "\n", delay=40)
        self.store()

    def undo(self):
        if not self.current.past:
            self.edit()
        self.on("Grid").button("Undo").click()
        self.current.work["rows"], self.must_wait = self.current.past.pop(), True
        self.store()

    def retitle(self):
        field, self.current.work["title"] = self.on("Grid").field("Title"), self.word()
        field.fill(self.current.work["title"])
        field.press("Enter")
        self.store()

    def cut(self):
        work, field = self.current.work, self.on(*SCREENS).field("Clusters")
        work["count"] = self.chance.choice([count for count in (1, 2, 3, 4) if count != work["count"]])
        field.fill(str(work["count"]))
        field.press("Enter")
        self.store()

    def linkage(self):
        work = self.current.work
        if work["count"] is None:
            self.cut()
        work["linkage"] = self.chance.choice(sorted({"single", "complete", "average", "ward"} - {work["linkage"]}))
        self.on(*SCREENS).field("Linkage").select_option(work["linkage"].capitalize())
        self.store()

    def import_(self):
        rows = [["Variety", "sun", "moon", "star"], *([v, *(self.word() for _ in range(3))] for v in "ABCD")]
        app, title = self.on("Grid"), self.unused("Pasted text")
        app.offer_text("\n".join(map("\t".join, rows))).button("Use this").click()
        expect(app.cell(0, 0)).to_have_text(rows[1][1])
        self.newest = self.word()
        self.kept[self.newest] = {"title": title, "rows": rows, "linkage": "complete", "count": None}
        self.current.load(self.newest, self.kept[self.newest])

    def reload(self):
        tab = self.current
        # The page asks before it drops an undo that is on its way, and the person then waits.
        if self.must_wait:
            tab.app.settle()
        tab.app.page.reload()
        tab.app.settle()
        tab.load(tab.id, self.kept[tab.id])
        self.must_wait = False

    def other_tab(self):
        self.current.app.settle()
        if len(self.tabs) == 1:
            self.tabs.append(Tab(self.new_tab().open(), self.newest, self.kept[self.newest]))
        self.tabs.reverse()
        self.current.app.page.bring_to_front()


def as_modelled(title, project):
    grid = project["grid"]
    rows = [["Variety", *grid["items"]], *map(list, zip(grid["varieties"], *grid["columns"], strict=True))]
    assert project["cut"]["height"] is None
    return {"title": title, "rows": rows, "linkage": project["linkage"], "count": project["cut"]["count"]}


def test_the_store_the_screens_and_a_model_agree(visitor, server):
    seed, length = int(os.environ.get("DENDROLECT_SEED", 1)), int(os.environ.get("DENDROLECT_ACTS", 24))
    chance, lateness = random.Random(seed), random.Random(seed)
    # Every kind of act comes once in each round.
    acts = [act for _ in range(-(-length // len(ACTS))) for act in chance.sample(ACTS, len(ACTS))][:length]
    with slow.network(server[0], 0.04, lambda _: lateness.uniform(0, 0.15)) as address, slow.stalling(server[1], seed):
        first = visitor(at=address).open()
        person = Person(first, lambda: visitor(beside=first, at=address), chance)
        for act in ["import_", *acts]:
            print(act)
            getattr(person, act)()
            person.current.app.page.wait_for_timeout(chance.uniform(50, 400))

        for _ in person.tabs:
            work = person.current.work
            assert person.on("Grid").settle().rows() == work["rows"]
            assert person.current.app.field("Title").input_value() == work["title"]
            app = person.on("Clusters").settle()
            assert app.field("Linkage").input_value() == work["linkage"].capitalize()
            assert len(app.clusters()) == int(app.field("Clusters").input_value()) == (work["count"] or ANY)
            person.tabs.reverse()
        kept = {title: as_modelled(title, project) for title, project in app.kept().items()}
        assert kept == {work["title"]: work for work in person.kept.values()}
