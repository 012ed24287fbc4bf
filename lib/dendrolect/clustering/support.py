"""Support as it is printed: the same whole number in figures, tables and Newick."""

from dendrolect.messages import whole_percent

FIRM_SUPPORT_FROM, WEAK_SUPPORT_BELOW = 0.9, 0.7


def support_percent(support: float) -> int:
    return whole_percent(support, (FIRM_SUPPORT_FROM, WEAK_SUPPORT_BELOW))
