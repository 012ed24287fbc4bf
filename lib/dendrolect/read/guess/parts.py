"""From lines of words to varieties or items. One heading may cover several lines: synonyms, or spelling and IPA."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from statistics import fmean
from typing import Any, NamedTuple

from dendrolect.grid.vocabulary import says
from dendrolect.messages import listing
from dendrolect.read.choices import LABEL_CHOICE, Choices, Question
from dendrolect.read.guess.content import IPA, Line, in_order, pooled
from dendrolect.read.guess.lines import CROSSING, Known, Lines
from dendrolect.read.layout import Part, Verdict
from dendrolect.read.sheet import Axis, Place, Rows

_SUFFIXED = re.compile(r"(.+?)[\s_.:(\[-]+([^\s_.:(\[\])-]+)[)\]]?")


def _split(label: str) -> tuple[str, str]:
    match = _SUFFIXED.fullmatch(label)
    return (match[1], match[2]) if match else (label, "")


def _groups(lines: Sequence[Line], belong: Callable[[Line, Line], bool]) -> list[list[Line]]:
    """Runs of lines that `belong` with the first of their run."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and belong(groups[-1][0], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


class Tiers(NamedTuple):
    """Where most headings cover several full lines. A line that is alone under its heading is in no tier."""

    # The lines by what they hold, and by each one's place the heading that it shares.
    lines: dict[str, list[Line]]
    headings: dict[int, str]
    # Whether each line has a name of its own, as in German, German IPA.
    have_names: bool = False


def _in_tiers(groups: Sequence[list[Line]], labels: Mapping[Line, str], have_names: bool) -> Tiers | None:
    shared, found = [group for group in groups if len(group) > 1], Tiers({}, {}, have_names)
    if len(shared) < max(2, 0.7 * len(groups)) or max(map(len, groups)) > (3 if have_names else 12):
        return None
    for group in shared:
        heading = _split(labels[group[1]])[0] if have_names else labels[group[0]]
        for number, line in enumerate(group, 1):
            own = labels[line].removeprefix(heading) and _split(labels[line])[1]
            found.lines.setdefault(own if have_names else str(number), []).append(line)
            found.headings[line.place.at] = heading
    in_step = len(found.lines) > 1 and all(len(own) == len(shared) for own in found.lines.values())
    return found if (in_step if have_names else fmean(o.fill for group in shared for o in group[1:]) >= 0.5) else None


def tiers(lines: Sequence[Line], label: Callable[[int], str]) -> Tiers:
    labels = {line: label(line.place.at) for line in lines}
    stems = {line: _split(text)[0] for line, text in labels.items()}

    def adds_suffix(head: Line, line: Line) -> bool:
        return labels[line] != stems[line] and stems[line] in (labels[head], stems[head])

    return (
        _in_tiers(_groups(lines, adds_suffix), labels, have_names=True)
        or _in_tiers(_groups(lines, lambda head, line: labels[line] in ("", labels[head])), labels, have_names=False)
        or Tiers({}, {})
    )


def transcribed(by_tier: Mapping[str, list[Line]]) -> str | None:
    """The tier in IPA, if only one is."""
    told = [name for name, lines in by_tier.items() if says(name, "ipa") or lines[0].says("ipa")]
    shares = sorted((pooled(lines).share(IPA), name) for name, lines in by_tier.items())
    if shares[-1][0] > max(0.1, 4 * shares[-2][0]):
        return shares[-1][1]
    unspelt = [name for name, lines in by_tier.items() if not (says(name, "spelling") or lines[0].says("spelling"))]
    return next((names[0] for names in (told, unspelt) if len(names) == 1), None)


def _which_tier(by_tier: Mapping[str, list[Line]], apart: dict[str, int]) -> Question:
    """`apart` is the choice that makes each line a variety."""

    def named(lines: Sequence[Line]) -> list[str]:
        shared = set.intersection(*(set(line.headings) for line in lines))
        # A bare number could be taken for that of a row.
        shared = {text for text in shared if not text.isdecimal()}
        return sorted(shared)[:1] if shared and len(lines) > 1 else [str(line.place) for line in lines]

    firsts = {name: lines[0] for name, lines in by_tier.items()}
    answers: dict[str, dict[str, Any]] = {}
    for name, first in firsts.items():
        own = f"“{first.headings[1]}”, as in" if len(first.headings) > 1 else "the like of"
        others = [text for other, lines in by_tier.items() if other != name for text in named(lines)]
        answers[f"Only {own} {first.place} ({listing(first.given[:2])})"] = {"set_aside": others}
    places, are_named = [line.place for line in firsts.values()], any(len(o.headings) > 1 for o in firsts.values())
    answers["All of them" if are_named else "All, as further forms"] = {"words": [str(place) for place in places]}
    answers |= {} if are_named or not apart else {"All, as varieties of their own": apart}
    text = f"Each heading covers several {places[0].axis}s, such as {listing(map(str, places))}. Which are compared?"
    return Question(text, answers, places)


def _without_spellings(own: Lines, found: Tiers, kept: str, wanted: set[Line]) -> None:
    """A spelling that the user wants takes the place of its transcription."""
    chosen = {found.headings.get(line.place.at) for line in wanted}
    usual = {line for line in found.lines[kept] if found.headings[line.place.at] not in chosen}
    spellings = {line for lines in found.lines.values() for line in lines} - usual - wanted - set(own.spared)
    own.others |= dict.fromkeys(in_order(*spellings), Verdict("aside", "spellings"))
    own.spared = [line for line in own.spared if line in found.lines[kept] or line.place.at not in found.headings]
    own.words = [line for line in own.words if line not in spellings]


def _chosen_tiers(
    own: Lines, found: Tiers, wanted: set[Line], apart: dict[str, int], choices: Choices
) -> tuple[int, Question | None]:
    """How many are compared. Of spelling and IPA, the IPA is; and of several speakers, all are."""
    by_tier = {name: left for name, lines in found.lines.items() if (left := [o for o in lines if o not in own.spared])}
    said = [not wanted.isdisjoint(lines) for lines in by_tier.values()]
    if len(by_tier) < 2 or all(said):
        return len(by_tier), None
    if (kept := transcribed(by_tier)) is not None:
        _without_spellings(own, found, kept, wanted)
        return 1, None
    are_speakers = all(any(says(text, "detail") for text in lines[0].headings[1:]) for lines in by_tier.values())
    if found.have_names or are_speakers or any(said):
        return len(by_tier), None
    is_apart = apart and choices.changed(apart) == choices and all(len(o[0].headings) < 2 for o in by_tier.values())
    return (1, None) if is_apart else (len(by_tier), _which_tier(by_tier, apart))


def _labels(lines: Sequence[Line], label: Callable[[int], str]) -> dict[Line, str]:
    labels, kept = {line: label(line.place.at) for line in lines}, {line.place.at for line in lines}
    if sum(map(bool, labels.values())) < len(lines) / 2:
        # The name stands over a line that is set aside, such as the codes.
        for line in lines:
            earlier = takewhile(lambda at: at not in kept, range(line.place.at - 1, max(-1, line.place.at - 8), -1))
            labels[line] = labels[line] or next(filter(None, map(label, earlier)), "")
    if len(lines) > 1 and len({_split(text)[1] for text in labels.values()}) == 1:
        (stem, suffix), at = _split(labels[lines[-1]]), lines[-1].place.at
        if says(suffix, "ipa", "form") or any(o not in kept and label(o).startswith(stem) for o in (at - 1, at + 1)):
            return {line: _split(text)[0] for line, text in labels.items()}
    return labels


def _gathered(labels: Mapping[Line, str], number: Callable[[int], str], tiered: bool) -> list[Part]:
    """A sparse line under no heading, or under that of the line before, holds further forms for that line."""
    found: list[Part] = []
    for head, *further in _groups(list(labels), lambda head, line: labels[line] in ("", labels[head])):
        name = labels[head]
        second = {line: [text for text in line.headings if text != name][:1] for line in (head, *further)}
        is_parted = tiered and any(map(second.get, further[:1]))
        found.append(Part(" ".join([name, *second[head]]) if is_parted else name, (head.place.at,)))
        for line in further:
            at = line.place.at
            if tiered and second[line]:
                found.append(Part(f"{name} {second[line][0]}", (at,)))
            elif tiered or line.fill <= 0.75 or (number(head.place.at) and number(at) in ("", number(head.place.at))):
                found[-1] = Part(found[-1].name, (*found[-1].lines, at))
            else:
                found.append(Part(labels[line], (at,)))
    return found


def _told_apart(found: list[Part], seconds: Sequence[Callable[[int], str]]) -> list[Part]:
    """Namesakes get the text of the first further heading that differs for them all, such as a speaker or an ID."""
    times = Counter(part.name for part in found)
    namesakes = [part for part in found if part.name and times[part.name] > 1]
    for second in seconds:
        names = {part: f"{part.name} ({text})" for part in namesakes if (text := second(part.lines[0]))}
        if len(set(names.values())) == len(namesakes):
            return [part._replace(name=names.get(part, part.name)) for part in found]
    return found


def _without_spared(own: Lines, found: list[Part], wanted: set[Line], in_tiers: bool) -> list[Part]:
    """Further forms go with their line."""
    spared = {line.place.at for line in own.spared}
    further = {at for _, (first, *rest) in found if first in spared and not in_tiers for at in rest}
    gone = [line for line in own.words if line.place.at in further and line not in wanted]
    own.others |= dict.fromkeys(gone, Verdict("aside", "further forms of a line that is set aside"))
    spared |= {line.place.at for line in gone}
    own.spared, own.further = own.spared + gone, {at for _, (_, *rest) in found for at in rest}
    return [Part(name, rest) for name, lines in found if (rest := tuple(at for at in lines if at not in spared))]


def parts_of(
    rows: Rows, axis: Axis, known: Known, are_items: bool, choices: Choices
) -> tuple[list[Part], Question | None]:
    """The varieties or the items, with their names. Lines that drop out on the way are noted in `known`."""
    own, crossing, roles = known[axis], known[CROSSING[axis]], choices.roles

    def text(head: int | None, at: int) -> str:
        inside = head is not None and 0 <= at < len(rows if axis == "row" else rows[0])
        return "" if head is None or not inside else rows[at][head] if axis == "row" else rows[head][at]

    if crossing.label is None:
        return [Part(f"{'item ' * are_items}{n}", (line.place.at,)) for n, line in enumerate(own.words, 1)], None
    # A line in doubt may only be a spelling, and one that the user has set aside keeps its place among its partners.
    found = tiers(in_order(*own.words, *own.doubted, *own.spared), partial(text, crossing.label))
    wanted = {line for line in own.words if roles.get(line.place) == "words"}
    apart = {} if are_items else {LABEL_CHOICE[CROSSING[axis]]: crossing.label + 1}
    count, question = _chosen_tiers(own, found, wanted, apart, choices)

    def label(at: int) -> str:
        return (count < 2 and found.headings.get(at)) or text(crossing.label, at)

    counter = next((line.place.at for line in crossing.others if line.is_figures and line.distinct > 0.5), None)
    number = partial(text, counter if counter in crossing.heads[1:] else None)
    named = _gathered(_labels(in_order(*own.words, *own.spared), label), number, count > 1 and not found.have_names)
    named = _without_spared(own, named, wanted, bool(found.lines))
    seconds = [partial(text, at) for at in crossing.heads[1:] if Place(CROSSING[axis], at) not in roles]
    return named if are_items else _told_apart(named, seconds), question
