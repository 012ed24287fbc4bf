"""The drawing of a map or a scatterplot, for any colours and any width.

Its tables are in pixels at the width `natural`, so that shapes stay true and names can be placed.
"""

from functools import cache
from typing import Any

import altair as alt

from dendrolect.figures.figure import ACCENT, HALO, INK, Drawing, by, table
from dendrolect.figures.labels import LONGEST, SIZE

# Pixels at the left and at the foot of a scatterplot.
AXIS_ROOM = 48, 40
LEGEND_LINE, LEGEND_SIZE = 17, 11
# By row: colour, the sign inside its dot, note, how faint it is, its cluster, and whether it is among those lit.
_GIVEN: tuple[str, ...] = (
    "colours",
    "marks",
    "notes",
    "faint",
    "numbers",
    "lit",
    "count",
    "variety",
    "chosen",
    "natural",
    "domains",
)
# For print in grey: the shape of each colour's dots.
_GIVEN += ("shapes",)
_OPACITY = "lit && !lit[datum.row] ? 0.25 : faint ? 1 - 0.6 * faint[datum.row] : 1"
_IS_PALE = "(faint && faint[datum.row] > 0.5 || !(luminance(colours[datum.row]) < 0.36))"
_SIGN = f"lit && !lit[datum.row] ? ink : {_IS_PALE} ? '#111' : 'white'"
_ON_AREA = f"(datum.count ? ({_IS_PALE} ? '#ffffff88' : '#00000088') : null)"
_SMALLER = "min(1, max(zoom, 0.75))"


def _at(x: str = "x", y: str = "y") -> dict[str, str]:
    return {"x": f"datum.{x} * zoom", "y": f"datum.{y} * zoom"}


def _halo(colour: str) -> str:
    """Round a sign that stands on hatching."""
    return f"slice({colour}, 0, 3) == 'url' ? 'white' : null"


def _paths(chart: Any, **style: Any) -> Any:
    """A symbol of size 4 is drawn unscaled, so a path in pixels needs no projection and can be a row of a table."""
    marks = chart.mark_point(size=alt.ExprRef("4 * zoom * zoom"), opacity=1, strokeJoin="round", **style)
    return marks.encode(**by(shape="datum.path", x="datum.dx * zoom", y="0"))


def _rulers() -> Any:
    def ruler(at: int, length: str) -> dict[str, Any]:
        scale = alt.Scale(
            domain=[alt.ExprRef(f"domains[{at}][{end}]") for end in (0, 1)],
            nice=False,
            zero=False,
            range=[alt.ExprRef(end) for end in length.split(", ")],
        )
        return {
            "scale": scale,
            "axis": alt.Axis(
                title=None,
                grid=False,
                tickCount=alt.ExprRef("width / 110"),
                labelOverlap=True,
                labelSeparation=4,
                labelFontSize=11,
                translate=0,
                offset=alt.ExprRef(f"-{AXIS_ROOM[1 - at]} * zoom"),
            ),
        }

    x = alt.X("x:Q", **ruler(0, f"{AXIS_ROOM[0]} * zoom, width"))
    y = alt.Y("y:Q", **ruler(1, f"height - {AXIS_ROOM[1]} * zoom, 0"))
    # An axis needs a mark. It stands in the corner, or a file would grow to take it in.
    corner = table("texts").transform_calculate(x="domains[0][0]", y="domains[1][0]")
    return corner.mark_point(opacity=0, aria=False).encode(x, y)


def _legend() -> list[Any]:
    """Under the picture, and drawn like the rest, so that it holds the signs too."""
    x, y = "9 + datum.column * width", f"height + 16 + datum.line * {LEGEND_LINE}"
    keys = table("legend").transform_filter("datum.colour")
    return [
        keys.mark_point(size=225, opacity=1, stroke="#888", strokeWidth=0.6, aria=False).encode(
            **by(x=x, y=y, fill="datum.colour", shape="shapes && shapes[datum.colour] || 'square'")
        ),
        keys.mark_text(**HALO, fontSize=10, fontWeight="bold", aria=False).encode(
            **by(
                x=x,
                y=y,
                text="datum.mark",
                color="datum.pale || !(luminance(datum.colour) < 0.36) ? '#111' : 'white'",
                stroke=_halo("datum.colour"),
            )
        ),
        table("legend")
        .mark_text(
            align="left",
            color=INK,
            fontSize=LEGEND_SIZE,
            limit=alt.ExprRef("datum.share * width - (datum.colour ? 21 : 0)"),
        )
        .encode(**by(x=f"{x} + (datum.colour ? 12 : -8)", y=y, text="datum.text")),
    ]


@cache
def plane_drawing(with_axes: bool) -> Drawing:
    sites, labels = table("sites"), table("labels")
    tooltip = "datum.name + '\\n' + (notes ? notes[datum.row] : 'cluster ' + marks[datum.row])"
    site = by(fill="colours[datum.row]", fillOpacity=_OPACITY, tooltip=tooltip, description="'Variety: ' + datum.name")
    dots = sites.transform_filter("datum.radius")
    sign = table("signs").transform_filter("!datum.count || datum.count == count")
    layers = [
        *([_rulers()] if with_axes else []),
        _paths(table("land"), fill="#88888822", stroke="#88888888", strokeWidth=0.7, aria=False),
        _paths(sites.transform_filter("datum.path"), stroke="#ffffff55", strokeWidth=0.5).encode(**site),
        table("borders")
        .transform_filter("datum.shade || numbers && numbers[datum.a] != numbers[datum.b]")
        .mark_rule(strokeCap="round", aria=False)
        .encode(
            **by(**_at(), x2="datum.x2 * zoom", y2="datum.y2 * zoom"),
            **by(stroke="datum.shade || '#222'", strokeWidth="datum.thickness || 1.1"),
        ),
        _paths(table("lines"), stroke=INK, strokeWidth=0.9, fill=None, aria=False).encode(
            **by(strokeDash="datum.dashed ? [3, 2] : [1, 0]", strokeOpacity="datum.frame ? 0.45 : 1")
        ),
        table("links")
        .mark_rule(strokeWidth=2, aria=False)
        .encode(**by(**_at(), x2="datum.x2 * zoom", y2="datum.y2 * zoom", stroke="colours[datum.row]")),
        dots.mark_point(size=alt.ExprRef(f"pow(2 * datum.radius * {_SMALLER}, 2)"), opacity=1, strokeWidth=0.7).encode(
            **by(**_at(), shape="shapes && shapes[colours[datum.row]] || 'circle'"),
            **by(stroke="shapes || datum.path ? '#222' : '#8888'"),
            **site,
        ),
        labels.transform_filter("datum.moved")
        .mark_rule(color=INK, opacity=0.6, strokeWidth=0.7, aria=False)
        .encode(**by(**_at("from_x", "from_y"), x2="datum.to_x * zoom", y2="datum.to_y * zoom")),
        labels.mark_text(**HALO, fontSize=alt.ExprRef(f"{SIZE} * {_SMALLER}"), limit=LONGEST + 10, aria=False).encode(
            **by(
                **_at(), text="datum.name", color="datum.dark ? '#111' : ink", stroke="datum.dark ? '#ffffffcc' : null"
            )
        ),
        sign.mark_text(**HALO, fontWeight="bold", fontSize=alt.ExprRef(f"datum.size * {_SMALLER}"), aria=False).encode(
            **by(**_at(), text="datum.text || marks[datum.row]", color=f"datum.inked ? ink : ({_SIGN})"),
            **by(stroke=f"datum.inked ? paper : ({_halo('colours[datum.row]')}) || {_ON_AREA}"),
        ),
        table("texts")
        .mark_text(align=alt.ExprRef("datum.align"), angle=alt.ExprRef("datum.angle"), color=INK, fontSize=11)
        .encode(**by(**_at(), text="datum.text")),
        sites.transform_filter("datum.row == chosen || datum.row == variety")
        .mark_point(size=420, color=ACCENT, strokeWidth=3, opacity=1, aria=False)
        .encode(**by(**_at())),
        *_legend(),
    ]
    return Drawing(alt.layer(*layers), _GIVEN, zoom="width / natural")
