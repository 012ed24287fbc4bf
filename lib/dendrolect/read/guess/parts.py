"""From lines of words to varieties or items. One heading may cover several lines: synonyms, or spelling and IPA."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from dendrolect.grid.vocabulary import says
from dendrolect.messages import listing
from dendrolect.read.choices import Question
from dendrolect.read.guess.content import IPA, Line, pooled
from dendrolect.read.layout import Part

_SUFFIXED = re.compile(r"(.+?)[\s_.:(\[-]+([^\s_.:(\[\])-]+)[)\]]?")


def _split(label: str) -> tuple[str, str]:
    match = _SUFFIXED.fullmatch(label)
    return (match[1], match[2]) if match else (label, "")


def _groups(lines: Sequence[Line], labels: Mapping[Line, str]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and labels[line] in ("", labels[groups[-1][0]]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def tiers(lines: Sequence[Line], label: Callable[[int], str]) -> tuple[dict[str, list[Line]], bool]:
    """Where most headings cover several full lines: the lines by what they hold, and whether each has its own name."""
    labels = {line: label(line.place.at) for line in lines}
    groups, found = _groups(lines, labels), defaultdict[str, list[Line]](list)
    suffixes = [_split(text)[1] or "" for text in labels.values()]
    for size in (2, 3):
        stems = [{_split(labels[line])[0] for line in lines[at : at + size]} for at in range(0, len(lines), size)]
        in_step = suffixes == suffixes[:size] * (len(lines) // size) and len(set(suffixes)) == size
        if in_step and len(stems) > 1 and all(len(stem) == 1 for stem in stems):
            return {suffixes[at]: list(lines[at::size]) for at in range(size)}, True
    further = [line.fill for group in groups for line in group[1:]]
    if (
        len(groups) < 2
        or max(map(len, groups)) > 12
        or sum(len(group) > 1 for group in groups) < 0.7 * len(groups)
        or fmean(further) < 0.5
    ):
        return {}, False
    for group in groups:
        # A line that is alone under its heading is kept, whatever it holds.
        for line in group if len(group) > 1 else ():
            found[str(line.place.at - group[0].place.at + 1)].append(line)
    return found, False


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
        # The name stands over a line that is set aside, such as the spelling.
        for line in lines:
            earlier = (at for at in range(line.place.at, max(-1, line.place.at - 8), -1) if label(at))
            labels[line] = next((label(at) for at in earlier if at == line.place.at or at not in kept), "")
    if len(lines) > 1 and len({_split(text)[1] for text in labels.values()}) == 1:
        (stem, suffix), at = _split(labels[lines[-1]]), lines[-1].place.at
        if says(suffix, "ipa", "form") or any(o not in kept and label(o).startswith(stem) for o in (at - 1, at + 1)):
            labels = {line: _split(text)[0] for line, text in labels.items()}
    found: list[Part] = []
    for head, *further in _groups(lines, labels):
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
