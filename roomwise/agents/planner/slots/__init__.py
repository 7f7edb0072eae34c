"""For each intent, fills its tool's arguments from the parse. A builder gives None if the words don't fit it."""

from roomwise.agents.planner.slots import (
    contents,
    decorating,
    edits,
    knowledge,
    looking,
    positions,
    search,
    signs,
    sizes,
)
from roomwise.agents.planner.slots.base import BUILDERS, units_of

__all__ = [
    "BUILDERS",
    "contents",
    "decorating",
    "edits",
    "knowledge",
    "looking",
    "positions",
    "search",
    "signs",
    "sizes",
    "units_of",
]
