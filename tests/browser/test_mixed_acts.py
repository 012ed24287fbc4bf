"""Acts at random and at human speed, in two tabs, over a slow network to a server that stalls.

No act waits for the one before it to be confirmed, unless a person would have to. At the end the store, both screens
and a plain model must agree. DENDROLECT_ACTS and DENDROLECT_SEED give a longer or another run.
"""

import os
import random
from copy import deepcopy
from itertools import product
from unittest.mock import ANY

from playwright.sync_api import expect

from tests.browser import slow

ACTS = [
    *("edit", "retype", "paste", "sort_and_paste", "undo", "rename", "retitle", "judge", "leave_out"),
    *("cut", "linkage", "outgroup", "save_cut", "import_", "screen", "reload", "other_tab"),
]
SCREENS = ["Distances", "Trees", "Clusters", "Map"]
LINKAGES = {name: name.capitalize() for name in ("single", "complete", "average", "ward")} | {"nj": "Neighbour joining"}
# Words of one alphabet share no sound class with those of the other, and so are never taken for each other.
ALPHABETS = ("ptkia", "mlruo")
# What an undo takes back, and what a saved cut holds.
EDITED = ("rows", "judged", "left_out")
SAVED = ("linkage", "count", "left_out", "outgroup")
_PLACE_OF_ITEM = (
    "item => [...document.querySelector('.dl-judging select').options].findIndex(one => one.ariaLabel === item)"
)
# Those of a line on Items, and those of its whole set.
_VARIETIES = """line => [line, line.closest(".set")].map(
    (part) => [...part.querySelectorAll(".variety")].map((one) => one.lastChild.textContent)
)"""


def new_work(title, rows):
    """Every decision goes by names. `judged` gives the set of each (variety, item) that is judged."""
    decisions = {"judged": {}, "left_out": set(), "outgroup": set(), "saved": []}
    return {"title": title, "rows": rows, "linkage": "complete", "count": None, **decisions}


def rename_in(work, old, new):
    def renamed(names):
        return type(names)(new if name == old else name for name in names)

    work["judged"] = {renamed(cell): own for cell, own in work["judged"].items()}
    for decisions in (work, *work["saved"]):
        decisions.update({part: renamed(decisions[part]) for part in ("left_out", "outgroup")})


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

    def word(self, unlike=""):
        self.words += 1
        letters = ALPHABETS[unlike[0] in ALPHABETS[0] if unlike else self.chance.randrange(2)]
        return "".join(letters[self.words // 5**place % 5] for place in range(5))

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

    def remember(self, renaming=None):
        """Before each step that can be undone."""
        self.current.past.append(({part: deepcopy(self.current.work[part]) for part in EDITED}, renaming))

    def put(self, row, column, text):
        """Another word has no judgement."""
        work = self.current.work
        work["rows"][row + 1][column + 1] = text
        work["judged"].pop((work["rows"][row + 1][0], work["rows"][0][column + 1]), None)

    def other_word(self, row, column):
        rows = self.current.work["rows"]
        return self.word(unlike=rows[row + 1][column + 1] if row + 1 < len(rows) else "")

    def type_at(self, row, column, text):
        app = self.on("Grid")
        app.cell(row, column).click()
        app.page.keyboard.type(text + "\n", delay=40)

    def edit(self):
        row, column = self.chance.randrange(4), self.chance.randrange(3)
        self.type_at(row, column, word := self.other_word(row, column))
        self.remember()
        self.put(row, column, word)
        self.store()

    def retype(self):
        """A cell, judged if any is, is emptied and typed anew with a mark more."""
        app, rows, judged = self.on("Grid"), self.current.work["rows"], self.current.work["judged"]
        variety, item = self.chance.choice(sorted(judged) or [(rows[1][0], rows[0][1])])
        row, column = [own[0] for own in rows].index(variety), rows[0].index(item)
        app.cell(row - 1, column - 1).click()
        for text, keys in (("", None), (rows[row][column] + "ː",) * 2):
            app.page.keyboard.type(keys + "\n", delay=40) if keys else app.page.keyboard.press("Backspace")
            self.remember()
            rows[row][column] = text
            self.store()

    def rename(self):
        row, column = self.chance.choice([(self.chance.randrange(4), -1), (-1, self.chance.randrange(3))])
        line, new = self.current.work["rows"][row + 1], self.word().capitalize()
        self.type_at(row, column, new)
        self.remember((old := line[column + 1], new))
        line[column + 1] = new
        rename_in(self.current.work, old, new)
        self.store()

    def paste(self):
        app, rows = self.on("Grid"), self.current.work["rows"]
        top, left = self.chance.randrange(4), self.chance.randrange(2)
        block = [[self.other_word(top + down, left + along) for along in range(2)] for down in range(2)]
        app.paste(top, left, "\n".join(map("\t".join, block)))
        self.remember()
        if top + 2 == len(rows):
            rows.append([f"Variety {len(rows)}", "", "", ""])
        for down, along in product(range(2), repeat=2):
            self.put(top + down, left + along, block[down][along])
        self.store()
        # On to the next row, which may exist only once the paste is done.
        self.remember()
        self.put(top + 1, left, word := self.other_word(top + 1, left))
        app.page.keyboard.press("ArrowDown")
        app.page.keyboard.type(word + "\n", delay=40)
        self.store()

    def sort_and_paste(self):
        """The view is sorted, and the table pasted back with its rows and columns in a third order and one new word."""
        app, rows = self.on("Grid"), self.current.work["rows"]
        row, column = self.chance.randrange(4), self.chance.randrange(3)
        self.remember()
        self.put(row, column, self.other_word(row, column))
        order, lines = [0, *self.chance.sample(range(1, 4), 3)], [rows[0], *self.chance.sample(rows[1:], len(rows) - 1)]
        header = app.grid.locator('.ag-header-cell[col-id="-1"]')
        for then in ("ascending", "descending", "none"):
            header.click()
            expect(header).to_have_attribute("aria-sort", then)
            if then == "descending":
                app.paste(-1, -1, "\n".join("\t".join(line[at] for at in order) for line in lines))
        self.store()
        # Only then are the names known again, by which the next cell is chosen.
        app.settle()

    def judge(self):
        """A form goes to a new set. That judges it, and the set that it leaves."""
        work = self.current.work
        app, item = self.on("Items").settle(), self.chance.choice(work["rows"][0][1:])
        app.field("Item").select_option(index=app.page.evaluate(_PLACE_OF_ITEM, item))
        lines = app.settle().page.locator(".dl-judging .line")
        line = lines.nth(self.chance.randrange(lines.count()))
        moving, together = line.evaluate(_VARIETIES)
        line.get_by_role("button", name="Move to a new set").click()
        self.remember()
        left = next((work["judged"][one, item] for one in together if (one, item) in work["judged"]), self.word())
        work["judged"] |= {(one, item): left for one in together} | dict.fromkeys(product(moving, [item]), self.word())
        self.store()

    def pick(self, label, name, names):
        """In a field for several names, chooses this one, or takes it out if it is chosen."""
        app = self.current.app
        if name in names:
            app.page.get_by_role("button", name=f"Remove {name}", exact=True).click()
        else:
            app.field(label).click()
            app.page.get_by_role("option", name=name, exact=True).click()
        names ^= {name}

    def leave_out(self):
        app, work = self.on("Grid"), self.current.work
        app.button("Only these").click()
        self.remember()
        # At least three varieties go on taking part.
        name = min(work["left_out"], default=self.chance.choice(work["rows"][1:])[0])
        self.pick("Varieties left out", name, work["left_out"])
        app.button("Only these").click()
        expect(app.field("Varieties left out")).to_be_hidden()
        self.store()

    def undo(self):
        if not self.current.past:
            self.edit()
        self.on("Grid").page.locator(".st-key-grid-history").get_by_role("button", name="Undo").click()
        (edited, renaming), self.must_wait = self.current.past.pop(), True
        if renaming:
            rename_in(self.current.work, *reversed(renaming))
        self.current.work |= edited
        self.store()

    def retitle(self):
        field, self.current.work["title"] = self.on("Grid").field("Title"), self.word()
        field.fill(self.current.work["title"])
        field.press("Enter")
        self.store()

    def cut(self):
        work, field = self.current.work, self.on(*SCREENS).field("Clusters")
        work["count"] = self.chance.choice([count for count in (1, 2, 3) if count != work["count"]])
        field.fill(str(work["count"]))
        field.press("Enter")
        self.store()

    def linkage(self, linkage=None):
        work = self.current.work
        if work["count"] is None:
            self.cut()
        work["linkage"] = linkage or self.chance.choice(sorted(LINKAGES.keys() - {work["linkage"]}))
        self.on(*SCREENS).field("Linkage").select_option(LINKAGES[work["linkage"]])
        self.store()

    def outgroup(self):
        work = self.current.work
        if work["linkage"] != "nj":
            self.linkage("nj")
        self.on(*SCREENS)
        self.pick("Outgroup", self.chance.choice(work["rows"][1:5])[0], work["outgroup"])
        self.store()

    def save_cut(self):
        work = self.current.work
        if work["count"] is None:
            self.cut()
        self.on("Clusters").button("Save this cut").click()
        if (saved := {part: deepcopy(work[part]) for part in SAVED}) not in work["saved"]:
            work["saved"].append(saved)
            self.store()

    def import_(self):
        rows = [["Variety", "sun", "moon", "star"], *([v, *(self.word() for _ in range(3))] for v in "ABCD")]
        app, title = self.on("Grid"), self.unused("Pasted text")
        app.offer_text("\n".join(map("\t".join, rows))).button("Use this").click()
        expect(app.cell(0, 0)).to_have_text(rows[1][1])
        self.newest = self.word()
        self.kept[self.newest] = new_work(title, rows)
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


def in_sets(judged):
    """Whatever the sets are called."""
    return {
        frozenset(cell for cell in judged if (judged[cell], cell[1]) == (own, item))
        for (_, item), own in judged.items()
    }


def as_modelled(title, project):
    def chosen(of, left_out):
        assert of["cut"]["height"] is None
        return dict(zip(SAVED, (of["linkage"], of["cut"]["count"], set(left_out), set(of["outgroup"])), strict=True))

    grid = project["grid"]
    judged = {
        (variety, item): sets
        for item, cells in grid["judgements"].items()
        for variety, ((sets, source, *_),) in cells.items()
        if source == "user"
    }
    return {
        "title": title,
        "rows": [["Variety", *grid["items"]], *map(list, zip(grid["varieties"], *grid["columns"], strict=True))],
        "judged": in_sets(judged),
        "saved": [chosen(saved, saved["left_out_varieties"]) for saved in project["saved_cuts"]],
        **chosen(project, grid["left_out_varieties"]),
    }


def test_the_store_the_screens_and_a_model_agree(visitor, server):
    seed, length = int(os.environ.get("DENDROLECT_SEED", 1)), int(os.environ.get("DENDROLECT_ACTS", 2 * len(ACTS)))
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
            assert app.field("Linkage").input_value() == LINKAGES[work["linkage"]]
            assert len(app.clusters()) == int(app.field("Clusters").input_value()) == (work["count"] or ANY)
            person.tabs.reverse()
        kept = {title: as_modelled(title, project) for title, project in app.kept().items()}
        assert kept == {work["title"]: {**work, "judged": in_sets(work["judged"])} for work in person.kept.values()}
