"""The notes that stand under figures and tables, on screen and on paper."""

from dendrolect.analysis import Analysis
from dendrolect.clustering import LINKAGES, Partition, Tree
from dendrolect.clustering.support import FIRM_SUPPORT_FROM, WEAK_SUPPORT_BELOW
from dendrolect.evaluation.resampling import METHODS, Resampling
from dendrolect.evaluation.stability import FIRM_ALPHA, FIRM_RECOVERY, WEAK_RECOVERY
from dendrolect.messages import counted

TIE_NOTE = "A diamond marks a cluster that rests on a tie: another order of the rows would not give it."
SUPPORT_NOTE = (
    "A fork's support is the percentage of draws whose tree holds exactly that cluster. Its dot is full from "
    f"{FIRM_SUPPORT_FROM:.0%}, half full from {WEAK_SUPPORT_BELOW:.0%}, and else empty. "
    "Each cluster's own is at the right, after its number."
)
HABIT_NOTE = (
    "Resampling cannot detect a habit of the sources, such as an ending that only some of them cite: it comes back "
    "in every draw. Checks, on Grid, looks for such."
)
RECOVERY_NOTE = (
    "Recovery is how well a cluster comes back, from 0 to 1; support is how often it comes back exactly. Over items, "
    f"a cluster is firm at recovery {FIRM_RECOVERY} or support {FIRM_SUPPORT_FROM:.0%}, if α is at least {FIRM_ALPHA}, "
    f"and else weak under recovery {WEAK_RECOVERY}."
)
TABLE_NOTE = (
    "The silhouette says how well apart the clusters are, and the cophenetic correlation how well the tree keeps the "
    "distances. “With” is the adjusted Rand index of two cuts: 1 for the same clusters, 0 for chance."
)


def euclidean_note(analysis: Analysis, linkage: str) -> str:
    """Nothing for a linkage that assumes nothing."""
    if not LINKAGES[linkage].assumes_euclidean:
        return ""
    if not (share := analysis.scaling.non_euclidean):
        return "This linkage assumes Euclidean distances, which these are."
    return f"This linkage assumes Euclidean distances; {share:.2%} of these distances' structure is not."


def height_title(tree: Tree) -> str:
    return "Similarity" if tree.scale else f"Height ({tree.distances.unit})"


def height_meaning(tree: Tree) -> str:
    meaning = f"A height is {LINKAGES[tree.method].height}."
    if tree.scale:
        meaning += " It is shown as the percentage alike."
    return f"{meaning} {tree.rooting()}" if tree.joined else meaning


def distances_note(analysis: Analysis) -> str:
    distances = analysis.distances
    if not distances.items:
        return "The distances were given ready."
    measure = distances.words.measure.name if distances.words else distances.unit
    items = counted(len(distances.items), "item")
    return f"Distances are over {items}, by the measure “{measure}”. {distances.basis}".strip()


def cut_note(partition: Partition) -> str:
    method, clusters = LINKAGES[partition.tree.method].method, counted(partition.count, "cluster")
    done = "; ".join(change.in_words() for change, _ in partition.changes)
    # A long list would swamp the caption. The report has it.
    by_hand = f"hand, where {done}" if len(partition.changes) <= 3 else f"hand, at {len(partition.changes)} forks"
    how = f": by a line into {partition.line.count:,}, and then by {by_hand}" if done else ""
    return f"The tree was built by {method}, and cut into {clusters}{how}."


def run_note(run: Resampling) -> str:
    return f"{METHODS[run.method].capitalize()}, {counted(run.draws, 'draw')}."
