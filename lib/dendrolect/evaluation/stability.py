"""What a resampling run says of one cut, in numbers and in words. docs/methods.md states each threshold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dendrolect.clustering import Partition
from dendrolect.clustering.silhouette import means_by_cluster
from dendrolect.clustering.support import FIRM_SUPPORT_FROM
from dendrolect.evaluation.alpha import ENOUGH, cronbach_alpha
from dendrolect.evaluation.resampling import METHODS, Resampling
from dendrolect.messages import counted, listing, whole_percent

FIRM_RECOVERY, WEAK_RECOVERY = 0.8, 0.6
LEAST_ITEMS, LEAST_VARIETIES, LEAST_DRAWS = 5, 10, 100
AMBIGUOUS = 0.1
# Random words give a cluster that comes back now and then, but seldom items that agree this well.
FIRM_ALPHA = 0.4


@dataclass(frozen=True)
class Ambiguous:
    """How often a variety is with a member of its own cluster, and with one of the other that draws it most."""

    variety: str
    own: int
    other: int
    with_own: float
    with_other: float


@dataclass(frozen=True, eq=False)
class Stability:
    run: Resampling
    partition: Partition
    # Cronbach's α, where it is known already.
    alpha: float | None = None

    @cached_property
    def recovery(self) -> list[float]:
        return self.run.recovery(self.partition)

    @property
    def support(self) -> list[float | None]:
        return [None if step is None else self.run.support[step] for step in self.partition.steps]

    @cached_property
    def together(self) -> NDArray[np.float64]:
        """Each variety's row is taken at the count of its cluster, which differs only in a cut by hand."""
        if not self.partition.changes:
            return self.run.together(self.partition.count)
        counts = np.array(self.partition.counts)[self.partition.membership]
        rows = np.empty((len(counts), len(counts)))
        for count in set(self.partition.counts):
            rows[counts == count] = self.run.together(count)[counts == count]
        return (rows + rows.T) / 2

    @property
    def no_verdict(self) -> str | None:
        """Why no cluster is called firm or weak."""
        distances = self.partition.tree.distances
        items = len(distances.words.items) if distances.words and distances.words.measure.has_items else None
        if (items is not None and items < LEAST_ITEMS) or len(distances.labels) < LEAST_VARIETIES:
            least = (f"{LEAST_ITEMS} items or under " if items is not None else "") + f"{LEAST_VARIETIES} varieties"
            return f"with under {least} even random data give clusters that come back"
        if not distances.values.any():
            return "all varieties are identical"
        if self.run.method != "items":
            return "the thresholds hold only for a bootstrap over items"
        if self.run.draws < LEAST_DRAWS:
            return f"under {LEAST_DRAWS} draws are too few"
        if self.partition.count == len(distances.labels):
            return "a cluster of one gets no verdict"
        return "a single cluster always comes back" if self.partition.count == 1 else None

    @cached_property
    def items_disagree(self) -> bool:
        return (cronbach_alpha(self.partition.tree.distances) if self.alpha is None else self.alpha) < FIRM_ALPHA

    @property
    def verdicts(self) -> list[str]:
        """'firm', 'uncertain' or 'weak' for each cluster, or nothing."""

        withheld = self.no_verdict

        def verdict(recovery: float, support: float | None) -> str:
            if support is None or withheld:
                return ""
            if recovery >= FIRM_RECOVERY or support >= FIRM_SUPPORT_FROM:
                return "uncertain" if self.items_disagree else "firm"
            return "weak" if recovery < WEAK_RECOVERY else "uncertain"

        return list(map(verdict, self.recovery, self.support))

    @cached_property
    def _company(self) -> tuple[NDArray, NDArray, NDArray]:
        """By variety: how often it is with its own cluster, the other that draws it most, and how often it does."""
        membership = self.partition.membership
        means, rows = next(means_by_cluster(np.nan_to_num(self.together), [membership])), np.arange(len(membership))
        own = means[rows, membership]
        means[rows, membership] = -1
        other, drawn = means.argmax(axis=1), means.max(axis=1)
        # A variety that is a cluster by itself counts as with its own whenever it is with no other.
        return np.where(np.isnan(own), 1 - drawn.clip(0), own), other, drawn

    @property
    def certainty(self) -> NDArray[np.float64]:
        return self._company[0]

    @cached_property
    def ambiguous(self) -> list[Ambiguous]:
        """The most ambiguous first: those that are most nearly as often with the other cluster as with their own."""
        (own, other, drawn), labels, membership = self._company, self.partition.tree.labels, self.partition.membership
        return [
            Ambiguous(labels[row], int(membership[row]), int(other[row]), float(own[row]), float(drawn[row]))
            for row in np.argsort(np.abs(own - drawn), kind="stable")
            if drawn[row] >= AMBIGUOUS and self.partition.tree.heights.any()
        ]

    def sentences(self, names: Sequence[str]) -> list[str]:
        called = cluster_titles(self.partition, names)
        run = f"{METHODS[self.run.method].capitalize()}, {counted(self.run.draws, 'draw')}, seed {self.run.seed}"
        sentences = [
            run + (f"; {self.run.redrawn:,} more had no tree and were drawn again." if self.run.redrawn else ".")
        ]
        if self.no_verdict:
            sentences.append(f"No cluster is called firm or weak: {self.no_verdict}.")
        else:
            verdicts, said = self.verdicts, []
            for verdict in ("firm", "uncertain", "weak"):
                if found := [title for title, own in zip(called, verdicts, strict=True) if own == verdict]:
                    said.append(f"{verdict.capitalize()}: {listing(found)}.")
                elif verdict == "firm" and self.items_disagree:
                    said.append(f"No cluster is firm, since the items disagree: Cronbach's α is under {FIRM_ALPHA}.")
                elif verdict != "uncertain":
                    said.append(f"No cluster is {verdict}.")
            sentences.append(" ".join(said))
        if not self.ambiguous:
            return [
                *sentences,
                f"No variety is ambiguous: none is with another cluster in {AMBIGUOUS:.0%} of the draws.",
            ]
        most, *others = self.ambiguous
        equals = [
            one.variety
            for one in others
            if abs(one.with_own - most.with_own) + abs(one.with_other - most.with_other) < 0.005
        ]
        equally = f" (and equally {listing(equals, 3)})" if equals else ""
        return [
            *sentences,
            f"The most ambiguous variety is {most.variety}{equally}: "
            f"it is with its own {called[most.own]} {whole_percent(most.with_own)}% "
            f"of the time, and with {called[most.other]} {whole_percent(most.with_other)}%.",
        ]


def recovery_in_words(recovery: float) -> str:
    return f"{whole_percent(recovery, (FIRM_RECOVERY, WEAK_RECOVERY)) / 100:.2f}"


def cluster_titles(partition: Partition, names: Sequence[str]) -> list[str]:
    """Each cluster by its number, and its name or its first members."""
    return [f"cluster {at} ({label})" for at, label in enumerate(cluster_labels(partition, names), 1)]


def cluster_labels(partition: Partition, names: Sequence[str]) -> list[str]:
    return [
        name or ", ".join(members[:2]) + (f" +{len(members) - 2}" if len(members) > 2 else "")
        for name, members in zip(names, partition.clusters, strict=True)
    ]


def alpha_in_words(alpha: float, items: int) -> str:
    if math.isnan(alpha):
        return "Cronbach's α is not defined for these data: it needs several items whose distances vary."
    if alpha < ENOUGH:
        return f"Cronbach's α is {alpha:.4f}, under {ENOUGH}: the {items:,} items are too few, or they disagree."
    return f"Cronbach's α is {alpha:.4f}, at least {ENOUGH}: the {items:,} items agree well enough to suffice."
