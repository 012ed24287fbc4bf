from dendrolect.analysis import Analysis
from dendrolect.clustering import Cut
from dendrolect.export.bundle import Bundle
from dendrolect.project import Project

GAPS = [
    ["hit", "ab / abc / x", "XX"],
    ["hot / hit", "abd / ab", "la"],
    ["", "ab·", 'l"a\\'],
    ["hʰot; hut; hat", "–", "el | le"],
    ["hut", "x", ""],
]


def bundle_of(grid, linkage="complete", draws=0, names=None, **cut):
    analysis = Analysis(Project(grid, linkage, Cut(**cut), names or {}))
    return Bundle(analysis.with_run(draws, 1) if draws else analysis)
