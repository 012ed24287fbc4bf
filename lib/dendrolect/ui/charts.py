"""Figures on screen. web/figure.js hosts each, and web/shared.js holds the cut that they share."""

import json
from itertools import chain
from typing import Any

import pandas as pd
import streamlit as st

from dendrolect.analysis import Analysis
from dendrolect.clustering import Partition, Tree
from dendrolect.figures.colours import GREY, PALETTE
from dendrolect.figures.cuts import cut_table
from dendrolect.figures.figure import Figure
from dendrolect.figures.tree import MOST_NAMED, ties_table
from dendrolect.ui import components, vega
from dendrolect.ui.session import state

# The browser sets these in a figure that follows the cut. Without them it is the same for every cut, and is sent once.
_OF_THE_CUT = ("count", "parted", "cuts", "colours", "numbers", "disagrees")


def tree_key(analysis: Analysis) -> str:
    """By this the browser tells the parts of one tree from those that a rerun has not yet replaced."""
    return f"{analysis.project.grid.digest[:20]} {analysis.project.linkage} {hash(analysis.tree.outgroup)}"


def cuts_of(analysis: Analysis, tree: Tree) -> dict[str, Any]:
    return analysis.once(("cuts", tree.method, tree.outgroup), "Cutting", lambda _: cut_table(tree))


def fork_number(tree: Tree, step: int | None) -> int:
    """The browser knows a fork by the count at which a line parts it; and none by 0."""
    return 0 if step is None else len(tree.labels) - step


def by_hand(partition: Partition) -> list[tuple[str, int]]:
    return [(change.kind, fork_number(partition.tree, step)) for change, step in partition.changes]


def cut_key(partition: Partition) -> str:
    """By this the browser tells whether what holds for one cut only is of the one that is showing."""
    return ",".join(map(str, [partition.line.count, *chain.from_iterable(by_hand(partition))]))


def share(analysis: Analysis) -> None:
    """Every figure on the screen needs this before it."""
    tree, partition, work = analysis.tree, analysis.partition, state.work()
    palette = [{"name": name, "code": code} for name, code in PALETTE.items()]
    table = cuts_of(analysis, tree)
    row = {label: at for at, label in enumerate(tree.labels)}
    cut = {
        "work": work.key,
        "done": state.session().done,
        "screen": state.session().screen,
        "rows": len(tree.labels),
        "count": partition.line.count,
        "byHand": by_hand(partition),
        "canBringBack": bool(work.view.cleared_by_hand and not partition.rule.by_hand),
        "height": partition.height,
        "isByCount": partition.rule.height is None,
        "sentence": partition.line.describe(),
        "selected": row.get(work.view.selected, -1),
        "fork": fork_number(tree, tree.fork_of(work.view.selected, work.view.fork_with)),
        "pair": [row[name] for name in work.view.pair_among(tree.distances)]
        if state.session().screen == "Distances"
        else None,
    }
    with st.container(key="hidden-cut"):
        for part, data in (
            ("tree", {**table, "labels": tree.labels, "palette": palette, "grey": {"name": GREY[0], "code": GREY[1]}}),
            ("cut", cut),
        ):
            components.mount("shared", {"part": part, "of": tree_key(analysis), **data}, key=f"shared-{part}")


def cut_in_words() -> None:
    components.mount("shared", {"part": "sentence"}, key="cut-in-words", width="stretch")


def _texts(tables: dict[str, pd.DataFrame]) -> dict[str, str]:
    """Each as its column names and its columns, the form that pandas writes fastest."""

    def columns(rows: pd.DataFrame) -> str:
        return ",".join(column.to_json(orient="values", double_precision=12) for _, column in rows.items())

    return {name: f"[{json.dumps(list(rows.columns))},{columns(rows) or '[]'}]" for name, rows in tables.items()}


def show(analysis: Analysis, figure: Figure, key: str, kind: str = "", follows: bool = False, **options: Any) -> None:
    """`kind` names its behaviour in web/figure.js: tree, plane, lengths or curve. One that `follows` is recut there."""
    many = len(analysis.tree.labels) > MOST_NAMED
    values = {name: value for name, value in figure.values.items() if not (follows and name in _OF_THE_CUT)}
    data = {
        "key": key,
        "of": tree_key(analysis),
        "vega": vega.address(),
        "spec": figure.drawing.text,
        "tables": _texts(figure.tables),
        "values": {**values, "halos": int(not many)},
        "size": figure.size,
        "margins": figure.margins,
        "description": figure.description,
        "many": many,
    }
    components.mount("figure", {**data, "kind": kind, "follows": follows, **options}, f"figure-{key}")


def show_trees(analysis: Analysis, figure: Figure, key: str, tools: bool = False, **options: Any) -> None:
    tools = tools or len(analysis.tree.labels) > 40
    show(analysis, figure, key, "tree", tools=tools, titles=list(figure.tables["panels"]["title"]), **options)


def add(analysis: Analysis, key: str, tables: dict[str, pd.DataFrame], **more: Any) -> None:
    """What comes after a figure, since it can take seconds, as ties do, or holds for one cut only."""
    data = {"part": "addition", "key": key, "of": tree_key(analysis), "tables": _texts(tables), **more}
    with st.container(key=f"hidden-addition-{key}"):
        components.mount("figure", {**data, "cut": cut_key(analysis.partition)}, key=f"addition-{key}")


def add_ties(analysis: Analysis, figure: Figure, key: str) -> frozenset[int]:
    ties = analysis.ties(analysis.tree)
    add(analysis, key, {"ties": ties_table(figure, [ties])})
    return ties
