"""The grid of words, how it is to be compared, and the edits that can be made to it."""

from dendrolect.grid.comparison import PRESETS, Comparison, Reading, Rule
from dendrolect.grid.model import Grid, Kind

__all__ = ["PRESETS", "Comparison", "Grid", "Kind", "Reading", "Rule"]
