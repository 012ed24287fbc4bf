"""Any file as a project: a saved one, or a new one round the grid that the file holds."""

import os
from typing import Any

from dendrolect.distance import with_settings
from dendrolect.distance.numbers import ready_distances
from dendrolect.grid import Grid
from dendrolect.messages import InputError, listing
from dendrolect.project.file import from_document
from dendrolect.project.model import Project
from dendrolect.read.reader import read_source, source_at
from dendrolect.read.source import Source


def open_source(source: Source) -> Project:
    try:
        found = read_source(source)
        project = Project(found) if isinstance(found, Grid) else from_document(found)
        # The reader does not know which measures there are, nor what makes a matrix one of distances.
        if project.grid.kind != "distances":
            with_settings(project.grid, None, project.grid.comparison.measure)
        elif isinstance(found, Grid):
            ready_distances(found)
    except InputError as error:
        sheet = f", sheet {source.sheet} (of {listing(source.sheets)})" if len(source.sheets) > 1 else ""
        error.args = (f"{source.name}{sheet}: {error}",)
        raise
    return project


def open_path(path: str | os.PathLike[str], **choices: Any) -> Project:
    return open_source(source_at(path, **choices))
