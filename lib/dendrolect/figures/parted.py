"""In a drawing, a fork goes by the count at which a line parts it: the root is 2."""

from dendrolect.clustering import Partition


def is_parted(fork: str) -> str:
    """A line is known by its `count`. A cut by hand is given as `parted`, by fork."""
    return f"(parted ? parted[{fork}] : {fork} <= count)"


IS_CLUSTER = f"{is_parted('datum.born')} && !{is_parted('datum.split')}"


def parted(partition: Partition) -> list[int] | None:
    """The root is born at 1, and no leaf is ever parted."""
    return [1, 1, *(~partition.made[::-1]).astype(int).tolist(), 0] if partition.rule.by_hand else None
