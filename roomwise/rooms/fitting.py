"""Where a rectangle can stand: the set of its possible centres, worked out exactly for each way round."""

from collections.abc import Collection, Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.rooms import doors
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec3, bearing, walls
from roomwise.rooms.scene import Scene, Thing

_SLACK_M = 0.002  # so that an exact fit still leaves a sliver of centres


def yaws(scene: Scene) -> list[float]:
    """The ways that a thing can face with its back to one of the main walls."""
    runs = sorted(walls(scene.floor), key=lambda wall: -shapely.LineString(wall).length) if scene.floor else []
    return list(
        dict.fromkeys(round(bearing(*wall) + quarter, 1) % 360 for wall in runs[:4] for quarter in (0, 90, 180, 270))
    )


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
        shapes += _doorways(space)
    return scene.floor.difference(grown(shapes, size, yaw))


def packed(scene: Scene, size: Vec3, yaw: float, most: int) -> int:
    """How many fit, up to `most`, when each is pushed as far into one corner as it will go."""
    free, frame = centres(scene, size, yaw), Box((0, 0, 0), size, yaw)
    for number in range(most):
        if free.is_empty:
            return number
        x, y = min(shapely.get_coordinates(free).tolist(), key=lambda point: np.round(frame.local(point), 2).tolist())
        free = free.difference(grown([Box((x, y, 0), size, yaw).footprint], size, yaw))
    return most


def _doorways(space: Floorspace) -> Iterator[shapely.Polygon]:
    """The square that a door's leaf sweeps, or a step's depth where there is none."""
    for way in doors.doorways(space):
        opening = way.piece.thing.opening
        swings = opening is not None and opening.kind == "door" and opening.swing in (None, "in")
        if swings or way.span < 1.5:
            step = way.inward * (min(way.span, 0.9) if swings else 0.5)
            corners = np.array([way.start, way.end, way.end + step, way.start + step])
            yield shapely.Polygon(np.column_stack([corners.real, corners.imag]))
