"""From lines of words to varieties or items. One heading may cover several lines: synonyms, or spelling and IPA."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from dendrolect.grid.vocabulary import says
from dendrolect.messages import listing
from dendrolect.read.choices import Question
from dendrolect.read.guess.content import IPA, Line, pooled
from dendrolect.read.layout import Part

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


def tiers(lines: Sequence[Line], label: Callable[[int], str]) -> Tiers:
    labels = {line: label(line.place.at) for line in lines}
    stems = {line: _split(text)[0] for line, text in labels.items()}

    def adds_suffix(head: Line, line: Line) -> bool:
        return labels[line] != stems[line] and stems[line] in (labels[head], stems[head])

    for have_names, groups in (
        (True, _groups(lines, adds_suffix)),
        (False, _groups(lines, lambda head, line: labels[line] in ("", labels[head]))),
    ):
        shared, found = [group for group in groups if len(group) > 1], Tiers({}, {}, have_names)
        if len(shared) < max(2, 0.7 * len(groups)) or max(map(len, groups)) > (3 if have_names else 12):
            continue
        for group in shared:
            heading = stems[group[1]] if have_names else labels[group[0]]
            for number, line in enumerate(group, 1):
                own = labels[line].removeprefix(heading) and _split(labels[line])[1]
                tier = own if have_names else str(number)
                found.lines.setdefault(tier, []).append(line)
                found.headings[line.place.at] = heading
        in_step = len(found.lines) > 1 and all(len(own) == len(shared) for own in found.lines.values())
        if in_step if have_names else fmean(line.fill for group in shared for line in group[1:]) >= 0.5:
            return found
    return Tiers({}, {})


def transcribed(by_tier: Mapping[str, list[Line]]) -> str | None:
    """The tier in IPA, if only one is."""
    told = [name for name, lines in by_tier.items() if says(name, "ipa") or lines[0].says("ipa")]
    shares = sorted((pooled(lines).share(IPA), name) for name, lines in by_tier.items())
    if shares[-1][0] > max(0.1, 4 * shares[-2][0]):
        return shares[-1][1]
    unspelt = [name for name, lines in by_tier.items() if not (says(name, "spelling") or lines[0].says("spelling"))]
    return next((names[0] for names in (told, unspelt) if len(names) == 1), None)


def which_tier(by_tier: Mapping[str, list[Line]]) -> Question:
    def named(lines: Sequence[Line]) -> list[str]:
        shared = set.intersection(*(set(line.headings) for line in lines))
        return sorted(shared)[:1] if shared and len(lines) > 1 else [str(line.place) for line in lines]

    firsts = {name: lines[0] for name, lines in by_tier.items()}
    answers = {
        f"Only the like of {first.place} ({listing(first.given[:2])})": {
            "set_aside": [text for other, lines in by_tier.items() if other != name for text in named(lines)]
        }
        for name, first in firsts.items()
    }
    places = [line.place for line in firsts.values()]
    answers["All of them"] = {"words": [str(place) for place in places]}
    text = f"Each heading covers several {places[0].axis}s, such as {listing(map(str, places))}. Which are compared?"
    return Question(text, answers, places)


def parts(lines: Sequence[Line], label: Callable[[int], str], number: Callable[[int], str], tiered: bool) -> list[Part]:
    """A sparse line under no heading, or under that of the line before, holds further forms for that line."""
    labels, kept = {line: label(line.place.at) for line in lines}, {line.place.at for line in lines}
    if sum(map(bool, labels.values())) < len(lines) / 2:
        # The name stands over a line that is set aside, such as the codes.
        for line in lines:
            earlier = takewhile(lambda at: at not in kept, range(line.place.at - 1, max(-1, line.place.at - 8), -1))
            labels[line] = labels[line] or next(filter(None, map(label, earlier)), "")
    if len(lines) > 1 and len({_split(text)[1] for text in labels.values()}) == 1:
        (stem, suffix), at = _split(labels[lines[-1]]), lines[-1].place.at
        if says(suffix, "ipa", "form") or any(o not in kept and label(o).startswith(stem) for o in (at - 1, at + 1)):
            labels = {line: _split(text)[0] for line, text in labels.items()}
    found: list[Part] = []
    for head, *further in _groups(lines, lambda head, line: labels[line] in ("", labels[head])):
        found.append(Part(labels[head], (head.place.at,)))
        for line in further:
            at, second = line.place.at, [text for text in line.headings if text != labels[head]]
            is_same = number(head.place.at) and number(at) in ("", number(head.place.at))
            if tiered and second:
                own = [text for text in head.headings if text != labels[head]]
                found[-1] = (
                    found[-1]._replace(name=" ".join([labels[head], *own[:1]])) if line is further[0] else found[-1]
                )
                found.append(Part(f"{labels[head]} {second[0]}", (at,)))
            elif tiered or line.fill <= 0.75 or is_same:
                found[-1] = Part(found[-1].name, (*found[-1].lines, at))
            else:
                found.append(Part(labels[line], (at,)))
    return found
