"""The command line's options, each declared once, in groups that the commands share."""

import csv
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from dendrolect.clustering import LINKAGES
from dendrolect.distance.measures import MEASURES
from dendrolect.grid import PRESETS
from dendrolect.read.choices import Choices

File = Annotated[Path, Argument(help="A word list, table of numbers, distance matrix, CLDF data set or project.")]
Variety = Annotated[str, Argument(help="A variety's name.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


@dataclass(frozen=True)
class FileOptions:
    varieties_in: Annotated[str | None, Option(help="rows or columns. Guessed if not given.")] = None
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None
    encoding: Annotated[str | None, Option(help="The encoding of a text file, such as cp1250.")] = None
    holds: Annotated[
        str | None, Option(help="words, codes, numbers, distances, similarities, sentences or long (a long list).")
    ] = None
    header_row: Annotated[int | None, Option(min=0, help="The header's row, from 1; 0 for none.")] = None
    name_column: Annotated[int | None, Option(min=0, help="The column of names, from 1; 0 for none.")] = None
    long_columns: Annotated[
        list[str] | None, Option(help="In a long list: the columns of variety, meaning and form, parted by commas.")
    ] = None
    set_aside: Annotated[
        list[str] | None, Option(help="Rows or columns to pass over: headings, or as 3 and C, parted by commas.")
    ] = None
    about: Annotated[list[str] | None, Option(help="Those about the varieties, likewise.")] = None
    words: Annotated[list[str] | None, Option(help="Those that do hold words, likewise.")] = None
    codes: Annotated[list[str] | None, Option(help="Those that hold cognate codes, likewise.")] = None

    def choices(self) -> Choices:
        lists = {name: value for name, value in vars(self).items() if isinstance(value, list)}
        lines: dict[str, Any] = {
            name: [part for row in csv.reader(value, skipinitialspace=True) for part in row]
            for name, value in lists.items()
        }
        return Choices(**(vars(self) | lines))


@dataclass(frozen=True)
class Comparing:
    lined_up: Annotated[bool, Option("--lined-up", help="Put the words of sentences into matching slots.")] = False
    only_varieties: Annotated[list[str] | None, Option(help="Only these: names parted by commas. May be repeated.")] = (
        None
    )
    only_items: Annotated[list[str] | None, Option(help="Only these items, likewise.")] = None
    preset: Annotated[str | None, Option(help=f"{', '.join(PRESETS)}. Chosen from the words if not given.")] = None
    measure: Annotated[str | None, Option(help=f"{', '.join(MEASURES)}; for numbers euclidean, manhattan.")] = None
    standardise: Annotated[bool, Option("--standardise", help="Standardise each variable of a table of numbers.")] = (
        False
    )
    first_morpheme: Annotated[bool, Option("--first-morpheme", help="Compare each form up to its first + or -.")] = (
        False
    )
    without_loans: Annotated[bool, Option("--without-loans", help="Leave out what the file marks as loans.")] = False


@dataclass(frozen=True)
class Clustering:
    linkage: Annotated[str | None, Option(help=f"{', '.join(LINKAGES)}. [default: complete]")] = None
    outgroup: Annotated[list[str] | None, Option(help="For nj: the varieties to root at, parted by commas.")] = None
    height: Annotated[float | None, Option(help="Cut at this height.")] = None
    count: Annotated[int | None, Option(help="Cut into this many clusters.")] = None
    split: Annotated[list[str] | None, Option(help="Then part this variety's cluster in two. May be repeated.")] = None
    join: Annotated[list[str] | None, Option(help="After all splits, join this variety's cluster.")] = None
    bootstrap: Annotated[
        int | None,
        Option(help="Resample so many times: over items, if there are any. [default: 0, and 1000 for export]"),
    ] = None
    seed: Annotated[int | None, Option(help="The seed of the resampling. [default: 1]")] = None


@dataclass(frozen=True)
class Printing:
    figure: Annotated[str, Option(help="Write only this figure, such as tree-and-map, with its caption.")] = ""
    width: Annotated[str, Option(help="Of the figures: one or two columns, or millimetres.")] = "two"
    black_and_white: Annotated[bool, Option("--black-and-white", help="Figures for print without colour.")] = False
    title: Annotated[bool, Option("--title", help="Print the title above each figure.")] = False
    caption: Annotated[bool, Option("--caption", help="Print the caption under each figure.")] = False
    reference: Annotated[str, Option(help="For map-distance: the variety to measure from.")] = ""
    item: Annotated[str, Option(help="For map-item: the item.")] = ""
    sounds: Annotated[str, Option(help="For map-item: mark the forms that hold these sounds.")] = ""
    sound: Annotated[str, Option(help="For map-sound: two sounds, as in “ʔ for k”.")] = ""
    against: Annotated[str, Option(help="For tanglegram: the other tree's linkage.")] = ""


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of each group as options, and hands the command the group."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {one.name: one.annotation for one in own if is_dataclass(one.annotation)}

    @wraps(command)
    def call(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    options = [option for group in groups.values() for option in inspect.signature(group).parameters.values()]
    parameters = [*(one for one in own if one.name not in groups), *options]
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {one.name: one.annotation for one in parameters}
    return call
