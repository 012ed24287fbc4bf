"""What the colours of a map or a scatterplot show."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dendrolect.clustering import Partition, Tree
from dendrolect.cognates.sets import ItemSets, set_letter
from dendrolect.distance import DistanceMatrix
from dendrolect.evaluation.profiles import commonest_forms
from dendrolect.evaluation.scaling import Scaling
from dendrolect.evaluation.stability import cluster_labels, cluster_titles
from dendrolect.figures.colours import colour_code, colours
from dendrolect.figures.figure import Figure
from dendrolect.figures.heatmap import shades_of
from dendrolect.figures.plane import Colouring, Memberships, coloured, scatterplot
from dendrolect.messages import format_number
from dendrolect.transcription.cells import spelt

_GREY = "#999999"
_MOST_FORMS = 9


def _varieties(labels: Sequence[str], colour: Sequence[str], note: Sequence[str], **rest: object) -> pd.DataFrame:
    return pd.DataFrame(
        {"name": labels, "colour": colour, "note": note, "mark": "", "faint": False, "chosen": False, **rest}
    )


def by_cluster(partition: Partition, names: Sequence[str], verdicts: Sequence[str] = ()) -> Colouring:
    codes, own = [colour_code(number) for number in colours(partition)], partition.membership.tolist()
    weak = [verdict == "weak" for verdict in verdicts] or [False] * partition.count
    marks = [f"{at + 1}{'?' if weak[at] else ''}" for at in range(partition.count)]
    titles = cluster_titles(partition, names)
    texts = [("weak: " if weak[at] else "") + label for at, label in enumerate(cluster_labels(partition, names))]
    varieties = _varieties(
        partition.tree.labels,
        [codes[c] for c in own],
        [titles[c] for c in own],
        mark=[marks[c] for c in own],
        faint=[weak[c] for c in own],
    )
    title = (
        "Clusters"
        + (", of which the first 24 are listed" if partition.count > 24 else "")
        + (". Weak ones are pale, with a ?" if any(weak) else "")
    )
    return Colouring(
        varieties,
        title,
        [
            (code + ("66" if pale else ""), mark, text)
            for code, pale, mark, text in zip(codes, weak, marks, texts, strict=True)
        ][:24],
        membership=partition.membership,
    )


def by_continuum(scaling: Scaling) -> Colouring:
    notes = [", ".join(format_number(value, 2) for value in point) for point in scaling.points.tolist()]
    title = (
        "Like colours are like varieties. "
        f"The three axes, as red, green and blue, explain {sum(scaling.explained):.0%}."
    )
    return Colouring(_varieties(scaling.labels, scaling.shades(), notes), title)


def by_distance(distances: DistanceMatrix, reference: str) -> Colouring:
    values = distances.values[distances.row(reference)]
    shades = [f"#{bytes(shade).hex()}" for shade in shades_of(values, values.max())]
    chosen = [label == reference for label in distances.labels]
    varieties = _varieties(distances.labels, shades, list(map(format_number, values.tolist())), chosen=chosen)
    return Colouring(varieties, f"Distance from {reference} ({distances.unit})", ramp=float(values.max()))


def by_item(distances: DistanceMatrix, item: str) -> Colouring:
    """A variety with alternatives is coloured by the commonest of them."""
    labels = distances.labels
    if not distances.words:
        values = distances.variables[item]
        least, span = np.nanmin(values), np.nanmax(values) - np.nanmin(values)
        shades = [f"#{bytes(shade).hex()}" for shade in shades_of(np.nan_to_num(values - least), span)]
        notes = ["not recorded" if np.isnan(value) else format_number(value) for value in values.tolist()]
        ends = [(shades[at], "", notes[at]) for at in (np.nanargmin(values), np.nanargmax(values))]
        return Colouring(_varieties(labels, np.where(np.isnan(values), _GREY, shades).tolist(), notes), item, ends)
    words = distances.words.slots.words[distances.items.index(item)]
    common = commonest_forms(words, words.recorded)
    rank = {form: at for at, (form, _) in enumerate(common[:_MOST_FORMS])}
    legend = [
        (colour_code(at), "abcdefghi"[at], f"{form} ({times})") for at, (form, times) in enumerate(common[:_MOST_FORMS])
    ]
    legend += [(_GREY, "", f"{len(common) - _MOST_FORMS} other forms")] if len(common) > _MOST_FORMS else []
    cells = [words.cell(row) for row in range(len(labels))]
    ranks = [min((rank.get(spelt((form,)), _MOST_FORMS) for form in cell), default=None) for cell in cells]
    shown = [("#88888822", "") if at is None else legend[at][:2] for at in ranks]
    varieties = _varieties(
        labels, [c for c, _ in shown], [spelt(cell) or "not recorded" for cell in cells], mark=[m for _, m in shown]
    )
    return Colouring(
        varieties, f"Forms of “{item}”", legend + ([("#88888822", "", "not recorded")] if None in ranks else [])
    )


def set_colour(number: int) -> str:
    """From the far end of the palette, so that a set is not taken for a cluster."""
    return colour_code(-1 - number)


def by_set(labels: Sequence[str], name: str, item: ItemSets, numbers: Sequence[int]) -> Colouring:
    """A variety with several forms is coloured by the first."""
    first = {entry.row: numbers[sets[0]] for entry, sets in reversed(list(zip(item.entries, item.sets, strict=True)))}
    rows = range(len(labels))
    varieties = _varieties(
        labels,
        [set_colour(first[row]) if row in first else "#88888822" for row in rows],
        [spelt(item.words.cell(row)) or "not recorded" for row in rows],
        mark=[set_letter(first[row]) if row in first else "" for row in rows],
    )
    return Colouring(varieties, f"The sets for “{name}”")


def scaling_plot(scaling: Scaling, memberships: Memberships, size: tuple[int, int] = (900, 620)) -> Figure:
    axes = [f"Axis {at + 1} ({share:.0%})" for at, share in enumerate(scaling.explained[:2])]
    return scatterplot(scaling.points[:, :2], scaling.labels, memberships, axes, size)


def clusters_forming(tree: Tree, count: int) -> Figure | None:
    """For a table of two numbers per record: the records, with each cluster's members joined."""
    points = np.array(list(tree.distances.variables.values())).T
    if points.shape[1:] != (2,) or np.isnan(points).any():
        return None
    cut = tree.cut(count=count)
    varieties = by_cluster(cut, [""] * count).varieties.assign(mark="")
    varieties.loc[np.bincount(cut.membership)[cut.membership] == 1, "colour"] = _GREY
    links = []
    for start, middle, end in (span for span, made in zip(tree.spans, cut.made, strict=True) if made):
        first, second = tree.leaf_order[start:middle], tree.leaf_order[middle:end]
        a, b = np.unravel_index(tree.distances.values[np.ix_(first, second)].argmin(), (len(first), len(second)))
        links.append((first[a], second[b]))
    colouring = Colouring(varieties, "Lines join the members of a cluster; grey points stand alone.")
    return coloured(scatterplot(points, tree.labels, {}, list(tree.distances.variables), (480, 360), links), colouring)
