"""The working as an xlsx workbook. Text is written as text, so it is never taken for a formula."""

import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import xlsxwriter

from dendrolect.analysis import Analysis
from dendrolect.clustering import Tree
from dendrolect.clustering.steps import Excerpt, step_count, step_of
from dendrolect.distance.pair import PairWorking, pair_working
from dendrolect.evaluation.stability import Stability
from dendrolect.export.methods import methods_paragraph
from dendrolect.export.tables import cluster_table, distance_table, merge_table, stability_table
from dendrolect.jobs.progress import Progress, part, silent
from dendrolect.messages import InputError

_FIRST_STEPS = 10
_MOST_TABLE_CELLS = 1_000_000
_STYLES = {
    "heading": {"bold": True},
    "chosen": {"bold": True, "bg_color": "#f6d2df"},
    "tied": {"border": 3},
    "new": {"bold": True, "bg_color": "#d2e6f9"},
}


class _Worksheet:
    """Writes one row after another."""

    def __init__(self, book: xlsxwriter.Workbook, name: str, width: int = 12, columns: int = 200) -> None:
        self.sheet, self.row = book.add_worksheet(name), 0
        self.styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        self.sheet.set_column(0, 0, 24)
        self.sheet.set_column(1, columns, width)

    def line(self, *cells: str | float, style: str = "", styles: Mapping[int, str] | None = None) -> None:
        own = self.styles.get(style)
        for column, cell in enumerate(cells):
            if styles:
                own = self.styles.get(styles.get(column, style))
            if not isinstance(cell, str):
                self.sheet.write_number(self.row, column, cell, own)
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would put this into the file as markup.
                self.sheet.write_rich_string(self.row, column, cell[:1], cell[1:2], cell[2:])
            elif cell:
                self.sheet.write_string(self.row, column, cell, own)
        self.row += 1

    def table(self, rows: Iterable[Sequence[str | float]], progress: Progress = silent, length: int = 1) -> None:
        for number, row in enumerate(rows):
            self.line(*row, style="" if number else "heading")
            progress(number / length)

    def matrix(
        self, top: Sequence[str], side: Sequence[str], values: list[list[float]], marks: Mapping[tuple[int, int], str]
    ) -> None:
        self.line("", *top, style="heading")
        for row, (label, cells) in enumerate(zip(side, values, strict=True)):
            self.line(
                label, *cells, styles={0: "heading"} | {c + 1: mark for (r, c), mark in marks.items() if r == row}
            )
        self.line()


def _pair(sheet: _Worksheet, working: PairWorking) -> None:
    sheet.line(" – ".join(working.varieties), working.total, style="heading")
    for sentence in working.sums:
        sheet.line(sentence)
    sheet.line()
    rows = (
        [item.item, *item.typed, "not shared" if item.distance is None else item.distance, item.remark]
        for item in working.items
    )
    sheet.table([["Item", *working.varieties, "Distance"], *rows])


def _edit_tables(sheet: _Worksheet, working: PairWorking) -> None:
    sheet.line(
        f"{working.varieties[0]} runs down the side and {working.varieties[1]} across the top. "
        "One cheapest path is marked."
    )
    room = _MOST_TABLE_CELLS
    for item in working.items:
        try:
            if item.mean:
                sheet.line(item.item, item.mean)
            for alignment, _ in item.alignments:
                if (room := room - alignment.ticks.size) < 0 or max(alignment.ticks.shape) > 16_000:
                    raise InputError
                sheet.line(item.item, alignment.distance, style="heading")
                sheet.matrix(
                    ["∅", *alignment.second],
                    ["∅", *alignment.first],
                    alignment.table,
                    dict.fromkeys(alignment.path, "chosen"),
                )
        except InputError:
            sheet.line(f"The tables from “{item.item}” on are too large for a workbook.")
            return


def _steps(sheet: _Worksheet, tree: Tree) -> None:
    def excerpt(title: str, part: Excerpt) -> None:
        sheet.line(title + (f" ({len(part.labels)} of {part.whole} rows)" if len(part.labels) < part.whole else ""))
        sheet.matrix(part.labels, part.labels, part.values.tolist(), part.marks)

    for number in range(min(_FIRST_STEPS, step_count(tree))):
        step = step_of(tree, number, most=60)
        sheet.line(f"Step {number + 1}", step.account, style="heading")
        excerpt("Before", step.before)
        sheet.line(step.rule)
        for line in step.working:
            sheet.line(*line)
        sheet.line()
        excerpt("After", step.after)


def _stability(sheet: _Worksheet, tests: Iterable[Stability], names: Sequence[str]) -> None:
    for test in tests:
        for sentence in test.sentences(names):
            sheet.line(sentence)
        sheet.table(stability_table(test, names, as_numbers=True))
        sheet.line()


def write_workbook(analysis: Analysis, pair: tuple[str, str], progress: Progress = silent) -> bytes:
    project, partition, run = analysis.project, analysis.partition, analysis.resampled
    grid, tree, file = project.grid, partition.tree, io.BytesIO()
    # Each row then goes to a temporary file at once.
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        rows = ([name, *row] for name, row in zip(grid.varieties, grid.rows(), strict=True))
        middle = 0.8 * len(grid.items) / (len(grid.items) + len(tree.labels))
        words = _Worksheet(book, "Grid", 16, len(grid.headings))
        words.table(chain([["Variety", *grid.headings]], rows), part(progress, 0, middle), len(grid.varieties))
        working = pair_working(tree.distances, *pair, grid.comparison)
        _pair(_Worksheet(book, "Pair", 18), working)
        if tree.distances.words and not tree.distances.words.sets:
            _edit_tables(_Worksheet(book, "Edit tables", 6), working)
        _Worksheet(book, "Distances", columns=len(tree.labels)).table(
            distance_table(tree.distances), part(progress, middle, 0.8), len(tree.labels)
        )
        _steps(_Worksheet(book, "Steps"), tree)
        _Worksheet(book, "Merges", 18).table(merge_table(tree, run.support if run else None))
        _Worksheet(book, "Clusters").table(cluster_table(partition, analysis.names))
        if tests := analysis.tests:
            _stability(_Worksheet(book, "Stability"), tests, analysis.names)
        _Worksheet(book, "Method").table(
            [[grid.title], *([sentence] for sentence in methods_paragraph(project, partition, [t.run for t in tests]))]
        )
    return file.getvalue()
