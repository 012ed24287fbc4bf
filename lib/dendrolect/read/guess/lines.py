"""Where a table's labels and words are: first in outline, then line by line."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from dendrolect.grid.vocabulary import FACTS, says
from dendrolect.messages import InputError
from dendrolect.read.choices import LABEL_CHOICE, Choices
from dendrolect.read.guess.content import CODE, FIGURES, IPA, LETTER_CODES, Line, pooled, sample, with_counted
from dendrolect.read.guess.orientation import orientation
from dendrolect.read.guess.roles import CODES, DOUBT, Side, label_score
from dendrolect.read.layout import WORDS, Verdict
from dendrolect.read.sheet import Axis, Place, Rows, has_several

CROSSING: dict[Axis, Axis] = {"row": "column", "column": "row"}


@dataclass
class Lines:
    """What is known so far of the rows, or of the columns."""

    used: list[int]
    # The first line that runs the whole way, and the line that names the crossing ones.
    first: int
    label: int | None
    words: list[Line] = field(default_factory=list)
    others: dict[Line, Verdict] = field(default_factory=dict)
    # Lines of words that the user has set aside. Names may stand over them, so they still count in the guess.
    spared: list[Line] = field(default_factory=list)
    # The lines that hold further forms for the one before, whether or not they are set aside.
    further: set[int] = field(default_factory=set)

    @property
    def doubted(self) -> list[Line]:
        """Lines past the first that may hold words."""
        return [line for line, verdict in self.others.items() if verdict == DOUBT and line.place.at > self.first]

    @property
    def heads(self) -> list[int]:
        """The lines in which the crossing ones have their headings, the nearest first."""
        start = min((line.place.at for line in (*self.words[:1], *self.doubted, *self.spared)), default=0)
        before = [at for at in self.used if at < start and at != self.label][::-1][:6]
        return before if self.label is None else [self.label, *before]


Known = dict[Axis, Lines]


def _is_full(cells: Sequence[str]) -> bool:
    """Mostly filled, or at even steps, as names are that each stand over several columns."""
    places = [at for at, cell in enumerate(cells) if cell]
    steps = {b - a for a, b in zip(places, [*places[1:], len(cells)], strict=False)}
    return len(places) > 0.6 * len(cells) or (len(places) > 1 and len(steps) == 1 and places[0] < min(steps))


def outline(rows: Rows, choices: Choices) -> tuple[Known, bool]:
    """A first idea of where the labels and the words are, and whether these are no words but values."""
    used = [at for at, row in enumerate(rows) if has_several(row)] or [at for at, row in enumerate(rows) if any(row)]
    if not used:
        raise InputError("No words are left beside the names. Check what is set aside.")
    columns = [at for at in range(len(rows[0])) if any(rows[row][at] for row in used)]
    lower = sample(used[min(len(used) // 3, 12) :])
    lines = [Line.of(rows, "column", at, used[:1] if len(used) > 1 else (), lower) for at in sample(columns, 96)]
    lines = with_counted(lines)
    labels = next((line for line in lines if line.given and not line.is_figures), None)
    labels = labels if labels and (labels.variety > 0.7 or not labels.is_codes) else None
    lines = [line for line in lines if line is not labels and (line.given or line.dittos)]
    lines = [line for line in lines if not line.says(*FACTS, "notes", "numbering")]
    values = [
        line
        for line in lines
        if (line.is_codes or line.share(FIGURES) >= (0.6 if len(line.given) > 3 else 0.5)) and not line.dittos
    ]
    text = [line for line in lines if line not in values]
    of_values = len(values) > 1.5 * len(text) and not pooled(text).share(IPA)
    of_values = {"words": False, "numbers": True}.get(choices.holds or "", of_values)
    wanted = [line.place.at for line in (values if of_values else text)] or columns[1:] or columns
    span = [at for at in columns if wanted[0] <= at <= wanted[-1]]
    full = (at for at in used if any(_is_full([rows[at][c] for c in across]) for across in (wanted, span)))
    full = (at for at in full if at not in used[:2] or not Line.of(rows, "row", at, (), columns[1:48]).is_marks)
    top = choices.header_row - 1 if choices.header_row else next(full, used[0])
    body = [at for at in used if at > top]
    if not body:
        raise InputError(f"There is nothing under the header in row {top + 1}. The file may have been cut short.")
    lines = [Line.of(rows, "column", at, (top,), sample(body)) for at in columns[:12]]
    named = (line for line in lines if line.fill > 0.3 and line.variety > 0.6 and not line.is_serial)
    left = next((line.place.at for line in named), columns[0])
    left = columns[0] if of_values and left > wanted[0] + 1 else left
    inner = [at for at in wanted if at > left] or columns[1:]
    return {
        "row": Lines(used, top, top, [Line(Place("row", at), (), ()) for at in body]),
        "column": Lines(columns, left, left, [Line(Place("column", at), (), ()) for at in inner]),
    }, of_values


def judged(rows: Rows, axis: Axis, known: Known, are_items: bool, of_values: bool, choices: Choices) -> Lines:
    """The lines along one side, by their cells in what seem to be the crossing lines of words."""
    own, crossing, asked = known[axis], known[CROSSING[axis]], choices.roles
    across, heads = sample(sorted(line.place.at for line in crossing.words + crossing.spared)), crossing.heads
    lines = [Line.of(rows, axis, at, heads, across) for at in own.used]
    if crossing.label is None:
        lines = [replace(line, headings=[str(line.place)]) for line in lines]
    lines = with_counted(lines)
    chosen = getattr(choices, LABEL_CHOICE[axis])
    before = [line for line in lines if line.place.at < own.first]
    for line in () if of_values or chosen else lines[len(before) : -2]:
        is_told = line.says("variety") or (line.says("item") and not line.is_figures)
        if is_told or not (line.is_serial or (line.is_marks and not are_items)):
            break
        before.append(line)
    first = lines[len(before)] if chosen != 0 and len(before) < len(lines) else None
    rest = lines[len(before) + bool(first) :]
    figures = [line.place.at for line in crossing.others if line.is_figures][:24]
    there = {line: Line.of(rows, axis, line.place.at, (), figures) for line in rest[:3] if not line.share(IPA)}
    headers = (line for line, own in there.items() if own.fill > 0.5 and own.share(CODE) < 0.5)
    side = Side(first, rest, are_items, of_values, frozenset(headers), choices.holds == "codes")
    found = side.verdicts() | {line: side.verdict(line, 5) for line in before}
    found |= {line: Verdict("aside", "titles") for line in before if line.fill < 0.5 and not line.says(*FACTS)}
    if first:
        told = ("variety", "place") if are_items else ("item",)
        rivals = [line for line in found if line.says(*told) or (line in before and line.is_glosses)]
        rivals = [line for line in rivals if line.variety * line.fill > 0.3]
        rivals = [line for line in lines if line.place.at + 1 == chosen and line is not first] or rivals
        found[first] = side.first_verdict(before, rivals[0] if rivals else None)
        if are_items and (rivals or found[first] == WORDS):
            # The names stand elsewhere, so an item with few different words may lie before the first full line.
            inner = (line for line in before[0 if rivals else 1 :] if line not in rivals and not line.is_serial)
            found |= {line: side.verdict(line, side.weight(line, "start")) for line in inner}
    spared = [line for line in rest if found.get(line, DOUBT) == DOUBT and asked.get(line.place) == "aside"]
    found |= {line: Verdict(asked[line.place], "asked") for line in lines if line.place in asked}
    found = {line: found[line] for line in lines if found.get(line, WORDS).role != "words"}

    fit = [line for line, verdict in found.items() if line.place not in asked and verdict != CODES]
    fit = [line for line in fit if line.variety * line.fill > (0.6 if of_values and are_items else 0.2)]
    fit = [line for line in fit if not (line.is_figures and line.says(*FACTS, "totals"))]
    fit = [line for line in fit if line is first or not says(line.heading, "notes")]
    label = max(fit, key=partial(label_score, of_varieties=are_items), default=None) if chosen is None else None
    label = next((line for line in lines if line.place.at + 1 == chosen), label)
    if label and (chosen or found[label] != DOUBT or label is not first):
        found[label] = Verdict("names" if are_items else "glosses")
    if label and axis == "row":
        found |= {
            line: side.verdict(line, 5)
            for line in lines[: lines.index(label)]
            if line not in found and line.place not in asked
        }
    words = [
        line for line in lines if line not in found and (line.given or (line.headings and crossing.label is not None))
    ]
    if not (words := words or [line for line, verdict in found.items() if verdict == DOUBT]):
        raise InputError("No words are left beside the names. Check the separator, and what is set aside.")
    return Lines(
        own.used, first.place.at if first else own.first, label.place.at if label else None, words, found, spared
    )


def turned(rows: Rows, known: Known, of_values: bool, holds: str | None) -> tuple[str | None, str]:
    down, across = ([line.place.at for line in known[axis].words] for axis in ("row", "column"))
    if min(len(down), len(across)) <= 1:
        return "columns" if len(across) > 1 and not of_values else "rows", "one variety alone could not be compared"
    down, across = sample(down, 24), sample(across, 24)
    wordy = [at for at in across if not Line.of(rows, "column", at, (), down).is_bookkeeping]
    words = [line for at in down if not (line := Line.of(rows, "row", at, (), wordy or across)).is_bookkeeping]
    # A second row of headings repeats itself, which would pass for like words along a row.
    words = words[1:] if len(words) > 2 and words[0].variety < min(0.4, words[1].variety, words[2].variety) else words
    top, left = known["row"].first, known["column"].first
    sides = [Line.of(rows, "column", at, (top, *down[:2]), down) for at in known["column"].used if at <= left]
    side = next((line for line in sides if line.says("variety", "item") and line.variety > 0.6), sides[-1])
    side = replace(side, headings=[rows[top][side.place.at]] if rows[top][side.place.at] else side.headings[:1])
    tops = [Line.of(rows, "row", at, (), across) for at in (top, *down[:2])]
    way, reason = orientation([] if of_values else words, side, next((t for t in tops if t.is_glosses), tops[0]))
    are_codes = (
        holds == "codes" or pooled(Line.of(rows, "row", at, (), across) for at in down).share(LETTER_CODES) > 0.9
    )
    if of_values and not (are_codes and way) and not side.says("item"):
        # Where the labels across the top look more like names, the table may be the other way round.
        is_turned = way == "columns" and not side.is_serial
        return (None, "") if is_turned else ("rows", "a table of numbers has a row for each")
    return way, reason
