"""A segment's box, and what can be told from its shape and place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import shapely

from roomwise.ontology.terms import Kind
from roomwise.readers.scan.boxes import Rectangle, body
from roomwise.readers.scan.cloud import Cloud, Floats, turn
from roomwise.readers.scan.segments import Segment
from roomwise.rooms.geometry import Box

Form = Literal["seat", "table", "block", "other"]

_SIDES = np.array([[0, 1], [-1, 0], [0, -1], [1, 0]])  # the front at each quarter turn
_TO_WALL = 0.13  # a side that is this near a wall touches it: the points nearest a wall count as the wall's
_BACKREST = 0.15
_LEGS = 0.5  # a scan misses thin legs, so what floats this low stands on the floor


@dataclass(frozen=True)
class Thing:
    cloud: Cloud
    rectangle: Rectangle
    bottom: float
    top: float
    mount: Literal["floor", "surface", "wall", "ceiling"]
    form: Form
    gaps: Floats  # from each of `_SIDES` to a wall
    called: Kind | None = None  # what the file's own name for it says

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def box(self, kind: Kind | None) -> tuple[Box, bool]:
        """Turned so that its back is its higher side or is to a wall; and whether either showed."""
        rectangle = self.rectangle
        upper = self.cloud.xy[self.cloud.z > self.bottom + 0.75 * self.height]
        lean = np.zeros(2)
        if self.form == "seat" and len(upper):
            lean = (upper.mean(axis=0) - rectangle.centre) @ turn(rectangle.angle) / (rectangle.sides + 0.01)
        behind = np.roll(self.gaps, 2) < 0.3
        signs = -8 * _SIDES @ lean + behind
        sizes = np.array([rectangle.sides, rectangle.sides[::-1]] * 2) + 0.02
        aspect = np.log(kind.width / kind.depth) if kind and kind.width and kind.depth else 0.5
        quarter = int((signs - 1.5 * np.abs(np.log(sizes[:, 0] / sizes[:, 1]) - aspect)).argmax())
        x, y, width, depth = (round(float(n), 3) for n in (*rectangle.centre, *sizes[quarter] - 0.01))
        yaw = round(float(np.degrees(rectangle.angle)) + 90 * quarter, 1) % 360
        middle, height = round(self.bottom + self.height / 2, 3), round(self.height, 3)
        return Box((x, y, middle), (width, depth, height), yaw), bool(signs[quarter] > 0.7)


def described(segment: Segment, floor: shapely.Polygon, height: float, called: Kind | None = None) -> Thing | None:
    """None for a scrap, such as a bulge in a wall."""
    cloud, top = segment.cloud, segment.top
    rectangle = body(cloud.xy, cloud.spacing, top.rectangle.angle) if top else Rectangle.round(cloud.xy)
    low, high = (float(z) for z in np.percentile(cloud.z[rectangle.outside(cloud.xy) < 0.01], [0.3, 99]))
    if top and high - top.z < _BACKREST:
        high = min(high, top.z + 0.02)  # without what lies on it
    gaps = np.array(list(_gaps(rectangle, floor)))
    mount: Literal["floor", "surface", "wall", "ceiling"]
    if segment.base is not None:
        mount, low = "surface", min(low, segment.base)
    elif low < _LEGS or (high < 1.2 and (top or gaps.min() > 0.2)):
        mount, low = "floor", 0.0
    else:
        mount = "wall" if gaps.min() < 0.2 else "ceiling" if high > min(1.7, 0.7 * height) else "surface"
    short, long = sorted(rectangle.sides)
    small = max(long, high - low) < 0.25 or len(cloud) * cloud.spacing**2 < 0.05
    scrap = short < 0.06 and (min(long, high - low) < 0.35 or (mount == "floor" and gaps.min() < _TO_WALL))
    trim = gaps.min() < _TO_WALL and ((short < 0.2 and high < 0.25) or low > height - 0.45)
    if not called and (small or scrap or trim or high < 0.12):
        return None
    reach = np.where(gaps < _TO_WALL, gaps, 0) * (short > 0.15)
    rectangle = replace(rectangle, low=rectangle.low - reach[[1, 2]], high=rectangle.high + reach[[3, 0]])
    return Thing(cloud, rectangle, low, max(high, low + 0.01), mount, _form(segment, low, high), gaps, called)


def _gaps(rectangle: Rectangle, floor: shapely.Polygon) -> Iterator[float]:
    for side in _SIDES:
        way, half = turn(rectangle.angle) @ side, np.abs(side) @ rectangle.sides / 2
        hits = shapely.LineString([rectangle.centre, rectangle.centre + way * (half + 2)]) & floor.exterior
        yield 2.0 if hits.is_empty else max(0.0, hits.distance(shapely.Point(rectangle.centre)) - half)


def _form(segment: Segment, low: float, high: float) -> Form:
    cloud, top = segment.cloud, segment.top
    if not top:
        return "other"
    if high - top.z >= _BACKREST:
        return "seat" if top.is_seat else "other"
    body = (cloud.z > low + 0.2 * (top.z - low)) & (cloud.z < low + 0.7 * (top.z - low))
    front = top.rectangle.sides.max() * 0.5 * (top.z - low)
    return "block" if body.sum() * cloud.spacing**2 > 0.9 * front else "table"
