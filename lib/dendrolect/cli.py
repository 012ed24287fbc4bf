"""The command line."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from dendrolect import durations
from dendrolect.analysis import Analysis
from dendrolect.cli_options import Clustering, Comparing, File, FileOptions, Json, Printing, Variety, with_groups
from dendrolect.clustering import LINKAGES, Cut, Partition, cluster
from dendrolect.cognates.sets import sets_of
from dendrolect.distance import with_settings
from dendrolect.distance.pair import pair_working
from dendrolect.evaluation.resampling import TooSparseError
from dendrolect.export import terminal
from dendrolect.export.cognate_tables import form_table
from dendrolect.export.csv_file import write_csv
from dendrolect.export.evidence_tables import sound_table
from dendrolect.grid import subset
from dendrolect.grid.comparison import SWITCHES
from dendrolect.grid.model import tidy_name
from dendrolect.jobs import memory
from dendrolect.jobs.progress import Pace, Progress, forecast
from dendrolect.messages import InputError, Notice, check_choice, without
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


def _tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def _notices(analysis: Analysis) -> list[str]:
    changed = analysis.result.change_since(saved) if (saved := analysis.project.result) else ""
    return [*filter(None, [changed]), *analysis.project.grid.notices, *analysis.distances.notices]


def _print(result: dict[str, Any] | list[str]) -> None:
    print(json.dumps(result, ensure_ascii=False) if isinstance(result, dict) else "\n".join(result))


@contextmanager
def _progress(label: str, expected: float = 0) -> Iterator[Progress]:
    """A percentage in the terminal. In a pipe too, a job of minutes says so first."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)

    _tell(filter(None, [forecast(label, expected)]))
    pace = Pace(label, expected)
    try:
        yield lambda share: show(pace.in_words(share))
    finally:
        show("")


def _opened(file: Path, reading: FileOptions, comparing: Comparing) -> Project:
    """A project's own settings hold where no option is given."""
    project = open_path(file, reading.choices())
    switched_on = {name: True for name in SWITCHES if getattr(comparing, name, False)}
    grid = project.grid.lined_up() if comparing.lined_up else project.grid
    grid = with_settings(grid, comparing.preset, comparing.measure, **switched_on)
    if comparing.preset:
        grid = replace(grid, notices=without(grid.notices, "preset"))
    varieties = subset.names_in(comparing.only_varieties or (), grid.varieties)
    items = subset.names_in(comparing.only_items or (), () if grid.kind == "distances" else grid.items)
    return replace(project, grid=subset.keeping(grid, varieties, items))


def _analysed(project: Project, asked: Clustering) -> Analysis:
    cut = Cut(asked.height, asked.count)
    project = replace(project, linkage=asked.linkage or project.linkage, cut=project.cut if cut == Cut() else cut)
    if asked.outgroup:
        project = replace(project, outgroup=frozenset(subset.names_in(asked.outgroup, project.grid.varieties)))
    analysis = Analysis(project, watch=_progress)
    if asked.outgroup and set(analysis.tree.outgroup) != project.outgroup:
        # A project's outgroup is passed over where it cannot serve, but one that is asked for is refused.
        cluster(analysis.distances, project.linkage, project.outgroup)
    if asked.count:
        # A saved count shrinks with its grid, but one that is asked for and too large is refused.
        analysis.tree.cut(count=asked.count)
    partition = analysis.partition
    for change, names in ((Partition.split, asked.split), (Partition.join, asked.join)):
        for name in names or ():
            partition = change(partition, tidy_name(name))
    return replace(analysis, project=replace(project, cut=replace(project.cut, by_hand=partition.rule.by_hand)))


def _resampled(analysis: Analysis, asked: Clustering, draws: int) -> Analysis:
    """Where no option says otherwise, a project's own run is repeated, or else one of `draws` is made."""
    own = analysis.project.run_by(analysis.methods[0])
    draws, seed = (own.draws, own.seed) if own else (draws, 1)
    draws = draws if asked.bootstrap is None else asked.bootstrap
    if not draws:
        return replace(analysis, project=replace(analysis.project, runs=()))
    analysis = analysis.with_run(draws, seed if asked.seed is None else asked.seed)
    analysis.resampling(analysis.project.runs[-1])
    return analysis


@app.callback(invoke_without_command=True)
def open_app(context: typer.Context) -> None:
    """Compare language varieties. With no command, opens the app in the browser."""
    if context.invoked_subcommand is None:
        from dendrolect.ui.launch import launch

        launch(HOME / "app.py")


@app.command()
@with_groups
def analyse(
    file: File, clustering: Clustering, comparing: Comparing, reading: FileOptions, as_json: Json = False
) -> None:
    """Build the tree, cut it and list the clusters."""
    analysis = _resampled(_analysed(_opened(file, reading, comparing), clustering), clustering, draws=0)
    result = (terminal.analysis_document if as_json else terminal.analysis_lines)(analysis)
    _tell(_notices(analysis))
    _print(result)


@app.command()
@with_groups
def compare(
    file: File, first: Variety, second: Variety, comparing: Comparing, reading: FileOptions, as_json: Json = False
) -> None:
    """Show why two varieties are as far apart as they are."""
    analysis = Analysis(_opened(file, reading, comparing), watch=_progress)
    grid, distances = analysis.project.grid, analysis.distances
    working = pair_working(distances, tidy_name(first), tidy_name(second), grid.comparison)
    result = (terminal.pair_document if as_json else terminal.pair_lines)(working)
    _tell(_notices(analysis))
    _print(result)


@app.command()
@with_groups
def cognates(file: File, comparing: Comparing, reading: FileOptions) -> None:
    """Print each form with its cognate set, judged or proposed, as CSV."""
    grid = _opened(file, reading, comparing).grid
    with _progress("Proposing cognate sets") as progress:
        sets = sets_of(grid, progress)
    _tell((*grid.notices, sets.account))
    sys.stdout.write(write_csv(form_table(grid, sets)).decode("utf-8-sig").replace("\r\n", "\n"))


@app.command()
@with_groups
def sounds(file: File, varieties: list[str], comparing: Comparing, reading: FileOptions) -> None:
    """Print the sounds that mark these varieties against the rest, as CSV."""
    grid = _opened(file, reading, comparing).grid
    table = sound_table(grid, subset.names_in(varieties, grid.varieties))
    _tell([*grid.notices, *[Notice("No sound marks them more than it would a chance group.")] * (len(table) == 1)])
    sys.stdout.write(write_csv(table).decode("utf-8-sig").replace("\r\n", "\n"))


@app.command()
@with_groups
def export(
    file: File,
    out: Annotated[Path, typer.Option(help="The folder to write into.")],
    clustering: Clustering,
    comparing: Comparing,
    reading: FileOptions,
    printing: Printing,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace files of the same names.")] = False,
    places: Annotated[Path | None, typer.Option(help="A KML file with the places and outline.")] = None,
) -> None:
    """Write the figures, tables, R script and report into a folder."""
    from dendrolect.export.bundle import Bundle, check_unused, file_names
    from dendrolect.export.figures import FIGURES
    from dendrolect.export.page import Page, millimetres
    from dendrolect.figures.maps import Subject
    from dendrolect.geography.places import SWAPPED

    page = Page(millimetres(printing.width), printing.black_and_white, printing.title, printing.caption)
    check_choice(printing.figure or "dendrogram", FIGURES, "figure")
    if not overwrite:
        check_unused(out, file_names(printing.figure))
    project, notices = _opened(file, reading, comparing), list[Notice]()
    if places:
        grid, notices = with_places(project.grid, Source.at(places))
        project = replace(project, grid=grid)
    analysis = _analysed(project, clustering)
    if analysis.places.seem_swapped:
        notices.append(Notice(f"{SWAPPED} Swap their headings in the file.", "warning"))
        if "map" in printing.figure.split("-"):
            raise InputError(notices[-1])
    subject = Subject(
        tidy_name(printing.reference), tidy_name(printing.item), printing.sounds, printing.against, "", printing.sound
    )
    if printing.sound and " for ".join(subject.difference_in(analysis) or ()) != printing.sound:
        raise InputError(f"“{printing.sound}” are not two sounds of these words. Write them as in “ʔ for k”.")
    if subject.reference:
        analysis.distances.row(subject.reference)
    if subject.item:
        check_choice(subject.item, analysis.distances.items, "item")
    check_choice(subject.linkage or "single", LINKAGES, "linkage")
    try:
        analysis = _resampled(analysis, clustering, draws=1000)
    except TooSparseError as error:
        notices.append(Notice(f"The report has no bootstrap. {error}", "warning"))
    bundle = Bundle(analysis, None, page, subject, printing.figure)
    with _progress("Writing the files", 0 if printing.figure else durations.of_export(analysis.distances)) as progress:
        bundle.write(out, progress)
    _tell((*_notices(analysis), *notices, *bundle.warnings()))
    _print([str(out / name) for name in bundle.names])


def main() -> None:
    memory.keep_little()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except InputError as error:
        sys.exit(str(error))
