"""Trees and the heatmap, laid out for paper."""

from collections.abc import Sequence
from dataclasses import replace

from dendrolect.analysis import Analysis
from dendrolect.clustering import FOUR, LINKAGES
from dendrolect.export.page import HEIGHT, Arrangement, Page, width_advice
from dendrolect.figures import captions, tanglegram
from dendrolect.figures import heatmap as heatmaps
from dendrolect.figures import tree as trees
from dendrolect.figures.cuts import MOST_MATCHED
from dendrolect.figures.figure import Figure, text_width
from dendrolect.figures.maps import Subject
from dendrolect.figures.marks import SUPPORT_MARGIN
from dendrolect.figures.phylogram import phylogram
from dendrolect.figures.tree_drawing import FACING_GAP
from dendrolect.messages import InputError, counted

# In pixels.
_LEAST_ROW, _WIDEST_ROW, _BRANCH_ROOM = 12, 16, 135
_ANY_ROOM = 2_000
_LEAST_FOR_TWO = 130
_THIN_FORKS = "The smallest forks have no room for a dot; the full tree has them all."
MOST_ON_A_PAGE = (HEIGHT - 82) // _LEAST_ROW


def _height(rows: int) -> int:
    return rows * max(_LEAST_ROW, min(_WIDEST_ROW, (HEIGHT - 82) // rows))


def _sized(figure: Figure, width: int, height: int) -> Figure:
    return replace(figure, size=(width, height), values=figure.values | {"leastReach": _BRANCH_ROOM})


def _needs(figure: Figure) -> float:
    """The least width of a panel whose names are whole."""
    return figure.values["nameRoom"] * 11 / 13 + figure.values["groupRoom"] + figure.values["margin"] + _BRANCH_ROOM


def _shortened(needed: float, width: int) -> list[str]:
    return [width_advice("long names are shortened", needed)] if needed > width else []


def _one_tree(analysis: Analysis) -> Figure:
    figure = trees.trees([trees.Panel(analysis.partition)], 0, label_room=_ANY_ROOM)
    return trees.with_support(figure, analysis.resampled.support) if analysis.resampled else figure


def _notes(analysis: Analysis) -> list[str]:
    run = analysis.resampled
    return [
        captions.distances_note(analysis),
        captions.cut_note(analysis.partition),
        captions.height_meaning(analysis.tree),
        f"{captions.SUPPORT_NOTE} {captions.run_note(run)}" if run else "",
    ]


def named_tree(analysis: Analysis, width: int, with_margin: bool = True) -> Arrangement:
    """On as many pages as it needs. In the margin stand the clusters' names, or else the known groups."""
    partition, tree, n = analysis.partition, analysis.tree, len(analysis.tree.labels)
    figure, ties, notes = _one_tree(analysis), analysis.ties(tree), _notes(analysis)
    figure = trees.with_tables(figure, ties=trees.ties_table(figure, [ties]))
    if with_margin and any(analysis.names):
        names = {label: analysis.names[own] for label, own in zip(tree.labels, partition.membership, strict=True)}
        beside = trees.with_runs(figure, tree, names, _ANY_ROOM)
        figure = beside if _needs(beside) <= width else figure
        called = "; ".join(f"{number}, {name}" for number, name in enumerate(analysis.names, 1) if name)
        notes += [] if figure is beside else [f"Clusters: {called}."]
    elif (
        with_margin and _needs(grouped := trees.with_groups(figure, partition, analysis.project.known_groups)) <= width
    ):
        figure = grouped
        notes += (
            ["Known groups stand at the left; † marks varieties that disagree."] if figure.values["groupRoom"] else []
        )
    pages = -(-n // MOST_ON_A_PAGE)
    rows = -(-n // pages)
    figure = _sized(figure, width, _height(rows))
    parts = [[trees.only_rows(figure, at * rows, rows)] for at in range(pages)]
    sentences = [f"Tree of {counted(n, 'variety')}.", *notes, captions.TIE_NOTE if ties else ""]
    return Arrangement(parts, sentences, _shortened(_needs(figure), width))


def tree_on_one_page(analysis: Analysis, width: int, with_margin: bool = True, rows: int = 30) -> Arrangement:
    partition, n = analysis.partition, len(analysis.tree.labels)
    if n <= MOST_ON_A_PAGE:
        return named_tree(analysis, width, with_margin)
    figure, opening = _one_tree(analysis), f"Tree of {n:,} varieties."
    if partition.count > MOST_ON_A_PAGE:
        warning = f"Over {MOST_ON_A_PAGE} clusters cannot be named on one page. Cut higher, or take the full tree."
        return Arrangement([[_sized(figure, width, HEIGHT // 2)]], [opening, *_notes(analysis)], [warning])
    labels = [
        f"{name} ({len(members):,})" if name else members[0] if len(members) == 1 else f"{len(members):,} varieties"
        for name, members in zip(analysis.names, partition.clusters, strict=True)
    ]
    figure = trees.as_wedges(figure, partition, labels, max(rows, min(MOST_ON_A_PAGE, 2 * partition.count)))
    sentences = [opening, "Each wedge is a cluster, with its number of varieties.", *_notes(analysis)]
    return Arrangement(
        [[_sized(figure, width, _height(figure.values["rows"]))]], sentences, _shortened(_needs(figure), width)
    )


def branch_lengths(analysis: Analysis, page: Page, _: Subject) -> Arrangement:
    tree, run, n = analysis.tree, analysis.resampled, len(analysis.tree.labels)
    height = _height(n) if n <= MOST_ON_A_PAGE else min(HEIGHT - 40, 6 * n)
    margin = SUPPORT_MARGIN if run else 0
    figure = phylogram(analysis.partition, (page.width, height), page.width - _BRANCH_ROOM - margin)
    sentences = [
        f"Neighbour-joining tree of {counted(n, 'variety')}, with its branch lengths; a negative one is drawn as 0.",
        captions.distances_note(analysis),
        tree.rooting(),
        "The clusters' numbers are in brackets." if n <= MOST_ON_A_PAGE else "",
        f"{captions.SUPPORT_NOTE} {captions.run_note(run)}" if run else "",
        _THIN_FORKS if run and n > MOST_ON_A_PAGE else "",
    ]
    warnings = (
        _shortened(text_width(tree.labels, 13) + _BRANCH_ROOM + margin, page.width) if n <= MOST_ON_A_PAGE else []
    )
    return Arrangement([[trees.with_support(figure, run.support) if run else figure]], sentences, warnings)


def _panels(analysis: Analysis, panels: Sequence[trees.Panel], width: int, facing: bool = False) -> Figure:
    n = len(analysis.tree.labels)
    figure = trees.trees(panels, 0, analysis.tree, _ANY_ROOM, facing)
    figure = trees.with_tables(
        figure, ties=trees.ties_table(figure, [analysis.ties(p.cut.tree) for p in panels if not facing])
    )
    return _sized(figure, width, _height(n) if n <= MOST_ON_A_PAGE else 370)


def four_trees(analysis: Analysis, page: Page, _: Subject) -> Arrangement:
    panels, n = trees.linkage_panels(analysis.four_cuts), len(analysis.tree.labels)
    needed = 60 + _needs(_panels(analysis, panels[:1], 0)) if n <= MOST_ON_A_PAGE else 260
    across = next((count for count in (4, 2) if count * needed <= page.width), 1)
    rows = [[_panels(analysis, panels[at : at + across], page.width)] for at in range(0, 4, across)]
    sentences = [
        f"Trees of {n:,} varieties by four linkages, each cut into "
        f"{counted(analysis.partition.line.count, 'cluster')}.",
        captions.distances_note(analysis),
        f"Clusters are numbered like those of the {LINKAGES[analysis.tree.method].title} tree that they overlap most."
        if analysis.partition.line.count <= MOST_MATCHED
        else "Each tree numbers and colours its own clusters.",
        *(f"{LINKAGES[name].title}: a height is {LINKAGES[name].height}." for name in FOUR),
        captions.TIE_NOTE if any(len(figure.tables["ties"]) for (figure,) in rows) else "",
    ]
    return Arrangement(rows, sentences, _shortened(needed - 60, page.width))


def facing_trees(analysis: Analysis, page: Page, subject: Subject) -> Arrangement:
    if page.millimetres < _LEAST_FOR_TWO:
        raise InputError(f"Two trees face to face need {_LEAST_FOR_TWO} mm or more. Choose two columns.")
    facing = tanglegram.facing(analysis, subject)
    figure, is_named = _panels(analysis, facing.panels, page.width, True), len(analysis.tree.labels) <= MOST_ON_A_PAGE
    sentences = [f"Two trees face to face: {facing.panels[0].title} and {facing.panels[1].title}.", facing.sentence]
    return Arrangement(
        [[figure]], sentences, _shortened(2 * _needs(figure) + FACING_GAP, page.width) if is_named else []
    )


def heatmap(analysis: Analysis, page: Page, _: Subject) -> Arrangement:
    tree, needed = analysis.tree, heatmaps.width_for_names(analysis.tree.labels)
    sentences = [
        f"{'Percentages of similarity' if tree.distances.scale else 'Distances'}",
        f"between {len(tree.labels):,} varieties, in the order of the tree, with its clusters outlined.",
        captions.distances_note(analysis),
        captions.cut_note(analysis.partition),
    ]
    warnings = (
        [width_advice("the names have no room", needed)] if needed > page.width and len(tree.labels) <= 60 else []
    )
    return Arrangement([[heatmaps.heatmap(analysis.partition, page.width, page.is_grey)]], sentences, warnings)
