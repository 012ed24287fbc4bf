"""The role of each line along one side of a table, from the weight of its signs."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from dendrolect.grid.vocabulary import FACTS, says
from dendrolect.read.guess.content import CAPITAL, DIGIT, FIGURES, IPA, PROSE, Line, pooled
from dendrolect.read.guess.signs import DOUBT_FROM, NO_WORDS_FROM, WORDS_UP_TO, Edge, Side
from dendrolect.read.layout import WORDS, Verdict

DOUBT, CODES, ABOUT = Verdict("aside", "in doubt"), Verdict("codes", "cognate codes"), Verdict("about")
# What fits a line to give the labels.
_ALL_DIFFERENT, _TEXT, _HEADED, _TYPICAL, _HEADED_OTHERWISE, _FIGURES = 2, 1, 0.7, 0.3, -0.8, -0.1


def without_words(side: Side, line: Line) -> Verdict:
    """What a line is that holds no words."""
    if line.says("totals"):
        return Verdict("aside", "totals")
    if line.says("notes") or (line.share(PROSE) > 0.5 and not line.says(*FACTS)):
        return Verdict("aside", "notes")
    is_numbering = line.says("numbering") or (line.counts and not line.says(*FACTS))
    is_header = line in side.headers or line.says("item")
    if side.are_items and line.headings and not (is_numbering or is_header):
        return ABOUT
    if line.is_serial:
        return Verdict("aside", "numbering")
    return Verdict("aside", "further labels" if line.fill > 0.5 else "titles or notes")


def _verdict(side: Side, line: Line, weight: float) -> Verdict:
    return without_words(side, line) if weight >= NO_WORDS_FROM else DOUBT if weight >= DOUBT_FROM else WORDS


def _beside_words(lines: Sequence[Line]) -> list[tuple[Line, Line]]:
    """Lines of words, each with the line of codes that follows it. A fact about the varieties is given once."""
    times = Counter(line.heading for line in lines)
    facts = {line for line in lines if line.says(*FACTS) and times[line.heading] == 1}
    return [(a, b) for a, b in pairwise(lines) if b.is_codes and not a.is_codes and b not in facts]


def _is_headed_as_codes(words: Line, codes: Line) -> bool:
    is_its_own = not codes.headings or codes.heading.startswith(words.heading or "\n")
    return codes.says("codes") or (is_its_own and (codes.is_figures or codes.share(FIGURES) > 0.3))


def code_lines(lines: Sequence[Line]) -> list[Line]:
    """Lines of figures or single letters, each beside a line of words."""
    pairs, words = _beside_words(lines), [line for line in lines if not line.is_codes]
    # Text and figures may alternate in a margin too, but only a few times, and not to the far end.
    goes_on = len(pairs) > 4 or {a for a, _ in pairs} >= set(words[-3:-1])
    if not (len(pairs) >= max(2, 0.7 * len(words) - 1) and goes_on):
        return [b for a, b in pairs if _is_headed_as_codes(a, b)]
    # The codes may stand before their words.
    leading = [a for a, b in pairwise(lines) if b is pairs[0][0] and a.is_codes and not a.counts]
    return leading * (words[-1] is not pairs[-1][0]) + [b for _, b in pairs]


def _margin(side: Side, inwards: Sequence[Line], edge: Edge) -> dict[Line, Verdict]:
    """A margin is followed inwards, as far as the first line that holds words."""
    found, unclear = dict[Line, Verdict](), None
    for line in inwards:
        weight = side.weight(line, edge)
        # What stands outside figures or known facts, or is all but empty, is no more likely to hold words.
        encloses = weight >= NO_WORDS_FROM and (line.is_figures or (side.are_items and line.says(*FACTS)))
        encloses = encloses or bool(unclear and unclear.fill < 0.2 and weight >= DOUBT_FROM)
        if weight <= WORDS_UP_TO or (unclear and not encloses):
            break
        found |= {unclear: DOUBT} if unclear else {}
        unclear = line if weight < DOUBT_FROM else None
        found |= {} if unclear else {line: _verdict(side, line, weight)}
    return found


def verdicts(side: Side, chosen: Line | None) -> dict[Line, Verdict]:
    """Of all the lines. `chosen` is the one that the user has taken for the labels."""
    found = dict.fromkeys(side.codes, CODES)
    found |= _margin(side, [line for line in side.rest if line not in found], "start")
    found |= _margin(side, [line for line in side.rest[::-1] if line not in found], "end")
    found |= {line: _verdict(side, line, side.weight(line, "")) for line in side.rest if line not in found}
    for line in side.before:
        is_title = line.fill < 0.5 and not line.says(*FACTS)
        found[line] = Verdict("aside", "titles") if is_title else without_words(side, line)
    return found | _at_the_start(side, side.first, found, chosen) if side.first else found


def _at_the_start(side: Side, first: Line, found: dict[Line, Verdict], chosen: Line | None) -> dict[Line, Verdict]:
    told = ("variety", "place") if side.are_items else ("item",)
    apart = (
        line for line, verdict in found.items() if verdict not in (WORDS, DOUBT) and line.distinct * line.fill > 0.3
    )
    rivals = [line for line in apart if line.says(*told) or (line in side.before and line.is_glosses)]
    rivals = [chosen] if chosen and chosen is not first else rivals
    verdict = _of_first(side, first, rivals[0] if rivals else None)
    if not (side.are_items and (rivals or verdict == WORDS)):
        return {first: verdict}
    # The names stand elsewhere, so an item with few different words may lie before the first full line.
    inner = (line for line in side.before[not rivals :] if line not in rivals and not line.is_serial)
    return {first: verdict} | {line: _verdict(side, line, side.weight(line, "start")) for line in inner}


def _of_first(side: Side, line: Line, rival: Line | None) -> Verdict:
    """The first full line holds labels, unless its cells are clearly like the others, or a `rival` does."""
    labels, weight = without_words(side, line), side.weight(line, "start")
    if line.says("variety", "item", "translation") or not (line.headings or rival):
        return labels
    if side.of_values:
        return labels if _labels_values(line) else WORDS
    if rival and (side.are_items or not rival.is_serial):
        return labels if weight >= DOUBT_FROM and side.are_items else _verdict(side, line, weight)
    return (_unless_names(side, line, weight) if side.are_items else _unless_glosses(side, line)) or labels


def _labels_values(line: Line) -> bool:
    years = all(regex.fullmatch(r"(1[5-9]|20)\d\d", cell) for cell in line.given) and not line.heading[-1:].isdigit()
    return not line.is_figures or line.says("place", "numbering") or years or (line.counts and len(line.given) > 3)


def _unless_names(side: Side, line: Line, weight: float) -> Verdict | None:
    is_named = side.before and (line.distinct < 1 or not side.before[-1].is_figures or weight <= WORDS_UP_TO)
    is_words = line.share(IPA) > 0.3 and line.share(CAPITAL) < 0.3 and not line.says("place")
    if is_words or (is_named and weight < DOUBT_FROM):
        return WORDS
    return DOUBT if line.is_alike and not line.share(CAPITAL) + line.share(DIGIT) + line.says("place") else None


def _unless_glosses(side: Side, line: Line) -> Verdict | None:
    table, resembles, told = pooled(side.usual or [line]), line.resembles(side.usual), line.says("language")
    if line.says("form", "place") or line.lacks_ipa(table) or line.stands_out(table):
        return None
    # Labels such as item1, item2 run in series too.
    is_glossed = side.before and not any((side.before[-1].is_figures, line.is_glosses, told))
    if line.share(IPA) > (0.15 if resembles else 0.5) or (resembles and is_glossed):
        return WORDS
    if line.is_glosses:
        return DOUBT if resembles and told else None
    is_unlike = not resembles and any((side.is_one_family, told, table.share(IPA) > 0.2))
    return None if is_unlike and not (told and side.compares_gloss_languages) else DOUBT


def label_score(line: Line, of_varieties: bool) -> float:
    """How well a line would serve to name the varieties, or the items."""
    told = line.says("variety", "place") if of_varieties else line.says("item")
    # Site 1, Site 2 say it themselves.
    told = told or (of_varieties and line.is_serial and says(line.given[0], "variety", "place", "detail"))
    are_names = sum(cell[0].islower() for cell in line.given) <= 0.2 * len(line.given)
    return (
        _ALL_DIFFERENT * min(line.distinct * line.fill / (0.95 if of_varieties else 0.7), 1)
        + _TEXT * (not line.is_serial and line.share(PROSE) < 0.5)
        + _HEADED * told
        + _TYPICAL * (are_names if of_varieties else line.is_glosses)
        + _HEADED_OTHERWISE * line.says(*FACTS, "notes", "numbering")
        + _FIGURES * line.is_figures
    )
