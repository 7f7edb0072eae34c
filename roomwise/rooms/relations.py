"""How two things stand to each other, and to the walls."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import shapely

from roomwise.rooms.geometry import Box, Vec2, bearing, distance, steady, turn, walls
from roomwise.rooms.scene import Scene, Thing

Relation = Literal[
    "on", "under", "above", "beside", "near", "in_front_of", "behind", "facing", "faced_by", "opposite",
    "left_of", "right_of", "against", "in_corner", "in_middle",
]  # fmt: skip

TOUCHING = 0.1  # skirting boards and a scan's noise leave gaps of this much
BESIDE = 0.6
NEAR = 1.0

_CONVERSE = {"on": "under", "above": "under", "facing": "opposite", "beside": "beside"}
_IMPLIED = {"beside": "near", "against": "beside", "facing": "opposite", "in_corner": "against"}


def oriented(scene: Scene, thing: Thing) -> Box | None:
    """The thing's box; an opening's is turned so that its front is the room's side."""
    box = thing.box
    if box and thing.opening and scene.floor and _is_reversed(box, scene.floor):
        return replace(box, yaw=box.yaw + 180)
    return box


def _is_reversed(opening: Box, floor: shapely.Polygon) -> bool:
    ahead, behind = (distance(floor, shapely.Point(opening.point(0, way))) for way in (0.3, -0.3))
    return behind < ahead


def holds(scene: Scene, one: Thing, relation: Relation, other: Thing | None) -> bool | None:
    """Whether `one` is <relation> `other`, which is None for the walls. None if the room's data can't say."""
    first, second = oriented(scene, one), other and oriented(scene, other)
    if first and second and other:
        if relation == "on" and other.is_a("seating", "bed", "shelving") and _within(first, second):
            return True
        if relation == "in_front_of" and other.opening:
            return _ahead(second, first) and _gap(first, second) <= NEAR
        if relation == "under" and other.opening:
            return _ahead(second, first) and _gap(first, second) <= 0.4 and _raised(first, second) < 0
        return relation in _TESTS and _TESTS[relation](first, second)
    if first and not other and scene.floor:
        return _to_walls(first, relation, scene.floor)
    return _said(one, relation, other)


def _said(one: Thing, relation: Relation, other: Thing | None) -> bool | None:
    said: set[str] = {
        p.relation for p in (one.item.placed if one.item else ()) if p.to == (other.id if other else "wall")
    }
    if other and other.item:
        said |= {_CONVERSE.get(p.relation, "") for p in other.item.placed if p.to == one.id}
        said |= {"faced_by" for p in other.item.placed if p.to == one.id and p.relation == "facing"}
    return relation in said | {_IMPLIED.get(word) for word in said} or None


def _to_walls(box: Box, relation: Relation, floor: shapely.Polygon) -> bool:
    if relation == "in_middle":
        return distance(box.footprint, floor.centroid) <= 0.3
    reach = {"in_corner": 0.35, "near": BESIDE, "beside": 0.3}.get(relation, TOUCHING)
    touched = [bearing(*wall) for wall in walls(floor) if distance(box.footprint, shapely.LineString(wall)) <= reach]
    if relation == "in_corner":
        return any(30 < abs(turn(a - b)) < 150 for a in touched for b in touched)
    if relation == "facing":
        return distance(floor.exterior, shapely.Point(box.point(0, box.size[1] / 2 + NEAR / 2))) <= NEAR / 2 + 0.01
    return bool(touched)


def _gap(one: Box, other: Box) -> float:
    return distance(one.footprint, other.footprint)


def _shared(one: Box, other: Box) -> float:
    """The share of the first one's footprint that lies over or under the other's."""
    return steady(one.footprint.intersection(other.footprint).area / one.footprint.area)


def _clear(one: Box, other: Box) -> float:
    """How far the first one's underside is above the other's top."""
    return steady(one.bottom - other.top)


def _raised(one: Box, other: Box) -> float:
    return steady(one.bottom - other.bottom)


def _is_higher(one: Box, other: Box) -> bool:
    return steady(one.center[2] - other.center[2]) > 0


def _on(one: Box, other: Box) -> bool:
    resting = abs(_clear(one, other)) <= TOUCHING and _is_higher(one, other)
    return resting and _shared(one, other) >= (0.05 if other.size[2] < 0.06 else 0.4)


def _within(one: Box, other: Box) -> bool:
    """A cushion's box lies inside its sofa's, and a book's inside its bookcase's."""
    return _raised(one, other) > 0.15 and _clear(one, other) < 0 and _shared(one, other) >= 0.6


def _above(one: Box, other: Box) -> bool:
    over = _shared(one, other) > 0.1 or (one.size[1] < 0.35 and _ahead(one, other) and _gap(one, other) <= 0.25)
    return over and _clear(one, other) >= -TOUCHING and _is_higher(one, other)


def _under(one: Box, other: Box) -> bool:
    tucked = _shared(one, other) > 0.25 and math.prod(one.size[:2]) < math.prod(other.size[:2])
    return _on(other, one) or _above(other, one) or (tucked and _raised(one, other) < TOUCHING < other.size[2])


def _level(one: Box, other: Box) -> bool:
    """Side by side, and not one over the other."""
    return not (_on(one, other) or _on(other, one) or _within(one, other) or _within(other, one)) and (
        max(_clear(one, other), _clear(other, one)) < BESIDE
    )


def _ahead(viewer: Box, seen: Box) -> bool:
    """Whether some of `seen` lies in the strip that runs forward from `viewer`."""
    across = [viewer.local(corner)[0] for corner in shapely.get_coordinates(seen.footprint).tolist()]
    overlap = min(max(across), viewer.size[0] / 2) - max(min(across), -viewer.size[0] / 2)
    enough = min(0.15, (max(across) - min(across)) / 2, viewer.size[0] / 2)
    return steady(overlap - enough) >= 0 and viewer.local(seen.xy)[1] > viewer.size[1] / 2 - 0.05


def _facing(viewer: Box, seen: Box) -> bool:
    right, forward = viewer.local(seen.xy)
    return _ahead(viewer, seen) or (forward > viewer.size[1] / 2 and abs(math.atan2(right, forward)) < math.radians(25))


def _to_side(one: Box, other: Box, sign: int) -> bool:
    """Left and right as someone sees them who stands in front of `other` and looks at it."""
    right, forward = other.local(one.xy)
    return sign * right > other.size[0] / 2 - 0.05 and abs(forward) - other.size[1] / 2 < abs(right)


_TESTS: dict[str, Callable[[Box, Box], bool]] = {
    "on": _on,
    "under": _under,
    "above": _above,
    "beside": lambda a, b: _gap(a, b) <= BESIDE and _level(a, b),
    "near": lambda a, b: a.gap(b) <= NEAR,
    "against": lambda a, b: a.gap(b) <= TOUCHING,
    "in_front_of": lambda a, b: _ahead(b, a) and _level(a, b),
    "behind": lambda a, b: _ahead(replace(b, yaw=b.yaw + 180), a),
    "facing": _facing,
    "faced_by": lambda a, b: _facing(b, a),
    "opposite": lambda a, b: _facing(b, a) or (_facing(a, b) and abs(turn(a.yaw - b.yaw)) > 135),
    "left_of": lambda a, b: _to_side(a, b, 1),
    "right_of": lambda a, b: _to_side(a, b, -1),
}


def is_backed(scene: Scene, box: Box) -> bool:
    """Whether its back is to a wall."""
    back = shapely.Point(box.point(0, -box.size[1] / 2))
    return bool(scene.floor and distance(scene.floor.exterior, back) < 0.15)


def is_between(box: Box, one: Box, other: Box) -> bool:
    span = shapely.LineString([one.xy, other.xy])
    along = steady(span.project(shapely.Point(box.xy), normalized=True))
    hull = shapely.union(one.footprint, other.footprint).convex_hull
    return bool(0 < along < 1 and not distance(hull, shapely.Point(box.xy)) and _level(box, one) and _level(box, other))


def angle_to(origin: Vec2, heading: float, target: Vec2) -> float:
    """How far someone must turn to face the target: positive is to the left."""
    return turn(bearing(origin, target) - heading)
