"""Atlases of any size, with about 30 forms for each item, a few gaps, and a place for each site."""

from pathlib import Path

import numpy as np

from dendrolect.export.csv_file import write_csv
from dendrolect.grid import Grid


def atlas(sites: int, items: int) -> Grid:
    """Each of a word's five letters changes along a line across the land."""
    random = np.random.default_rng(2)
    places, columns = random.normal(size=(sites, 2)), []
    for _ in range(items):
        letters = random.choice(list("ptkbdgmnslraeiouəʃ"), (2, 5))
        forms = np.array(["".join(letters[list(sides), range(5)]) for sides in np.ndindex((2,) * 5)] + [""], object)
        sides = places @ random.normal(size=(2, 5)) + random.normal(size=(sites, 5)) > 0
        columns.append(tuple(forms[np.where(random.random(sites) < 0.03, 32, sides @ 2 ** np.arange(5))]))
    latitudes, longitudes = (tuple(map(str, axis)) for axis in (places + np.array([49, 20])).round(3).T)
    return Grid(
        tuple(f"Site {n}" for n in range(sites)),
        tuple(f"item {n}" for n in range(items)),
        tuple(columns),
        about={"latitude": latitudes, "longitude": longitudes},
    )


def atlas_file(folder: Path, sites: int, items: int) -> Path:
    grid, file = atlas(sites, items), folder / f"atlas-{sites}-{items}.csv"
    rows = ([name, *row] for name, row in zip(grid.varieties, grid.rows(), strict=True))
    file.write_bytes(write_csv([["Variety", *grid.headings], *rows]))
    return file
