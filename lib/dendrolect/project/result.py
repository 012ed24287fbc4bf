"""A short record of a project's result. With it, a later Dendrolect can tell that it computes another."""

import hashlib
import math
from dataclasses import dataclass

from dendrolect.clustering import Partition
from dendrolect.messages import counted

_ADVICE = "Check any result that you have quoted. The changelog lists the corrections."
OLDER_WORK = (
    f"This work was saved by an earlier Dendrolect, which may have given other distances and clusters. {_ADVICE}"
)


@dataclass(frozen=True)
class Result:
    # A digest of the data and the settings. The record says nothing of any others.
    inputs: str
    count: int
    # A digest of who is in which cluster, and the sum of all distances.
    clusters: str
    distances: float

    @classmethod
    def of(cls, partition: Partition, grid_digest: str) -> "Result":
        tree, rule = partition.tree, partition.rule
        inputs = _short(f"{grid_digest} {tree.method} {tree.outgroup} {rule.height} {rule.count}{rule.by_hand or ''}")
        return cls(inputs, partition.count, _short(str(partition.clusters)), float(tree.distances.values.sum()))

    def change_since(self, saved: "Result | None") -> str:
        """What the user must hear, if the same inputs gave another result when the work was saved."""
        if saved == NOT_RECORDED:
            return OLDER_WORK
        if not saved or saved.inputs != self.inputs:
            return ""
        if saved.clusters != self.clusters:
            counts = (
                f": {counted(self.count, 'cluster')}, where it had {saved.count:,}" if saved.count != self.count else ""
            )
            return f"This Dendrolect finds other clusters than the one that saved this work{counts}. {_ADVICE}"
        if not math.isclose(saved.distances, self.distances, rel_tol=1e-7):
            return (
                "This Dendrolect computes other distances than the one that saved this work, though the clusters are "
                f"the same. {_ADVICE}"
            )
        return ""


# For the files from before results were recorded.
NOT_RECORDED = Result("", 0, "", 0)


def _short(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
