"""Parts the points inside a room into things. Furniture touches, so each seat or top is the seed of one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from scipy.spatial import KDTree

from roomwise.readers.scan.boxes import Rectangle, rectangles
from roomwise.readers.scan.cloud import Cloud, Grid, Indices, clusters

_SEAT = 0.68  # the highest seat or bed
_BACK = 0.36  # how far a back or an arm reaches from its seat
_LOW = 0.2  # nothing stands on a top that is lower: it is a floor seat, or the bottom of a bath
_SLACK = 0.05
_HIGHEST = 2.3


@dataclass
class Top:
    """A level surface."""

    rectangle: Rectangle
    z: float
    base: float = 0.0  # the height of the top that it stands on

    @property
    def is_seat(self) -> bool:
        return not self.base and self.z < _SEAT

    def share_within(self, other: "Top", reach: float = _SLACK) -> float:
        shape = self.rectangle.shape
        return float(shape.intersection(other.rectangle.shape.buffer(reach, join_style="mitre")).area / shape.area)


@dataclass
class Segment:
    cloud: Cloud
    top: Top | None = None
    base: float | None = None  # the height of the top that it stands on


def split(cloud: Cloud, floor: shapely.Polygon) -> Iterator[Segment]:
    for members in clusters(cloud.points, _reach(cloud)):
        if len(members) >= 8:
            for segment in _things(cloud[members]):
                yield from _off_the_walls(segment, floor) if not segment.top and _sprawls(segment.cloud) else [segment]


def _sprawls(cloud: Cloud) -> bool:
    """Whether it fills little of a large rectangle, as when curtains or a cable link things along the walls."""
    grid, area = Grid(cloud.xy, 0.12), Rectangle.round(cloud.xy).area
    return area > 1 and bool(grid.marked(cloud.xy).sum() * grid.cell**2 < 0.55 * area)


def _off_the_walls(segment: Segment, floor: shapely.Polygon) -> Iterator[Segment]:
    cloud = segment.cloud
    inside = shapely.contains_xy(floor.buffer(-0.22), cloud.xy)
    for side in (cloud[inside], cloud[~inside]):
        pieces = (side[members] for members in clusters(side.points, _reach(cloud)) if len(members) >= 8)
        yield from (Segment(piece) for piece in pieces if not _sprawls(piece))


def whole(cloud: Cloud) -> Segment:
    """Points that are known to be one thing."""
    return Segment(cloud, max(_tops(cloud), key=lambda top: top.rectangle.area, default=None))


def _reach(cloud: Cloud) -> float:
    return 2.2 * cloud.spacing


def _things(lump: Cloud) -> Iterator[Segment]:
    tops = _tops(lump)
    if not tops or lump.z.min() > 1.9:
        yield Segment(lump)
        return
    outside = np.stack([top.rectangle.outside(lump.xy) for top in tops], axis=1)
    heights, bases = np.array([(top.z, top.base) for top in tops]).T
    z = lump.z[:, None]
    # A point goes to the lowest top that is over it.
    under = (outside < _SLACK) & (z < heights + _SLACK) & (z > bases + _SLACK * (bases > 0))
    owners = np.where(under.any(axis=1), np.where(under, heights + np.maximum(outside, 0), np.inf).argmin(axis=1), -1)

    def loose() -> list[Indices]:
        rest = np.flatnonzero(owners == -1)
        return [rest[members] for members in clusters(lump.points[rest], _reach(lump))]

    seats = np.array([top.is_seat for top in tops])
    over = (outside < 0) & (z > heights)
    for members in loose():
        beneath = tops[over[members].sum(axis=0).argmax()]
        small_seat = beneath.is_seat and (beneath.rectangle.area < 0.4 or beneath.z < _LOW)
        if small_seat or over[members].any(axis=1).mean() < 0.75:  # a back or a rim, not a thing on top
            reach, rise = np.where(seats, _BACK, 0.1), np.where(seats, 0.7, _SLACK)
            near = (outside[members] < reach) & (z[members] < heights + rise) & (z[members] > bases)
            near &= ~(over[members] & ~seats).any(axis=1, keepdims=True)
            owners[members] = np.where(near.any(axis=1), np.where(near, outside[members], np.inf).argmin(axis=1), -1)
    for index, top in enumerate(tops):
        if (owners == index).sum() >= 8:
            yield Segment(lump[owners == index], top, top.base or None)
    for members in loose():
        bears = (outside[members] < 0.15).mean(axis=0) > 0.6
        bears &= np.abs(lump.z[members].min() - heights) < 0.2
        if len(members) >= 8:
            yield Segment(lump[members], base=float(heights[bears].max()) if bears.any() else None)


def _tops(lump: Cloud) -> list[Top]:
    found = [
        Top(rectangle, float(np.median(patch.z)))
        for patch in _patches(_facing_up(lump))
        for rectangle in rectangles(patch.xy, lump.spacing)
    ]
    tops: list[Top] = []
    for top in sorted(_joined(found), key=lambda top: -top.z):
        if not any(_is_shelf(top, higher) for higher in tops):
            tops.append(top)
    for top in tops:
        below = [other.z for other in tops if _LOW < other.z < top.z - _SLACK and top.share_within(other) > 0.7]
        top.base = max(below, default=0.0)
    return [top for top in tops if not any(_is_back(top, seat) for seat in tops)]


def _facing_up(lump: Cloud) -> Cloud:
    """Normals have no sign, so an underside is known by what lies just above it."""
    level = lump[(np.abs(lump.normals[:, 2]) > 0.85) & (lump.z < _HIGHEST)]
    stretch = np.array([1, 1, lump.spacing / 0.1])
    above = KDTree(level.points * stretch).query(
        (np.add(level.points, (0, 0, 0.15))) * stretch, distance_upper_bound=lump.spacing
    )
    return level[np.isinf(above[0])]


def _patches(level: Cloud) -> Iterator[Cloud]:
    """Stretches of one height. A scan rounds off steps, so that linked points alone would join a sofa to a desk."""
    waiting = [level]
    while waiting:
        cloud = waiting.pop()
        for members in clusters(cloud.points * [1, 1, 2], _reach(cloud)):
            if len(members) * cloud.spacing**2 > 0.04:
                patch = cloud[members]
                tried = patch.z[:: len(patch) // 50 + 1]
                commonest = tried[(np.abs(patch.z[:, None] - tried) < 0.02).sum(axis=0).argmax()]
                near = np.abs(patch.z - commonest) < (0.08 if commonest < _SEAT else 0.055)
                if near.mean() > 0.9:
                    yield patch
                else:
                    waiting += patch[near], patch[~near]


def _joined(tops: list[Top]) -> list[Top]:
    """Cushions side by side are one seat, and a duvet and its runner one bed, if together they fill a rectangle."""
    for one, other in combinations([top for top in tops if top.is_seat], 2):
        shapes = one.rectangle.shape, other.rectangle.shape
        if abs(one.z - other.z) < 0.13 and shapely.distance(*shapes) < 0.13:
            larger = max(one, other, key=lambda top: top.rectangle.area)
            both = Rectangle.round(shapely.get_coordinates(shapes), larger.rectangle.angle)
            if shapely.union(*shapes).area > 0.8 * both.area:
                rest = [top for top in tops if top is not one and top is not other]
                return _joined([*rest, Top(both, max(one.z, other.z))])
    return tops


def _is_shelf(top: Top, higher: Top) -> bool:
    """Whether it lies inside the higher one's body. A chair that is pushed under a table sticks out."""
    covered = top.share_within(higher)
    return covered > 0.9 or (covered > 0.6 and (top.rectangle.area > 0.4 * higher.rectangle.area or not top.is_seat))


def _is_back(top: Top, seat: Top) -> bool:
    """Whether it is the top of a seat's back or arm, or a pillow."""
    short, long = sorted(top.rectangle.sides)
    beside = seat.is_seat and seat.rectangle.area > top.rectangle.area and top.share_within(seat, 0.5) > 0.75
    return beside and 0.08 < top.z - seat.z < 0.6 and short < 0.42 and long > 1.7 * short
