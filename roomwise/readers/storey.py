"""One floor of a plan or a scan, and how its doors, windows and furniture are shared out among its rooms."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import shapely
from shapely import LineString, Point, Polygon

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.rooms.geometry import Box, Vec2, bearing
from roomwise.rooms.model import Room

Fields = dict[str, Any]  # part of a room file

_TOUCHING = 0.1


@dataclass
class Space:
    """A room's floor, with what is known of the room so far."""

    floor: Polygon
    fields: Fields = field(default_factory=dict)
    openings: list[Fields] = field(default_factory=list)
    objects: list[Fields] = field(default_factory=list)


@dataclass
class Piece:
    box: Box
    fields: Fields

    def to_file(self, lift: float = 0.0) -> Fields:
        x, y, z = self.box.center
        size = _rounded(*self.box.size)
        # Plans use vast boxes for the ground and specks for markers. Neither is a reason to refuse the home.
        usable = max(size) <= limits.OBJECT_SPAN_M and size.count(0) < 2
        placed = {"center": _rounded(x, y, z + lift), "yaw": round(self.box.yaw, 1) % 360}
        return self.fields | placed | ({"size": size} if usable else {})


@dataclass
class Aperture:
    """A door, a window or a gap. Its box lies in the wall, as deep as the rooms that it serves may be apart."""

    box: Box
    fields: Fields
    opens: int = 0  # 1 towards the box's front, -1 towards its back. A hinge at "start" is on the box's left.


@dataclass
class Storey:
    spaces: list[Space]
    pieces: list[Piece]
    apertures: list[Aperture]
    elevation: float = 0.0
    north: float | None = None  # its bearing on the plan, if known


def rooms_of(storeys: list[Storey], home: str, **shared: Any) -> list[Room]:
    """Nothing is lost: what lies in no room goes into one more, with no outline. A door has one id in both rooms."""
    spaces = [space for storey in storeys for space in storey.spaces]
    if len(spaces) > limits.ROOMS_PER_FILE:
        raise TooLarge(f"there are more than {limits.ROOMS_PER_FILE} rooms")
    outside = Space(Polygon(), {"name": f"{home[: limits.LABEL_CHARS - 20]} (outside the rooms)"} if spaces else {})
    numbers: Counter[str] = Counter()
    for storey in storeys:
        tree = shapely.STRtree([space.floor for space in storey.spaces])
        for piece in storey.pieces:
            near = sorted(tree.query(piece.box.footprint, "dwithin", distance=_TOUCHING))
            if owner := max((storey.spaces[i] for i in near), key=lambda s: _claim(s, piece.box), default=None):
                owner.objects.append(piece.to_file())
            else:
                outside.objects.append(piece.to_file(storey.elevation))
        for aperture in storey.apertures:
            kind = aperture.fields["kind"]
            numbers[kind] += 1
            aperture.fields["id"] = f"{kind}-{numbers[kind]}"
            near = sorted(tree.query(aperture.box.footprint, "intersects"))
            _attach(aperture, [storey.spaces[i] for i in near], outside, storey.north)
    if outside.objects or outside.openings:
        spaces.append(outside)
    return [_room(space, shared) for space in spaces]


def _claim(space: Space, box: Box) -> tuple[float, ...]:
    """Rooms may overlap, as a house does its garden. The one with more wall round it wins, then the smaller."""
    floor = space.floor
    share = floor.intersection(box.footprint).area / max(box.footprint.area, 1e-12)
    unwalled = sum(math.dist(side["start"], side["end"]) for side in space.openings) / floor.length
    return -floor.distance(Point(box.xy)), round(share, 1), -round(unwalled, 1), -floor.area


def _attach(aperture: Aperture, near: list[Space], outside: Space, north: float | None) -> None:
    box = aperture.box
    crossings = [(space, crossing) for space in near if (crossing := _crossing(box, space.floor))]
    for space, (offset, inward) in crossings:
        opening = _opening(aperture, offset, inward)
        if north is not None and opening["kind"] == "window":
            clockwise = north - bearing(box.xy, box.point(0, -inward))
            opening["faces"] = ("north", "east", "south", "west")[round(clockwise / 90) % 4]
        space.openings.append(opening)
    if not crossings:  # in a partition inside a room, or in no room at all
        around = (space for space in near if space.floor.covers(Point(box.xy)))
        next(around, outside).openings.append(_opening(aperture, 0.0, aperture.opens))


def _crossing(box: Box, floor: Polygon) -> tuple[float, int] | None:
    """How far in front of the box the room's edge runs, and on which side of that edge the room lies."""
    width, reach = box.size[0], box.size[1] / 2
    for along in (0.0, -width / 4, width / 4):
        probe = LineString([box.point(along, -reach), box.point(along, reach)])
        hits = shapely.get_coordinates(probe.intersection(floor.exterior)).tolist()
        if offsets := [box.local((x, y))[1] for x, y in hits]:
            offset = min(offsets, key=abs)
            return offset, 1 if floor.contains(Point(box.point(along, offset + 0.005))) else -1
    return None


def _opening(aperture: Aperture, offset: float, inward: int) -> Fields:
    box = aperture.box
    opening = aperture.fields | ends(box.point(-box.size[0] / 2, offset), box.point(box.size[0] / 2, offset))
    opening["sill"], opening["height"] = _rounded(max(box.bottom, 0.0), box.top - max(box.bottom, min(0.0, box.top)))
    if aperture.opens:
        opening["swing"] = "in" if aperture.opens == inward else "out"
    return opening


def ends(start: Vec2, end: Vec2) -> Fields:
    return {"start": _rounded(*start), "end": _rounded(*end)} if math.dist(start, end) > 0.005 else {}


def _rounded(*metres: float) -> list[float]:
    return [round(value, 3) + 0.0 for value in metres]


def _room(space: Space, shared: Fields) -> Room:
    outline = [_rounded(*corner) for corner in space.floor.exterior.coords[:-1]] if space.floor else None
    try:
        return Room.of(
            shared | space.fields | {"outline": outline, "openings": space.openings, "objects": space.objects}
        )
    except BadInput as error:
        raise BadInput(f"in {space.fields.get('name', 'a room')}, {error}") from None
