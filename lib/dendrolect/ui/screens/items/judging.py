"""One item's forms, aligned and grouped by set, for the user to judge. web/judging.js draws them."""

from collections import defaultdict
from typing import Any

from dendrolect.analysis import Analysis
from dendrolect.cognates.correspondences import lined_up
from dendrolect.cognates.sets import CognateSets, ItemSets, set_letter
from dendrolect.figures.colourings import set_colour
from dendrolect.ui import charts, components, text
from dendrolect.ui.session import state


def _set(item: ItemSets, number: int, is_asjp: bool) -> dict[str, Any]:
    """Equal forms share a line, the commonest first, as long as they are equally judged."""
    lines = defaultdict(list)
    for entry in map(item.entries.__getitem__, item.members[number]):
        lines[tuple(entry.form), entry.source, entry.judgement.is_loan].append((entry.row, entry.at))
    keys = sorted(lines, key=lambda key: -len(lines[key]))
    aligned = lined_up([form for form, *_ in keys], is_asjp)
    return {
        "letter": set_letter(number),
        "colour": set_colour(number),
        "isJudged": item.judged_sets[number],
        "lines": [
            {"segments": segments, "source": key[1], "isLoan": key[2], "forms": lines[key]}
            for key, segments in zip(keys, aligned, strict=True)
        ],
    }


def show(analysis: Analysis, sets: CognateSets) -> str:
    """Gives the item that is shown."""
    view, by_name = state.work().view, dict(zip(sets.words.items, sets.items, strict=True))
    order = sorted(by_name, key=lambda name: -by_name[name].doubt)
    done = [bool(by_name[name].is_judged.all()) for name in order]
    if view.judging not in by_name:
        view.judging = order[done.index(False) if False in done else 0]
    item = by_name[view.judging]
    data = {
        "of": charts.tree_key(analysis),
        "work": state.work().key,
        "done": state.session().done,
        "item": view.judging,
        "order": order,
        "isDone": done,
        "sets": [_set(item, number, sets.is_asjp) for number in range(len(item.members))],
    }
    components.mount("judging", data, key="judging")
    text.small(f"{sets.account} A move also judges the two sets that it touches.")
    return view.judging
