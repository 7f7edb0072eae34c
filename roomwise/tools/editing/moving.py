"""Where a thing ends up when it is slid, turned, put somewhere or swapped."""

import math
from collections.abc import Collection
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.ontology.terms import Kind
from roomwise.rooms import fitting
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec2, bearing, heading, walls
from roomwise.rooms.plan.view import level
from roomwise.rooms.relations import Relation, holds, oriented
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.editing.edit import Direction
from roomwise.tools.placing import spots

_STEP_M = 0.01
_SKIN_M = 0.02  # overlap that a scan's noise explains


def square(scene: Scene, angle: float) -> float:
    """The nearest direction that is square to the walls."""
    along = scene.memo(level, lambda: level(scene))
    return along + 90 * round((angle - along) / 90)


def nearest_wall(scene: Scene, box: Box) -> float:
    """The direction of the wall that it is nearest to; of two that it touches, the one behind it."""
    assert scene.floor
    behind = shapely.Point(box.point(0, -box.size[1] / 2))
    lines = {shapely.LineString(wall): bearing(*wall) for wall in walls(scene.floor)}
    return lines[min(lines, key=lambda line: line.distance(box.footprint) + 0.1 * line.distance(behind))] - 90


def course(scene: Scene, box: Box, direction: Direction, goal: Vec2 | None) -> float:
    """The bearing to slide along. With no goal, "towards" and "away" are of the nearest wall."""
    if direction in ("forward", "back"):
        return box.yaw + (90 if direction == "forward" else -90)
    if direction in ("left", "right"):
        return square(scene, 0) + (180 if direction == "left" else 0)
    towards = square(scene, bearing(box.xy, goal)) if goal else nearest_wall(scene, box)
    return towards + (180 if direction == "away" else 0)


def slid(box: Box, angle: float, distance: float, rise: float = 0.0) -> Box:
    (x, y, z), (cos, sin) = box.center, heading(angle)
    return replace(box, center=(x + distance * cos, y + distance * sin, z + rise))


def run(scene: Scene, box: Box, angle: float, blockers: Collection[Box] = ()) -> float:
    """How far it can slide before it meets a wall or one of the blockers. What it already overlaps doesn't count."""
    assert scene.floor
    shapes: list[BaseGeometry] = [shapely.LineString(wall) for wall in walls(scene.floor)]
    shapes += [other.footprint for other in blockers if other.bottom < box.top and box.bottom < other.top - _SKIN_M]
    size = (max(box.size[0] - 2 * _SKIN_M, _STEP_M), max(box.size[1] - 2 * _SKIN_M, _STEP_M), 0)
    ray = shapely.LineString([box.xy, slid(box, angle, scene.floor.length).xy])
    start = shapely.Point(box.xy)
    hits = [fitting.grown([shape], size, box.yaw).intersection(ray) for shape in shapes]
    gaps = (float(hit.distance(start)) for hit in hits if not hit.is_empty)
    return max(min((gap for gap in gaps if gap > 0), default=0.0) - _SKIN_M, 0.0)


def settled(scene: Scene, box: Box, without: Collection[Thing] | None = None) -> Box:
    """Nudged inside the walls; and, given what is out of the way, off the other furniture if that is a short step."""
    if not scene.floor or (scene.floor.buffer(_SKIN_M).contains(box.footprint) and without is None):
        return box
    tries = [(True, math.inf)] if without is None else [(False, 0.45), (True, math.inf)]
    for flat, reach in tries:
        if at := fitting.nearest(fitting.centres(scene, box.size, box.yaw, without or (), flat), box.xy, reach):
            return replace(box, center=(*at, box.center[2]))
    return box


def in_place_of(box: Box, old: Box, floor: float) -> Box:
    """With its back where the other's was. What hangs keeps its middle's height, and what stands keeps its base."""
    x, y = old.point(0, (box.size[1] - old.size[1]) / 2)
    return Box((x, y, floor + box.size[2] / 2), box.size, old.yaw)


def places(
    scene: Scene, box: Box, kind: Kind | None, relation: Relation | None, to: Thing | None, without: Collection[Thing]
) -> list[Box]:
    """Clear places, best first. Where furniture leaves none, those in an empty room, so that the clash is reported."""
    for ignored in (without, [thing for thing in scene.objects if thing is not to]):
        for how in dict.fromkeys([relation, "near" if relation == "beside" else relation]):
            if found := spots(scene, box.size, kind, how, to, ignored):
                return found
    anchor = oriented(scene, to) if to else None
    if anchor and relation in ("under", "in_front_of", "behind", "beside", "near", "against", "facing", "opposite"):
        ahead = (anchor.size[1] + box.size[1]) / 2 * (-1 if relation == "behind" else 1)
        x, y = anchor.point(0, 0 if relation == "under" and to and not to.opening else ahead)
        return [settled(scene, Box((x, y, scene.bottom + box.size[2] / 2), box.size, anchor.yaw))]
    return []


def riders(scene: Scene, thing: Thing) -> list[Thing]:
    space = Floorspace.of(scene)
    if thing.item and (piece := space.piece(thing)):
        return [rider.thing for rider in space.riders(piece)]
    return [other for other in scene.objects if not other.box and holds(scene, other, "on", thing)]
