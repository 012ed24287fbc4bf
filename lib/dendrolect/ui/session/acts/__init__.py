"""The one way to change work. An act is plain data: its `kind` names a function here, and the rest are arguments."""

from dendrolect.ui.session.acts import choosing, editing, looking, mending_slots
from dendrolect.ui.session.acts.performing import Act, perform

__all__ = ["Act", "choosing", "editing", "looking", "mending_slots", "perform"]
