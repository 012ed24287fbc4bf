"""The wording of the questions on a sheet's shape and lines, and the choices that their answers stand for."""

from collections.abc import Sequence
from typing import Any

from dendrolect.messages import listing, shortened
from dendrolect.read.choices import LABEL_CHOICE, Choices, Question
from dendrolect.read.guess.content import Line
from dendrolect.read.layout import Layout, Proposal
from dendrolect.read.sheet import Place, Rows

# More buttons than this are no help. A click in the preview reaches any other answer.
MOST_ANSWERS = 6
_SHAPES = {
    "wide": "a table with a cell for each word",
    "long": "a list with one form a row",
    "matrix": "a matrix",
    "sentences": "one sentence a row, with its own commas",
}


def capital(text: object) -> str:
    return str(text)[0].upper() + str(text)[1:]


def named(line: Line) -> str:
    return f"{line.place} (“{shortened(line.heading, 30)}”)" if line.heading else str(line.place)


def which_shape(proposals: Sequence[Proposal]) -> Question:
    shapes = ", or ".join(_SHAPES[proposal.layout.shape] for proposal in proposals)
    return Question(f"Is this {shapes}?", {text: own for one in proposals for text, own in one.answers.items()})


def which_way() -> Question:
    answers = {f"In {way}": {"varieties_in": way} for way in ("rows", "columns")}
    return Question("The cells do not show where the varieties are: in rows or in columns?", answers)


def which_scale() -> Question:
    text = "These numbers may be similarities or distances. Does a larger number mean more alike, or less?"
    answers = {"More alike: similarities": {"holds": "similarities"}, "Less alike: distances": {"holds": "distances"}}
    return Question(text, answers)


def codes_or_amounts(text: str) -> Question:
    return Question(text, {"Cognate codes": {"holds": "codes"}, "Amounts": {"holds": "numbers"}})


def _some_kept(places: Sequence[Place], others: Sequence[str], kept: Sequence[Place]) -> dict[str, Any]:
    """The `kept` lines hold words. Each other goes to its list in `others`."""
    changes: dict[str, Any] = {}
    for place, name in zip(places, others, strict=True):
        changes.setdefault("words" if place in kept else name, []).append(str(place))
    return changes


def where_are_the_data(rows: Rows, doubted: Sequence[int]) -> Question:
    places = [Place("row", at) for at in doubted]
    quoted = (f"{place} (“{shortened(' '.join(filter(None, rows[place.at])), 40)}”)" for place in places)
    subsets: dict[str, Sequence[Place]] = {"Set aside" if len(places) == 1 else "Set them all aside": []}
    subsets |= {f"Keep only {place}": [place] for place in places if 1 < len(places) <= MOST_ANSWERS - 2}
    subsets["Keep it in the data" if len(places) == 1 else "Keep them all in the data"] = places
    answers = {text: _some_kept(places, ["set_aside"] * len(places), kept) for text, kept in subsets.items()}
    text = f"Where do the data begin, and end? {capital(listing(quoted, 4))} may be a title or a note."
    return Question(text, answers, places)


def _quoted(line: Line) -> str:
    cells = ", ".join(shortened(cell, 20) for cell in line.given[:3])
    return f"{line.place} (“{shortened(line.heading, 30)}”: {cells}…)" if cells else named(line)


def labels_or_words(line: Line, is_item: bool, has_rival: bool) -> Question:
    """With a `rival`, another line can give the labels, if only as numbers."""
    labels, words = ("names", "meaning") if is_item else ("glosses", "variety")
    choice = LABEL_CHOICE[line.place.axis]
    answers: dict[str, Any] = {f"The {labels}": {choice: line.place.at + 1}}
    answers[f"A {words}"] = {"words": [str(line.place)]} if has_rival else {choice: 0}
    text = f"{capital(_quoted(line))} may hold the {labels}, or the words of a {words}. Which is it?"
    return Question(text, answers, [line.place])


def what_are_these(varieties: Sequence[Line], items: Sequence[Line]) -> Question | None:
    """One question for all the lines in doubt."""
    lines = [*varieties, *items]
    places, others = [line.place for line in lines], ["set_aside"] * len(varieties) + ["about"] * len(items)
    if len(lines) > 1:
        subsets: dict[str, Sequence[Place]] = {"None of them": [], "All of them": places}
        subsets |= {f"Only {named(line)}": [line.place] for line in lines[:MOST_ANSWERS]}
        quoted = capital(listing(map(_quoted, lines), MOST_ANSWERS))
        text = f"{quoted} are unlike the others. Which of them are to be compared?"
        return Question(text, {text: _some_kept(places, others, kept) for text, kept in subsets.items()}, places)
    if not lines:
        return None
    compared = "A variable to compare" if lines[0].is_figures else "Words for a meaning"
    roles = {compared: "words", "About the varieties": "about"} if items else {"A variety": "words"}
    roles["Neither: set it aside" if items else "No variety: set it aside"] = "set_aside"
    text = f"{capital(_quoted(lines[0]))} is unlike the other {'items' if items else 'varieties'}. What is it?"
    return Question(text, {answer: {name: [str(places[0])]} for answer, name in roles.items()}, places)


def repeated_names(layout: Layout, choices: Choices) -> Question | None:
    """A few namesakes are numbered. Where many names come round again, the layout may be another."""
    names = [part.name for part in layout.varieties if part.name]
    axis = layout.axes[1]
    label = layout.header_row if axis == "row" else layout.name_column
    if 3 * (len(names) - len(set(names))) <= len(names) or label is None or getattr(choices, LABEL_CHOICE[axis]):
        return None
    again = next(name for at, name in enumerate(names) if name in names[:at])
    remedy = "If the table goes on in blocks, put them one under another, each with its headings."
    remedy = "If these are several sentences, import one at a time." if layout.shape == "sentences" else remedy
    text = f"Many names come round again, such as “{shortened(again, 30)}”. Is each a variety of its own? {remedy}"
    answers: dict[str, Any] = {"Yes: number them": {LABEL_CHOICE[axis]: label + 1}}
    answers |= (
        {"No: it has one form a row": {"holds": "long"}} if axis == "column" and 1 < len(layout.items) < 5 else {}
    )
    return Question(text, answers, [Place(axis, label)])
