"""What the colours of a map or a scatterplot show."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dendrolect.clustering import Partition, Tree
from dendrolect.cognates.sets import ItemSets
from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.item_forms import form_groups, holds
from dendrolect.evaluation.scaling import Scaling
from dendrolect.evaluation.stability import cluster_labels, cluster_titles
from dendrolect.figures.colours import SCRAP, colour_code, colours, scraps
from dendrolect.figures.figure import Figure
from dendrolect.figures.heatmap import SHADES, shades_of
from dendrolect.figures.plane import Colouring, Memberships, coloured, scatterplot
from dendrolect.messages import counted, format_number, in_letters
from dendrolect.transcription.cells import spelt
from dendrolect.transcription.segmentation import Segmentation
from dendrolect.transcription.segments import Form

OTHER, NO_WORD = "#999999", "#88888822"
_CERTAINTIES = {1: "always", 0.7: "in 70% of draws", 0.4: "in 40% or fewer"}


def _varieties(labels: Sequence[str], colour: Sequence[str], note: Sequence[str], **rest: object) -> pd.DataFrame:
    return pd.DataFrame(
        {"name": labels, "colour": colour, "note": note, "mark": "", "faint": False, "chosen": False, **rest}
    )


def by_cluster(partition: Partition, names: Sequence[str], verdicts: Sequence[str] = ()) -> Colouring:
    codes, own = [colour_code(number) for number in colours(partition)], partition.membership.tolist()
    weak = [verdict == "weak" for verdict in verdicts] or [False] * partition.count
    marks = [f"{at + 1}{'?' if weak[at] else ''}" for at in range(partition.count)]
    titles = cluster_titles(partition, names)
    folded = [is_scrap and not name for is_scrap, name in zip(scraps(partition), names, strict=True)]
    marks = ["" if is_folded else mark for is_folded, mark in zip(folded, marks, strict=True)]
    texts = [("weak: " if weak[at] else "") + label for at, label in enumerate(cluster_labels(partition, names))]
    varieties = _varieties(
        partition.tree.labels,
        [codes[c] for c in own],
        [titles[c] for c in own],
        mark=[marks[c] for c in own],
        faint=[weak[c] for c in own],
    )
    legend = [
        (code + "66" * pale, mark, text)
        for code, pale, mark, text in zip(codes, weak, marks, texts, strict=True)
        if mark
    ]
    title = "Clusters" + ", of which the first 24 are listed" * (len(legend) > 24) + ". Weak ones have a ?" * any(weak)
    rest = [(colour_code(SCRAP), "", f"{counted(sum(folded), 'cluster')} of one or two varieties")] * any(folded)
    return Colouring(
        varieties,
        title,
        legend[:24] + rest,
        membership=partition.membership,
    )


def by_certainty(partition: Partition, names: Sequence[str], certainty: NDArray[np.float64]) -> Colouring:
    clusters = by_cluster(partition, names)
    notes = [
        f"with its {note} in {share:.0%} of draws"
        for note, share in zip(clusters.varieties["note"], certainty, strict=True)
    ]
    steps = [
        (f"#808080{round(255 * (1 - 0.6 * _faintness(share))):02x}", "", text) for share, text in _CERTAINTIES.items()
    ]
    return replace(
        clusters,
        varieties=clusters.varieties.assign(faint=_faintness(certainty), note=notes),
        title="Clusters; a place is paler the less often it stays with its own",
        legend=clusters.legend + steps,
        is_graded=True,
    )


def _faintness(certainty: Any) -> Any:
    return np.minimum(1.45, 1.45 * (1 - certainty) / 0.6)


def by_sound(clusters: Colouring, pair: tuple[str, str], shares: NDArray[np.float64], words: int) -> Colouring:
    """The clusters' colours, which fade where the second sound takes the place of the first."""
    first, second = pair
    notes = [
        f"neither {first} nor {second}" if np.isnan(share) else f"{first} in {share:.0%}; {note}"
        for share, note in zip(shares.tolist(), clusters.varieties["note"], strict=True)
    ]
    # Two common sounds, such as ə and none, differ by region only in part of their words.
    least, most = (float(np.nanmin(shares)), float(np.nanmax(shares))) if words else (0, 1)
    shares = np.nan_to_num((shares - least) / (most - least or 1))
    steps = [("#808080ff", "", f"full colour: {first} in {most:.0%}"), ("#80808021", "", f"pale: in {least:.0%}")]
    return replace(
        clusters,
        varieties=clusters.varieties.assign(faint=1.45 * (1 - shares), note=notes, mark=""),
        title=f"{first} for {second}, in all {counted(words, 'word')} that vary so. The line is halfway",
        legend=steps + [(colour, "", text) for colour, _, text in clusters.legend],
        membership=(shares >= 0.5).astype(int),
        is_graded=True,
    )


def by_differences(distances: DistanceMatrix) -> Colouring:
    varieties = _varieties(distances.labels, ["#fbf8f0"] * len(distances.labels), [" "] * len(distances.labels))
    title = f"Distance between neighbours ({distances.unit})"
    return Colouring(varieties, title, between=distances.values, is_of_kinds=False)


def by_continuum(scaling: Scaling) -> Colouring:
    notes = [", ".join(format_number(value, 2) for value in point) for point in scaling.points.tolist()]
    title = f"Like colours are like varieties. The three axes explain {sum(scaling.explained):.0%}; their ends are"
    shades, key = scaling.shades(), []
    for axis, (hue, values) in enumerate(zip(("red", "green", "blue"), scaling.points.T, strict=False), 1):
        ends = {"least": int(values.argmin()), "most": int(values.argmax())} if np.ptp(values) else {}
        key += [(shades[row], "", f"{axis}, {end} {hue}: {scaling.labels[row]}") for end, row in ends.items()]
    return Colouring(_varieties(scaling.labels, shades, notes), title, key, is_of_kinds=False)


def _by_amount(labels: Sequence[str], values: NDArray[np.float64], title: str, **rest: object) -> Colouring:
    least, span = np.nanmin(values), np.nanmax(values) - np.nanmin(values)
    shades = [f"#{bytes(shade).hex()}" for shade in shades_of(np.nan_to_num(values - least), span)]
    notes = ["not recorded" if np.isnan(value) else format_number(value) for value in values.tolist()]
    steps = np.linspace(least, least + span, len(SHADES))
    legend = [(shade, "", format_number(float(f"{at:.3g}"))) for at, shade in zip(steps, SHADES, strict=True)]
    legend += [(NO_WORD, "", "not recorded")] if np.isnan(values).any() else []
    varieties = _varieties(labels, np.where(np.isnan(values), NO_WORD, shades).tolist(), notes, **rest)
    return Colouring(varieties, title, legend, is_of_kinds=False)


def by_distance(distances: DistanceMatrix, reference: str) -> Colouring:
    values, chosen = distances.values[distances.row(reference)], [label == reference for label in distances.labels]
    return _by_amount(distances.labels, values, f"Distance from {reference} ({distances.unit})", chosen=chosen)


def by_item(distances: DistanceMatrix, item: str, sounds: Sequence[Form] = ()) -> Colouring:
    if not distances.words:
        return _by_amount(distances.labels, distances.variables[item], item)
    slots = distances.words.slots
    return by_forms(slots, slots.items[distances.items.index(item)], sounds)


def by_forms(slots: Segmentation, item: str, sounds: Sequence[Form] = ()) -> Colouring:
    """By groups of like forms, or by whether a form has any of the `sounds`. Of synonyms, the first group counts."""
    labels, words = slots.varieties, slots.words[slots.items.index(item)]
    cells = [words.cell(row) for row in range(len(labels))]
    if sounds:
        sought = " or ".join(" + ".join(own) for own in sounds)
        texts, rest = [f"with {sought}"], f"without {sought}"
        ranks = [int(not any(holds(form, own) for form in cell for own in sounds)) for cell in cells]
    else:
        groups, rest = form_groups(words), "other forms"
        texts = [
            spelt((model,)) + (f" and {counted(len(forms) - 1, 'similar form')}" if len(forms) > 1 else "")
            for model, forms in groups
        ]
        rank = {form: at for at, group in enumerate(groups) for form in group.forms}
        ranks = [min((rank.get(form, len(texts)) for form in cell), default=0) for cell in cells]
    own = np.where(words.recorded, ranks, len(texts) + 1)
    kinds = [(colour_code(at), in_letters(at), text) for at, text in enumerate(texts)]
    kinds += [(OTHER, "", rest), (NO_WORD, "", "not recorded")]
    legend = [
        (*kinds[at][:2], f"{kinds[at][2]} ({times})") for at, times in enumerate(np.bincount(own)) if times or not at
    ]
    notes = [spelt(cell) or "not recorded" for cell in cells]
    varieties = _varieties(labels, [kinds[at][0] for at in own], notes, mark=[kinds[at][1] for at in own])
    return Colouring(varieties, f"Forms of “{item}”; in brackets, the number of varieties", legend, own)


def set_colour(number: int) -> str:
    """From the far end of the palette, so that a set is not taken for a cluster."""
    return colour_code(-1 - number)


def by_set(labels: Sequence[str], name: str, item: ItemSets, numbers: Sequence[int]) -> Colouring:
    """A variety with several forms is coloured by the first."""
    first = {entry.row: numbers[sets[0]] for entry, sets in reversed(list(zip(item.entries, item.sets, strict=True)))}
    rows = range(len(labels))
    varieties = _varieties(
        labels,
        [set_colour(first[row]) if row in first else NO_WORD for row in rows],
        [spelt(item.words.cell(row)) or "not recorded" for row in rows],
        mark=[in_letters(first[row]) if row in first else "" for row in rows],
    )
    return Colouring(
        varieties, f"The sets for “{name}”", membership=np.array([first.get(row, max(numbers) + 1) for row in rows])
    )


def scaling_plot(
    scaling: Scaling,
    memberships: Memberships,
    size: tuple[int, int] = (900, 620),
    numbers: Mapping[int, int] | None = None,
) -> Figure:
    axes = [f"Axis {at + 1} ({share:.0%})" for at, share in enumerate(scaling.explained[:2])]
    return scatterplot(scaling.points[:, :2], scaling.labels, memberships, axes, size, numbers=numbers)


def clusters_forming(tree: Tree, count: int) -> Figure | None:
    """For a table of two numbers per record: the records, with each cluster's members joined."""
    points = np.array(list(tree.distances.variables.values())).T
    if points.shape[1:] != (2,) or np.isnan(points).any():
        return None
    cut = tree.cut(count=count)
    varieties = by_cluster(cut, [""] * count).varieties.assign(mark="")
    varieties.loc[np.bincount(cut.membership)[cut.membership] == 1, "colour"] = OTHER
    links = []
    for start, middle, end in (span for span, made in zip(tree.spans, cut.made, strict=True) if made):
        first, second = tree.leaf_order[start:middle], tree.leaf_order[middle:end]
        a, b = np.unravel_index(tree.distances.values[np.ix_(first, second)].argmin(), (len(first), len(second)))
        links.append((first[a], second[b]))
    colouring = Colouring(varieties, "Lines join the members of a cluster; grey points stand alone.")
    return coloured(scatterplot(points, tree.labels, {}, list(tree.distances.variables), (480, 360), links), colouring)
