"""Every file of one result, by name: singly, in a zip or in a folder."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path

from dendrolect.analysis import Analysis
from dendrolect.distance.pair import telling_pair
from dendrolect.export import cognate_tables, figures, images, tables
from dendrolect.export.csv_file import write_csv
from dendrolect.export.nexus import write_nexus
from dendrolect.export.r_script import write_script
from dendrolect.export.report import write_report
from dendrolect.export.taxa import name_changes, taxon_names
from dendrolect.export.workbook import write_workbook
from dendrolect.figures.figure import Figure
from dendrolect.messages import InputError, listing
from dendrolect.progress import Progress, silent
from dendrolect.project.file import write_project

PROJECT = "project.dendrolect.json"
FIGURES: dict[str, tuple[str, Callable[[Analysis], Figure]]] = {
    "dendrogram": ("The tree, with its cut", figures.tree_figure),
    "branch-lengths": ("The tree, with its branch lengths", figures.branch_lengths_figure),
    "heatmap": ("The heatmap", figures.heatmap_figure),
    "four-trees": ("The four trees", figures.four_trees_figure),
    "map": ("The map", figures.map_figure),
    "mds": ("The MDS plot", figures.scaling_figure),
}


class Bundle:
    def __init__(self, analysis: Analysis, pair: tuple[str, str] | None = None) -> None:
        self.analysis, self.partition, self.tree = analysis, analysis.partition, analysis.tree
        self.pair = pair or telling_pair(self.tree.distances)
        has_sets = self.tree.distances.basis
        needs: dict[str, object] = {
            "map": len(analysis.places.rows),
            "branch-lengths": self.tree.joined,
            "similarity.csv": self.tree.distances.scale,
        }
        needs |= {"wordlist.csv": has_sets, "cognates.nex": has_sets}
        needs |= {"names.csv": name_changes(self.tree.labels), "sites.csv": needs["map"]}
        self.figures, self.files = ([name for name in names if needs.get(name, True)] for names in (FIGURES, FILES))
        self._drawn: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        return [*(f"{name}.{kind}" for name in self.figures for kind in images.KINDS), *self.files]

    @property
    def support(self) -> list[float] | None:
        return self.analysis.resampled.support if self.analysis.resampled else None

    def file(self, name: str) -> bytes:
        if name in FILES:
            content = FILES[name][1](self)
            return content.encode() if isinstance(content, str) else content
        figure, kind = name.split(".")
        return images.converted(self.svg(figure), kind)

    def svg(self, name: str) -> str:
        if name not in self._drawn:
            self._drawn[name] = images.as_svg(FIGURES[name][1](self.analysis))
        return self._drawn[name]

    def report(self) -> str:
        drawn = {
            name: self.svg(name) for name in self.figures if name not in ("heatmap", "four-trees", "branch-lengths")
        }
        # The report names every leaf once, in the large tree.
        drawn["four-trees"] = images.as_svg(figures.four_trees_figure(self.analysis, every_name=False))
        return write_report(self.analysis, drawn)

    def zipped(self, progress: Progress = silent) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for done, name in enumerate(self.names, 1):
                archive.writestr(name, self.file(name))
                progress(done / len(self.names))
        return packed.getvalue()

    def write(self, folder: Path, progress: Progress = silent) -> None:
        """All files are made before any is written, so a failure leaves the folder as it was."""
        files = {}
        for done, name in enumerate(self.names, 1):
            files[name] = self.file(name)
            progress(done / len(self.names))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (folder / name).write_bytes(content)
        except OSError as error:
            raise InputError(f"{error.filename} cannot be written: {error.strerror}. Choose another folder.") from error


def check_unused(folder: Path) -> None:
    names = [*(f"{name}.{kind}" for name in FIGURES for kind in images.KINDS), *FILES]
    if taken := [name for name in names if (folder / name).exists() or (folder / name).is_symlink()]:
        raise InputError(f"{folder} already holds {listing(taken, 3)}. Choose another folder, or add --overwrite.")


FILES: dict[str, tuple[str, Callable[[Bundle], str | bytes]]] = {
    "report.html": ("Data, methods, clusters, stability and map on one page", Bundle.report),
    "working.xlsx": ("All tables, with the working", lambda b: write_workbook(b.analysis, b.pair)),
    "distances.csv": ("The matrix; it imports again", lambda b: write_csv(tables.distance_table(b.tree.distances))),
    "clusters.csv": (
        "Each variety's cluster",
        lambda b: write_csv(tables.cluster_table(b.partition, b.analysis.names)),
    ),
    "sites.csv": ("Each place, with its cluster", lambda b: write_csv(tables.site_table(b.analysis))),
    "merges.csv": (
        "Each merge, with its height, size and support",
        lambda b: write_csv(tables.merge_table(b.tree, b.support)),
    ),
    "similarity.csv": (
        "The triangle of percentages, in tree order",
        lambda b: write_csv(cognate_tables.similarity_triangle(b.tree)),
    ),
    "wordlist.csv": (
        "The word list with its sets, as an appendix",
        lambda b: write_csv(cognate_tables.appendix(b.analysis.project.grid, b.analysis.cognates, b.tree)),
    ),
    "cognates.nex": ("The sets as binary characters", lambda b: cognate_tables.write_characters(b.analysis.cognates)),
    "tree.nwk": ("Newick, for FigTree", lambda b: b.tree.to_newick(taxon_names(b.tree.labels), b.support or ())),
    "distances.nex": ("NEXUS, for SplitsTree", lambda b: write_nexus(b.tree.distances)),
    "names.csv": (
        "How the names are written in Newick and NEXUS",
        lambda b: write_csv([("variety", "written as"), *name_changes(b.tree.labels)]),
    ),
    "analysis.R": ("Rebuilds the tree in R; keep distances.csv beside it", lambda b: write_script(b.partition)),
    PROJECT: ("Opens here again, to the same result", lambda b: write_project(b.analysis.project)),
}
