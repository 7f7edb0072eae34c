"""Roomwise answers questions about a room and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from roomwise.agents.answer import Answer
    from roomwise.errors import RoomwiseError
    from roomwise.rooms.changes import Change
    from roomwise.rooms.model import Room
    from roomwise.workspace import Roomwise, hinted

__all__ = ["Answer", "Change", "Room", "Roomwise", "RoomwiseError", "hinted"]

_HOMES = {
    "Answer": "agents.answer",
    "Change": "rooms.changes",
    "Room": "rooms.model",
    "Roomwise": "workspace",
    "RoomwiseError": "errors",
    "hinted": "workspace",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `roomwise --help` doesn't wait for the tools."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"roomwise.{_HOMES[name]}"), name)
