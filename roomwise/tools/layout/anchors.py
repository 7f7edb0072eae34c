"""Where a lead piece might stand: along the walls, in the open, or in rows. All are square to a wall."""

import cmath
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray

from roomwise.rooms.boxes import Floats, Points, spread
from roomwise.rooms.geometry import Box
from roomwise.tools.layout.site import Site

INSET_M = 0.01
ALONG = 170  # about how many anchors go round the walls
IN_THE_OPEN = 130
LONGEST_WALLS = 24
_OFF_CENTRE, _STOOD_OFF, _RAGGED, _SPARE_ROW = 0.25, 0.8, 2.0, 0.5  # costs


@dataclass(frozen=True)
class Anchors:
    centres: Points
    axes: Points
    costs: Floats
    patterns: NDArray[np.intp]  # which set of rows each belongs to, or -1

    @classmethod
    def of(cls, centres: Points, axis: complex, costs: Floats | float = 0.0, pattern: int = -1) -> Self:
        count = len(centres)
        return cls(centres, np.full(count, axis, dtype=complex), np.zeros(count) + costs, np.full(count, pattern))

    def dearer(self, cost: float) -> Self:
        return replace(self, costs=self.costs + cost)

    @classmethod
    def joined(cls, some: Sequence["Anchors"]) -> Self:
        some = [*some, cls.of(np.zeros(0, dtype=complex), 1)]
        return cls(*(np.concatenate([getattr(one, name) for one in some]) for name in cls.__annotations__))


def axis_of(box: Box) -> complex:
    return cmath.rect(1, math.radians(box.yaw))


def along_walls(site: Site, frame: Box, flanks: Collection[float], bottom: float = 0.0) -> Iterator[Anchors]:
    """With its back to a wall: at steps, centred, and flush with corners and fixtures.

    `flanks` are how far the group reaches to either side of the piece's middle, in its various forms.
    """
    width, depth, top = frame.size
    barred = site.barred(bottom, top)
    step = max(0.05, site.floor.length / ALONG)
    for wall in sorted(site.walls, key=lambda wall: -wall.size[0])[:LONGEST_WALLS]:
        half, axis, middle = wall.size[0] / 2, axis_of(wall), complex(*wall.xy)
        if half < 0.35 * width:
            continue
        strip = Box((*wall.point(0, depth / 2 + INSET_M), 0), (2 * half, depth, 0), wall.yaw).footprint
        stops = _stops(strip.difference(site.floor).union(strip.intersection(barred)), middle, axis)
        edges = np.sort([-half + INSET_M, half - INSET_M, *stops])
        panes = np.array([(way.middle - middle) / axis for way in site.windows], dtype=complex)
        centred = np.array([0.0, *(edges[::2] + edges[1::2]) / 2, *panes.real[np.abs(panes.imag) < 0.05]])
        flush = [edge + side * (flank + 0.002) for edge in edges for flank in flanks for side in (1, -1)]
        offsets = np.unique(np.concatenate([spread(2 * half - width, step), centred, flush]).round(4))
        offsets = offsets[np.abs(offsets) <= max(half - 0.2 * width, 0)]
        costs = _OFF_CENTRE * np.minimum(np.abs(offsets[:, None] - centred).min(axis=1) / 0.3, 1)
        yield Anchors.of(middle + axis * (offsets + 1j * (depth / 2 + INSET_M)), axis, costs)
        for piece in site.obstacles:  # a radiator or a pipe only holds furniture off its wall
            corners = np.array([wall.local(point) for point in shapely.get_coordinates(piece.whole.footprint).tolist()])
            (left, near), (right, far) = corners.min(axis=0), corners.max(axis=0)
            if near > -0.2 and 0 < far < 0.25:
                before = offsets[(offsets > left - width / 2) & (offsets < right + width / 2)]
                yield Anchors.of(
                    middle + axis * (before + 1j * (depth / 2 + far + INSET_M)), axis, _STOOD_OFF * (1 + top)
                )


def side_on(site: Site, frame: Box) -> Iterator[Anchors]:
    """With one side to a wall."""
    width, depth, top = frame.size
    for some in along_walls(site, Box(frame.center, (depth, width, top), 0.0), [depth / 2]):
        yield from (Anchors(some.centres, some.axes * turn, some.costs, some.patterns) for turn in (1j, -1j))


def _stops(taken: shapely.Geometry, middle: complex, axis: complex) -> list[float]:
    """Where each thing that is in the way begins and ends along a wall."""
    parts = (shapely.get_coordinates(part) @ np.array([1, 1j]) for part in shapely.get_parts(taken) if part.area > 1e-5)
    spans = [((points - middle) / axis).real for points in parts]
    return [float(end) for span in spans for end in (span.min(), span.max())]


def bounds(site: Site, axis: complex) -> tuple[complex, float, float]:
    """The middle, width and depth of the room, as seen along an axis."""
    local = shapely.get_coordinates(site.floor) @ np.array([1, 1j]) / axis
    low, high = complex(local.real.min(), local.imag.min()), complex(local.real.max(), local.imag.max())
    return (low + high) / 2 * axis, (high - low).real, (high - low).imag


def main_axis(site: Site) -> complex:
    return axis_of(max(site.walls, key=lambda wall: round(wall.size[0], 3)))


def in_the_open(site: Site, turns: int, cost: float, marks: Sequence[complex] = ()) -> Iterator[Anchors]:
    """On a grid through the room's middle, and at the `marks`, which are preferred."""
    axis = main_axis(site)
    middle, width, depth = bounds(site, axis)
    step = max(0.15, math.sqrt(site.floor.area / IN_THE_OPEN))
    x, y = (part.ravel() for part in np.meshgrid(spread(width, step), spread(depth, step)))
    points = np.append(middle + axis * (x + 1j * y), [complex(*site.floor.centroid.coords[0]), *marks])
    costs = np.append(_OFF_CENTRE * (np.sign(np.abs(x)) + np.sign(np.abs(y))) / 2, [0.0, *(-0.6 for _ in marks)])
    inside = shapely.contains_xy(site.floor, points.real, points.imag)
    for quarter in range(turns):
        yield Anchors.of(points[inside], axis * 1j**quarter, cost + costs[inside])


def in_rows(
    site: Site, cell: tuple[float, float], count: int, route: float, facings: Sequence[complex], desks: bool
) -> Iterator[Anchors]:
    """Sets of rows for `count` like desks or tables, spread evenly. `cell` is the floor that one takes with its seats.

    Desks may stand in pairs, and leave more floor at the front of the room, which is where their backs are.
    """
    width, depth = cell[0] + INSET_M, cell[1]
    aisle, patterns = route + 0.06, itertools.count()
    for axis, abreast in itertools.product(facings, (1, 2) if desks else (1,)):
        middle, across, along = bounds(site, axis)
        block = abreast * width
        most = int((across + aisle - 0.1) / (block + aisle))
        for blocks in range(max(1, most - 3), most + 1):
            needed = math.ceil(count / (blocks * abreast))
            beside = float(np.clip((across - blocks * block - 0.6) / (blocks + 1), aisle, aisle + 0.7))
            front = float(np.clip(along - needed * (depth + 0.5) - 0.3, aisle, min(2.7, along / 2.6))) * desks
            behind = float(np.clip((along - front - needed * depth) / (needed + (not desks)), 0.1, aisle + 0.6))
            first = front or max(0.05, (along - needed * depth - (needed - 1) * behind) / 2)
            lanes = (np.arange(blocks) - (blocks - 1) / 2) * (block + beside)
            columns = np.add.outer(lanes, (np.arange(abreast) - (abreast - 1) / 2) * width).ravel()
            x, row = (part.ravel() for part in np.meshgrid(columns, np.arange(-1, needed + 2)))
            y = first + depth * (0.27 if desks else 0.5) + row * (depth + behind) - along / 2
            ragged = _RAGGED * (needed * len(columns) - count) / len(columns) + max(0.0, 0.5 - behind)
            costs = ragged / count + _SPARE_ROW * ((row < 0) | (row >= needed)) + 0.02 * row + 0.004 * np.abs(x)
            yield Anchors.of(middle + axis * (x + 1j * y), axis, costs, next(patterns))
