"""Many arrangements of the same units at once, as arrays, with how each pair stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from roomwise.rooms.boxes import Floats, Mask, Points
from roomwise.rooms.floorspace import TUCKED_M
from roomwise.tools.layout.inventory import Inventory, Unit

Columns = NDArray[np.intp]


class Cast:
    """What never changes about the units."""

    def __init__(self, inventory: Inventory) -> None:
        self.units = units = inventory.units
        self.scene = inventory.scene
        self.half_width: Floats = np.array([unit.frame.size[0] / 2 for unit in units])
        self.half_depth: Floats = np.array([unit.frame.size[1] / 2 for unit in units])
        self.tops: Floats = np.array([unit.piece.top for unit in units])
        self.solid: Mask = np.array([unit.piece in inventory.space.column for unit in units], dtype=bool)
        self.moves: Mask = np.array([not unit.stays for unit in units], dtype=bool)
        self.alike: Mask = np.array(
            [[one.piece.kind == other.piece.kind for other in units] for one in units], dtype=bool
        )
        self.tucks: Mask = np.array([[_tucks(seat, table) for seat in units] for table in units], dtype=bool)

    def mask(self, kinds: Sequence[str], excluding: Sequence[str] = ()) -> Mask:
        return np.array([unit.is_a(*kinds) and not unit.is_a(*excluding) for unit in self.units], dtype=bool)

    def find(self, kinds: Sequence[str], excluding: Sequence[str] = ()) -> Columns:
        return np.flatnonzero(self.mask(kinds, excluding))


def _tucks(seat: Unit, table: Unit) -> bool:
    return seat.is_a("seating") and seat.piece.tucks_under(table.piece)


@dataclass(frozen=True)
class Sketches:
    """Each array begins (sketches, units). Those of pairs go on to the other unit, as seen in the first one's frame."""

    cast: Cast
    centres: Points
    axes: Points
    walls: Floats  # the depth to the walls off the front, back, left and right
    present: Mask

    def __len__(self) -> int:
        return len(self.centres)

    def varied(self, columns: Columns, centres: Points, axes: Points, walls: Floats, present: Mask) -> Self:
        """The one sketch, with some of its units in each of several other places."""
        arrays = [np.repeat(own, len(centres), axis=0) for own in (self.centres, self.axes, self.walls, self.present)]
        for array, new in zip(arrays, (centres, axes, walls, present), strict=True):
            array[:, columns] = new
        return type(self)(self.cast, *arrays)

    @cached_property
    def local(self) -> Points:
        return (self.centres[:, None] - self.centres[:, :, None]) * self.axes.conj()[:, :, None]

    @cached_property
    def turn(self) -> Points:
        return self.axes[:, None] * self.axes.conj()[:, :, None]

    @cached_property
    def extents(self) -> tuple[Floats, Floats]:
        """Half of the other's reach across, and along."""
        cos, sin = np.abs(self.turn.real), np.abs(self.turn.imag)
        width, depth = self.cast.half_width, self.cast.half_depth
        return width * cos + depth * sin, width * sin + depth * cos

    @cached_property
    def aside(self) -> Floats:
        """The free floor between the two, sideways. Negative where one is ahead of the other."""
        return np.abs(self.local.real) - self.extents[0] - self.cast.half_width[:, None]

    @cached_property
    def ahead(self) -> Floats:
        return np.abs(self.local.imag) - self.extents[1] - self.cast.half_depth[:, None]

    @cached_property
    def gaps(self) -> Floats:
        """Exact for boxes that are square to each other."""
        return np.sqrt(np.maximum(self.aside, 0) ** 2 + np.maximum(self.ahead, 0) ** 2)

    @cached_property
    def distances(self) -> Floats:
        return np.abs(self.local) + 1e-9

    @cached_property
    def cosines(self) -> Floats:
        """Of the angle from straight ahead to the other's middle."""
        return self.local.imag / self.distances

    @cached_property
    def seated(self) -> Mask:
        """Whether the other is a seat at this table."""
        return self.cast.tucks & (self.gaps < TUCKED_M)

    @cached_property
    def firm(self) -> Mask:
        """Present, and no seat at a table."""
        return self.present & ~self.seated.any(axis=1)
