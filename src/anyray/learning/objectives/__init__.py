"""Objectives for the one training loop. To add one, put a module here that subclasses `Objective`."""

import importlib
import pkgutil

from anyray.learning.objectives.base import Objective

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

OBJECTIVES = {Objective.name: Objective} | {kind.name: kind for kind in Objective.__subclasses__()}
