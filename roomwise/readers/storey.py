"""One floor of a plan or a scan, and how its doors, windows and furniture are shared out among its rooms."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import shapely
from shapely import LineString, Point, Polygon

from roomwise import limits
from roomwise.errors import TooLarge, within
from roomwise.rooms import geometry
from roomwise.rooms.geometry import Box, Vec2, bearing
from roomwise.rooms.model import Room

Fields = dict[str, Any]  # part of a room file

SLACK = 0.15  # a room drawn by hand may stop this far short of its wall
_NARROWEST_GAP = 0.3  # between the slack at its two ends
_TOUCHING = 0.1
_RECESSED = 0.3  # how far above a ceiling the middle of a lamp may be


@dataclass
class Space:
    """A room's floor, with what is known of the room so far."""

    floor: Polygon
    fields: Fields = field(default_factory=dict)
    openings: list[Fields] = field(default_factory=list)
    objects: list[Fields] = field(default_factory=list)
    base: float = 0.0
    top: float | None = None  # where rooms lie one above another, heights tell which has a piece or a door

    def apart(self, box: Box) -> float:
        """How far the box's middle is above or below the room."""
        return 0.0 if self.top is None else max(self.base - box.center[2], box.center[2] - self.top, 0.0)

    def faces(self, box: Box) -> bool:
        """Whether a wall or a window is at the room's height."""
        if self.top is None:
            return True
        return min(box.top, self.top) - max(box.bottom, self.base) > min(0.5, box.size[2] / 2)


@dataclass
class Piece:
    box: Box
    fields: Fields
    home: Space | None = None  # if the file says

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
    check_count(len(spaces))
    outside = Space(Polygon(), {"name": f"{home[: limits.LABEL_CHARS - 20]} (outside the rooms)"} if spaces else {})
    numbers: Counter[str] = Counter()
    for storey in storeys:
        tree = shapely.STRtree([space.floor for space in storey.spaces])
        for piece in storey.pieces:
            near = sorted(tree.query(piece.box.footprint, "dwithin", distance=_TOUCHING))
            if owner := piece.home or owner_of(piece.box, [storey.spaces[i] for i in near]):
                owner.objects.append(piece.to_file(-owner.base))
            else:
                outside.objects.append(piece.to_file(storey.elevation))
        for aperture in storey.apertures:
            kind = aperture.fields["kind"]
            numbers[kind] += 1
            aperture.fields["id"] = f"{kind}-{numbers[kind]}"
            near = sorted(tree.query(aperture.box.footprint, "intersects"))
            _attach(
                aperture,
                [storey.spaces[i] for i in near if storey.spaces[i].faces(aperture.box)],
                outside,
                storey.north,
            )
    if outside.objects or outside.openings:
        spaces.append(outside)
    return [_room(space, shared) for space in spaces]


def check_count(rooms: int) -> None:
    if rooms > limits.ROOMS_PER_FILE:
        raise TooLarge(f"there are more than {limits.ROOMS_PER_FILE} rooms")


def owner_of(box: Box, spaces: list[Space]) -> Space | None:
    near = (s for s in spaces if s.apart(box) <= _RECESSED and shapely.dwithin(s.floor, box.footprint, _TOUCHING))
    return max(near, key=lambda space: _claim(space, box), default=None)


def _claim(space: Space, box: Box) -> tuple[float, ...]:
    """Rooms may overlap, as a house does its garden. The one with more wall round it wins, then the smaller."""
    floor = space.floor
    share = floor.intersection(box.footprint).area / max(box.footprint.area, 1e-12)
    unwalled = (
        sum(math.dist(side["start"], side["end"]) for side in space.openings if side["kind"] == "opening")
        / floor.length
    )
    return -space.apart(box), -floor.distance(Point(box.xy)), round(share, 1), -round(unwalled, 1), -floor.area


def _attach(aperture: Aperture, near: list[Space], outside: Space, north: float | None) -> None:
    box = aperture.box
    crossings = [(space, crossing) for space in near if (crossing := _crossing(box, space.floor))]
    for space, (offset, inward) in crossings:
        opening = _opening(aperture, space, offset, inward)
        if north is not None and opening["kind"] == "window":
            opening["faces"] = compass(north, box, inward)
        space.openings.append(opening)
    if not crossings:  # in a partition inside a room, or in no room at all
        space = next((space for space in near if space.floor.covers(Point(box.xy))), outside)
        space.openings.append(_opening(aperture, space, 0.0, aperture.opens))


def compass(north: float, box: Box, inward: int) -> str:
    """The way that a window looks out."""
    return ("north", "east", "south", "west")[round((north - bearing(box.xy, box.point(0, -inward))) / 90) % 4]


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


def heights(box: Box, space: Space) -> Fields:
    """Of the part of a door or window that is between the room's floor and ceiling."""
    bottom, top = box.bottom - space.base, min(box.top, math.inf if space.top is None else space.top) - space.base
    sill, height = _rounded(max(bottom, 0.0), top - max(bottom, min(0.0, top)))
    return {"sill": sill, "height": height}


def _opening(aperture: Aperture, space: Space, offset: float, inward: int) -> Fields:
    box = aperture.box
    opening = aperture.fields | ends(box.point(-box.size[0] / 2, offset), box.point(box.size[0] / 2, offset))
    opening |= heights(box, space)
    if aperture.opens:
        opening["swing"] = "in" if aperture.opens == inward else "out"
    return opening


def open_sides(floor: Polygon, walls: list[Polygon], apertures: list[Aperture]) -> list[Fields]:
    """The stretches of the room's edge that have no wall, door or window along them."""
    closed = shapely.union_all(
        [wall.buffer(SLACK, join_style="mitre") for wall in walls]
        + [aperture.box.footprint for aperture in apertures if aperture.box.footprint.intersects(floor)]
    )
    sides = []
    sealed = floor.buffer(0.01, join_style="mitre").buffer(-0.01, join_style="mitre")  # no slit to a stairwell
    rings = shapely.get_rings(shapely.get_parts(sealed))
    for edge in (LineString(run) for ring in rings for run in geometry.walls(Polygon(ring))):
        for gap in shapely.get_parts(edge.difference(closed)):
            if gap.length >= _NARROWEST_GAP:
                low, *_, high = sorted(edge.project(shapely.Point(end)) for end in gap.coords)
                start, end = edge.interpolate(max(low - SLACK, 0)), edge.interpolate(high + SLACK)
                sides.append({"kind": "opening", "sill": 0.0} | ends((start.x, start.y), (end.x, end.y)))
    return sides


def ends(start: Vec2, end: Vec2) -> Fields:
    return {"start": _rounded(*start), "end": _rounded(*end)} if math.dist(start, end) > 0.005 else {}


def _rounded(*metres: float) -> list[float]:
    return [round(value, 3) + 0.0 for value in metres]


def _room(space: Space, shared: Fields) -> Room:
    outline = [_rounded(*corner) for corner in space.floor.exterior.coords[:-1]] if space.floor else None
    with within(f"in {space.fields.get('name', 'a room')}"):
        return Room.of(
            shared | space.fields | {"outline": outline, "openings": space.openings, "objects": space.objects}
        )
