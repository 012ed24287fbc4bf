"""Work as the browser keeps it: the two halves of a project file, and the title apart, where it can be changed."""

import base64
import hashlib
import json
import zlib
from typing import Any

from pydantic import BaseModel

from dendrolect import limits
from dendrolect.grid import Grid
from dendrolect.messages import InputError, counted
from dendrolect.project import file as project_file
from dendrolect.ui.session import address
from dendrolect.ui.session.packing import PackedGrid
from dendrolect.ui.session.work import Work


class Snapshot(BaseModel):
    """As it comes back from the browser. web/store.js describes it."""

    grid: str
    view: str
    title: str
    address: dict[str, str]
    result: str | None = None


def size(grid: Grid) -> str:
    """'42 of 50 varieties × 100 items'."""

    def taking_part(names: tuple[str, ...], left_out: frozenset[str], noun: str) -> str:
        return (f"{len(names) - len(left_out):,} of " if left_out else "") + counted(len(names), noun)

    varieties = taking_part(grid.varieties, grid.left_out_varieties, "variety")
    items = taking_part(grid.items, grid.left_out_items, "item" if grid.kind == "words" else "variable")
    return varieties if grid.kind == "distances" else f"{varieties} × {items}"


def result(work: Work) -> str | None:
    return project_file.as_json(work.project.result) if work.project.result else None


def without_grid(work: Work, packed: PackedGrid, screen: str) -> dict[str, Any]:
    view = project_file.as_json(project_file.view_document(work.project))
    return {
        "view": view,
        "title": work.grid.title,
        "size": size(work.grid),
        "result": result(work),
        "address": address.of(work, screen),
        "digest": hashlib.sha256((packed.digest + view).encode()).hexdigest(),
    }


def restore(key: str, snapshot: Snapshot | None) -> Work:
    if not snapshot:
        raise InputError("That work is no longer kept in this browser.")
    try:
        grid = json.loads(zlib.decompressobj().decompress(base64.b64decode(snapshot.grid), limits.UNPACKED_BYTES))
        document = {**json.loads(snapshot.view), "grid": {**grid, "title": snapshot.title}}
        document["result"] = json.loads(snapshot.result or "null")
        project = project_file.from_document(document)
    except (ValueError, zlib.error) as error:
        raise InputError(f"“{snapshot.title}” could not be opened, and is left as it is. {error}") from error
    name = snapshot.address.get("data")
    return Work(key, project, (name, project.grid) if name else None)
