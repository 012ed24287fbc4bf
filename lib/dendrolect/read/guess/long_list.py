"""The layout of a list with a row for each variety, meaning and form."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate, combinations, pairwise, permutations

from dendrolect import limits
from dendrolect.grid.numbers import is_number
from dendrolect.grid.vocabulary import FACTS, plain
from dendrolect.messages import Notice, listing
from dendrolect.read.choices import Choices, Question, place_named
from dendrolect.read.guess.content import CAPITAL, DIGIT, IPA, PROSE, Line, sample, with_counted
from dendrolect.read.guess.matrix import which_scale
from dendrolect.read.guess.orientation import orientation
from dendrolect.read.guess.table import stacked_blocks, strays, usual_width
from dendrolect.read.layout import Layout, Part, Verdict
from dendrolect.read.sheet import Place, Rows, cell_at, filled, has_several
from dendrolect.transcription.cells import DITTO_MARKS

_WIDEST = 60
_TESTED_ROWS = 3_000


def _carried(cells: list[str]) -> list[str]:
    def taken(above: str, cell: str) -> str:
        return cell if cell and cell not in DITTO_MARKS else above

    return list(accumulate(cells, taken))


class _Columns:
    """The columns of the rows under the header: a sample of each, its first cells, and its number of values."""

    def __init__(self, rows: Rows, header: int | None, body: list[int], width: int) -> None:
        some, self.length = [rows[at] for at in sample(body)], len(body)
        heads = [] if header is None else rows[header]
        self.lines = [
            Line(Place("column", at), heads[at : at + 1] if cell_at(heads, at) else (), [cell_at(r, at) for r in some])
            for at in range(width)
        ]
        self.lines = with_counted(self.lines)
        self.start = [_carried([cell_at(rows[at], column) for at in body[:_TESTED_ROWS]]) for column in range(width)]
        spread = [rows[at] for at in sample(body, 60_000)]
        self.values = [len({cell_at(row, column) for row in spread} - {""}) for column in range(width)]

    def pairs(self, a: int, b: int) -> int:
        return len(set(zip(self.start[a], self.start[b], strict=True)))

    def follows(self, column: int, key: int) -> bool:
        """Whether the column only says something of the variety, or of the meaning."""
        return self.pairs(column, key) <= 1.05 * len(set(self.start[key])) < 0.8 * len(self.start[key])

    def list_pairs(self, a: int, b: int) -> bool:
        """Whether the two hold the same names, each pair of them once, with numbers beside them."""
        common, rows = set(self.start[a]) & set(self.start[b]), len(self.start[a])
        has_numbers = any(line.is_figures for at, line in enumerate(self.lines) if at not in (a, b))
        is_same = len(common) >= max(2, self.values[a] - 1, self.values[b] - 1) and not self.lines[a].is_figures
        return is_same and has_numbers and self.pairs(a, b) == rows >= len(common) * (len(common) + 1) / 2

    def fit(self, variety: int, item: int) -> float:
        """1 if each row is another pair of these two, and every pair has its row."""
        once = self.pairs(variety, item) / len(self.start[item])
        return once * min(1, once * self.length / (self.values[variety] * self.values[item]))

    def score(self, pair: tuple[int, ...]) -> float:
        variety, item = (self.lines[at] for at in pair)
        told: float = variety.says("variety", "place") + (item.says("item", "translation", "form") or item.is_glosses)
        told += 0.1 * (item.says("item") + item.is_glosses) - 0.5 * (variety.says("item") + item.says("variety"))
        serial = sum(line.is_serial or plain(line.heading).endswith(" id") for line in (variety, item))
        return float(
            self.fit(*pair)
            * 1.6**told
            * 0.6**serial
            * 0.97 ** (variety.share(DIGIT) + item.share(DIGIT))
            * (0.2 if variety.says("detail") else 1)
        )


def _labels(columns: _Columns, free: list[int]) -> tuple[int, int, bool] | None:
    """The columns of variety and meaning, and whether their headings say so."""
    recurring = [at for at in free if 1 < columns.values[at] <= 0.8 * columns.length]
    told = [at for at in free if columns.values[at] and columns.lines[at].says("variety", "place", "item")]
    names = [line for line in columns.lines if line.says("variety", "item") and line.variety > 0.9]
    pairs_of_names = (pair for pair in combinations(recurring[:4], 2) if not names and columns.list_pairs(*pair))
    if named_twice := next(pairs_of_names, None):
        return (*named_twice, True)
    pairs = permutations(sorted({*recurring[:16], *told}), 2)
    best = max((pair for pair in pairs if pair[0] in recurring), key=columns.score, default=None)
    if not best:
        return None
    variety, item = (columns.lines[at] for at in best)
    if variety.says("variety", "place", "detail") and (item.says("item", "translation", "form") or item.is_glosses):
        return (*best, True) if columns.fit(*best) > 0.02 else None
    words = [at for at in _forms(columns, free, best) if not columns.lines[at].is_figures]
    # In a wide table two items may cross by chance, but their words are alike, and further items stand beside them.
    alike = any(
        line.is_alike and not line.is_serial and line.share(IPA) + (not line.heading.istitle())
        for line in (variety, item)
        if line.share(CAPITAL) < 0.5
    )
    if (
        names
        or alike
        or variety.says(*FACTS)
        or item.says(*FACTS)
        or len(words) > 3
        or not _forms(columns, free, best)
        or (variety.is_figures and item.is_figures)
    ):
        return None
    return (*best, False) if columns.fit(*best) >= (0.5 if len(words) <= 1 or columns.length > 200 else 0.7) else None


def _forms(columns: _Columns, free: list[int], labels: tuple[int, ...]) -> list[int]:
    """The columns that could hold the forms, the likeliest first."""
    lines = [columns.lines[at] for at in free if at not in labels and columns.lines[at].given]
    told = ("segments", "ipa", "form", "spelling")
    own = [line for line in lines if line.says(*told) or not any(columns.follows(line.place.at, key) for key in labels)]
    has_text = any(line.fill > 0.5 and not line.is_serial for line in own)
    own = [line for line in own or lines if not line.says("notes", "numbering", *FACTS)]
    own = [
        line
        for line in own
        if not (line.is_serial and line.variety > 0.95 and (line.counts or has_text)) or line.says(*told)
    ]
    fullest = max((line.fill for line in own if not line.is_figures), default=0)
    own = [line for line in own if line.fill >= fullest * (0.999 if line.says("segments") else 0.5)]
    # Remarks beside a column of numbers are few.
    own = [line for line in own if line.fill > 0.5 or line.says(*told)] or own

    def rank(line: Line) -> tuple[float, ...]:
        is_text = not line.is_figures and line.share(PROSE) < 0.5 and not line.says("codes", "partial codes")
        has_ipa, is_form = line.share(IPA) > 0.1, plain(line.heading) == "form"
        return line.says("segments"), is_text, has_ipa, line.says("ipa"), is_form, line.says("form"), line.variety > 0.3

    return [line.place.at for line in sorted(own, key=rank, reverse=True)]


def _which_way(columns: _Columns, variety: int, item: int, form: int) -> str | None:
    cells = dict(zip(zip(columns.start[variety], columns.start[item], strict=True), columns.start[form], strict=True))
    names, glosses = (sample(list(dict.fromkeys(columns.start[at])), 24) for at in (variety, item))
    rows = [Line(Place("row", 0), (), [cells.get((name, gloss), "") for gloss in glosses]) for name in names]
    side, top = columns.lines[variety], columns.lines[item]
    heading = side.headings if not top.says("item", "variety") else ["Variety" if top.says("item") else "Meaning"]
    return orientation(rows, replace(side, headings=heading, cells=names), replace(top, cells=glosses))[0]


def long_layout(rows: Rows, choices: Choices) -> Layout | None:
    width, asked = usual_width(rows), choices.roles
    chosen = tuple(place.at for place in map(place_named, choices.long_columns) if place)
    if width < 3 or (width > _WIDEST and not chosen):
        return None
    aside = {place.at: "asked" for place, role in asked.items() if (place.axis, role) == ("row", "aside")}
    used = [at for at, row in enumerate(rows) if at not in aside and any(row)]
    most = Counter(filled(rows[at]) for at in sample(used, 600) if has_several(rows[at])).most_common(1) or [(0, 0)]
    full = (at for at in used if filled(rows[at]) >= max(3, 0.7 * most[0][0]) and not rows[at][0].startswith("# "))
    top = choices.header_row - 1 if choices.header_row else next(full, None)
    if top is None or top == used[-1]:
        return None
    # Of a form that begins with # or @ the row is full. Of a comment or a LingPy setting it is not.
    marked = [at for at in used if at > top and rows[at][0][:1] in ("#", "@")]
    numbered = sum(rows[at][0].isdigit() for at in sample(used)) > len(sample(used)) / 3
    aside |= {at: "" for at in marked if numbered or filled(rows[at]) < 3}
    aside |= {at: why for at, why in strays(rows).items() if at > top and why != "comments"}
    aside |= {at: "titles" for at in used if at < top} | {at: "" for at in used if at > top and rows[at] == rows[top]}
    body = [at for at in used if at > top and at not in aside]
    recurs = sum(
        cell in {cell_at(rows[at], c) for at in body[:_TESTED_ROWS]} for c, cell in enumerate(rows[top]) if cell
    )
    # A number is no heading either.
    recurs += any(map(is_number, rows[top]))
    header = None if choices.header_row == 0 or (recurs > 1 and not choices.header_row) else top
    body = body if header is not None else [top, *body]
    if not body:
        return None
    # What the user has set aside may still hold a name that is written once, or the word that a ditto mark repeats.
    spared = [at for at, why in aside.items() if why == "asked" and at > top and has_several(rows[at])]
    # The header, typed again, holds neither.
    headings = set() if header is None else set(map(plain, filter(None, rows[header])))
    spared = [at for at in spared if len(headings.intersection(map(plain, rows[at]))) < 2]
    listed = sorted([*body, *spared])
    columns = _Columns(rows, header, listed, max(width, len(rows[top]), *(at + 1 for at in chosen)))
    free = [at for at in range(len(columns.lines)) if asked.get(Place("column", at), "words") == "words"]
    found = (*chosen[:2], True) if chosen else _labels(columns, free) or (choices.holds == "long" and (0, 1, False))
    forms = found and (list(chosen[2:]) or _forms(columns, free, found[:2]))
    if not found or not forms:
        return None
    if not found[2] and choices.holds != "long":
        # Words recur as labels do in a table of a few rows, and names recur in one that goes on in blocks.
        start = [row + [""] * (len(columns.lines) - len(row)) for row in rows[:_TESTED_ROWS]]
        is_small = 2 * sum(has_several(rows[at]) for at in body[:_TESTED_ROWS]) < width
        blocks = (block for at in found[:2] for block in stacked_blocks(start, at)[1:])
        if is_small or any(heads or header is not None for heads, _ in blocks):
            return None
    (variety, item), form, question = found[:2], forms[0], None
    holds = choices.holds if choices.holds not in (None, "long") else "words"
    # A list of pairs has the same names in both columns.
    in_pairs = len(set(columns.start[variety]) & set(columns.start[item])) >= max(1, columns.values[item] - 1)
    way = "rows" if found[2] or in_pairs else _which_way(columns, variety, item, form)
    variety, item = (item, variety) if way == "columns" else (variety, item)
    line, named = columns.lines[form], [str(Place("column", at)) for at in (variety, item, form)]
    rivals = [
        at for at in forms[1:] if columns.lines[at].is_figures == line.is_figures and columns.lines[at].variety > 0.3
    ]
    if not way:
        answers = {named[0].replace("c", "C", 1): named, named[1].replace("c", "C", 1): [named[1], named[0], named[2]]}
        text = f"This is a list with one form a row. Does {named[0]} or {named[1]} name the varieties?"
        places = [Place("column", at) for at in (variety, item)]
        question = Question(text, {answer: {"long_columns": lines} for answer, lines in answers.items()}, places)
    elif line.is_figures and not choices.holds:
        kinds = {"Cognate codes": {"holds": "codes"}, "Amounts": {"holds": "numbers"}}
        question = (
            which_scale() if in_pairs else Question(f"Does {named[2]} hold codes or amounts?", kinds, [line.place])
        )
    elif (
        rivals
        and not line.says("segments", "ipa", "form")
        and line.share(IPA) <= 4 * columns.lines[rivals[0]].share(IPA)
    ):
        places = [Place("column", at) for at in (form, *rivals)]
        options = {str(place).replace("c", "C", 1): {"long_columns": [*named[:2], str(place)]} for place in places}
        question = Question(f"Which of {listing(map(str, places))} holds what is to be compared?", options, places)
    limits.check_shape(*sorted(min(columns.values[at], limits.CELLS) // 2 for at in (variety, item)))

    further = [columns.lines[at] for at in free if at not in (variety, item, form) and columns.values[at]]
    coded = [line for kind in ("codes", "partial codes") for line in further if line.says(kind)]
    facts = [line for line in further if line.says(*FACTS) and not line.says("detail") and line not in coded]
    verdicts = {line.place: Verdict("aside") for line in columns.lines} | {f.place: Verdict("about") for f in facts}
    verdicts |= {line.place: Verdict("codes") for line in coded[:1] if "codes" not in asked.values()}
    verdicts |= {place: Verdict(role) for place, role in asked.items() if place.axis == "column" and role != "words"}
    roles = zip((variety, item, form), ("names", "glosses", "words"), strict=True)
    verdicts |= {Place("column", at): Verdict(role) for at, role in roles}  # type: ignore[arg-type]
    verdicts |= {Place("row", at): Verdict("aside", why) for at, why in aside.items()}
    taken = [columns.lines[at].heading or str(Place("column", at)) for at in (variety, item, form)]
    return Layout(
        "long",
        holds,
        rows,
        verdicts,
        (Notice("Read as a long list: varieties from {}, items from {}, cells from {}.".format(*taken)),),
        question,
        header,
        about=tuple(
            Part(line.heading, (line.place.at,)) for line in columns.lines if verdicts[line.place].role == "about"
        ),
        spared=tuple(Place("row", at) for at in spared),
        codes=dict(
            zip([line.place], (place.at for place, (role, _) in verdicts.items() if role == "codes"), strict=False)
        ),
        long_columns=(variety, item, form),
        loans=next((line.place.at for line in further if line.says("loans")), None),
        qualifiers=(
            tuple(line.place.at for line in further if line.says("variety")),
            tuple(line.place.at for line in further if line.says("numbering")),
        ),
        written_once=tuple(
            at for at in (variety, item) if _is_written_once([cell_at(rows[r], at) for r in listed[:500]])
        ),
    )


def _is_written_once(cells: list[str]) -> bool:
    """Whether an empty cell means the one above."""
    return cells.count("") > 0.15 * len(cells) and not any(a and a == b for a, b in pairwise(cells))
