"""The furnished rooms under the data folder's layouts/, as Rooms."""

from benchmarks import DATA
from roomwise.rooms.model import Room
from roomwise.training.layout import homes
from roomwise.training.layout.homes import Split


def rooms(name: str, split: Split | None = None) -> list[Room]:
    """`name` is sweethome3d, procthor or ithor. A room's `project` is its house."""
    return homes.rooms(DATA, name, split)
