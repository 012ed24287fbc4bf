"""Maps and the MDS plot, laid out for paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from dendrolect.analysis import Analysis
from dendrolect.export.grey import told_apart
from dendrolect.export.page import GAP, HEIGHT, Arrangement, Page
from dendrolect.export.tree_figures import tree_on_one_page
from dendrolect.figures import captions, colourings
from dendrolect.figures.figure import Figure
from dendrolect.figures.maps import MAPS, Subject
from dendrolect.figures.plane import Colouring, coloured, lacks_names, place_map
from dendrolect.geography.map_geometry import MOST_POINTS
from dendrolect.messages import InputError, listing

# Beyond this share of names far from their places, lines would be all that one sees.
_MOST_MOVED = 0.25
_LOWEST = 300


def _with_every_name(
    draw: Callable[[Mapping[int, int]], Figure], colouring: Colouring, rows: Sequence[int], is_grey: bool
) -> tuple[Figure, bool]:
    """Where names have no room, the varieties get numbers and a key. Gives whether they did."""
    figure, numbers = draw({}), dict[int, int]()
    labels = figure.tables["labels"]
    far = ((labels["to_x"] - labels["from_x"]) ** 2 + (labels["to_y"] - labels["from_y"]) ** 2 > 30**2).sum()
    if lacks_names(figure) or (len(rows) <= MOST_POINTS and far > max(2, _MOST_MOVED * len(rows))):
        down, groups = dict(figure.tables["sites"][["row", "y"]].to_numpy()), colouring.membership
        order = sorted(rows, key=lambda row: (0 if groups is None else int(groups[row]), down[row]))
        figure = draw(numbers := {row: number for number, row in enumerate(order, 1)})
    sites, shapes = figure.tables["sites"], None
    if is_grey and colouring.is_of_kinds:
        is_small = not numbers and sites["radius"].max() < 7
        colouring, shapes = told_apart(
            colouring,
            "paleness" if colouring.is_graded else "hatching" if "path" in sites else "shape" if is_small else "sign",
        )
    own = colouring.varieties
    key = [
        (
            own["colour"][row],
            str(number),
            own["name"][row] + (f" ({mark})" if is_grey and (mark := own["mark"][row]) else ""),
        )
        for row, number in numbers.items()
    ]
    figure = coloured(figure, colouring, key)
    return replace(figure, values=figure.values | {"shapes": shapes}), bool(numbers)


def _map(analysis: Analysis, page: Page, subject: Subject, name: str, width: int) -> Arrangement:
    kind, places, grid = MAPS[name], analysis.places, analysis.project.grid
    if kind.needs_run and not analysis.tests:
        raise InputError("This map needs a resampling run. Make one first.")
    if kind.needs_colour and page.is_grey:
        raise InputError("The continuum is made of colours. In black and white, take the map of differences.")
    colouring, many = kind.colouring(analysis, subject), len(places.rows) > MOST_POINTS
    height = min(round(width * (1.1 if many else 1.3)), 660 if many or len(places.rows) > 25 else 520)
    for _ in range(2):
        geometry = analysis.map_geometry((width, height), colouring.between is not None and not many)
        draw = partial(place_map, geometry, analysis.tree.labels, colouring.memberships)
        figure, is_numbered = _with_every_name(draw, colouring, places.rows.tolist(), page.is_grey)
        # A long key takes its room from the map.
        room = HEIGHT - sum(figure.margins or ())
        if geometry.frame.height <= room or room < _LOWEST:
            break
        height = room
    unplaced, item = [*places.unplaced, *places.impossible], subject.item_in(analysis) if "item" in kind.asks else ""
    sentences = [
        kind.caption.format(reference=subject.reference_in(analysis), item=item),
        f"Marked are the forms that have {subject.sounds.strip()}." if item and subject.sounds.strip() else "",
        "" if item else captions.distances_note(analysis),
        captions.cut_note(analysis.partition) if kind.is_of_cut else "",
        captions.run_note(analysis.tests[0].run) if kind.needs_run else "",
        "The numbers are those of the key." if is_numbered else "",
        "Each area is the land nearest to one place." if geometry.areas else "Places that lie close are moved apart.",
        "The land of places that are left out is blank." if geometry.areas and len(places.others) else "",
        "The small map shows the places that lie far from the rest." if geometry.overview else "",
        f"With no place: {listing(unplaced, 30)}." if unplaced else "",
        "Dashed lines are boundaries." if grid.borders and geometry.areas else "",
        "" if grid.outline else "Base map: Natural Earth.",
    ]
    return Arrangement([[figure]], sentences)


def map_of(name: str, analysis: Analysis, page: Page, subject: Subject) -> Arrangement:
    return _map(analysis, page, subject, name, page.width)


def tree_and_map(analysis: Analysis, page: Page, subject: Subject) -> Arrangement:
    """Side by side on a wide page, and else one above the other."""
    is_wide = page.width > 560
    width = round(page.width * 0.45) if is_wide else page.width
    tree = tree_on_one_page(analysis, width, with_margin=False, rows=24 if is_wide else 14)
    places = _map(analysis, page, subject, "clusters", page.width - width - GAP if is_wide else width)
    rows = [[*tree.rows[0], *places.rows[0]]] if is_wide else [*tree.rows, *places.rows]
    sentences = dict.fromkeys([*tree.sentences, "The map shows the same clusters.", *places.sentences[1:]])
    return Arrangement(
        rows, list(sentences), ["At this width long names are shortened in the tree."] if tree.warnings else []
    )


def scaling(analysis: Analysis, page: Page, subject: Subject) -> Arrangement:
    colouring, size = MAPS["clusters"].colouring(analysis, subject), (page.width, min(page.width, 560))
    figure, is_numbered = _with_every_name(
        lambda numbers: colourings.scaling_plot(analysis.scaling, colouring.memberships, size, numbers),
        colouring,
        range(len(analysis.tree.labels)),
        page.is_grey,
    )
    sentences = [
        "Classical multidimensional scaling, with the share that each axis explains.",
        captions.distances_note(analysis),
        captions.cut_note(analysis.partition),
        "The numbers are those of the key." if is_numbered else "",
        "Points that lie close are moved apart." if figure.tables["sites"]["radius"].max() > 7 else "",
    ]
    return Arrangement([[figure]], sentences)
