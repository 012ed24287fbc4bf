"""Made-up word lists, and the ways in which linguists lay them out. No heading here is one that the reader knows."""

import random
from dataclasses import dataclass
from itertools import pairwise

import dendrolect as dl
from dendrolect.read.choices import Question
from tests.helpers import read

ENGLISH = [
    "water",
    "sun",
    "moon",
    "star",
    "rain",
    "stone",
    "fire",
    "night",
    "dog",
    "fish",
    "bird",
    "tree",
    "leaf",
    "root",
    "blood",
    "bone",
    "egg",
    "hair",
    "head",
    "ear",
    "eye",
    "nose",
    "ladder",
    "paddle",
    "basket",
    "thunder",
    "yam",
    "rope",
    "spider",
    "frog",
    "door",
    "roof",
    "arrow",
    "needle",
    "honey",
    "salt",
    "goat",
    "field",
    "river",
    "valley",
    "shadow",
    "widow",
    "guest",
    "thief",
    "market",
    "debt",
    "drum",
    "mat",
    "comb",
    "pot",
    "spoon",
    "ash",
    "cloud",
    "knee",
    "tooth",
    "laugh",
    "weave",
    "climb",
    "throw",
    "dig",
]
PLAIN = "ptkbdgmnslrwh", "aeiou"
PHONETIC = "ptkbdɡmnŋsʃlɾwʔ", "aeiouəɛɔ"
SPELT = str.maketrans({"ɡ": "g", "ŋ": "ng", "ʃ": "sh", "ɾ": "r", "ʔ": "q", "ə": "e", "ɛ": "e", "ɔ": "o"})


@dataclass
class Clean:
    varieties: list
    items: list
    rows: list
    is_phonetic: bool


def word(chance, letters=PLAIN, syllables=(2, 3)):
    return "".join(chance.choice(letters[0]) + chance.choice(letters[1]) for _ in range(chance.randint(*syllables)))


def invented(chance, how_many, letters=PLAIN):
    found = {}
    while len(found) < how_many:
        found[word(chance, letters, (3, 4))] = None
    return list(found)


def clean_grid(chance):
    """Each variety descends from an earlier one, by a few sound changes and some new words."""
    size, length = chance.choice([(3, 6), (4, 12), (6, 8), (9, 30), (14, 5), (25, 50), (70, 20), (8, 150)])
    letters, replaced = chance.choice([PLAIN, PHONETIC, PHONETIC]), chance.choice([0.02, 0.1, 0.25])
    rows = [[word(chance, letters) for _ in range(length)]]
    while len(rows) < size:
        changes = str.maketrans({chance.choice(kind): chance.choice(kind) for kind in (*letters, letters[0])})
        parent = chance.choice(rows[:6])
        rows.append([word(chance, letters) if chance.random() < replaced else old.translate(changes) for old in parent])
    for row in rows[1:] if size * length > 100 else ():
        row[:] = [cell if chance.random() > 0.04 else "" for cell in row]
    items = chance.sample(ENGLISH, length) if length < 60 and chance.random() < 0.6 else invented(chance, length)
    return Clean([name.title() for name in invented(chance, size)], items, rows, letters is PHONETIC)


def facts(chance, size):
    """Lines about the varieties."""
    groups = [word(chance).title() for _ in range(2)]
    kinds = [
        [groups[2 * at // size] for at in range(size)],
        [str(chance.randint(12, 90000)) for _ in range(size)],
        [f"{chance.uniform(-60, 60):.3f}" for _ in range(size)],
        [f"{word(chance, syllables=(2, 2))}{chance.randint(1000, 1999)}" for _ in range(size)],
        [f"20{chance.randint(10, 25)}-0{chance.randint(1, 9)}-1{chance.randint(0, 9)}" for _ in range(size)],
        [f"Taken down by {word(chance).title()} near the old mill" for _ in range(size)],
        ["".join(chance.sample("bcdfghjklmnpqrstvwxyz", 3)) for _ in range(size)],
    ]
    return chance.sample(kinds, chance.randint(1, 3))


def about_items(chance, clean):
    length = len(clean.items)
    kinds = [
        [str(at + 1) for at in range(length)],
        [f"Quill-200-{at + 3}" for at in range(length)],
        [str(chance.randint(1, 2000)) if chance.random() < 0.8 else "" for _ in range(length)],
        [("n", "v", "n", "adj")[at % 4] for at in range(length)],
        ["x" if at % 3 else "" for at in range(length)],
        invented(chance, length, ("fvzcjxy", "aeiou")),
    ]
    return chance.sample(kinds, chance.randint(1, 2))


def as_long_list(chance, clean):
    extra = chance.sample(["id", "source", "code", "number"], chance.randint(0, 3))
    order = chance.sample(["variety", "item", "form", *extra], 3 + len(extra))
    entries = [
        (v, i, row[at], at)
        for v, row in zip(clean.varieties, clean.rows, strict=True)
        for at, i in enumerate(clean.items)
    ]
    entries.sort(key=chance.choice([lambda _: 0, lambda entry: entry[3], lambda _: chance.random()]))
    lines = [
        {
            "variety": v,
            "item": i,
            "form": form,
            "id": str(n + 1),
            "source": f"{v} 1998",
            "code": str(len(form)),
            "number": str(at + 1),
        }
        for n, (v, i, form, at) in enumerate(entries)
        if form
    ]
    return [[name.title() for name in invented(chance, len(order))], *([line[key] for key in order] for line in lines)]


def dressed(seed):
    """A clean grid, the rows of a file that holds it, and the traits of that file."""
    chance = random.Random(seed)
    clean = clean_grid(chance)
    if chance.random() < 0.15:
        return clean, as_long_list(chance, clean), ["long"]
    names = ["facts", "item lines", "codes", "spelling", "blocks", "sections", "ditto", "title", "notes", "no glosses"]
    traits = set(chance.sample(names[:-1], chance.randint(0, 3))) if chance.random() > 0.04 else {"no glosses"}
    traits -= set() if clean.is_phonetic else {"spelling"}
    traits -= {"codes"} if "spelling" in traits else set()
    traits -= {"sections", "spelling", "codes", "facts", "item lines"} if "blocks" in traits else set()
    turned, headings = chance.random() < 0.5, (name.title() for name in invented(chance, 20))
    corner = chance.choice(["", next(headings), "Meaning" if turned else "Variety"])
    rows = [list(row) for row in clean.rows]
    if "ditto" in traits:
        rows[1:] = [['"' if a and a == b else b for a, b in zip(*pair, strict=True)] for pair in pairwise(clean.rows)]
    table = [[corner, *clean.items], *([name, *row] for name, row in zip(clean.varieties, rows, strict=True))]

    def with_second_level(table):
        """Each line of words gets a partner, under the same name or under none."""
        spelt, repeated, levels = "spelling" in traits, chance.random() < 0.5, (next(headings), next(headings))
        lines = [[table[0][0], "", *table[0][1:]]]
        for name, *cells in table[1:]:
            partner = [cell.translate(SPELT) if spelt else cell and str(1 + len(cell) % 3) for cell in cells]
            first, second = (partner, cells) if spelt else (cells, partner)
            lines += [[name, levels[0], *first], [name if repeated else "", levels[1], *second]]
        return lines if chance.random() < 0.7 else [[line[0], *line[2:]] for line in lines]

    def flipped(table):
        return [list(line) for line in zip(*table, strict=True)]

    levels = bool(traits & {"codes", "spelling"})
    if levels and not turned:
        table = flipped(with_second_level(flipped(table)))
    if "facts" in traits:
        blank = len(table) - len(clean.varieties) - 1
        for line in facts(chance, len(clean.varieties)):
            at = (
                chance.choice([0, 1, 1, len(table[0])])
                if corner and table[0][0] == corner and not blank
                else len(table[0])
            )
            table = [
                [*row[:at], cell, *row[at:]]
                for row, cell in zip(table, [next(headings), *[""] * blank, *line], strict=True)
            ]
    if levels and turned and "facts" not in traits:
        table = with_second_level(table)
    if "item lines" in traits and len(table[0]) == len(clean.items) + 1:
        for line in about_items(chance, clean):
            is_second_gloss = line[0].isalpha() and len(line[0]) > 3
            after = [row[0] for row in table].index(clean.varieties[0])
            table.insert(after if is_second_gloss else chance.choice([0, after]), [next(headings), *line])
    if "no glosses" in traits:
        table, clean.items = table[1:], [f"item {at + 1}" for at in range(len(clean.items))]
    table = flipped(table) if turned else table
    if "blocks" in traits and len(table[0]) > 4:
        half = len(table[0]) // 2 + 1
        second = [[row[0], *row[half:], *[""] * (2 * half - 1 - len(row))] for row in table]
        table = [*(row[:half] for row in table), *[[]] * chance.randint(0, 1), *second]
    if "sections" in traits:
        first = next(at for at, row in enumerate(table) if (clean.items if turned else clean.varieties)[0] in row)
        for at in ((first + len(table)) // 2, first):
            table.insert(at, [chance.choice([str.upper, str.title])(word(chance)), *[""] * (len(table[0]) - 1)])
    if "title" in traits:
        table = [[f"{next(headings)} survey"], [], *table]
    if "notes" in traits:
        table += [[], [f"Collected by {next(headings)} in the dry season"]]
    return clean, table, sorted(traits) + ["turned"] * turned


def both_ways(varieties, items, rows, corners=("Variety", "Meaning")):
    table = [[corners[0], *items], *([name, *row] for name, row in zip(varieties, rows, strict=True))]
    turned = [list(line) for line in zip(*table, strict=True)]
    return table, [[corners[1], *turned[0][1:]], *turned[1:]]


def cells(varieties, items, rows):
    return {(v, i): cell for v, row in zip(varieties, rows, strict=True) for i, cell in zip(items, row, strict=False)}


def is_clean(grid, clean):
    return cells(grid.varieties, grid.items, grid.rows()) == cells(clean.varieties, clean.items, clean.rows)


def after_answers(text, choices, most=2):
    """The grids that the user can reach by answering."""
    try:
        yield read(text, **vars(choices))
    except Question as question:
        for answer in question.answers.values() if most else ():
            yield from after_answers(text, choices.changed(answer), most - 1)
    except dl.InputError:
        pass
