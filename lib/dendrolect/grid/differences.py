"""What an edit changed, in a few words. An undo says this, since the change may be out of sight."""

from collections.abc import Iterator, Sequence

from dendrolect.grid.edits import Renaming
from dendrolect.grid.model import Grid
from dendrolect.messages import counted, listing, shortened


def _quoted(names: Sequence[str]) -> str:
    return listing((f"“{shortened(name, 40)}”" for name in names), 3)


def _lines(old: Sequence[str], new: Sequence[str], renamed: dict[str, str]) -> Iterator[str]:
    now = [renamed.get(name, name) for name in old]
    if renamed:
        yield f"renaming {_quoted(list(renamed))}"
    if gone := sorted(set(now).difference(new), key=now.index):
        yield f"deleting {_quoted(gone)}"
    if added := sorted(set(new).difference(now), key=new.index):
        yield f"adding {_quoted(added)}"


def _cells(before: Grid, after: Grid) -> list[tuple[str, str, str]]:
    """The variety, heading and new text of each changed cell that both grids have."""
    earlier = dict(zip(before.headings, (*before.columns, *before.about.values()), strict=True))
    rows = {variety: row for row, variety in enumerate(before.varieties)}
    return [
        (variety, heading, text)
        for heading, column in zip(after.headings, (*after.columns, *after.about.values()), strict=True)
        if earlier.get(heading, column) is not column
        for variety, text in zip(after.varieties, column, strict=True)
        if variety in rows and earlier[heading][rows[variety]] != text
    ]


def judged_items(before: Grid, after: Grid) -> list[str]:
    """Those whose judgements differ."""
    return [item for item in after.items if before.judgements.get(item) != after.judgements.get(item)]


def in_words(before: Grid, after: Grid, renaming: Renaming) -> str:
    """Such as: typing “iskai” for Cuzco under “two”."""
    parts = [
        *_lines(before.varieties, after.varieties, dict(renaming.varieties)),
        *(_lines(before.headings, after.headings, dict(renaming.headings)) if after.kind != "distances" else ()),
    ]
    if len(cells := _cells(before, after)) == 1:
        ((variety, heading, text),) = cells
        parts.append(
            f"typing {_quoted([text])} for {variety} under “{heading}”" if text else f"emptying {variety}'s “{heading}”"
        )
    elif len({variety for variety, _, _ in cells}) == 1 and after.sentences:
        parts.append(f"the change to {cells[0][0]}'s words")
    elif cells:
        parts.append(f"the change to {counted(len(cells), 'cell')}")
    if parts:
        return listing(parts)
    if kept := sorted(word for _, _, word in before.doubtful - after.doubtful):
        return f"keeping {_quoted(kept)} in its slot"
    if items := judged_items(before, after):
        return f"the judging of {_quoted(items)}"
    old, new = ({*grid.left_out_varieties, *grid.left_out_items} for grid in (before, after))
    if old != new:
        return f"leaving out {_quoted(sorted(new - old))}" if new - old else f"taking in {_quoted(sorted(old - new))}"
    if (before.comparison.rules, before.comparison.rules_on) != (after.comparison.rules, after.comparison.rules_on):
        return "the change to the rules"
    return (
        "the change to how words are read"
        if before.comparison != after.comparison
        else "the change to the columns or the map"
    )
