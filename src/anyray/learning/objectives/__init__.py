"""Objectives for the one training loop. To add one, put a module here that subclasses `Objective`."""

import importlib
import pkgutil

from anyray.learning.objectives.base import Objective

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")


def _named(kind: type[Objective]) -> dict[str, type[Objective]]:
    """A class and all below it. One that only inherits its name must not take its parent's place."""
    found = {kind.name: kind} if "name" in vars(kind) else {}
    for child in kind.__subclasses__():
        found |= _named(child)
    return found


OBJECTIVES = _named(Objective)
