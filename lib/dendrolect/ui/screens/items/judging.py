"""One item's forms, aligned and grouped by set, for the user to judge. web/judging.js draws them."""

from collections import Counter, defaultdict
from itertools import count
from typing import Any

from dendrolect.analysis import Analysis
from dendrolect.cognates.alignment import aligned
from dendrolect.cognates.sets import CognateSets, ItemSets
from dendrolect.figures.colourings import set_colour
from dendrolect.messages import in_letters
from dendrolect.ui import charts, components, text
from dendrolect.ui.session import state


def _numbers(sets: CognateSets, name: str) -> list[int]:
    """While an item is on screen its sets keep their letters, so that a key goes on meaning the same set."""
    view, item = state.work().view, sets.of(name)
    keys = [(name, sets.words.varieties[entry.row], entry.at) for entry in item.entries]
    shown = Counter((own[0], view.set_numbers.get(key, -1)) for key, own in zip(keys, item.sets, strict=True))
    kept: dict[int, int] = {}
    whole = [frozenset(keys[at] for at in members) for members in item.members]
    seen = view.sets_seen if keys[0] in view.set_numbers else {}
    again = [(own, seen.get(members, -1)) for own, members in enumerate(whole)]
    for own, earlier in [*again, *(pair for pair, _ in shown.most_common())]:
        if earlier >= 0 and own not in kept and earlier not in kept.values():
            kept[own] = earlier
    free = (number for number in count() if number not in kept.values())
    numbers = [kept[own] if own in kept else next(free) for own in range(len(item.members))]
    view.set_numbers = {key: numbers[own[0]] for key, own in zip(keys, item.sets, strict=True)}
    view.sets_seen = seen | dict(zip(whole, numbers, strict=True))
    return numbers


def _set(item: ItemSets, number: int, shown_as: int, is_asjp: bool) -> dict[str, Any]:
    """Equal forms share a line, the commonest first, as long as they are equally judged."""
    lines = defaultdict(list)
    for entry in map(item.entries.__getitem__, item.members[number]):
        lines[tuple(entry.form), entry.source, entry.judgement.is_loan].append((entry.row, entry.at))
    keys = sorted(lines, key=lambda key: -len(lines[key]))
    rows = aligned([form for form, *_ in keys], is_asjp, [len(lines[key]) for key in keys])
    return {
        "letter": in_letters(shown_as),
        "colour": set_colour(shown_as),
        "isJudged": item.judged_sets[number],
        "lines": [
            {"segments": segments, "source": key[1], "isLoan": key[2], "forms": lines[key]}
            for key, segments in zip(keys, rows, strict=True)
        ],
    }


def show(analysis: Analysis, sets: CognateSets) -> tuple[str, list[int]]:
    """Gives the item that is shown, and the number under which each of its sets is."""
    view, by_name = state.work().view, dict(zip(sets.words.items, sets.items, strict=True))
    order = sorted(by_name, key=lambda name: -by_name[name].doubt)
    done = [bool(by_name[name].is_judged.all()) for name in order]
    if view.item not in by_name:
        view.item = order[done.index(False) if False in done else 0]
    item, numbers = by_name[view.item], _numbers(sets, view.item)
    data = {
        "of": charts.tree_key(analysis),
        "work": state.work().key,
        "done": state.session().done,
        "item": view.item,
        "order": order,
        "isDone": done,
        "sets": [_set(item, numbers.index(number), number, sets.is_asjp) for number in sorted(numbers)],
    }
    components.mount("judging", data, key="judging")
    text.small(f"{sets.account} A move also judges the two sets that it touches.")
    return view.item, numbers
