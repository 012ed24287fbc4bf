"""The lines along one side of a table, each judged by its cells in the lines that cross it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from dendrolect.grid.vocabulary import FACTS, says
from dendrolect.messages import InputError
from dendrolect.read.choices import LABEL_CHOICE, Choices
from dendrolect.read.guess.content import CODE, IPA, Line, sample, with_counted
from dendrolect.read.guess.roles import CODES, DOUBT, code_lines, label_score, verdicts, without_words
from dendrolect.read.guess.signs import Side
from dendrolect.read.layout import WORDS, Verdict
from dendrolect.read.sheet import Axis, Rows

CROSSING: dict[Axis, Axis] = {"row": "column", "column": "row"}


@dataclass
class Lines:
    """What is known so far of the rows, or of the columns."""

    used: list[int]
    # The first line that runs the whole way, and the line that names the crossing ones.
    first: int
    label: int | None
    # Where the guess itself finds words. The crossing lines are judged by these, so a correction raises no new doubt.
    evidence: list[int]
    words: list[Line] = field(default_factory=list)
    others: dict[Line, Verdict] = field(default_factory=dict)
    # Lines of words that the user has set aside. Names may stand over them, and ditto marks repeat them.
    spared: list[Line] = field(default_factory=list)
    # The lines that hold further forms for the one before, whether or not they are set aside.
    further: set[int] = field(default_factory=set)

    @property
    def doubted(self) -> list[Line]:
        """Lines past the first that may hold words."""
        return [
            line
            for line, verdict in self.others.items()
            if verdict == DOUBT and line.place.at > self.first and line not in self.words
        ]

    @property
    def heads(self) -> list[int]:
        """The lines in which the crossing ones have their headings, the nearest first."""
        start = min(
            *self.evidence[:1],
            *(line.place.at for line in (*self.words[:1], *self.doubted, *self.spared)),
            self.used[-1],
        )
        before = [at for at in self.used if at < start and at != self.label][::-1][:6]
        return before if self.label is None else [self.label, *before]


Known = dict[Axis, Lines]


def _is_bookkeeping(line: Line, are_items: bool) -> bool:
    return not line.says("variety") and (line.is_ids or (line.is_marks and not are_items and not line.says("item")))


def _headers(rows: Rows, lines: Sequence[Line], crossing: Lines) -> frozenset[Line]:
    figures = [line.place.at for line in crossing.others if line.is_figures][:24]
    there = {line: Line.of(rows, *line.place, (), figures) for line in lines if not line.share(IPA)}
    return frozenset(line for line, own in there.items() if own.fill > 0.5 and own.share(CODE) < 0.5)


def _side(rows: Rows, axis: Axis, known: Known, are_items: bool, of_values: bool, choices: Choices) -> Side:
    own, crossing, chosen = known[axis], known[CROSSING[axis]], getattr(choices, LABEL_CHOICE[axis])
    across, heads = sample(crossing.evidence), crossing.heads
    lines = [Line.of(rows, axis, at, heads, across) for at in own.used]
    lines = with_counted([replace(o, headings=[str(o.place)]) for o in lines] if crossing.label is None else lines)
    before = [line for line in lines if line.place.at < own.first]
    if not (of_values or chosen):
        before += takewhile(partial(_is_bookkeeping, are_items=are_items), lines[len(before) : -2])
    first = lines[len(before)] if chosen != 0 and len(before) < len(lines) else None
    rest = lines[len(before) + bool(first) :]
    headers = _headers(rows, rest[:3], crossing)
    codes = [] if of_values else code_lines([o for o in rest if o.is_codes or (any(o.cells) and o not in headers)])
    return Side(before, first, rest, are_items, of_values, headers, codes, choices.holds == "codes")


def _best_label(side: Side, found: Mapping[Line, Verdict]) -> Line | None:
    """Of the lines without words. One that is in doubt gives way to the first."""
    least = 0.6 if side.of_values and side.are_items else 0.2
    fit = [
        line for line, verdict in found.items() if verdict not in (WORDS, CODES) and line.distinct * line.fill > least
    ]
    fit = [line for line in fit if not (line.is_figures and line.says(*FACTS, "totals"))]
    fit = [line for line in fit if line is side.first or not says(line.heading, "notes")]
    fit = [line for line in fit if line is side.first or found[line] != DOUBT or side.first not in fit]
    return max(fit, key=partial(label_score, of_varieties=side.are_items), default=None)


def _labelled(
    side: Side, lines: list[Line], found: dict[Line, Verdict], label: Line, is_chosen: bool
) -> dict[Line, Verdict]:
    """With the labels there, and no words above them."""
    above = lines[: lines.index(label)] if label.place.axis == "row" else []
    titles = {line: without_words(side, line) for line in above if found[line] == WORDS}
    is_doubted = not is_chosen and label is side.first and found[label] == DOUBT
    return found | titles | {label: DOUBT if is_doubted else Verdict("names" if side.are_items else "glosses")}


def _unlabelled(found: dict[Line, Verdict], first: int) -> dict[Line, Verdict]:
    """Where there are no labels, the first line is no longer in doubt."""
    return {line: WORDS if (line.place.at, verdict) == (first, DOUBT) else verdict for line, verdict in found.items()}


def judged(rows: Rows, axis: Axis, known: Known, are_items: bool, of_values: bool, choices: Choices) -> Lines:
    """The guess, with the user's corrections laid over it."""
    side, roles = _side(rows, axis, known, are_items, of_values, choices), choices.roles
    lines, number = [*side.before, *filter(None, [side.first]), *side.rest], getattr(choices, LABEL_CHOICE[axis])
    label = next((line for line in lines if line.place.at + 1 == number), None)
    found = verdicts(side, label)
    asked = {line: Verdict(roles[line.place], "asked") for line in lines if line.place in roles and line is not label}
    if number is None:
        label = _best_label(side, {line: found[line] for line in lines if line not in asked})
    found = _labelled(side, lines, found, label, bool(number)) if label else _unlabelled(found, known[axis].first)
    has_headings = known[CROSSING[axis]].label is not None
    lines = [line for line in lines if line.given or (has_headings and line.headings) or found[line] != WORDS]
    first = side.first.place.at if side.first else known[axis].first
    return _corrected(Lines(known[axis].used, first, label.place.at if label else None, []), lines, found, asked)


def _corrected(own: Lines, lines: list[Line], found: Mapping[Line, Verdict], asked: Mapping[Line, Verdict]) -> Lines:
    final = {line: asked.get(line, found[line]) for line in lines}
    words = [line for line in lines if final[line].role == "words"] or [o for o in lines if final[o] == DOUBT]
    if not words:
        raise InputError("No words are left beside the names. Check the separator, and what is set aside.")
    aside = (line for line, verdict in asked.items() if verdict.role == "aside" and line.place.at > own.first)
    return replace(
        own,
        evidence=[line.place.at for line in [o for o in lines if found[o] == WORDS] or words],
        words=words,
        others={line: verdict for line, verdict in final.items() if verdict.role != "words"},
        spared=[line for line in aside if found[line] in (WORDS, DOUBT)],
    )
