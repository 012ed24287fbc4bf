import pytest

from dendrolect.grid import Grid
from tests.export.bundles import GAPS, bundle_of
from tests.helpers import AWKWARD


@pytest.fixture(scope="package")
def awkward():
    about = {
        "latitude": ("1", "2", "3", "4", "5"),
        "longitude": ("20", "22", "21", "24", "23"),
        "group": ("<i>", "<i>", "=g", "=g", ""),
    }
    grid = Grid.from_rows(AWKWARD, ["@item", "<r>x</r>", "-"], GAPS, about=about, title="<script>alert(1)</script>")
    return bundle_of(grid, draws=100, names={frozenset(AWKWARD[-1:]): "+named"}, count=5)
