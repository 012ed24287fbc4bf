"""How the tree was built, one merge or split at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dendrolect.clustering import linkages
from dendrolect.clustering.agglomerative import merge_loop
from dendrolect.clustering.divisive import splinter
from dendrolect.clustering.merges import reordered
from dendrolect.clustering.tree import ROUNDING, Tree
from dendrolect.messages import format_number, listing

# The rule in general, and with room for the numbers. X and Y merge, and Z is any other cluster.
_FORMULAS = {
    linkages.SINGLE: ("min(d(X, Z), d(Y, Z))", "min({ac}, {bc})"),
    linkages.COMPLETE: ("max(d(X, Z), d(Y, Z))", "max({ac}, {bc})"),
    linkages.AVERAGE: ("(|X|·d(X, Z) + |Y|·d(Y, Z)) ÷ (|X| + |Y|)", "({a}·{ac} + {b}·{bc}) ÷ {a_b}"),
    linkages.WEIGHTED: ("(d(X, Z) + d(Y, Z)) ÷ 2", "({ac} + {bc}) ÷ 2"),
    linkages.WARD: (
        "((|X| + |Z|)·d(X, Z){p} + (|Y| + |Z|)·d(Y, Z){p} − |Z|·d(X, Y){p}) ÷ (|X| + |Y| + |Z|)",
        "({a_c}·{ac}{p} + {b_c}·{bc}{p} − {c}·{ab}{p}) ÷ {a_b_c}",
    ),
    linkages.CENTROID: (
        "(|X|·d(X, Z)² + |Y|·d(Y, Z)² − |X|·|Y|·d(X, Y)² ÷ (|X| + |Y|)) ÷ (|X| + |Y|)",
        "({a}·{ac}² + {b}·{bc}² − {a}·{b}·{ab}² ÷ {a_b}) ÷ {a_b}",
    ),
}


@dataclass(frozen=True, eq=False)
class Excerpt:
    """A matrix, or the part of it that matters, out of `whole` rows."""

    labels: list[str]
    values: NDArray[np.float64]
    whole: int
    # Cells as (row, column), by what they are: "chosen", "tied" or "new".
    marks: dict[tuple[int, int], str]


@dataclass(frozen=True, eq=False)
class Step:
    """A merge, a split of a divisive tree or a join of neighbours. `merge` is the tree's merge that it gives."""

    merge: int
    height: float
    account: str
    before: Excerpt
    after: Excerpt
    rule: str
    working: list[tuple[str, str]]


def cluster_label(members: list[str]) -> str:
    return (
        " + ".join(members)
        if len(members) <= 3 or sum(map(len, members)) + 3 * len(members) <= 24
        else f"{members[0]} + {len(members) - 1} more"
    )


def step_of(tree: Tree, number: int, most: int = 12) -> Step:
    """Step `number`, counted from 0, showing at most so many rows of a matrix."""
    return {"divisive": _split, "nj": _join}.get(tree.method, _merge)(tree, number, most)


def step_count(tree: Tree) -> int:
    """Of neighbour joining's last two nodes, nothing is left to choose."""
    return max(len(tree.merges) - 1, 1) if tree.joined else len(tree.merges)


def _matrix_after(tree: Tree, merges: int, live: NDArray[np.int64]) -> NDArray[np.float64]:
    """For the clusters that have these first rows."""
    linkage = linkages.LINKAGES[tree.method]
    d = tree.distances.values ** (2 if linkage.squared else 1)
    merge_loop.sized(len(d) ** 2)(d, linkage.formula, merges)
    d = np.triu(reordered(d, live))
    d += d.T
    return np.sqrt(d, out=d) if linkage.squared else d


def _cells(rows: list[int], where: NDArray[np.bool_], kind: str) -> dict[tuple[int, int], str]:
    return {(a, b): kind for a, b in np.argwhere(where[np.ix_(rows, rows)]).tolist() if a != b}


def _merge(tree: Tree, number: int, most: int) -> Step:
    members, height = tree.cut(count=len(tree.labels) - number).clusters, float(tree.heights[number])
    row_of = {label: row for row, label in enumerate(tree.labels)}
    live = np.array([row_of[cluster[0]] for cluster in members])
    # From here on, rows are those of the matrix as it stands before this merge.
    i, j = np.searchsorted(live, tree.merges[number, :2]).tolist()
    before, after = _matrix_after(tree, number, live), _matrix_after(tree, number + 1, live)
    smallest = (before >= height * (1 - ROUNDING)) & (before <= height * (1 + ROUNDING))
    tied, nearest = np.argwhere(np.triu(smallest, 1)), np.argsort(np.minimum(before[i], before[j]), kind="stable")
    rows = sorted(list(dict.fromkeys([i, j, *tied[:3].ravel().tolist(), *nearest.tolist()]))[:most])
    marks = _cells(rows, smallest, "tied")
    marks[rows.index(i), rows.index(j)] = marks[rows.index(j), rows.index(i)] = "chosen"
    labels = {row: cluster_label(members[row]) for row in rows}
    account = (
        f"The smallest distance is {format_number(height)}, between X = {labels[i]} and Y = {labels[j]}. They merge."
    )
    if len(tied) > 1:
        in_order = tied[0].tolist() == [i, j]
        decider = (
            "the first in row order goes first" if in_order else "rounding in the last digit decides, as it would in R"
        )
        account += f" {len(tied):,} pairs tie at {format_number(height)}; {decider}."
    if number and height < tree.heights[number - 1] * (1 - ROUNDING):
        account += " This is lower than the merge before: an inversion."

    linkage = linkages.LINKAGES[tree.method]
    frame, power = ("√[{}]", "²") if linkage.squared else ("{}", "")
    general, filled = (frame.format(formula) for formula in _FORMULAS[linkage.formula])
    left, a, b, working = [row for row in rows if row != j], len(members[i]), len(members[j]), []
    for k in (row for row in left if row != i):
        c = len(members[k])
        distances = {
            "ac": format_number(before[i, k], 3),
            "bc": format_number(before[j, k], 3),
            "ab": format_number(height, 3),
        }
        sizes = {"a": a, "b": b, "c": c, "a_b": a + b, "a_c": a + c, "b_c": b + c, "a_b_c": a + b + c}
        working.append((labels[k], f"{filled.format(p=power, **distances, **sizes)} = {format_number(after[i, k], 3)}"))
    new = np.zeros(before.shape, bool)
    new[i] = new[:, i] = True
    merged = {**labels, i: cluster_label(tree.members(number))}
    return Step(
        number,
        height,
        account,
        Excerpt([labels[row] for row in rows], before[np.ix_(rows, rows)], len(live), marks),
        Excerpt([merged[row] for row in left], after[np.ix_(left, left)], len(live) - 1, _cells(left, new, "new")),
        f"d(X + Y, Z) = {general.format(p=power)}"
        + (", where |X| is the number of members of X" if "|" in general else ""),
        working,
    )


def _split(tree: Tree, number: int, most: int) -> Step:
    merge = len(tree.merges) - 1 - number
    start, _, end = tree.spans[merge]
    own = np.sort(tree.leaf_order[start:end])
    d, names, height = tree.distances.values[np.ix_(own, own)], tree.members(merge), float(tree.heights[merge])
    moves = splinter(d)
    leavers = [mover for mover, _, _ in moves]
    widest = np.unravel_index(d.argmax(), d.shape)
    rows = sorted(list(dict.fromkeys([*map(int, widest), *leavers[: most // 2], *range(len(own))]))[:most])
    parted = sorted(rows, key=lambda row: row not in leavers)
    side = np.isin(np.arange(len(own)), leavers)
    means = d.sum(axis=1) / (len(d) - 1)
    equals = [
        names[row] for row in np.flatnonzero(np.isclose(means, moves[0][1], rtol=ROUNDING, atol=0)) if row != leavers[0]
    ]
    farthest = "the farthest" + (f", and in row order before {listing(equals, 3)}" if equals else "")
    working = [(names[leavers[0]], f"{format_number(moves[0][1], 3)} from the rest: {farthest}")]
    working += [
        (names[row], f"{format_number(rest, 3)} from the rest, {format_number(gone, 3)} from the leavers: follows")
        for row, rest, gone in moves[1:most]
    ]
    for row in (row for row in rows if not side[row] and (~side).sum() > 1):
        rest, gone = d[row, ~side].sum() / ((~side).sum() - 1), d[row, side].mean()
        working.append(
            (names[row], f"{format_number(rest, 3)} from the rest, {format_number(gone, 3)} from the leavers: stays")
        )
    return Step(
        merge,
        height,
        f"The widest cluster is {cluster_label(names)}, with a largest distance of {format_number(height)}. It splits: "
        f"{listing(names[mover] for mover in leavers)} {'leave' if len(moves) > 1 else 'leaves'}.",
        Excerpt([names[row] for row in rows], d[np.ix_(rows, rows)], len(own), _cells(rows, d == height, "chosen")),
        Excerpt(
            [names[row] for row in parted],
            d[np.ix_(parted, parted)],
            len(own),
            _cells(parted, side == side[:, None], "new"),
        ),
        "The variety with the largest mean distance to the others leaves first. Others follow, one at a time, while "
        "one is nearer on average to the leavers than to the rest.",
        working,
    )


def _join(tree: Tree, number: int, most: int) -> Step:
    assert tree.joined
    n, d = len(tree.labels), tree.distances.values.copy()
    # A node goes by the row of the first of its two parts.
    row_of, members = list(range(n)), {row: [name] for row, name in enumerate(tree.labels)}
    for made, (a, b, *_) in enumerate(tree.joined.joins[: number + 1].tolist()):
        i, j = row_of[int(a)], row_of[int(b)]
        if made == number:
            before, live, labels = d.copy(), list(members), {row: cluster_label(own) for row, own in members.items()}
        d[i] = d[:, i] = (d[i] + d[j] - d[i, j]) / 2
        members[i] += members.pop(j)
        row_of.append(i)
    sums = before[:, live].sum(axis=1)
    first, second = (format_number(length, 3) for length in tree.joined.joins[number, 2:])
    nearest = np.array(live)[np.argsort(np.minimum(before[i], before[j])[live], kind="stable")]
    rows = sorted(list(dict.fromkeys([i, j, *nearest.tolist()]))[:most])
    ij, of_x, of_y = (format_number(value, 3) for value in (before[i, j], sums[i], sums[j]))
    q = format_number((len(live) - 2) * before[i, j] - sums[i] - sums[j], 3)
    account = (
        f"X = {labels[i]} and Y = {labels[j]} are nearest, allowing for how far each is from all the others: "
        f"(nodes − 2)·d(X, Y) − the sum for X − the sum for Y = {len(live) - 2}·{ij} − {of_x} − {of_y} = {q} is the "
        f"least. They join, on branches of {first} and {second}."
    )
    left, new, chosen = [row for row in rows if row != j], np.zeros(d.shape, bool), np.zeros(d.shape, bool)
    new[i] = new[:, i] = chosen[i, j] = chosen[j, i] = True
    working = [
        (
            labels[k],
            "({} + {} − {}) ÷ 2 = {}".format(
                *(format_number(v, 3) for v in (before[i, k], before[j, k], before[i, j], d[i, k]))
            ),
        )
        for k in left
        if k != i
    ]
    # Their fork is where the ways to X, to Y and to any other part: the lowest that has two of the three.
    places = np.argsort(tree.leaf_order)[[i, j, *[row for row in live if row not in (i, j)][:1]]]
    merge = next(at for at, (start, _, end) in enumerate(tree.spans) if ((start <= places) & (places < end)).sum() > 1)
    if len(live) == 2:
        account = f"There are only two, so the tree is one branch. X = {labels[i]} and Y = {labels[j]} lie {ij} apart."
    elif len(live) == 3:
        account = (
            f"Three are left, and they meet at one fork. X = {labels[i]} and Y = {labels[j]} lie {first} and "
            f"{second} from it."
        )
    return Step(
        merge,
        float(tree.heights[merge]),
        account,
        Excerpt([labels[row] for row in rows], before[np.ix_(rows, rows)], len(live), _cells(rows, chosen, "chosen")),
        Excerpt(
            [cluster_label(members[row]) for row in left],
            d[np.ix_(left, left)],
            len(live) - 1,
            _cells(left, new, "new"),
        ),
        "d(X + Y, Z) = (d(X, Z) + d(Y, Z) − d(X, Y)) ÷ 2",
        working,
    )
