import io
import zipfile
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

import dendrolect as dl
from dendrolect.analysis import Analysis
from dendrolect.cache import Cache
from dendrolect.figures.figure import text_width
from dendrolect.figures.labels import placed_labels
from dendrolect.geography import base_map
from dendrolect.geography.decay import decay
from dendrolect.geography.frame import Frame, svg_paths
from dendrolect.geography.map_geometry import map_geometry
from dendrolect.geography.places import degrees, kilometres, places_of
from dendrolect.project import Project
from dendrolect.project.examples import example
from dendrolect.read.kml import with_places
from dendrolect.read.source import Source
from tests.helpers import FIXTURES, grid_of, matrix_of

KML = """<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
<Placemark><name>v0</name><Point><coordinates>1, 1,0</coordinates></Point></Placemark>
<Placemark><name>V1</name><Point><coordinates>3,1</coordinates></Point></Placemark>
<Placemark><name>Elsewhere</name><Point><coordinates>9,9</coordinates></Point></Placemark>
<Placemark><Polygon><outerBoundaryIs><LinearRing><coordinates>0,0 4,0 4,2 0,2 0,0</coordinates></LinearRing>
</outerBoundaryIs></Polygon></Placemark></Document></kml>"""


def placed(points):
    about = {"Longitude": tuple(str(x) for x, _ in points), "lat": tuple(str(y) for _, y in points)}
    return grid_of([f"w{number}" for number in range(len(points))], about=about)


def geometry_of(grid):
    return map_geometry(grid, places_of(grid, grid.varieties))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-1.5", -1.5),
        ("−1,5", -1.5),
        ("1.5 s", -1.5),
        ("N 1°30′", 1.5),
        ("1°30'36\"S", -1.51),
        ("91", None),
        ("1E", None),
        ("x", None),
    ],
)
def test_latitudes_as_people_type_them(text, value):
    assert degrees(text, "NS", 90) == pytest.approx(value)


def test_missing_and_impossible_places_are_named():
    grid = placed([(5, 52), ("", ""), (5, 152), (5, "")])
    places = places_of(grid, grid.varieties)
    assert (places.rows.tolist(), places.unplaced, places.impossible) == (
        [0],
        ["V1"],
        ["V2 (152, 5)", "V3 (no latitude, 5)"],
    )


def test_a_degree_of_the_equator_is_111_km_across_the_date_line_too():
    assert kilometres(np.array([(179.5, 0), (-179.5, 0), (179.5, 90)])) == pytest.approx(
        [111.195, 10007.56, 10007.56], abs=0.01
    )


def test_the_map_fits_across_the_date_line_with_north_up_and_a_true_scale():
    geometry = geometry_of(placed([(178, -17), (-179, -17), (178, -16)]))
    west, east, north = geometry.sites
    assert west[0] < east[0] and north[1] < west[1]
    km, pixels = geometry.frame.scale_bar()
    assert np.hypot(*(north - west)) / pixels * km == pytest.approx(111.2, abs=0.2)
    assert geometry.land


def test_kichwa_keeps_cuzco_in_an_overview():
    grid = example("kichwa").grid
    geometry = geometry_of(grid)
    assert places_of(grid, grid.varieties).unplaced == ["Unificado"]
    assert {grid.varieties[row] for row in geometry.overview.rows} - {grid.varieties[row] for row in geometry.rows} == {
        "Cuzco"
    }


def test_labels_do_not_overlap():
    names, points = [f"Village {n}" for n in range(10, 40)], np.random.default_rng(0).normal(300, 90, (30, 2))
    labels = placed_labels(names, points, 600, 600)
    half = text_width(names[:1], 11) / 2 - 2
    boxes = shapely.box(labels["x"] - half, labels["y"] - 6, labels["x"] + half, labels["y"] + 6)
    assert len(labels) > 25
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_kml_places_the_varieties_and_names_the_rest():
    grid, notices = with_places(grid_of(["a", "b", "c"]), Source("map.kml", KML.encode()))
    assert grid.about == {"latitude": ("1.0", "1.0", ""), "longitude": ("1.0", "3.0", "")}
    assert notices[1:] == ["Not in the file: V2.", "In the file but not in the grid: Elsewhere."]
    west, east = geometry_of(grid).areas
    assert west.area == pytest.approx(east.area, rel=0.01)
    for data, complaint in ((KML[:200], "no readable KML"), (KML.replace("<name>", "<name>x"), "named like a variety")):
        with pytest.raises(dl.InputError, match=complaint):
            with_places(grid, Source("map.kml", data.encode()))


def test_sites_at_one_spot_each_get_room():
    points = geometry_of(placed([(5, 52), (5, 52)]))
    assert np.hypot(*(points.sites[0] - points.sites[1])) > 14
    lattice = [(5 + x / 10, 51 + y / 10) for x in range(9) for y in range(9)]
    assert all(area.area > 0 for area in geometry_of(placed([*lattice, lattice[40], lattice[40]])).areas)


@pytest.mark.parametrize(
    ("data", "kml"), [("PA-fon.txt", "PA"), ("Germany.differences.txt", "Germany"), ("Dutch613.txt", "Dutch613")]
)
def test_gabmaps_atlases_fill_their_outlines(corpus, data, kml):
    grid, notices = with_places(dl.read(corpus / "gabmap" / data), Source.at(corpus / f"gabmap/{kml}.kml"))
    geometry = geometry_of(grid)
    assert notices == [f"Placed {len(grid.varieties)} varieties."]
    assert shapely.dwithin(geometry.areas, shapely.points(geometry.sites), 0.5).all()
    assert sum(area.area for area in geometry.areas) == pytest.approx(
        shapely.union_all(geometry.frame.shapes(grid.outline)).area, rel=0.02
    )
    assert all(area.area > 0 for area in geometry_of(replace(grid, outline=())).areas)


def test_a_pair_far_from_the_trend_is_found():
    grid = placed([(x, 0) for x in range(8)])
    values = np.log1p(111.195 * np.abs(np.subtract.outer(range(8), range(8))))
    assert decay(matrix_of(values), places_of(grid, grid.varieties)).log_correlation == pytest.approx(1)
    values[0, 7] = values[7, 0] = 1
    assert decay(matrix_of(values), places_of(grid, grid.varieties)).more_alike["pair"].tolist() == ["V0 – V7"]


def test_the_places_are_centred_above_the_scale_bar():
    geometry = geometry_of(placed([(5, 52), (5, 52.05)]))
    assert geometry.sites.mean(axis=0) == pytest.approx(
        [geometry.frame.width / 2, (geometry.frame.height - 22) / 2], abs=1
    )


def test_borders_join_the_areas_that_touch_and_each_cluster_gets_a_sign():
    geometry = geometry_of(placed([(5 + x / 9, 50 + y / 9) for x in range(9) for y in range(8)]))
    pairs = {frozenset(pair) for pair in geometry.borders[0].tolist()}
    assert all(frozenset((site, site + 8)) in pairs for site in range(64)) and frozenset((0, 16)) not in pairs
    assert sorted(site // 24 for site in geometry.sign_spots(np.arange(72) // 24)) == [0, 1, 2]


def test_a_hole_in_the_outline_is_no_area():
    ring = "<LinearRing><coordinates>0.2,0.2 1.8,0.2 1.8,0.6 0.2,0.6 0.2,0.2</coordinates></LinearRing>"
    holed = KML.replace("</outerBoundaryIs>", f"</outerBoundaryIs><innerBoundaryIs>{ring}</innerBoundaryIs>")
    west, east = geometry_of(with_places(grid_of(["a", "b"]), Source("map.kml", holed.encode()))[0]).areas
    assert west.area / east.area == pytest.approx(1 - 1.6 * 0.4 / 4, rel=0.02)


def test_a_kmz_is_read_with_its_inner_layers_or_refused_in_words():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("doc.kml", "<kml><NetworkLink><Link><href>layers/a.kml</href></Link></NetworkLink></kml>")
        archive.writestr("layers/a.kml", KML)
    assert with_places(grid_of(["a", "b"]), Source("map.kmz", file.getvalue()))[0].about["longitude"] == ("1.0", "3.0")
    with pytest.raises(dl.InputError, match="no readable KML"):
        with_places(grid_of(["a", "b"]), Source.at(FIXTURES.parent / "read/cases/damaged.kmz"))


@pytest.mark.parametrize("degrees_wide", [0.1, 5, 60, 300])
def test_no_land_in_a_frame_is_passed_over(degrees_wide):
    random = np.random.default_rng(1)
    # Inland, at the date line, near each pole, and round a point at sea.
    for centre in [(100, 60), (179, -17), (0, -85), (-40, 80), (-30, 10)]:
        points = centre + random.uniform(-0.5, 0.5, (4, 2)) * (degrees_wide, min(degrees_wide, 9))
        frame = Frame.round(points, 760, 640, (45, 45))
        assert base_map.land_in(frame) == frame.shapes(base_map._countries())


def test_each_shape_gets_its_own_path_and_a_hole_runs_the_other_way():
    lake = shapely.Polygon([(0, 0), (9, 0), (0, 9)], [[(1, 1), (4, 1), (1, 4)]])
    mixed = shapely.GeometryCollection(
        [shapely.MultiLineString([[(0, 0), (1, 2)], [(3, 4), (5, 6)]]), shapely.Point(7, 7)]
    )
    assert svg_paths([shapely.Polygon(), lake, mixed]) == [
        "M0,0",
        "M0.0,0.0L9.0,0.0L0.0,9.0L0.0,0.0M1.0,1.0L1.0,4.0L4.0,1.0L1.0,1.0",
        "M0.0,0.0L1.0,2.0M3.0,4.0L5.0,6.0",
    ]
    assert svg_paths([]) == []


def test_the_land_of_a_variety_that_is_left_out_goes_to_nobody():
    """Four places in a row share a strip of 4 by 1 degrees, so that each has a square."""
    grid = replace(placed([(x + 0.5, 0) for x in range(4)]), outline=(((0, -0.5), (4, -0.5), (4, 0.5), (0, 0.5)),))
    geometry = map_geometry(grid, places_of(grid, ["V1", "V2"]), 760, 1200)
    probes = shapely.points(geometry.frame.pixels(np.array([(0.97, 0), (1.03, 0), (2.97, 0), (3.03, 0)])))
    assert shapely.intersects(geometry.frame.box, probes).all()
    assert shapely.intersects(shapely.union_all(geometry.areas), probes).tolist() == [False, True, True, False]
    assert geometry.frame.per_km > 1.5 * geometry_of(grid).frame.per_km


def test_a_map_outlasts_an_edit_of_the_words_but_not_of_the_places():
    grid, cache = placed([(0, 0), (1, 0), (2, 1)]), Cache()

    def drawn(grid):
        return Analysis(Project(grid), cache).map_geometry((760, 640), as_areas=True)

    first = drawn(grid)
    assert drawn(replace(grid, columns=(("a", "b", "c"),))) is first
    assert drawn(placed([(0, 0), (1, 0), (2, 3)])).paths != first.paths
    assert len(drawn(replace(grid, left_out_varieties=frozenset({"V1"}))).areas) == 2
