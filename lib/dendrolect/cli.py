"""The command line."""

import io
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from dendrolect.clustering import LINKAGES, Cut, Partition, cluster
from dendrolect.distance import compare_grid, with_settings
from dendrolect.distance.measures import MEASURES
from dendrolect.formats.reader import read_path
from dendrolect.grid import PRESETS
from dendrolect.messages import InputError, counted
from dendrolect.project import Project
from dendrolect.resources import HOME

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

File = Annotated[Path, typer.Argument(help="A word list, table of numbers, distance matrix, CLDF data set or project.")]
Preset = Annotated[str | None, typer.Option(help=f"{', '.join(PRESETS)}. Chosen from the words if not given.")]
Measure = Annotated[str | None, typer.Option(help=f"{', '.join(MEASURES)}; for numbers euclidean, manhattan.")]
VarietiesIn = Annotated[str | None, typer.Option(help="rows or columns. Guessed if not given.")]
Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, typer.Option(help="The encoding of a text file, such as cp1250.")]
Holds = Annotated[str | None, typer.Option(help="words, codes (cognate codes), numbers, distances or sentences.")]
Standardise = Annotated[bool, typer.Option("--standardise", help="Standardise each variable of a table of numbers.")]
Linkage = Annotated[str | None, typer.Option(help=f"{', '.join(LINKAGES)}. [default: complete]")]
Height = Annotated[float | None, typer.Option(help="Cut at this height.")]
Count = Annotated[int | None, typer.Option(help="Cut into this many clusters.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _tell(notices: tuple[str, ...]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def _opened(options: dict[str, Any]) -> Project:
    """The file under the command's options. A project's own settings hold where no option is given."""
    project = read_path(
        options["file"], **{name: options.get(name) for name in ("varieties_in", "sheet", "encoding", "holds")}
    )
    grid = with_settings(project.grid, options["preset"], options["measure"], options.get("standardise") or None)
    if options["preset"]:
        grid = replace(grid, notices=tuple(notice for notice in grid.notices if not notice.startswith("Preset:")))
    cut = Cut(options.get("height"), options.get("count"))
    return replace(
        project, grid=grid, linkage=options.get("linkage") or project.linkage, cut=project.cut if cut == Cut() else cut
    )


def _clusters(project: Project, count: int | None) -> Partition:
    tree = cluster(compare_grid(project.grid), project.linkage)
    return tree.cut(count=count) if count else project.partition(tree)


@app.callback(invoke_without_command=True)
def open_app(context: typer.Context) -> None:
    """Compare language varieties. With no command, opens the app in the browser."""
    if context.invoked_subcommand is None:
        from dendrolect.ui.launch import launch

        launch(HOME / "app.py")


@app.command()
def analyse(
    context: typer.Context,
    file: File,
    linkage: Linkage = None,
    height: Height = None,
    count: Count = None,
    preset: Preset = None,
    measure: Measure = None,
    standardise: Standardise = False,
    varieties_in: VarietiesIn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    holds: Holds = None,
    as_json: Json = False,
) -> None:
    """Build the tree, cut it and list the clusters."""
    project = _opened(context.params)
    partition = _clusters(project, count)
    tree = partition.tree
    _tell((*project.grid.notices, *tree.distances.notices))
    if as_json:
        merges = [
            {"members": tree.members(step), "height": height} for step, height in enumerate(tree.heights.tolist())
        ]
        result = {
            "varieties": tree.labels,
            "items": tree.distances.items,
            "distances": tree.distances.values.tolist(),
            "merges": merges,
            "clusters": partition.clusters,
        }
        print(json.dumps(result, ensure_ascii=False))
        return
    print(f"{counted(len(tree.labels), 'variety')}. {partition.describe()}")
    for number, members in enumerate(partition.clusters, 1):
        print(f"{number}: {', '.join(members)}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except InputError as error:
        sys.exit(str(error))
