"""Where a rectangle can stand: the set of its possible centres, worked out exactly for each way round."""

from collections.abc import Collection

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.rooms import doors
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec2, Vec3, bearing, shortest_line, walls
from roomwise.rooms.scene import Scene, Thing

_SLACK_M = 0.002  # so that an exact fit still leaves a sliver of centres
_SWEEP_M, _STEP_M = 0.9, 0.5  # kept clear inside a door that swings, and inside any other doorway
_OPEN_PLAN_M = 1.5  # furniture may stand along a way in that is this wide
_INSET_M = 0.05  # a scanned sofa often pokes a little way into its wall


def yaws(scene: Scene) -> list[float]:
    """The ways that a thing can face with its back to one of the main walls."""
    runs = sorted(walls(scene.floor), key=lambda wall: -shapely.LineString(wall).length) if scene.floor else []
    distinct: dict[float, float] = {}
    for yaw in (bearing(*wall) + quarter for wall in runs[:4] for quarter in (0, 90, 180, 270)):
        distinct.setdefault(round(yaw, 1) % 360, yaw % 360)
    return list(distinct.values())


def grown(shapes: Collection[BaseGeometry], size: Vec3, yaw: float) -> BaseGeometry:
    """The centres at which the rectangle would overlap one of these convex shapes."""
    shrunk = Box((0, 0, 0), (size[0] - _SLACK_M, size[1] - _SLACK_M, 0), yaw)
    corners = shapely.get_coordinates(shrunk.footprint)[:4]
    sums = [(shapely.get_coordinates(shape)[:, None] + corners).reshape(-1, 2) for shape in shapes]
    return shapely.union_all([shapely.LineString(points).convex_hull for points in sums])


def centres(scene: Scene, size: Vec3, yaw: float, without: Collection[Thing] = (), flat: bool = False) -> BaseGeometry:
    """Inside the walls, and clear of furniture and doorways. Something `flat`, like a rug, goes under both."""
    assert scene.floor
    shapes: list[BaseGeometry] = [shapely.LineString(wall) for wall in walls(scene.floor)]
    if not flat:
        space = Floorspace.of(scene)
        shapes += [piece.box.footprint for piece in space.obstacles if piece.thing not in without]
        ways = (way for way in doors.doorways(space) if way.swings_in or way.span < _OPEN_PLAN_M)
        shapes += [way.before(min(way.span, _SWEEP_M) if way.swings_in else _STEP_M) for way in ways]
    return scene.floor.difference(grown(shapes, size, yaw))


def nearest(free: BaseGeometry, wish: Vec2, within: float) -> Vec2 | None:
    """Of some centres, the nearest to the one that is wished for."""
    if free.is_empty or free.distance(point := shapely.Point(wish)) > within:
        return None
    return shortest_line(free, point)[0]


def beside(scene: Scene, thing: Thing, box: Box) -> float:
    """The width of free floor off the freer of its two ends, as deep as the thing itself."""
    assert scene.floor
    sliver, start = (_INSET_M, max(box.size[1] - 2 * _INSET_M, _INSET_M), 0.0), (box.size[0] + _INSET_M) / 2
    free, widths = centres(scene, sliver, box.yaw, [thing]), [0.0]
    for side in (-1, 1):
        ray = shapely.LineString([box.point(side * start, 0), box.point(side * (start + scene.floor.length), 0)])
        if (blocked := shapely.Point(ray.coords[0]).distance(ray.difference(free))) > 0:
            widths.append(blocked + _INSET_M)
    return max(widths)


def packed(scene: Scene, size: Vec3, yaw: float, most: int) -> int:
    """How many fit, up to `most`, when each is pushed as far into one corner as it will go."""
    free, frame = centres(scene, size, yaw), Box((0, 0, 0), size, yaw)
    for number in range(most):
        if free.is_empty:
            return number
        x, y = min(shapely.get_coordinates(free).tolist(), key=lambda point: np.round(frame.local(point), 2).tolist())
        free = free.difference(grown([Box((x, y, 0), size, yaw).footprint], size, yaw))
    return most
