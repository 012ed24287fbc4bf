"""The measures of word distance. Every module here that defines MEASURE is offered everywhere."""

import pkgutil
from importlib import import_module

from dendrolect.distance.measure import Measure

_found: list[Measure] = [import_module(f"{__name__}.{file.name}").MEASURE for file in pkgutil.iter_modules(__path__)]
MEASURES = {measure.name: measure for measure in sorted(_found, key=lambda measure: measure.rank)}
