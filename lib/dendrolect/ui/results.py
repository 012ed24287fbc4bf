"""The analysis of the visitor's work, with its progress on screen."""

from dataclasses import replace
from functools import partial

from dendrolect.analysis import Analysis
from dendrolect.distance.gaps import NothingSharedError
from dendrolect.messages import InputError
from dendrolect.ui import fields, text
from dendrolect.ui.progress import StoppedError, progress_bar
from dendrolect.ui.session import state


def analysis() -> Analysis:
    work = state.work()
    return replace(work.analysis, watch=partial(progress_bar, of=(work.grid.digest, work.project.linkage)))


def clustered() -> Analysis | None:
    """The analysis, if it has clusters. Else says why not, with the remedy if there is a plain one."""
    work, found = state.work(), analysis()
    try:
        _ = found.partition
    except NothingSharedError as error:
        text.note(str(error), "error")
        names = list(error.sparsest)
        label = "Leave the sparser one out" if len(names) == 1 else f"Leave these {len(names)} out"
        fields.button(
            label, {"kind": "only these", "names": names, "keep": False}, key=f"sparsest-{hash(tuple(names))}"
        )
    except InputError as error:
        text.note(str(error))
    except StoppedError:
        text.note("You stopped the analysis. Choose another measure, leave something out, or start it again.")
    else:
        work.note_result(found)
        return found
    return None
