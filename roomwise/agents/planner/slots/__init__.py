"""For each intent, fills its tool's arguments from the parse. A builder gives None if the words don't fit it."""

import pkgutil
from importlib import import_module

from roomwise.agents.planner.slots.base import BUILDERS, builder, units_of

__all__ = ["BUILDERS", "builder", "units_of"]

for _found in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_found.name}")
