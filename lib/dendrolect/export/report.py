"""The report: one page that needs no other file and no network."""

from collections.abc import Mapping
from itertools import accumulate

from dendrolect.analysis import Analysis
from dendrolect.evaluation.agreement import against_groups
from dendrolect.evaluation.stability import alpha_in_words
from dendrolect.export.evidence_tables import evidence_in_brief
from dendrolect.export.images import font_face
from dendrolect.export.methods import methods_paragraph
from dendrolect.export.tables import cluster_entries, stability_table
from dendrolect.figures import captions
from dendrolect.grid import Grid
from dendrolect.markup import STYLE, render

_ROWS, _LETTERS, _MOST_WITH_EVIDENCE = 15, 105, 60


def _resampling(analysis: Analysis) -> list[str]:
    partition, distances = analysis.partition, analysis.tree.distances
    sentences = []
    if not analysis.tests:
        scores = partition.silhouettes.copy()
        scores[[partition.steps[cluster] is None for cluster in partition.membership]] = 2
        sentences = ["No resampling was run, so no cluster is called firm or weak."]
        if scores.min() < 2 and partition.count > 1:
            sentences.append(
                f"By its silhouette ({scores.min():.2f}), the most ambiguous variety is "
                f"{distances.labels[scores.argmin()]}."
            )
    if distances.words:
        sentences.append(alpha_in_words(analysis.alpha, len(distances.words.items)))
    return sentences


def _sample(grid: Grid) -> list[list[str]]:
    """The first rows, and as many columns as fit across the page."""
    rows = [
        ["Variety", *grid.headings],
        *([v, *row] for v, row in zip(grid.varieties[:_ROWS], grid.rows(), strict=False)),
    ]
    edges = accumulate(max(map(len, column)) + 2 for column in zip(*rows, strict=True))
    fitting = max(2, sum(edge <= _LETTERS for edge in edges))
    return [row[:fitting] for row in rows]


def write_report(analysis: Analysis, figures: Mapping[str, tuple[str, str]]) -> str:
    """`figures` are SVG with a caption, by name."""
    grid, partition, stability, tests = analysis.project.grid, analysis.partition, analysis.stability, analysis.tests
    sample = _sample(grid)
    groups = analysis.project.known_groups
    agreement = against_groups(partition, groups)
    return render(
        "report",
        style=font_face() + STYLE,
        grid=grid,
        sample=sample if grid.kind != "distances" else None,
        abridged=len(grid.varieties) > _ROWS or len(grid.headings) >= len(sample[0]),
        methods=methods_paragraph(analysis.project, partition, [test.run for test in tests]),
        rule=partition.describe(),
        clusters=cluster_entries(partition, analysis.names, stability.verdicts if stability else ()),
        groups=agreement and agreement.sentences(groups),
        evidence=evidence_in_brief(analysis)
        if analysis.distances.words and partition.count <= _MOST_WITH_EVIDENCE
        else [],
        linkages=analysis.linkage_table,
        euclidean="Ward: " + captions.euclidean_note(analysis, "ward"),
        delta=analysis.delta.sentence() if analysis.delta else "",
        table_note=captions.TABLE_NOTE,
        resampling=_resampling(analysis),
        tests=[(test.sentences(analysis.names), stability_table(test, analysis.names)) for test in tests],
        recovery_note=captions.RECOVERY_NOTE,
        figures=figures,
    )
