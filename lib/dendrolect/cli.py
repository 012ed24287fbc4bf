"""The command line."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from dendrolect.clustering import LINKAGES, Cut, Partition, cluster
from dendrolect.distance import compare_grid, with_settings
from dendrolect.distance.measures import MEASURES
from dendrolect.distance.pair import pair_working
from dendrolect.evaluation.resampling import Resampling, TooSparseError, bootstrap
from dendrolect.evaluation.stability import Stability
from dendrolect.export import terminal
from dendrolect.grid import PRESETS
from dendrolect.grid.model import tidy_name
from dendrolect.messages import InputError, Notice, without
from dendrolect.progress import Progress
from dendrolect.project import Project
from dendrolect.project.opening import open_path
from dendrolect.read.kml import with_places
from dendrolect.read.source import Source
from dendrolect.resources import HOME

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

File = Annotated[Path, typer.Argument(help="A word list, table of numbers, distance matrix, CLDF data set or project.")]
Preset = Annotated[str | None, typer.Option(help=f"{', '.join(PRESETS)}. Chosen from the words if not given.")]
Measure = Annotated[str | None, typer.Option(help=f"{', '.join(MEASURES)}; for numbers euclidean, manhattan.")]
VarietiesIn = Annotated[str | None, typer.Option(help="rows or columns. Guessed if not given.")]
Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, typer.Option(help="The encoding of a text file, such as cp1250.")]
Holds = Annotated[
    str | None, typer.Option(help="words, codes (cognate codes), numbers, distances, sentences or long (a long list).")
]
HeaderRow = Annotated[int | None, typer.Option(min=0, help="The header's row, from 1; 0 for none.")]
NameColumn = Annotated[int | None, typer.Option(min=0, help="The column of names, from 1; 0 for none.")]
Standardise = Annotated[bool, typer.Option("--standardise", help="Standardise each variable of a table of numbers.")]
Linkage = Annotated[str | None, typer.Option(help=f"{', '.join(LINKAGES)}. [default: complete]")]
Height = Annotated[float | None, typer.Option(help="Cut at this height.")]
Count = Annotated[int | None, typer.Option(help="Cut into this many clusters.")]
Draws = Annotated[int, typer.Option("--bootstrap", help="Resample so many times: over items, if there are any.")]
Seed = Annotated[int, typer.Option(help="The seed of the resampling.")]
Variety = Annotated[str, typer.Argument(help="A variety's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _tell(notices: tuple[str, ...]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def _print(result: dict[str, Any] | list[str]) -> None:
    print(json.dumps(result, ensure_ascii=False) if isinstance(result, dict) else "\n".join(result))


@contextmanager
def _progress(label: str) -> Iterator[Progress]:
    """A percentage in the terminal, and nothing in a pipe."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda share: show(f"{label}… {share:.0%}")
    finally:
        show("")


def _resampled(partition: Partition, draws: int, seed: int) -> Resampling | None:
    with _progress("Resampling") as progress:
        return bootstrap(partition.tree, draws, seed, progress=progress) if draws else None


def _opened(options: dict[str, Any]) -> Project:
    """The file under the command's options. A project's own settings hold where no option is given."""
    project = open_path(
        options["file"],
        **{
            name: options.get(name)
            for name in ("varieties_in", "sheet", "encoding", "holds", "header_row", "name_column")
        },
    )
    grid = with_settings(project.grid, options["preset"], options["measure"], options.get("standardise") or None)
    if options["preset"]:
        grid = replace(grid, notices=without(grid.notices, "preset"))
    cut = Cut(options.get("height"), options.get("count"))
    return replace(
        project, grid=grid, linkage=options.get("linkage") or project.linkage, cut=project.cut if cut == Cut() else cut
    )


def _clusters(project: Project, count: int | None) -> Partition:
    with _progress("Comparing") as progress:
        tree = cluster(compare_grid(project.grid, progress=progress), project.linkage)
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
    header_row: HeaderRow = None,
    name_column: NameColumn = None,
    draws: Draws = 0,
    seed: Seed = 1,
    as_json: Json = False,
) -> None:
    """Build the tree, cut it and list the clusters."""
    project = _opened(context.params)
    partition = _clusters(project, count)
    run = _resampled(partition, draws, seed)
    stability = Stability(run, partition) if run else None
    _tell((*project.grid.notices, *partition.tree.distances.notices))
    _print((terminal.analysis_document if as_json else terminal.analysis_lines)(project, partition, stability))


@app.command()
def compare(
    context: typer.Context,
    file: File,
    first: Variety,
    second: Variety,
    preset: Preset = None,
    measure: Measure = None,
    standardise: Standardise = False,
    varieties_in: VarietiesIn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    holds: Holds = None,
    header_row: HeaderRow = None,
    name_column: NameColumn = None,
    as_json: Json = False,
) -> None:
    """Show why two varieties are as far apart as they are."""
    grid = _opened(context.params).grid
    distances = compare_grid(grid)
    working = pair_working(distances, tidy_name(first), tidy_name(second), grid.comparison)
    result = (terminal.pair_document if as_json else terminal.pair_lines)(working)
    _tell((*grid.notices, *distances.notices))
    _print(result)


@app.command()
def export(
    context: typer.Context,
    file: File,
    out: Annotated[Path, typer.Option(help="The folder to write into.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace files of the same names.")] = False,
    linkage: Linkage = None,
    height: Height = None,
    count: Count = None,
    places: Annotated[Path | None, typer.Option(help="A KML file with the places and outline.")] = None,
    preset: Preset = None,
    measure: Measure = None,
    standardise: Standardise = False,
    varieties_in: VarietiesIn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    holds: Holds = None,
    header_row: HeaderRow = None,
    name_column: NameColumn = None,
    draws: Draws = 1000,
    seed: Seed = 1,
) -> None:
    """Write the figures, tables, R script and report into a folder."""
    from dendrolect.export.bundle import Bundle, check_unused
    from dendrolect.export.figures import Result

    if not overwrite:
        check_unused(out)
    project, matches = _opened(context.params), list[Notice]()
    if places:
        grid, matches = with_places(project.grid, Source.at(places))
        project = replace(project, grid=grid)
    partition = _clusters(project, count)
    try:
        run = _resampled(partition, draws, seed)
    except TooSparseError as error:
        run, matches = None, [*matches, Notice(f"The report has no bootstrap. {error}", "warning")]
    bundle = Bundle(Result(project, partition, run))
    with _progress("Writing") as progress:
        bundle.write(out, progress)
    _tell((*project.grid.notices, *partition.tree.distances.notices, *matches))
    _print([str(out / name) for name in bundle.names])


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except InputError as error:
        sys.exit(str(error))
