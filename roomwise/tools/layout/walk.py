"""The hard limit on routes: where someone of a given width can get to from the door."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.rooms.boxes import Mask
from roomwise.rooms.geometry import Box
from roomwise.rooms.roles import Piece
from roomwise.tools.layout.site import Site

ROUTE_M = 0.55
REACH_M = 0.1  # a thing is reached from this far off
_CHINK_M = 0.04
_ARC = 4  # straight lines to a quarter circle


def goal(box: Box, fronted: bool, seats: Sequence[BaseGeometry] = ()) -> BaseGeometry:
    """What must be reached of a piece: its front or any side. A table is reached with any of its seats."""
    if seats:
        return shapely.GeometryCollection([box.footprint, *seats])
    half, front = max(box.size[0] / 2 - 0.1, 0.01), box.size[1] / 2
    return shapely.LineString([box.point(-half, front), box.point(half, front)]) if fronted else box.footprint


class Walk:
    """The floor where a disc's centre can be. What the walls and fixtures already cut off is not asked for."""

    def __init__(self, site: Site, width: float, fixed: Mapping[Piece, Sequence[BaseGeometry]]) -> None:
        """`fixed` gives each thing that stays its goals, of which the first that can be reached at all must be."""
        self.width = width
        self._radius = width / 2 / math.cos(math.pi / 4 / _ARC)  # so that the chords lie outside the true circle
        self._reach = width / 2 + REACH_M
        inner = site.floor.buffer(-self._radius, _ARC)
        solids = [piece.whole.footprint for piece in site.obstacles]
        self._bare = inner.difference(self.grown(solids))
        parts = sorted(_parts(self._bare), key=lambda part: -part.area)
        self.cut_off: list[Piece] = []
        landings: dict[int, list[BaseGeometry]] = {}
        for way in site.doorways if parts else ():
            gaps = shapely.distance(way.box.footprint, parts)
            nearest = int(np.argmax(gaps <= gaps.min() + REACH_M))
            landings.setdefault(nearest, []).append(_landing(way.box.footprint, parts[nearest]))
            if gaps[nearest] > width + REACH_M:
                self.cut_off.append(way.piece)
        if parts and site.doorways and 0 not in landings:
            landings[0] = [_landing(site.doorways[0].box.footprint, parts[0])]
            self.cut_off.append(site.doorways[0].piece)
        self._starts = [first for first, *_ in landings.values()]
        self.doors = [landing for _, *others in landings.values() for landing in others]
        region = self.region([])
        open_floor = site.floor.difference(shapely.union_all(solids)).buffer(-_CHINK_M, 1)
        in_reach = _parts(region.buffer(self._reach, _ARC).intersection(open_floor))
        self.touchable = shapely.union_all([part for part in in_reach if part.intersects(region)])
        shapely.prepare(self.touchable)  # within reach, and not through a thin wall or a closet's doors
        reached = {piece: [g for g in goals if self.reaches(region, [g])[0]] for piece, goals in fixed.items()}
        self.fixed = [goals[0] for goals in reached.values() if goals]
        self.cut_off += [piece for piece, goals in reached.items() if not goals]

    def grown(self, shapes: Sequence[BaseGeometry]) -> BaseGeometry:
        return shapely.GeometryCollection(list(shapes)).buffer(self._radius, _ARC)

    def region(self, grown: Sequence[BaseGeometry]) -> BaseGeometry:
        """Where the door leads, past some `grown` obstacles. With no door, the largest stretch of floor."""
        parts = _parts(self._bare.difference(shapely.union_all(grown)) if grown else self._bare)
        entered = [[part for part in parts if start.intersects(part)] for start in self._starts] or [parts]
        found = [max(some, key=lambda part: part.area) for some in entered if some]
        return found[0] if len(found) == 1 else shapely.union_all(found)

    def reaches(self, region: BaseGeometry, goals: Sequence[BaseGeometry]) -> Mask:
        return np.asarray(shapely.dwithin(region, goals, self._reach), dtype=bool)

    def doors_missed(self, region: BaseGeometry) -> int:
        return sum(not landing.intersects(region) for landing in self.doors)

    def fixed_missed(self, region: BaseGeometry) -> int:
        return int((~self.reaches(region, self.fixed)).sum())


def _parts(shape: BaseGeometry) -> list[BaseGeometry]:
    return [part for part in shapely.get_parts(shape) if not part.is_empty]


def _landing(door: BaseGeometry, part: BaseGeometry) -> BaseGeometry:
    """The bit of floor that is nearest to a door."""
    landing = part.intersection(door.buffer(door.distance(part) + 0.02, _ARC))
    shapely.prepare(landing)
    return landing
