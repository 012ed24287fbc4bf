"""Any file as a project: a saved one, or a new one round the grid that the file holds."""

import os
from dataclasses import dataclass, replace

from dendrolect.distance import with_settings
from dendrolect.distance.numbers import ready_distances
from dendrolect.grid import Grid
from dendrolect.messages import InputError, listing
from dendrolect.project.file import from_document
from dendrolect.project.model import Project
from dendrolect.read import reader
from dendrolect.read.choices import Choices
from dendrolect.read.guess import guess
from dendrolect.read.layout import Layout
from dendrolect.read.sheet import Sheet
from dendrolect.read.source import Source


@dataclass(frozen=True)
class Attempt:
    """How far the reading of a file got. It ends in a project or in an error, which may be a question."""

    sheet: Sheet | None = None
    layout: Layout | None = None
    project: Project | None = None
    error: InputError | None = None


def attempt(source: Source, choices: Choices, sheet: Sheet | None = None) -> Attempt:
    """`sheet` spares loading the file again."""
    so_far = Attempt()
    try:
        found = sheet or reader.load(source, choices)
        if isinstance(found, Sheet):
            so_far = Attempt(found)
            so_far = Attempt(found, layout := guess(found, choices))
            found = reader.titled(reader.apply(found, layout), source, found)
        project = Project(found) if isinstance(found, Grid) else from_document(found)
        # The reader does not know which measures there are, nor what makes a matrix one of distances.
        if project.grid.kind != "distances":
            with_settings(project.grid, None, project.grid.comparison.measure)
        elif isinstance(found, Grid):
            ready_distances(found)
    except InputError as error:
        book = so_far.sheet
        where = f", sheet {book.name} (of {listing(book.names)})" if book and book.name and len(book.names) > 1 else ""
        error.args = (f"{source.name}{where}: {error}",)
        return replace(so_far, error=error)
    return replace(so_far, project=project)


def open_source(source: Source, choices: Choices | None = None) -> Project:
    outcome = attempt(source, choices or Choices())
    if not outcome.project:
        raise outcome.error or AssertionError
    return outcome.project


def open_path(path: str | os.PathLike[str], choices: Choices | None = None) -> Project:
    return open_source(reader.source_at(path), choices)
