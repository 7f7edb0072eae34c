"""Upright boxes, and the walls of an outline."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

import shapely

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Side = Literal["front", "back", "left", "right"]

_TURN: dict[Side, float] = {"front": 90, "left": 180, "back": 270, "right": 0}


def steady(value: float) -> float:
    """Without the noise of arithmetic, so that a tie falls the same way however the room is moved or turned."""
    return round(float(value), 7)


def distance(one: shapely.Geometry, other: shapely.Geometry) -> float:
    return steady(shapely.distance(one, other))


def heading(degrees: float) -> Vec2:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def bearing(origin: Vec2, target: Vec2) -> float:
    return math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))


def turn(degrees: float) -> float:
    """The same angle between -180 and 180: positive is to the left."""
    return steady((degrees + 180) % 360 - 180)


@dataclass(frozen=True)
class Box:
    center: Vec3
    size: Vec3
    yaw: float

    @classmethod
    def upright(cls, start: Vec2, end: Vec2, bottom: float, height: float) -> Self:
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, bottom + height / 2)
        return cls(middle, (math.dist(start, end), 0.0, height), bearing(start, end))

    @property
    def xy(self) -> Vec2:
        return self.center[0], self.center[1]

    @property
    def bottom(self) -> float:
        return self.center[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.center[2] + self.size[2] / 2

    @property
    def rounded(self) -> "Box":
        """Its place as a room file gives it: to the millimetre, and to a tenth of a degree."""
        x, y, z = (round(value, 3) for value in self.center)
        return Box((x, y, z), self.size, round(self.yaw % 360, 1))

    def outward(self, side: Side) -> Vec2:
        """Left and right are the object's own, as for someone sitting in it."""
        return heading(self.yaw + _TURN[side])

    def point(self, right: float, forward: float) -> Vec2:
        """A point in the box's own frame, in the room's."""
        cos, sin = heading(self.yaw)
        return self.center[0] + right * cos - forward * sin, self.center[1] + right * sin + forward * cos

    def local(self, point: Vec2) -> Vec2:
        """The inverse of `point`."""
        cos, sin = heading(self.yaw)
        x, y = point[0] - self.center[0], point[1] - self.center[1]
        return steady(x * cos + y * sin), steady(y * cos - x * sin)

    @cached_property
    def footprint(self) -> shapely.Polygon:
        # A door or a picture may have no depth; a hair's width keeps the polygon valid.
        x, y = max(self.size[0], 1e-6) / 2, max(self.size[1], 1e-6) / 2
        return shapely.Polygon([self.point(-x, -y), self.point(x, -y), self.point(x, y), self.point(-x, y)])

    def carried(self, start: "Box", end: "Box", rise: float = 0.0) -> "Box":
        """Where it ends up if it goes along with something that moves from `start` to `end`."""
        return Box(
            (*end.point(*start.local(self.xy)), self.center[2] + rise), self.size, self.yaw + end.yaw - start.yaw
        )

    def around(self, boxes: Iterable["Box"], height: float) -> "Box":
        """The least box, square to this one, that holds their footprints."""
        corners = shapely.get_coordinates([box.footprint for box in boxes]).tolist()
        (left, right), (back, front) = ((min(axis), max(axis)) for axis in zip(*map(self.local, corners), strict=True))
        middle = self.point((left + right) / 2, (back + front) / 2)
        return Box((*middle, 0.0), (right - left, front - back, height), self.yaw)

    def gap(self, other: "Box") -> float:
        """The shortest distance between the two solids."""
        above = max(self.bottom - other.top, other.bottom - self.top, 0.0)
        return steady(math.hypot(self.footprint.distance(other.footprint), above))


def shortest_line(one: shapely.Geometry, other: shapely.Geometry) -> tuple[Vec2, Vec2]:
    (x0, y0), (x1, y1) = shapely.get_coordinates(shapely.shortest_line(one, other)).tolist()
    return (x0, y0), (x1, y1)


def sides(floor: shapely.Polygon) -> Vec2:
    """The short and long sides of the least rectangle round it."""
    corners = shapely.get_coordinates(shapely.minimum_rotated_rectangle(floor)).tolist()
    short, long = sorted(math.dist(*side) for side in pairwise(corners[:3]))
    return short, long


def walls(floor: shapely.Polygon) -> list[tuple[Vec2, Vec2]]:
    """Each straight run of wall, anticlockwise, so the room is on its left."""
    ring = shapely.get_coordinates(shapely.get_exterior_ring(shapely.orient_polygons(floor.simplify(0.01)))).tolist()
    return [((a[0], a[1]), (b[0], b[1])) for a, b in pairwise(ring)]
