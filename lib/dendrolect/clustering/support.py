"""Support as it is printed: the same whole number in figures, tables and Newick."""

from dendrolect.messages import whole_percent

# From the first a fork is firmly supported, and under the second weakly.
FIRM_SUPPORT, WEAK_SUPPORT = 0.9, 0.7


def support_percent(support: float) -> int:
    return whole_percent(support, (FIRM_SUPPORT, WEAK_SUPPORT))
