"""A room's walls as a ring of segments, and the 12-bit code of each. Points are complex numbers, in metres."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Self, cast

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from roomwise.rooms.geometry import walls
from roomwise.rooms.model import Opening, Room

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

CODE = (3, 2, 7)  # bits: surface, direction, length in decimetres
_MOST_CORNERS = 48  # a curved or ragged outline is straightened to this
_SLIVER = 0.05
_IN_WALL = 0.35  # how far from the outline an opening may be drawn
_SQUARE = np.radians(10)
_LOW_SILL = 0.6
_FAR = 8.0  # past this, a distance makes no difference to where furniture goes


class Surface(IntEnum):
    """Where two overlap, the later counts."""

    WALL = 0
    SLANTED_WALL = 1
    WINDOW = 2
    LOW_WINDOW = 3
    PASSAGE = 4
    GLAZED_DOOR = 5
    DOOR = 6


def pack(bits: tuple[int, ...], *fields: ArrayLike) -> Integers:
    """Fields side by side in one number. One that is too large for its bits is written as their largest."""
    code = np.zeros((), np.int64)
    for width, field in zip(bits, fields, strict=True):
        code = code << width | np.minimum(np.rint(field), 2**width - 1).astype(np.int64)
    return code


def code(surface: ArrayLike, direction: ArrayLike, metres: ArrayLike) -> Integers:
    return pack(CODE, surface, direction, np.multiply(metres, 10))


@dataclass(frozen=True)
class Ring:
    """Segments in order, anticlockwise, so the room is on their left. Each ends where the next starts."""

    starts: Points
    surfaces: Integers
    directions: Integers  # quarter turns from the room's own main axis

    @classmethod
    def of(cls, room: Room) -> Self:
        """Divided at every corner, and at both ends of every opening. The room must have an outline."""
        corners = _corners(shapely.Polygon(room.outline))
        runs = np.roll(corners, -1) - corners
        axis = np.angle((runs**4 / np.abs(runs) ** 2).sum()) / 4  # the fourth power makes square walls agree
        turns = (np.angle(runs) - axis) / (np.pi / 2)
        slanted = np.abs(turns - turns.round()) * np.pi / 2 > _SQUARE
        bare = cls(corners, slanted * Surface.SLANTED_WALL, turns.round().astype(np.int64) % 4)
        return bare._pierced([opening for opening in room.openings if opening.start])

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def runs(self) -> Points:
        return np.roll(self.starts, -1) - self.starts

    @cached_property
    def lengths(self) -> Floats:
        return np.abs(self.runs)

    @cached_property
    def headings(self) -> Points:
        return self.runs / self.lengths

    @property
    def codes(self) -> Integers:
        return code(self.surfaces, self.directions, self.lengths)

    def local(self, points: Points) -> Points:
        """(points, segments): how far along each segment a point is, plus 1j times how far in front of it."""
        return (points[:, None] - self.starts) * self.headings.conj()

    def distances(self, points: Points) -> Floats:
        """(points, segments)."""
        local = self.local(points)
        distances: Floats = np.abs(local - local.real.clip(0, self.lengths))
        return distances

    def cast(self, origins: Points, headings: Points) -> tuple[Integers, Floats]:
        """The segment that each ray from inside the room meets, and how far off: infinitely, if it meets none."""
        origin, heading = self.local(origins), headings[:, None] * self.headings.conj()
        far = origin.imag / np.maximum(-heading.imag, 1e-9)
        along = origin.real + far * heading.real
        far[(heading.imag > -1e-9) | (far < 1e-6) | (along < -1e-6) | (along > self.lengths + 1e-6)] = np.inf
        return far.argmin(axis=1), far.min(axis=1)

    def split(self, segments: Integers, metres: Floats) -> Self:
        """With each of `segments` divided so far along it."""
        index, along = np.r_[np.arange(len(self)), segments], np.r_[np.zeros(len(self)), metres]
        order = np.lexsort((along, index))
        index, along = index[order], along[order]
        starts = self.starts[index] + along * self.headings[index]
        return type(self)(starts, self.surfaces[index], self.directions[index])

    def surroundings(self) -> NDArray[np.float32]:
        """(segments, SURROUNDINGS): what a code leaves out. None of it changes if the room is turned or mirrored."""
        middles = self.starts + self.runs / 2
        faced, depth = self.cast(middles, self.headings * 1j)
        doors, windows = self.surfaces >= Surface.PASSAGE, np.isin(self.surfaces, _DAYLIGHT)
        between = self.distances(middles)
        columns: list[ArrayLike] = [np.minimum(depth, _FAR) / 4]
        straight = np.abs(self.headings[:, None] - self.headings) < 0.1
        opposite = np.abs(self.headings[:, None] + self.headings) < 0.5
        for among in (doors, windows):
            nearest = np.where(among, between, _FAR).min(axis=1).clip(max=_FAR)
            relative = nearest / max(nearest.max(), _SLIVER)
            columns += [nearest / 4, relative, among[faced], straight @ among, opposite @ among]
        columns.append(np.minimum(straight @ self.lengths, _FAR) / 4)
        return np.stack(columns, axis=1).astype(np.float32)

    def _pierced(self, openings: list[Opening]) -> Self:
        if not openings:
            return self
        ends = np.array([[complex(*o.start), complex(*o.end)] for o in openings if o.start and o.end])
        off = self.distances(ends.mean(axis=1))
        wall = (off + self.distances(ends[:, 0]) + self.distances(ends[:, 1])).argmin(axis=1)
        along = ((ends - self.starts[wall, None]) * self.headings[wall, None].conj()).real
        holes = [
            (int(wall[n]), *sorted(along[n].tolist()), _surface(opening))
            for n, opening in enumerate(openings)
            if off[n, wall[n]] <= _IN_WALL
        ]
        cuts: list[tuple[int, float]] = []
        for index, metres in sorted((index, end) for index, *both, _ in holes for end in both):
            last = cuts[-1][1] if cuts and cuts[-1][0] == index else 0.0
            if last + _SLIVER < metres < self.lengths[index] - _SLIVER:
                cuts.append((index, metres))
        ring = self.split(np.array([c[0] for c in cuts], np.int64), np.array([c[1] for c in cuts]))
        local, surfaces = self.local(ring.starts + ring.runs / 2), ring.surfaces.copy()
        for index, start, end, surface in holes:
            middle = local[:, index]
            inside = (np.abs(middle.imag) < 1e-6) & (start < middle.real) & (middle.real < end)
            surfaces[inside] = np.maximum(surfaces[inside], surface)
        return replace(ring, surfaces=surfaces)


SURROUNDINGS = 12
_DAYLIGHT = (Surface.WINDOW, Surface.LOW_WINDOW, Surface.GLAZED_DOOR)


def _corners(floor: shapely.Polygon) -> Points:
    tolerance = _SLIVER
    while (
        len(plain := walls(cast(shapely.Polygon, floor.simplify(tolerance)))) > _MOST_CORNERS
        and tolerance < floor.length
    ):
        tolerance *= 2
    return np.array([complex(*start) for start, _ in plain])


def _surface(opening: Opening) -> Surface:
    if opening.kind == "window":
        return Surface.LOW_WINDOW if opening.sill is not None and opening.sill < _LOW_SILL else Surface.WINDOW
    if opening.kind == "opening":
        return Surface.PASSAGE
    return Surface.GLAZED_DOOR if opening.glazed else Surface.DOOR
