"""What a plan needs of a solid made of triangles, with z up: its shadow on the floor, and the box round it."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from roomwise.readers import shapes
from roomwise.rooms.geometry import Box, bearing, heading

Floats = NDArray[np.float64]

_SEAM = 0.0005
_ASKEW = 0.75  # a solid that fills less of its box than this, and would fill a turned one, wasn't drawn along its axes


def fans(sides: NDArray[Any]) -> NDArray[np.int64]:
    """Polygons as triangles: where each corner of those stands in the list of all the polygons' corners."""
    sides = np.asarray(sides, np.int64)
    each = np.maximum(sides - 2, 0)
    first = np.repeat(sides.cumsum() - sides, each)
    step = np.arange(len(first)) - np.repeat(each.cumsum() - each, each)
    return np.column_stack([first, first + step + 1, first + step + 2])


def crossed(triangles: Floats) -> Floats:
    """Each triangle's normal, as long as twice its area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def shadow(triangles: Floats) -> list[shapely.Polygon]:
    return merged(np.asarray(shapely.polygons(triangles[np.abs(crossed(triangles)[:, 2]) > 1e-7][..., :2])).tolist())


def merged(faces: list[BaseGeometry]) -> list[shapely.Polygon]:
    """Without hairline seams, and largest first."""
    whole = shapely.union_all([face.buffer(_SEAM, join_style="mitre", mitre_limit=2) for face in faces if face.area])
    parts = shapes.polygons(whole.buffer(-_SEAM, join_style="mitre").simplify(2 * _SEAM))
    return sorted(parts, key=lambda part: -part.area)


def box_round(points: Floats, yaw: float) -> Box:
    """At that yaw, unless the solid plainly lies at another."""
    box = _box_at(points, yaw)
    tightest = shapely.oriented_envelope(shapely.LineString(points[:, :2]).convex_hull)
    if tightest.area < _ASKEW * box.footprint.area and len(corners := shapely.get_coordinates(tightest)) > 1:
        return _box_at(points, yaw + (bearing(*corners[:2].tolist()) - yaw + 45) % 90 - 45)
    return box


def turned(box: Box, quarters: int) -> Box:
    """The same solid, with another side as its front."""
    width, depth, height = box.size
    return Box(box.center, (depth, width, height) if quarters % 2 else box.size, box.yaw + 90 * quarters)


def lengthwise(box: Box) -> Box:
    return turned(box, box.size[1] > box.size[0])


def yaw_of(axis: Floats) -> float:
    return math.degrees(math.atan2(axis[1], axis[0]))


def axes(yaw: float) -> Floats:
    """Rows that point right, forward and up."""
    cos, sin = heading(yaw)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def _box_at(points: Floats, yaw: float) -> Box:
    local = points @ axes(yaw).T
    low, high = local.min(axis=0), local.max(axis=0)
    return Box(tuple(((low + high) / 2 @ axes(yaw)).tolist()), tuple((high - low).tolist()), yaw)
