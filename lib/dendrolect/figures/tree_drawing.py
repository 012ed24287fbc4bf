"""The drawing of one or more trees, for any cut, size and zoom.

Each tree is a panel, and every table has a column `panel`. From the leaves outwards stand the clusters' strip, the
saved cuts, the names and the known groups.
"""

from functools import cache
from typing import Any

import altair as alt

from dendrolect.figures.figure import ACCENT, HALO, INK, Drawing, by, table
from dendrolect.figures.marks import LEAST_FOR_A_DOT, clusters_support, pushed_apart, support_dots
from dendrolect.figures.parted import IS_CLUSTER, is_parted

# Pixels: the least row that has room for a name, and for a cluster's number; the gap between trees that face.
LEAST_ROW, _NUMBER, FACING_GAP = 9, 13, 110
STRIP = 28

_GIVEN = (
    # The cut: its count and forks; by panel its height; by panel and row each variety's colour and cluster's number.
    *("count", "parted", "cuts", "colours", "numbers", "disagrees"),
    # The view: how many rows are in sight; by panel the first of them, and the end of the axis.
    *("rows", "firsts", "ends", "variety"),
    # By panel, where heights are shown as percentages of similarity: the height that is 0%.
    "scales",
    # Pixels for names, groups, saved cuts and support; and the least height of a subtree that is drawn in full.
    *("nameRoom", "groupRoom", "savedRoom", "margin", "finest"),
    # Pixels that the branches keep, however long the names are.
    "leastReach",
)


def _x(height: str) -> str:
    return f"(zeros[datum.panel] + signs[datum.panel] * reach * min({height} / ends[datum.panel], 1))"


def _y(place: str) -> str:
    return f"(({place} - firsts[datum.panel] + 0.5) * rowHeight)"


def _out(pixels: object) -> str:
    """So far out from the leaves."""
    return f"(zeros[datum.panel] - signs[datum.panel] * ({pixels}))"


def _edge(place: str) -> str:
    """The top of a row, but within the plot."""
    return f"clamp({_y(f'{place} - 0.5')}, 0, height)"


_IN_SIGHT = "datum.end > firsts[datum.panel] && datum.start < firsts[datum.panel] + rows"
_ROW_IN_SIGHT = f"inrange({_y('datum.y')}, [0, height])"
_SIZE = "(datum.end - datum.start) * rowHeight"
_COLOUR = "colours[datum.panel][datum.row]"
_MIDDLE = f"({_edge('datum.start')} + {_edge('datum.end')}) / 2"
_SPAN = {"y": _edge("datum.start"), "y2": _edge("datum.end")}
_OUTWARD: Any = alt.ExprRef("signs[datum.panel] > 0 ? 'right' : 'left'")
_INWARD: Any = alt.ExprRef("signs[datum.panel] > 0 ? 'left' : 'right'")
_CUT = (
    "scales[datum.panel] ? format(max(0, 1 - cuts[datum.panel] / scales[datum.panel]), '.0%') "
    ": format(cuts[datum.panel], '.5~r')"
)
_NAMES = f"{STRIP} + savedRoom"


def _branches() -> list[Any]:
    # A subtree too thin to make out is one line from the leaves.
    whole = f"{_SIZE} >= finest"
    shade = f"!{is_parted('datum.split')} || !({whole}) ? {_COLOUR} : ink"
    shown = table("nodes").transform_filter(f"{_IN_SIGHT} && datum.parentSize * rowHeight >= finest")
    style: dict[str, Any] = {"strokeWidth": alt.ExprRef("named ? 1.8 : 1"), "strokeCap": "square", "aria": False}
    stems = shown.transform_filter(f"datum.born > 1 && {_ROW_IN_SIGHT}").mark_rule(**style)
    forks = shown.transform_filter(f"datum.end - datum.start > 1 && {whole} && datum.x <= ends[datum.panel]")
    top, bottom = (f"clamp({_y(end)}, 0, height)" for end in ("datum.y0", "datum.y1"))
    return [
        stems.encode(
            **by(
                x=_x(f"({whole} ? datum.x : 0)"), x2=_x("datum.up"), y=_y("datum.y"), stroke=f"datum.stem || ({shade})"
            )
        ),
        forks.mark_rule(**style).encode(**by(x=_x("datum.x"), y=top, y2=bottom, stroke=f"datum.fork || ({shade})")),
    ]


def _clusters() -> list[Any]:
    # The layers share this filter to the letter. Vega would else copy every node for the tags.
    shown = f"cuts && {IS_CLUSTER} && {_IN_SIGHT}"
    clusters = table("nodes").transform_filter(shown)
    inset, roomy = f"min(1, {_SIZE} / 6)", f"{_SIZE} >= {LEAST_ROW}"
    strip = by(x=_out(24), x2=_out(4), y=f"{_SPAN['y']} + {inset}", y2=f"{_SPAN['y2']} - {inset}", fill=_COLOUR)
    number: dict[str, Any] = {
        "color": "white",
        "fontSize": alt.ExprRef("count > 99 ? 10 : 11"),
        "fontWeight": "bold",
        "aria": False,
    }
    text = "numbers[datum.panel][datum.row]"
    # A cluster too thin for its number gets a tag beside it. The tags are pushed apart, for as long as all fit.
    # Where one column will not hold them, a tree that stands alone has every other on the far side of its strip.
    crowded = f"length(ends) == 1 && datum.labels * {_NUMBER} > height"
    near, far, middle = (_out(f"datum.isInner ? {-out} : {_NAMES} + {out}") for out in (4, 24, 14))
    tags = (
        alt.layer(
            alt.Chart()
            .mark_rule(aria=False)
            .encode(**by(x=_out("datum.isInner ? 4 : 24"), y="datum.wanted", x2=near, y2="datum.spot", stroke=_COLOUR)),
            alt.Chart()
            .mark_rect(cornerRadius=3, aria=False)
            .encode(**by(x=near, x2=far, y="datum.spot - 6", y2="datum.spot + 6", fill=_COLOUR)),
            alt.Chart().mark_text(**number).encode(**by(x=middle, y="datum.spot + 0.5", text=text)),
            data=alt.NamedData("nodes"),
        )
        .transform_filter(shown)
        .transform_filter(f"!({roomy}) && count < 300 * length(colours[0]) / rows")
    )
    tags = pushed_apart(tags, _MIDDLE, f"{crowded} ? {_NUMBER / 2} : {_NUMBER}").transform_calculate(
        isInner=f"datum.step < {_NUMBER} && datum.at % 2 == 0"
    )
    return [
        clusters.mark_rect(cornerRadius=alt.ExprRef(f"{roomy} ? 3 : 0"), aria=False).encode(**strip),
        clusters.transform_filter(roomy).mark_text(**number).encode(**by(x=_out(14), y=f"{_MIDDLE} + 0.5", text=text)),
        tags,
    ]


def _names() -> list[Any]:
    names = table("leaves").transform_filter(f"named && {_ROW_IN_SIGHT}")
    # Where names have no room, the one that is pointed at gets a tag.
    tag = table("pointed").transform_filter(f"!named && {_ROW_IN_SIGHT}")
    y = _y("datum.y")
    return [
        names.mark_text(
            align=_OUTWARD,
            color=INK,
            fontSize=alt.ExprRef("fontSize"),
            limit=alt.ExprRef("names + (names < nameRoom * fontSize / 13 ? 2 : 8)"),
            aria=False,
        ).encode(**by(x=_out(_NAMES), y=y, text="datum.label")),
        tag.mark_rect(color=ACCENT, cornerRadius=3, aria=False).encode(
            **by(x=_out(-4), x2=_out("-14 - datum.room"), y=f"{y} - 9", y2=f"{y} + 9")
        ),
        tag.mark_text(align=_INWARD, color="white", fontSize=12, aria=False).encode(
            **by(x=_out(-9), y=y, text="datum.label")
        ),
    ]


def _notes() -> list[Any]:
    """What one tree alone has: wedges, clusters' names on their stems, saved cuts and known groups."""
    right = "cuts[0] < 0.7 * ends[0]"
    names = table("names").transform_filter(f"cuts && {IS_CLUSTER} && {_ROW_IN_SIGHT}")
    saved, lane = table("saved").transform_filter(_IN_SIGHT), f"{STRIP} + datum.lane * savedRoom"
    groups, beyond = table("groups").transform_filter(_IN_SIGHT), f"{_NAMES} + names + 12"
    daggers = table("leaves").transform_filter(f"named && disagrees && disagrees[datum.row] && {_ROW_IN_SIGHT}")
    shade: Any = alt.Fill("value:N", scale=alt.Scale(scheme="set2"), legend=None)
    # Where names are shown, each run has its own, and colours would only vie with the clusters'.
    shade = alt.when("!named").then(shade).otherwise(alt.value("#88888888"))
    # A symbol of size 4 is drawn unscaled, so its path is in pixels.
    half = f"({_SIZE} / 2 - 2)"
    wedge = f"'M0,' + -{half} + 'L' + ({_x('datum.x')} - zeros[0]) + ',0L0,' + {half} + 'Z'"
    return [
        table("nodes")
        .transform_filter("datum.isWedge")
        .mark_point(size=4, opacity=1, fillOpacity=0.3, strokeWidth=1.5, strokeJoin="round", aria=False)
        .encode(**by(shape=wedge, x="zeros[0]", y=_y("datum.y"), fill=_COLOUR, stroke=_COLOUR)),
        names.mark_text(
            align=alt.ExprRef(f"{right} ? 'left' : 'right'"), fontWeight="bold", fontSize=12, limit=200, color=INK
        ).encode(**by(x=f"{_x('cuts[0]')} + ({right} ? 6 : -6)", y=f"{_y('datum.y')} - 9", text="datum.name")),
        saved.mark_rect(aria=False).encode(
            **by(
                x=_out(f"{lane} - 2"),
                x2=_out(f"{lane} + datum.share * savedRoom * 0.75 - 2"),
                y=f"{_SPAN['y']} + min(1, {_SIZE} / 6)",
                y2=_SPAN["y2"],
                fill="datum.colour",
            )
        ),
        table("lanes")
        .mark_text(color=INK, fontSize=10, baseline="bottom")
        .encode(**by(x=_out(f"{lane} + datum.share * savedRoom * 0.375 - 2"), y="-3", text="datum.letter")),
        groups.mark_rect(aria=False).encode(
            fill=shade,
            **by(x=_out(f"{beyond} + 4"), x2=_out(beyond), y=f"{_SPAN['y']} + min(2, {_SIZE} / 6)", y2=_SPAN["y2"]),
        ),
        groups.transform_filter(f"{_SIZE} >= {LEAST_ROW}")
        .mark_text(
            align="right",
            color=INK,
            opacity=0.8,
            fontSize=alt.ExprRef("min(fontSize, 11)"),
            limit=alt.ExprRef("groups - 14"),
        )
        .encode(**by(x=_out(f"{beyond} + 8"), y=_MIDDLE, text="datum.value")),
        daggers.mark_text(color=ACCENT, fontSize=alt.ExprRef("fontSize"), aria=False).encode(
            **by(x=_out(f"{beyond} - 5"), y=_y("datum.y"), text="'†'")
        ),
    ]


def _support() -> list[Any]:
    """A dot at each fork, with its number over its stem or else inside it, where either is long enough."""
    rated = table("nodes").transform_filter(f"isValid(datum.support) && {_IN_SIGHT}")
    forks = rated.transform_filter(f"{_ROW_IN_SIGHT} && datum.x < ends[0]")
    over, inner = "(datum.up - datum.x) / ends[0] * reach >= 36", "datum.inner / ends[0] * reach"
    # A number inside a low fork must also leave room for one over the stem of its lower part.
    inside = f"{inner} >= (abs(datum.y1 - datum.y) * rowHeight >= 18 ? 36 : 72)"
    numbered = forks.transform_filter(f"!({IS_CLUSTER}) && {_SIZE} >= 24 && ({over} || {inside})")
    x, y = _x("datum.x"), _y("datum.y")
    return [
        *support_dots(forks.transform_filter(f"{_SIZE} >= {LEAST_FOR_A_DOT}"), x, y),
        numbered.mark_text(align=alt.ExprRef(f"{over} ? 'left' : 'right'"), fontSize=10, color=INK, **HALO).encode(
            **by(
                x=f"{x} + ({over} ? 5 : -6)",
                y=f"{y} - ({over} ? 7 : 0)",
                # Over an axis of percentages, a percentage would read as a similarity.
                text="datum.support + (scales[0] ? '' : '%')",
                stroke="paper",
            )
        ),
        *clusters_support(
            rated.transform_filter(IS_CLUSTER), _SPAN["y"], _SPAN["y2"], _COLOUR, "numbers[0][datum.row]"
        ),
    ]


def _axis(panel: int) -> Any:
    scale = alt.Scale(
        domain=[0, alt.ExprRef(f"ends[{panel}]")],
        range=[alt.ExprRef(f"zeros[{panel}]"), alt.ExprRef(f"zeros[{panel}] + signs[{panel}] * reach")],
        nice=False,
    )
    percent = f"format(1 - datum.value / scales[{panel}], '.1~%')"
    axis = alt.Axis(
        labelExpr=f"scales[{panel}] ? (datum.value > scales[{panel}] ? '' : {percent}) : datum.label",
        title=None,
        grid=False,
        orient="bottom",
        tickCount=alt.ExprRef("max(2, reach / 70)"),
        labelOverlap="greedy",
        labelSeparation=8,
    )
    return (
        table("panels").mark_point(opacity=0, aria=False).encode(alt.X("zero:Q", scale=scale, axis=axis), **by(y="0"))
    )


@cache
def tree_drawing(panels: int, facing: bool) -> Drawing:
    """Two trees that are `facing` have a line between each variety's two leaves."""
    lines, cut = table("panels").transform_filter("cuts"), _x("cuts[datum.panel]")
    ties = table("ties").transform_filter(f"{_ROW_IN_SIGHT} && datum.x < ends[datum.panel]")
    band = by(x=_out(f"{_NAMES} + names"), x2=_x("datum.x"), **_SPAN, opacity="datum.selected ? 0.1 : 0.2")
    layers = [
        *map(_axis, range(panels)),
        table("bands").mark_rect(color=ACCENT, aria=False).encode(**band),
        *_branches(),
        *_clusters(),
        lines.mark_rule(color=ACCENT, strokeWidth=2, strokeDash=[6, 4], aria=False).encode(
            **by(x=cut, y="0", y2="height")
        ),
        *([*_notes(), *_support()] if panels == 1 else []),
        ties.mark_point(shape="diamond", size=alt.ExprRef("named ? 90 : 25"), color=INK, opacity=1, aria=False).encode(
            **by(x=_x("datum.x"), y=_y("datum.y"))
        ),
        lines.mark_text(color=ACCENT, baseline="bottom", fontSize=12).encode(
            **by(x=f"clamp({cut}, 34, width - 34)", y="-3", text=f"'cut at ' + ({_CUT})")
        ),
        *_names(),
        table("panels")
        .mark_text(color=INK, fontSize=12)
        .encode(**by(x=f"clamp({_x('ends[datum.panel] / 2')}, 70, width - 70)", y="height + 32", text="datum.axis")),
        table("panels")
        .mark_text(color=INK, fontSize=alt.ExprRef("leastReach < 240 ? 12 : 15"), fontWeight="bold", align=_INWARD)
        .encode(**by(x=_out(24), y="-28", text="datum.title")),
    ]
    if facing:
        ends = {f"y{end}": f"(datum.y{end} - firsts[{side}] + 0.5) * rowHeight" for side, end in enumerate(("", "2"))}
        thickness = "datum.row == variety ? 4 : named ? 1.5 : 0.5"
        links = by(x="panelWidth", x2=f"panelWidth + {FACING_GAP}", **ends, stroke=_COLOUR, strokeWidth=thickness)
        layers.append(table("links").mark_rule(clip=True, aria=False).encode(**links))
    zeros = [f"{panel} * panelWidth + left" for panel in range(panels)]
    return Drawing(
        alt.layer(*layers).resolve_scale(x="independent"),
        _GIVEN,
        rowHeight="height / rows",
        named=f"rowHeight >= {LEAST_ROW}",
        fontSize="rowHeight >= 18 ? 13 : rowHeight >= 12 ? 11 : 9",
        panelWidth=f"(width - margin - {FACING_GAP if facing else 0}) / {panels}",
        names="named ? min(nameRoom * fontSize / 13, max(panelWidth * 0.35, panelWidth - leastReach)) : 26",
        groups="min(groupRoom, max(panelWidth * 0.22, panelWidth - (leastReach < 240 ? 1 : 2) * leastReach - names))",
        left=f"{_NAMES} + names + groups + 4",
        reach="panelWidth - left - 14",
        zeros=f"[panelWidth - left, panelWidth + {FACING_GAP} + left]" if facing else f"[{', '.join(zeros)}]",
        signs="[-1, 1]" if facing else str([1] * panels),
    )
