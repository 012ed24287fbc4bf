"""The project file: JSON with a format version. Every version ever released must go on opening."""

import json
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from dendrolect import limits
from dendrolect.clustering import Cut
from dendrolect.grid import PRESETS, Comparison, Grid, Kind
from dendrolect.grid.judgements import Judgement
from dendrolect.grid.model import Polyline
from dendrolect.messages import InputError, check_choice
from dendrolect.project import migrations
from dendrolect.project.model import Project, Run, SavedCut, SubsetCut
from dendrolect.project.result import Result

FORMAT = "dendrolect project"
VERSION = 4


class _Grid(BaseModel):
    title: str
    source: str
    kind: Kind
    varieties: tuple[str, ...]
    items: tuple[str, ...]
    columns: tuple[tuple[str, ...], ...]
    about: dict[str, tuple[str, ...]]
    left_out_varieties: frozenset[str]
    left_out_items: frozenset[str]
    outline: tuple[Polyline, ...]
    holes: tuple[Polyline, ...]
    borders: tuple[Polyline, ...]
    comparison: Comparison
    judgements: dict[str, dict[str, tuple[Judgement, ...]]]
    sentences: dict[str, str] = {}
    doubtful: frozenset[tuple[str, str, str]] = frozenset()


class _ClusterName(BaseModel):
    name: str
    members: frozenset[str]


class _File(BaseModel):
    version: Literal[4]
    grid: _Grid
    linkage: str
    cut: Cut
    cluster_names: list[_ClusterName]
    runs: tuple[Run, ...]
    saved_cuts: tuple[SavedCut, ...]
    groups_column: str | None
    outgroup: frozenset[str]
    subset_cuts: tuple[SubsetCut, ...]
    result: Result | None = None


def _plain(value: Any) -> Any:
    return sorted(value) if isinstance(value, frozenset) else vars(value)


def as_json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=_plain)


def grid_document(grid: Grid) -> dict[str, Any]:
    return {field: getattr(grid, field) for field in _Grid.model_fields}


def view_document(project: Project) -> dict[str, Any]:
    """The user's decisions: all of the file but the grid, which is large, and the result, which is computed."""
    names = [{"name": name, "members": members} for members, name in project.cluster_names.items()]
    own = {name: value for name, value in vars(project).items() if name not in ("grid", "result")}
    return {"format": FORMAT, "version": VERSION, **own, "cluster_names": names}


def write_project(project: Project) -> bytes:
    return as_json({**view_document(project), "result": project.result, "grid": grid_document(project.grid)}).encode()


def from_document(document: Any) -> Project:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(
            "This JSON is neither a Dendrolect project nor CLDF metadata. Choose one of those, or a table."
        )
    if isinstance(version := document.get("version", 0), int) and version > VERSION:
        raise InputError(
            f"The project is in format version {version}, from a newer Dendrolect; this one reads up to version "
            f"{VERSION}. Upgrade Dendrolect to open it."
        )
    try:
        document = migrations.filled_in(document)
        limits.check_shape(len(document["grid"]["varieties"]), len(document["grid"]["items"]))
        file = _File.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"The project is damaged at {place} ({first['msg']}). Open an earlier copy.") from error
    except (KeyError, TypeError) as error:
        raise InputError("The project has no grid. Open an earlier copy.") from error
    grid = Grid(**dict(file.grid))
    check_choice(grid.comparison.preset, PRESETS, "preset")
    names = {entry.members: entry.name for entry in file.cluster_names}
    own: dict[str, Any] = {**dict(file), "grid": grid, "cluster_names": names}
    del own["version"]
    return migrations.brought_up_to_date(Project(**own), version)
