"""Checking an act against the shape of its kind, and carrying it out."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError, create_model

from dendrolect.messages import InputError
from dendrolect.ui.session.work import Work

Act = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., None])
KINDS: dict[str, Callable[..., None]] = {}


def act(function: Function) -> Function:
    """Declares a kind of act. `save_cut` is the kind "save cut", and its parameters after the work are its shape."""
    KINDS[function.__name__.replace("_", " ")] = function
    return function


@cache
def _shape(function: Callable[..., Any]) -> type[BaseModel]:
    _, *parameters = inspect.signature(function).parameters.values()
    parts: dict[str, Any] = {
        one.name: (one.annotation, ... if one.default is one.empty else one.default) for one in parameters
    }
    return create_model(function.__name__, **parts)


def arguments_for(function: Callable[..., Any], given: Act) -> dict[str, Any]:
    """What else the act holds is the browser's own business."""
    try:
        return dict(_shape(function).model_validate(given))
    except ValidationError as error:
        part = error.errors()[0]["loc"][0]
        raise InputError(f"A change came with a wrong “{part}”, and was not made. Reload the page.") from error


def perform(work: Work, given: Act) -> None:
    """One at a time. A refusal changes nothing, and becomes the work's message."""
    with work.lock:
        try:
            if not (function := KINDS.get(given["kind"])):
                raise InputError("A change of an unknown kind came, and was not made. Reload the page.")
            function(work, **arguments_for(function, given))
        except InputError as error:
            work.say(str(error))
