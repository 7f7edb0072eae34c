"""Sensible places for one new or moved thing, for advice, edits, decorating and a layout's trimmings."""

import math
from collections.abc import Collection, Iterable

from roomwise.ontology.terms import Kind
from roomwise.rooms.geometry import Box, Vec3, turn
from roomwise.rooms.relations import Relation
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.placing import mounting
from roomwise.tools.placing.floor import Floor

_MOST = 8
_APART_M = 0.3  # nearer than this, two spots are the same one


def spots(
    scene: Scene,
    size: Vec3,
    kind: Kind | None,
    relation: Relation | None = None,
    to: Thing | None = None,
    without: Collection[Thing] = (),
) -> list[Box]:
    """Best first; none if the room's shape isn't known. The things in `without` are out of the way."""
    if not scene.floor:
        return []
    mount = kind.mount if kind else "floor"
    boxes: Iterable[Box]
    if kind and kind.is_a("window-covering"):
        boxes = mounting.at_window(scene, size, kind, to)
    elif kind and mount == "ceiling":
        boxes = mounting.overhead(scene, size, kind, to, without)
    elif mount == "flat":
        boxes = mounting.underfoot(scene, size, to, without)
    elif mount == "wall" or relation == "above":
        boxes = mounting.on_wall(scene, size, kind, to, without)
    elif (mount == "surface" and (relation == "on" or not to)) or (relation == "on" and to and not to.is_a("rug")):
        boxes = mounting.on_surface(scene, size, kind, to, without)
    else:
        boxes = Floor(scene, size, kind, without).ranked(relation, to)
    kept: list[Box] = []
    for box in boxes:
        if all(math.dist(box.xy, o.xy) > min(_APART_M, size[0]) or abs(turn(box.yaw - o.yaw)) > 30 for o in kept):
            kept.append(box)
        if len(kept) == _MOST:
            break
    return [box.rounded for box in kept]
