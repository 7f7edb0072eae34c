"""Many arrangements of the same units at once, as arrays, with how each pair stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from roomwise.rooms.boxes import Columns, Floats, Mask, Points
from roomwise.rooms.floorspace import TUCKED_M
from roomwise.rooms.scene import Scene
from roomwise.tools.layout.inventory import Inventory, Unit

Arrays = tuple[NDArray[Any], ...]


@dataclass(frozen=True)
class Cast:
    """What never changes about the units."""

    scene: Scene
    units: list[Unit]
    half_width: Floats
    half_depth: Floats
    tops: Floats
    solid: Mask
    moves: Mask

    @classmethod
    def of(cls, inventory: Inventory) -> Self:
        units = inventory.units
        widths, depths, tops = np.array([(*unit.frame.size[:2], unit.piece.top) for unit in units]).reshape(-1, 3).T
        solid = np.array([unit.piece in inventory.space.column for unit in units], dtype=bool)
        moves = np.array([not unit.stays for unit in units], dtype=bool)
        return cls(inventory.scene, units, widths / 2, depths / 2, tops, solid, moves)

    def only(self, columns: Columns) -> Self:
        arrays: Arrays = (self.half_width, self.half_depth, self.tops, self.solid, self.moves)
        return type(self)(self.scene, [self.units[n] for n in columns], *(array[columns] for array in arrays))

    @cached_property
    def alike(self) -> Mask:
        return self._pairs(lambda one, other: one.piece.kind == other.piece.kind)

    @cached_property
    def tucks(self) -> Mask:
        return self._pairs(lambda table, seat: seat.is_a("seating") and seat.piece.tucks_under(table.piece))

    def _pairs(self, test: Callable[[Unit, Unit], bool]) -> Mask:
        count = len(self.units)
        return np.array([test(*pair) for pair in product(self.units, repeat=2)], dtype=bool).reshape(count, count)

    def mask(self, kinds: Sequence[str], excluding: Sequence[str] = ()) -> Mask:
        return np.array([unit.is_a(*kinds) and not unit.is_a(*excluding) for unit in self.units], dtype=bool)

    def find(self, kinds: Sequence[str], excluding: Sequence[str] = ()) -> Columns:
        return np.flatnonzero(self.mask(kinds, excluding))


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

    @property
    def arrays(self) -> Arrays:
        return self.centres, self.axes, self.walls, self.present

    def varied(self, columns: Columns, places: Arrays) -> Self:
        """The one sketch, with some of its units in each of several other places."""
        arrays = [np.repeat(own, len(places[0]), axis=0) for own in self.arrays]
        for array, new in zip(arrays, places, strict=True):
            array[:, columns] = new
        return type(self)(self.cast, *arrays)

    def only(self, columns: Columns) -> Self:
        return type(self)(self.cast.only(columns), *(array[:, columns] for array in self.arrays))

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
        return np.asarray(np.sqrt(np.maximum(self.aside, 0) ** 2 + np.maximum(self.ahead, 0) ** 2))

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
