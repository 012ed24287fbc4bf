"""Places and an outline from a KML file, such as Gabmap's."""

import zipfile
import zlib
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree

from dendrolect.grid import Grid
from dendrolect.grid.about import heading_for
from dendrolect.grid.model import Polyline
from dendrolect.messages import InputError, Notice, counted, listing
from dendrolect.read.source import Source, check_size
from dendrolect.read.wide import unescaped


def _line(element: ElementTree.Element) -> Polyline:
    text = ",".join(part.strip() for part in (element.findtext(".//{*}coordinates") or "").split(","))
    return tuple((float(point.split(",")[0]), float(point.split(",")[1])) for point in text.split())


def _layers(source: Source) -> ElementTree.Element:
    """A KMZ's main file may only link to others inside it, so all are read. No link is followed."""
    root = ElementTree.Element("layers")
    if not source.data.startswith(b"PK"):
        root.append(ElementTree.fromstring(source.data))
        return root
    archive = source.unzipped()
    names = [name for name in archive.namelist() if name.lower().endswith(".kml") and "__MACOSX" not in name]
    root.extend([ElementTree.fromstring(archive.read(name)) for name in names])
    if not names:
        raise ValueError("there is no KML file in it")
    return root


def _shapes(source: Source) -> tuple[list[tuple[str, tuple[float, float]]], dict[str, Any]]:
    """The named points; and the outline, holes and borders, as a grid holds them."""
    check_size(len(source.data))
    try:
        root = _layers(source)
        marks = [(mark, point) for mark in root.iterfind(".//{*}Placemark") for point in mark.iterfind(".//{*}Point")]
        points = [(unescaped(mark.findtext("{*}name") or ""), _line(point)[0]) for mark, point in marks]
        outline = tuple(map(_line, root.iterfind(".//{*}outerBoundaryIs")))
        holes = tuple(map(_line, root.iterfind(".//{*}innerBoundaryIs/{*}LinearRing")))
        borders = tuple(map(_line, root.iterfind(".//{*}LineString")))
    except (
        ElementTree.ParseError,
        ValueError,
        LookupError,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
    ) as error:
        raise InputError(
            f"{source.name}: This is no readable KML file ({error}). Save it again from its program."
        ) from error
    if not all(abs(x) <= 360 and abs(y) <= 90 for line in (*outline, *holes, *borders) for x, y in line):
        raise InputError(f"{source.name}: The outline has impossible coordinates. Give longitude, latitude in degrees.")
    return points, {"outline": outline, "holes": holes, "borders": borders}


def with_places(grid: Grid, source: Source) -> tuple[Grid, list[Notice]]:
    """The grid with the file's places and outline, and what did not match. Varieties that it lacks keep theirs."""
    points, lines = _shapes(source)
    exact = dict(reversed(points))
    loose = {name.casefold(): name for name in exact if name not in grid.varieties}
    matched = {v: name for v in grid.varieties if (name := v if v in exact else loose.get(v.casefold()))}
    if not matched and (points or not lines["outline"]):
        named = f": it has {listing(exact, 3)}" if points else ""
        raise InputError(f"{source.name}: No place in it is named like a variety{named}. Make the names the same.")
    about = dict(grid.about)
    for role, axis in (("latitude", 1), ("longitude", 0)):
        heading = heading_for(grid, role) or role
        old = zip(grid.varieties, about.get(heading, ("",) * len(grid.varieties)), strict=True)
        about[heading] = tuple(repr(round(exact[matched[v]][axis], 6)) if v in matched else text for v, text in old)
    return replace(grid, about=about, **lines), _notices(grid, points, matched)


def _notices(grid: Grid, points: list[tuple[str, tuple[float, float]]], matched: dict[str, str]) -> list[Notice]:
    exact = dict(reversed(points))
    unmatched = (
        ("Not in the file", [variety for variety in grid.varieties if variety not in matched]),
        ("In the file but not in the grid", [name for name in dict(points) if name not in matched.values()]),
        (
            "At more than one place in the file, of which the first is taken",
            list({n: 0 for n, at in points if exact[n] != at}),
        ),
    )
    return [
        Notice(f"Placed {counted(len(matched), 'variety')}."),
        *(Notice(f"{what}: {listing(names, 200)}.", "warning") for what, names in unmatched if names),
    ]
