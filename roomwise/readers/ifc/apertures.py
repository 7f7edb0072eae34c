"""A model's doors, windows, skylights, glass walls and bare openings."""

import re
from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely import LineString, Point

from roomwise.readers import solids
from roomwise.readers.ifc.model import Element, Model
from roomwise.readers.storey import Aperture, Fields, Space, compass, ends, heights
from roomwise.rooms import geometry
from roomwise.rooms.geometry import Box

_REACH = 0.15  # a space may stop this far short of its wall
_THICKEST_WALL = 1.2
_GLAZED = 0.2
_MULLION = 0.25  # panes this near each other are one window
_HINGES = {"SINGLE_SWING_LEFT": "start", "SINGLE_SWING_RIGHT": "end"}


def in_walls(model: Model) -> list[Aperture]:
    walls = {wall.id: wall.box for wall in model.of("wall")}
    filling = [e.box for e in model.of("door", "window", "curtain") if e.box]
    apertures = []
    for element in model.of("door", "window", "opening"):
        wall = walls.get(element.container or 0)
        if not (box := element.box) or (not wall and _is_skylight(element, box)):
            continue
        through = _through(box, wall)
        if element.role == "door":
            apertures.append(_door(element, through))
        elif element.role == "window":
            apertures.append(Aperture(through, {"kind": "window"}))
        elif _is_passage(element, through, wall) and not any(_fills(other, through) for other in filling):
            apertures.append(Aperture(through, {"kind": "opening"}))
    return apertures


def _through(box: Box, wall: Box | None) -> Box:
    """Just deep enough to reach the rooms on both sides. A hole may be drawn far deeper than its wall."""
    if not wall or (wall := solids.lengthwise(wall)).size[1] > _THICKEST_WALL:
        box = solids.lengthwise(box)
        return replace(box, size=(box.size[0], max(box.size[1], 0.3) + 2 * _REACH, box.size[2]))
    box = solids.turned(box, round((wall.yaw - box.yaw) / 90) % 2)
    middle = wall.point(wall.local(box.xy)[0], 0)
    return Box((*middle, box.center[2]), (box.size[0], wall.size[1] + 2 * _REACH, box.size[2]), box.yaw)


def _door(element: Element, box: Box) -> Aperture:
    """A hinged door opens towards its own +y."""
    named = re.search("(?i)glass|glazed|glas", " ".join(element.names))
    fields: Fields = {"kind": "door", "glazed": element.glass > _GLAZED or bool(named)}
    if re.search("SLIDING|ROLLING", element.predefined):
        return Aperture(box, fields | {"swing": "none"})
    return Aperture(box, fields | {"hinge": _HINGES.get(element.predefined)}, int("SINGLE_SWING" in element.predefined))


def _is_passage(element: Element, box: Box, wall: Box | None) -> bool:
    """Not a niche, nor a hole for a duct."""
    pierces = element.box and wall and min(element.box.size[:2]) > min(min(wall.size[:2]), box.size[0]) - 0.01
    return bool(pierces) and element.predefined != "RECESS" and box.size[0] > 0.5 and box.size[2] > 0.8


def _fills(other: Box, hole: Box) -> bool:
    return hole.bottom < other.center[2] < hole.top and hole.footprint.covers(Point(other.xy))


def _is_skylight(element: Element, box: Box) -> bool:
    """For a window that is in no wall."""
    lying = min(box.size[:2]) > 0.5
    return element.role == "window" and (element.predefined in ("SKYLIGHT", "LIGHTDOME") or lying)


def add_skylights(model: Model, spaces: list[Space]) -> None:
    """Each lights the highest room beneath it. Being in no wall, it has a size but no ends."""
    walls = {wall.id for wall in model.of("wall")}
    boxes = (e.box for e in model.of("window") if e.box and e.container not in walls and _is_skylight(e, e.box))
    for number, box in enumerate(boxes, 1):
        beneath = [space for space in spaces if space.base < box.bottom and space.floor.intersects(box.footprint)]
        if space := max(beneath, key=lambda s: (round(s.base), s.floor.covers(Point(box.xy))), default=None):
            width, length = (round(side, 3) for side in box.size[:2])
            space.openings.append({"id": f"skylight-{number}", "kind": "window", "width": width, "height": length})


def add_glazing(model: Model, spaces: list[Space]) -> None:
    """A curtain wall is a window along each stretch of a room's edge that it lines, unless another room lies beyond."""
    panes = [_through(e.box, None) for e in model.of("curtain") if e.box and (e.glass > _GLAZED or not e.colour)]
    tree = shapely.STRtree([pane.footprint for pane in panes])
    for space in spaces:
        near = [panes[i] for i in sorted(tree.query(space.floor, "intersects")) if space.faces(panes[i])]
        beside = [o.floor for o in spaces if near and o is not space and abs(o.base - space.base) < 1]
        runs = (run for edge in (geometry.walls(space.floor) if near else ()) for run in _runs(edge, near))
        outer = (run for run in runs if not shapely.contains_xy(beside, *run.point(0, -0.6)).any())
        for number, run in enumerate(outer, 1):
            span = ends(run.point(-run.size[0] / 2, 0), run.point(run.size[0] / 2, 0))
            facing = {"faces": compass(model.north, run, 1)} if model.north is not None else {}
            space.openings.append({"id": f"glazing-{number}", "kind": "window"} | span | heights(run, space) | facing)


def _runs(edge: tuple[geometry.Vec2, geometry.Vec2], panes: list[Box]) -> Iterator[Box]:
    line, yaw = LineString(edge), geometry.bearing(*edge)
    along = [p for p in panes if abs(geometry.turn(2 * (p.yaw - yaw))) < 40 and p.footprint.intersects(line)]
    glass = shapely.union_all([pane.footprint.buffer(_MULLION / 2, join_style="mitre") for pane in along])
    for part in shapely.get_parts(line.intersection(glass.buffer(-_MULLION / 2, join_style="mitre"))):
        if part.length > _MULLION:
            own = [pane for pane in along if pane.footprint.intersects(part)]
            start, *_, end = sorted(part.coords, key=lambda point: line.project(Point(point)))
            bottom, top = min(pane.bottom for pane in own), max(pane.top for pane in own)
            yield Box.upright(start, end, bottom, top - bottom)
