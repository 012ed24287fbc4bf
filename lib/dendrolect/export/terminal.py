"""Results as the command line prints them: for reading, or as JSON."""

import unicodedata
from typing import Any

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES
from dendrolect.clustering.support import support_percent
from dendrolect.distance.alignment import Alignment
from dendrolect.distance.pair import ItemWorking, PairWorking
from dendrolect.evaluation.stability import alpha_in_words, recovery_in_words
from dendrolect.messages import counted, format_number


def analysis_document(analysis: Analysis) -> dict[str, Any]:
    project, partition, stability = analysis.project, analysis.partition, analysis.stability
    tree, how, words = partition.tree, project.grid.comparison, partition.tree.distances.words
    merges = [{"members": tree.members(step), "height": height} for step, height in enumerate(tree.heights.tolist())]
    document = {
        "varieties": tree.labels,
        "items": tree.distances.items,
        "preset": how.preset if words else None,
        "measure": how.measure if tree.distances.items else None,
        "linkage": tree.method,
        "cut": partition.describe(),
        "distances": tree.distances.values.tolist(),
        "merges": merges,
        "clusters": partition.clusters,
    }
    if words and words.sets:
        document["sets"] = words.sets.account
    if stability:
        run = stability.run
        document["merges"] = [{**merge, "support": share} for merge, share in zip(merges, run.support, strict=True)]
        document["resampling"] = {"method": run.method, "draws": run.draws, "seed": run.seed, "redrawn": run.redrawn}
        document |= {"recovery": stability.recovery, "verdicts": [verdict or None for verdict in stability.verdicts]}
    return document


def analysis_lines(analysis: Analysis) -> list[str]:
    project, partition, stability = analysis.project, analysis.partition, analysis.stability
    tree, names = partition.tree, analysis.names
    over = (
        f", {counted(len(tree.distances.items), 'item')}, {project.grid.comparison.measure}"
        if tree.distances.items
        else ""
    )
    lines = [
        f"{counted(len(tree.labels), 'variety')}{over}, {LINKAGES[tree.method].method}.",
        *([tree.rooting()] if tree.joined else []),
        partition.describe(),
    ]
    for at, members in enumerate(partition.clusters):
        remarks = [names[at]]
        if stability:
            support = stability.support[at]
            remarks += [
                f"recovery {recovery_in_words(stability.recovery[at])}",
                "" if support is None else f"support {support_percent(support)}%",
                stability.verdicts[at],
            ]
        remark = ", ".join(filter(None, remarks))
        lines.append(f"{at + 1}{f' ({remark})' if remark else ''}: {', '.join(members)}")
    if stability:
        lines += stability.sentences(names)
    if stability and tree.distances.words:
        lines.append(alpha_in_words(analysis.alpha, len(tree.distances.words.items)))
    return lines


def _table(alignment: Alignment) -> list[list[float]]:
    return [[int(value) if value.is_integer() else value for value in row] for row in alignment.table]


def _item_document(item: ItemWorking) -> dict[str, Any]:
    pairings = [
        {"first": list(a.first), "second": list(a.second), "distance": a.distance, "times": times, "table": _table(a)}
        for a, times in item.alignments
    ]
    table = pairings[0]["table"] if pairings else None
    found = {"item": item.item, "words": item.typed, "distance": item.distance, "table": table, "pairings": pairings}
    return found | ({"working": item.remark} if item.remark else {})


def pair_document(working: PairWorking) -> dict[str, Any]:
    items = list(map(_item_document, working.items))
    return {"varieties": working.varieties, "total": working.total, "working": working.sums, "items": items}


def pair_lines(working: PairWorking) -> list[str]:
    lines = []
    for item in working.items:
        distance = "not shared" if item.distance is None else format_number(item.distance)
        lines.append(f"{item.item}: {item.typed[0] or '–'} | {item.typed[1] or '–'}: {distance}")
        lines += [f"    {item.remark}"] if item.remark else []
        for place, (alignment, _) in enumerate(item.alignments):
            lines += [""] if place else []
            columns = [
                (s.first or "–", s.second or "–", format_number(s.cost, 2) if s.cost else "") for s in alignment.steps
            ]
            widths = [max(map(_width, column)) for column in columns]
            for row in zip(*columns, strict=True):
                cells = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
                lines.append(f"    {' '.join(cells)}".rstrip())
        lines += [f"    {item.mean}"] if item.mean else []
    return [*lines, *working.sums, f"{' – '.join(working.varieties)}: {format_number(working.total)}"]


def _width(text: str) -> int:
    return sum(not unicodedata.combining(letter) for letter in text)
