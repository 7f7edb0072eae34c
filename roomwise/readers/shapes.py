"""Floors from imperfect geometry: mending a polygon, and finding the spaces that walls enclose."""

import math
from collections.abc import Sequence
from itertools import combinations

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from roomwise.rooms.geometry import Vec2

_JOINT = 0.15  # walls whose ends come this near are meant to meet
_GRID = 0.001
_SMALLEST_ROOM = 0.8  # square metres: anything less is a duct or the inside of a wall
_NARROWEST_ROOM = 0.5
_STRAY = 0.15  # the share of a scan that may lie outside its floor, as when a scan sees through a doorway


def polygons(shape: shapely.Geometry) -> list[Polygon]:
    return [p for p in shapely.get_parts(shapely.get_parts(shape)) if isinstance(p, Polygon) and not p.is_empty]


def mended(corners: Sequence[Vec2]) -> Polygon | None:
    """A simple anticlockwise polygon on a millimetre grid, or None if the corners enclose no floor."""
    if len(set(corners)) < 3:
        return None
    return opened(shapely.make_valid(Polygon(corners), method="structure"))


def opened(shape: BaseGeometry) -> Polygon | None:
    """A valid shape as one anticlockwise ring on the grid."""
    if len(polygons(shape)) > 1:
        shape = shape.buffer(3 * _GRID, join_style="mitre")  # joins the lobes of an outline that crosses itself
    for hole in [ring for part in polygons(shape) for ring in part.interiors]:
        # An outline is one ring, so a stairwell or a pillar is joined to the edge by a hairline slit.
        slit = shapely.shortest_line(hole, shapely.union_all([part.exterior for part in polygons(shape)]))
        shape = shape.difference(slit.buffer(3 * _GRID, cap_style="square"))
    parts = polygons(shapely.set_precision(shape.simplify(_GRID), _GRID))
    floor = max((Polygon(part.exterior.coords) for part in parts), key=lambda part: part.area, default=None)
    return shapely.orient_polygons(floor) if floor and floor.area > 0.01 else None


def outer(shapes: Sequence[Polygon]) -> list[Polygon]:
    """Each shape's outer edge, mended."""
    return [floor for shape in shapes if (floor := mended([(x, y) for x, y in shape.exterior.coords]))]


def is_roomy(shape: Polygon) -> bool:
    return shape.area >= _SMALLEST_ROOM and not shape.buffer(-_NARROWEST_ROOM / 2).is_empty


def between(bodies: Sequence[Polygon]) -> list[Polygon]:
    """The spaces that solid walls enclose, along their inner faces."""
    solid = shapely.union_all([body.buffer(_JOINT / 2, join_style="mitre") for body in bodies])
    holes = [Polygon(ring) for part in polygons(solid) for ring in part.interiors]
    return [
        floor for floor in outer([hole.buffer(_JOINT / 2, join_style="mitre") for hole in holes]) if is_roomy(floor)
    ]


def within(walls: Sequence[LineString]) -> tuple[list[Polygon], bool]:
    """The floor inside thin walls, and whether they closed round it. If not, loose ends are joined, nearest first."""
    drawn = shapely.union_all(walls)
    closed, bridged = (
        shapely.union_all(_cells([*map(_lengthened, lines)])) for lines in (walls, [*walls, *_bridges(walls)])
    )
    whole = closed.area > (1 - _STRAY) * bridged.area
    floor = closed if whole else bridged
    if drawn.difference(floor.buffer(_JOINT)).length > _STRAY * drawn.length:
        floor, whole = drawn.convex_hull, False
    floors = outer(polygons(floor))
    return [floor for floor in floors if is_roomy(floor)] or floors, whole


def divided(floor: Polygon, walls: Sequence[LineString]) -> list[Polygon]:
    """The floor cut along its walls into rooms that tile it. Slivers join the room that they touch most."""
    cells = [c for c in _cells([floor.exterior, *map(_lengthened, walls)]) if floor.contains(c.point_on_surface())]
    rooms = [cell for cell in cells if is_roomy(cell)]
    if len(rooms) < 2:
        return [floor]
    slivers = [cell for cell in cells if not is_roomy(cell)]
    for sliver in sorted(slivers, key=lambda sliver: min(shapely.distance(sliver, rooms))):
        index = int(shapely.length(shapely.intersection(sliver.exterior, rooms, grid_size=_GRID)).argmax())
        joined = polygons(shapely.union(rooms[index], sliver, grid_size=_GRID))
        rooms[index] = max(joined, key=lambda part: part.area)
    rooms = outer(rooms)
    return rooms if math.isclose(sum(room.area for room in rooms), floor.area, rel_tol=0.005) else [floor]


def _cells(lines: Sequence[LineString]) -> list[Polygon]:
    return list(polygonize(shapely.union_all(lines, grid_size=_GRID)))


def _lengthened(line: LineString) -> LineString:
    (x0, y0), (x1, y1) = line.coords
    dx, dy = (x1 - x0) * _JOINT / line.length, (y1 - y0) * _JOINT / line.length
    return LineString([(x0 - dx, y0 - dy), (x1 + dx, y1 + dy)])


def _bridges(walls: Sequence[LineString]) -> list[LineString]:
    tree = shapely.STRtree(walls)
    ends = [(Point(end), index) for index, wall in enumerate(walls) for end in wall.coords]
    loose = [(end, index) for end, index in ends if len(tree.query(end, "dwithin", distance=_JOINT)) == 1]
    pairs = [(a, b) for (a, one), (b, other) in combinations(loose, 2) if one != other]
    joined: set[Point] = set()
    bridges = []
    for a, b in sorted(pairs, key=lambda pair: pair[0].distance(pair[1])):
        if not joined & {a, b}:
            joined |= {a, b}
            bridges.append(LineString([a, b]))
    return bridges
