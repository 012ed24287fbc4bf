"""Every file of one result, by name: singly, in a zip or in a folder."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from dendrolect.analysis import Analysis
from dendrolect.distance.pair import telling_pair
from dendrolect.export import cognate_tables, tables
from dendrolect.export.csv_file import write_csv
from dendrolect.export.evidence_tables import evidence_table
from dendrolect.export.figures import FIGURES, figures_for
from dendrolect.export.fonts import missing_letters
from dendrolect.export.images import Printed
from dendrolect.export.nexus import write_nexus
from dendrolect.export.page import HEIGHT, MARGIN, Arrangement, Page
from dendrolect.export.r_script import write_script
from dendrolect.export.report import write_report
from dendrolect.export.taxa import name_changes, taxon_names
from dendrolect.export.workbook import write_workbook
from dendrolect.figures.maps import Subject
from dendrolect.jobs import memory
from dendrolect.jobs.progress import Progress, part, silent
from dendrolect.messages import InputError, check_choice, listing
from dendrolect.project.file import write_project

PROJECT, REPORT = "project.dendrolect.json", "report.html"


# The full tree comes after every PNG, since the converter keeps the memory that its pages took.
_USUAL_FIGURES = ("heatmap", "dendrogram", "branch-lengths", "four-trees", "map", "mds", "dendrogram-full")
_SHARES = {"working.xlsx": 20, "dendrogram-full.pdf": 6}
_TOO_TALL = "A page of this is taller than 235 mm. A greater width, or no title and caption, may mend that."
_IN_REPORT = ("dendrogram", "four-trees", "map", "mds")


def _beside(figure: str) -> list[str]:
    """A map of many places names none of them, so a map comes with their table."""
    return [f"{figure}.txt", *(["sites.csv"] if "map" in figure.split("-") else [])]


def file_names(figure: str = "") -> list[str]:
    """All that an export may write: of one figure with its caption, or of everything."""
    images = [f"{name}.{kind}" for name in ([figure] if figure else _USUAL_FIGURES) for kind in FIGURES[name].kinds]
    return [*images, *_beside(figure)] if figure else [*images, *FILES]


class Bundle:
    """With a `figure`, only that one."""

    def __init__(
        self,
        analysis: Analysis,
        pair: tuple[str, str] | None = None,
        page: Page | None = None,
        subject: Subject | None = None,
        figure: str = "",
    ) -> None:
        self.analysis, self.partition, self.tree = analysis, analysis.partition, analysis.tree
        self.pair = pair or telling_pair(self.tree.distances)
        self.page = page or Page()
        self.subject = subject or Subject()
        offered, has_sets = figures_for(analysis), self.tree.distances.basis
        check_choice(figure or offered[0], offered, "figure for these data called")
        needs: dict[str, object] = {
            "similarity.csv": self.tree.distances.scale,
            "evidence.csv": self.tree.distances.words,
            "wordlist.csv": has_sets,
            "cognates.nex": has_sets,
            "names.csv": name_changes(self.tree.labels),
            "sites.csv": "map" in offered,
        }
        self.figures = [figure] if figure else [name for name in _USUAL_FIGURES if name in offered]
        self.files = _beside(figure) if figure else [name for name in FILES if needs.get(name, True)]
        self.names = [*(f"{name}.{kind}" for name in self.figures for kind in FIGURES[name].kinds), *self.files]
        self._drawn: dict[str, tuple[Arrangement, Printed]] = {}

    @property
    def support(self) -> list[float] | None:
        return self.analysis.resampled.support if self.analysis.resampled else None

    def drawn(self, figure: str, progress: Progress = silent) -> tuple[Arrangement, Printed]:
        if figure not in self._drawn:
            layout = FIGURES[figure].layout(self.analysis, self.page, self.subject)
            printed = Printed.of(layout, self.page, self.analysis.project.grid.title, progress)
            is_tall = any(printed.size(blocks)[1] > HEIGHT + 2 * MARGIN for blocks in printed.pages)
            warnings = filter(None, [*layout.warnings, _TOO_TALL if is_tall else "", missing_letters(printed.svg())])
            self._drawn[figure] = Arrangement((), layout.sentences, list(warnings)), printed
        return self._drawn[figure]

    def file(self, name: str, progress: Progress = silent) -> bytes:
        if name in FILES:
            content = FILES[name][1](self, progress)
            return content.encode() if isinstance(content, str) else content
        figure, kind = name.split(".")
        layout, printed = self.drawn(figure, progress)
        return f"{layout.caption}\n".encode() if kind == "txt" else printed.file(kind)

    def captions(self) -> str:
        return "".join(f"{name}\n{self.drawn(name)[0].caption}\n\n" for name in self.figures)

    def warnings(self) -> list[str]:
        found = {text: name for name in reversed(self.figures) for text in self.drawn(name)[0].warnings}
        return [f"{name}: {text}" for text, name in reversed(found.items())]

    def report(self) -> str:
        """Its figures are always in colour and at two columns."""
        own = self if self.page == Page() else Bundle(self.analysis)
        drawn = {name: own.drawn(name) for name in _IN_REPORT if name in self.figures}
        return write_report(
            self.analysis, {name: (printed.svg(), layout.caption) for name, (layout, printed) in drawn.items()}
        )

    def _made(self, progress: Progress) -> Iterator[tuple[str, bytes]]:
        """The files that take longest have most of the bar."""
        shares = [_SHARES.get(name, 1) for name in self.names]
        for name, (start, end) in zip(self.names, pairwise(np.cumsum([0, *shares]) / sum(shares)), strict=True):
            yield name, self.file(name, part(progress, start, end))
            memory.give_back()
            progress(end)

    def zipped(self, progress: Progress = silent) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for name, content in self._made(progress):
                archive.writestr(name, content)
        return packed.getvalue()

    def write(self, folder: Path, progress: Progress = silent) -> None:
        """All files are made before any is written, so a failure leaves the folder as it was."""
        files = dict(self._made(progress))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (folder / name).write_bytes(content)
        except OSError as error:
            raise InputError(f"{error.filename} cannot be written: {error.strerror}. Choose another folder.") from error


def check_unused(folder: Path, names: Iterable[str]) -> None:
    if taken := [name for name in names if (folder / name).exists() or (folder / name).is_symlink()]:
        raise InputError(f"{folder} already holds {listing(taken, 3)}. Choose another folder, or add --overwrite.")


FILES: dict[str, tuple[str, Callable[[Bundle, Progress], str | bytes]]] = {
    REPORT: ("Data, methods, clusters, stability and map on one page", lambda b, _: b.report()),
    "captions.txt": ("The captions of the figures in the zip", lambda b, _: b.captions()),
    "working.xlsx": ("All tables, with the working", lambda b, progress: write_workbook(b.analysis, b.pair, progress)),
    "distances.csv": ("The matrix; it imports again", lambda b, _: write_csv(tables.distance_table(b.tree.distances))),
    "clusters.csv": (
        "Each variety's cluster",
        lambda b, _: write_csv(tables.cluster_table(b.partition, b.analysis.names)),
    ),
    "evidence.csv": (
        "The sounds, words and cognate sets that mark each cluster",
        lambda b, progress: write_csv(evidence_table(b.analysis, progress)),
    ),
    "sites.csv": ("Each place, with its cluster", lambda b, _: write_csv(tables.site_table(b.analysis))),
    "merges.csv": (
        "Each merge, with its height, size and support",
        lambda b, _: write_csv(tables.merge_table(b.tree, b.support)),
    ),
    "similarity.csv": (
        "The triangle of percentages, in tree order",
        lambda b, _: write_csv(cognate_tables.similarity_triangle(b.tree)),
    ),
    "wordlist.csv": (
        "The word list with its sets, as an appendix",
        lambda b, _: write_csv(cognate_tables.appendix(b.analysis.project.grid, b.analysis.cognates, b.tree)),
    ),
    "cognates.nex": (
        "The sets as binary characters",
        lambda b, _: cognate_tables.write_characters(b.analysis.cognates),
    ),
    "tree.nwk": ("Newick, for FigTree", lambda b, _: b.tree.to_newick(taxon_names(b.tree.labels), b.support or ())),
    "distances.nex": ("NEXUS, for SplitsTree", lambda b, _: write_nexus(b.tree.distances)),
    "names.csv": (
        "How the names are written in Newick and NEXUS",
        lambda b, _: write_csv([("variety", "written as"), *name_changes(b.tree.labels)]),
    ),
    "analysis.R": ("Rebuilds the tree in R; keep distances.csv beside it", lambda b, _: write_script(b.partition)),
    PROJECT: ("Opens here again, to the same result", lambda b, _: write_project(b.analysis.recorded)),
}
