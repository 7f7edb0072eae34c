"""A layout's hard limits, checked with plain shapely on the room file. Nothing here is shared with the solver."""

import math
from collections.abc import Collection
from itertools import combinations, pairwise

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from roomwise.rooms.model import Item, Opening, Room

TOLERANCE_M = 0.005
TALL_M, WINDOW_M = 1.3, 0.3
REACH_M = 0.15
SEATS, TABLES = ("chair", "stool", "bench"), ("table", "desk", "piano", "island", "counter")


def shape(item: Item) -> shapely.Polygon:
    assert item.center and item.size
    width, depth, _ = item.size
    upright = shapely.box(-width / 2, -depth / 2, width / 2, depth / 2)
    return affinity.translate(affinity.rotate(upright, item.yaw or 0, origin=(0, 0)), *item.center[:2])


def _heights(item: Item) -> tuple[float, float]:
    assert item.center and item.size
    return item.center[2] - item.size[2] / 2, item.center[2] + item.size[2] / 2


def _stands(item: Item) -> bool:
    bottom, top = _heights(item)
    return bottom < 0.25 and top > 0.12


def _is(item: Item, words: Collection[str]) -> bool:
    return any(word in item.label.lower() for word in words)


def _tucks(seat: Item, table: Item) -> bool:
    return _is(seat, SEATS) and _is(table, TABLES) and shape(seat).distance(shape(table)) < 0.1


def _line(opening: Opening) -> shapely.LineString:
    return shapely.LineString([opening.start, opening.end])


def _is_doorway(opening: Opening) -> bool:
    """A serving hatch counts as a window."""
    return opening.kind != "window" and (opening.sill or 0) < 0.5


def _sweep(door: Opening) -> BaseGeometry:
    """On both sides of the wall: only the room's side can meet furniture."""
    line = _line(door)
    if door.kind != "door" or door.swing in ("out", "none"):
        return line.buffer(0.3, cap_style="flat")
    if door.hinge:
        pivot = shapely.Point(door.start if door.hinge == "start" else door.end)
        return line.buffer(line.length, cap_style="flat").intersection(pivot.buffer(line.length))
    return line.buffer(line.length, cap_style="flat")


def _reached(room: Room, among: list[Item], width: float) -> set[str | None]:
    """The ids of the things and doors that a disc comes to from the first door, or in the largest free part."""
    taken = shapely.union_all([shape(item) for item in among])
    free = shapely.Polygon(room.outline).difference(taken).buffer(TOLERANCE_M / 2 - width / 2)
    parts = [part for part in shapely.get_parts(free) if not part.is_empty]
    doors = [o for o in room.openings if o.start and _is_doorway(o)]
    if door := min(doors, key=lambda door: door.glazed, default=None):
        parts = [part for part in parts if part.distance(_line(door)) <= width]
    part = max(parts, key=lambda part: part.area, default=shapely.Polygon())
    near = [item for item in among if part.distance(shape(item)) <= width / 2 + REACH_M]
    near += [table for table in among if any(_tucks(seat, table) for seat in near)]
    near += [seat for seat in among if any(_tucks(seat, table) for table in near)]
    return {*(item.id for item in near), *(door.id for door in doors if part.distance(_line(door)) <= width)}


def broken(room: Room, moved: Collection[str | None], width: float = 0.55) -> set[str]:
    """The limits that the `moved` things break. What was left where it stood is not held against the layout."""
    floor, faults = shapely.Polygon(room.outline), set()
    cores = {item.id: shape(item).buffer(-TOLERANCE_M) for item in room.objects}
    for item in (item for item in room.objects if item.id in moved and "curtain" not in item.label):
        if not floor.covers(cores[item.id]) and not cores[item.id].is_empty:
            faults.add("outside")
        for opening in (opening for opening in room.openings if opening.start):
            if _is_doorway(opening) and _stands(item) and _sweep(opening).intersects(cores[item.id]):
                faults.add("door")
            tall = _heights(item)[1] > TALL_M and not _is(item, ("pendant", "ceiling"))
            if not _is_doorway(opening) and tall and _line(opening).distance(shape(item)) < WINDOW_M:
                faults.add("window")
    for one, other in combinations((item for item in room.objects if "curtain" not in item.label), 2):
        (low, high), (bottom, top) = _heights(one), _heights(other)
        level = min(high, top) - max(low, bottom) > 0.05 and (_stands(one) or _stands(other))
        carried = one.id in moved and other.id in moved and _stands(one) != _stands(other)
        meet = level and not carried and (one.id in moved or other.id in moved)
        if meet and cores[one.id].intersects(cores[other.id]) and not (_tucks(one, other) or _tucks(other, one)):
            faults.add("collision")
    standing = [item for item in room.objects if _stands(item) and "curtain" not in item.label]
    fixed = [item for item in standing if item.id not in moved]
    before = _reached(room, fixed, width) - {item.id for item in fixed if "radiator" in item.label}
    wanted = before | {item.id for item in standing if item.id in moved}
    if before or not room.openings:
        faults |= {"route"} if wanted - _reached(room, standing, width) else set()
    return faults


def is_square(room: Room, item: Item) -> bool:
    corners = shapely.get_coordinates(shapely.Polygon(room.outline).simplify(0.01)).tolist()
    turns = (math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])) for a, b in pairwise(corners))
    return any(abs(((item.yaw or 0) - turn + 45) % 90 - 45) < 1 for turn in turns)
