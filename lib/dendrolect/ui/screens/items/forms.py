"""One item of a list that is too large for cognate sets: its distinct forms, aligned in groups of like ones."""

from collections import defaultdict

from dendrolect.cognates.alignment import aligned
from dendrolect.distance.words import WordDistances
from dendrolect.evaluation.item_forms import form_groups
from dendrolect.figures.colourings import OTHER
from dendrolect.figures.colours import colour_code
from dendrolect.messages import counted, in_letters, listing
from dendrolect.ui import controls, text
from dendrolect.ui.session import state


def show(words: WordDistances) -> str:
    """Gives the item that is shown. Its groups have the letters and colours of its map."""
    view, slots = state.work().view, words.slots
    name = view.item if view.item in slots.items else slots.items[0]
    controls.select("Item", slots.items, name, view.setter("item"), width=300)
    item, holders = slots.words[slots.items.index(name)], defaultdict(list)
    for row, variety in enumerate(slots.varieties):
        for form in dict.fromkeys(item.cell(row)):
            holders[form].append(variety)
    groups = [(in_letters(at), colour_code(at), group.forms) for at, group in enumerate(form_groups(item))]
    grouped = {form for *_, forms in groups for form in forms}
    groups.append(("–", OTHER, sorted(holders.keys() - grouped, key=lambda form: (-len(holders[form]), tuple(form)))))
    is_asjp, shown = words.comparison.reading.segments == "asjp", []
    for letter, colour, forms in (group for group in groups if group[2]):
        counts = [len(holders[form]) for form in forms]
        # The forms that fit no group are different words, so aligning them would mislead.
        rows = aligned(forms, is_asjp, counts) if colour != OTHER else [["".join(form)] for form in forms]
        shown.append(
            (letter, colour, list(zip(rows, counts, (listing(holders[form], 2) for form in forms), strict=True)))
        )
    text.template("forms", groups=shown)
    text.small(
        f"{counted(len(holders), 'distinct form')}, grouped by likeness. The list is too large for cognate sets; "
        "to judge some, keep fewer varieties or items on Grid, under Only these."
    )
    return name
