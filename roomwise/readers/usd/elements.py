"""RoomPlan's walls, doors and furniture, found in a stage and written as its JSON has them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import takewhile
from statistics import median
from typing import Any

import numpy as np
import shapely
from pxr import UsdGeom

from roomwise.readers import roomplan, shapes, solids
from roomwise.readers.solids import Floats
from roomwise.readers.usd.stage import Prim, Stage, polygons, triangles
from roomwise.rooms.geometry import Box, heading

_FORMS = ("Parametric_grp", "Mesh_grp", "Model_grp")  # one file may hold the same room in each
_GROUPS = {"Parametric_grp", "Arch_grp", "Object_grp", "Floor_grp"}
_SURFACES = ("wall", "door", "window", "opening")
_CATEGORIES = {name.lower(): name for name in (*roomplan.CATEGORIES, *_SURFACES, "floor")}
_Y_UP = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])
_STOREY = 1.5  # floors nearer in height than this are one storey, with steps
_THICKEST_WALL = 0.25
_DOORWAY = 1.7
_GAP = 0.4  # the least width and height of a hole in a wall that is an opening


@dataclass
class _Element:
    """With z up, in metres."""

    category: str
    box: Box
    faces: Floats
    floors: list[shapely.Polygon]


def capture(stage: Stage) -> dict[str, Any] | None:
    prims = list(stage.prims())
    names = {prim.GetName() for prim in prims}
    marked = any({"Category", "UUID"} <= prim.GetCustomData().keys() for prim in prims)
    if not (marked or names & _GROUPS):
        return None
    frame = np.diag([*[stage.metres] * 3, 1]) @ (_Y_UP if stage.up == "+y" else np.eye(4))
    repeats = {*[form for form in _FORMS if form in names][1:]}
    parts: dict[Prim, list[Prim]] = defaultdict(list)
    for prim in prims:
        shown = prim.IsA(UsdGeom.Gprim) and not repeats & {above.GetName() for above in _lineage(prim)}
        if shown and polygons(prim) and (owner := _owner(prim)):
            parts[owner].append(prim)
    elements = [_element(_category(owner), [(p, frame @ stage.matrix(p)) for p in own]) for owner, own in parts.items()]
    if not (
        standing := [e for e in elements if e.category == "floor"] or [e for e in elements if e.category == "wall"]
    ):
        return None
    elements += [gap for wall in elements if wall.category == "wall" for gap in _gaps(wall, elements)]
    walls = [element.box for element in elements if element.category == "wall"]
    for element in elements:
        element.floors = [inner for floor in element.floors for inner in _inside(floor, element.box.top, walls)]
    heights = np.sort([e.box.top if e.floors else e.box.bottom for e in standing])
    levels = heights[1:][np.diff(heights) > _STOREY]

    def story(height: float) -> int:
        return int(np.searchsorted(levels, height + 0.3))

    scan: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for element in elements:
        key = f"{element.category}s" if element.category in (*_SURFACES, "floor") else "objects"
        scan[key] += [entity | {"story": story(element.box.bottom)} for entity in _entities(element)]
    sections = [(p, frame @ stage.matrix(p)[:, 3]) for p in prims if p.GetParent().GetName() == "Section_grp"]
    if not len(levels) or len({round(centre[2], 2) for _, centre in sections}) > 1:  # else their storey is unknown
        scan["sections"] = [
            {"label": _word(prim.GetName()), "center": _y_up(*centre[:3]), "story": story(centre[2])}
            for prim, centre in sections
        ]
    return dict(scan)


def _lineage(prim: Prim) -> list[Prim]:
    return [] if prim.IsPseudoRoot() else [prim, *_lineage(prim.GetParent())]


def _owner(prim: Prim) -> Prim | None:
    """The wall or piece that a mesh is part of: its group's child, unless that is a wall with a door inside it."""
    lineage = _lineage(prim)
    own = list(takewhile(lambda above: not above.GetName().endswith("_grp"), lineage))
    if len(own) == len(lineage):
        return next((above for above in lineage if above.GetCustomDataByKey("Category")), None)
    if not own or lineage[len(own)].GetName() == "Section_grp":
        return None
    inset = (above for above in own if _category(own[-1]) == "wall" and _category(above) in _SURFACES[1:])
    return next(inset, own[-1])


def _category(prim: Prim) -> str:
    """A group takes the data of the first layer that it refers to, so names are the surer guide."""
    named, marked = _word(prim.GetName()), _word(str(prim.GetCustomDataByKey("Category") or prim.GetName()))
    return _CATEGORIES.get(named.lower()) or _CATEGORIES.get(marked.lower(), marked)


def _word(name: str) -> str:
    """ "Door(Isopen: False)" is a door, and "washer_dryer0" a washer-dryer."""
    return re.split(r"[^A-Za-z]", re.sub(r"(?i)(?<=washer)[ _]", "", name))[0] or "unknown"


def _element(category: str, parts: list[tuple[Prim, Floats]]) -> _Element:
    faces = np.concatenate([triangles(prim, matrix) for prim, matrix in parts])
    matrix = parts[0][1]
    box = solids.box_round(faces.reshape(-1, 3), solids.yaw_of(matrix[:3, 0]) + 180)  # RoomPlan's +z is the front
    if category in _SURFACES:
        box = solids.lengthwise(box)
        # What was scanned is a plane round the origin. The mesh thickens it outwards, and fills in one corner.
        (width, depth, height), (along, forward) = box.size, box.local((matrix[0, 3], matrix[1, 3]))
        if abs(along) > _THICKEST_WALL / 2 or abs(forward) > depth / 2 + 0.01:
            along = forward = 0
        box = Box((*box.point(along, forward), box.center[2]), (width - 2 * abs(along), 0, height), box.yaw)
    if category != "floor":
        return _Element(category, box, faces, [])
    # A fan of triangles would fill the corner of an L-shaped face, so a floor's faces are taken whole.
    rings = []
    for prim, matrix in parts:
        if shape := polygons(prim):
            points, sides, corners = shape
            rings += np.split((points @ matrix[:2, :3].T + matrix[:2, 3])[corners], sides.cumsum()[:-1])
    floors = solids.merged([shapely.make_valid(shapely.Polygon(ring)) for ring in rings if len(ring) > 2])
    return _Element(category, replace(box, center=(*box.xy, box.top), size=(*box.size[:2], 0)), faces, floors)


def _inside(floor: shapely.Polygon, level: float, walls: list[Box]) -> list[shapely.Polygon]:
    """The floor's mesh runs on under the walls. The room ends at their inner faces."""
    middles = [shapely.Point(wall.xy) for wall in walls if abs(wall.bottom - level) < _STOREY]
    margins = [
        floor.exterior.distance(middle) * floor.covers(middle) for middle in middles if floor.distance(middle) < 0.05
    ]
    margin = median([margin for margin in margins if margin < _THICKEST_WALL] or [0])
    return shapes.polygons(floor.buffer(-margin, join_style="mitre"))


def _gaps(wall: _Element, elements: list[_Element]) -> list[_Element]:
    """The mesh form lists no openings, but leaves their holes in its walls."""
    box = wall.box

    def face(points: Floats) -> Floats:
        return ((points - box.center) @ solids.axes(box.yaw).T)[..., [0, 2, 1]]

    filled = solids.shadow(face(wall.faces))
    whole = shapely.union_all(filled).envelope
    for other in elements:
        if other.category in _SURFACES[1:] and abs(box.local(other.box.xy)[1]) < 0.2:
            filled.append(shapely.MultiPoint(face(other.faces).reshape(-1, 3)[:, :2]).envelope.buffer(0.001))
    gaps = []
    for hole in shapes.polygons(
        whole.difference(shapely.union_all(filled)).buffer(-0.02).buffer(0.02, join_style="mitre")
    ):
        left, low, right, high = hole.bounds
        bottom = low < 0.1 - box.size[2] / 2
        # A low hole is where a fireplace stands, and one at the top is a step in the ceiling.
        passable = high - low > _DOORWAY if bottom else high < box.size[2] / 2 - 0.05
        if passable and min(right - left, high - low) > _GAP and hole.area > 0.95 * hole.envelope.area:
            middle = (*box.point((left + right) / 2, 0), box.center[2] + (low + high) / 2)
            gaps.append(_Element("opening", Box(middle, (right - left, 0, high - low), box.yaw), wall.faces, []))
    return gaps


def _entities(element: _Element) -> list[dict[str, Any]]:
    box = element.box
    if element.category == "floor":
        level = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, box.top, 0, 1]
        outlines = ([(x, y, 0) for x, y in floor.exterior.coords] for floor in element.floors)
        return [{"dimensions": (0, 0, 0), "transform": level, "polygonCorners": corners} for corners in outlines]
    columns = ((*heading(box.yaw + 180), 0), (0, 0, 1), (*heading(box.yaw + 90), 0), box.center)
    transform = [number for index, column in enumerate(columns) for number in (*_y_up(*column), index // 3)]
    width, depth, height = box.size
    return [{"category": element.category, "dimensions": (width, height, depth), "transform": transform}]


def _y_up(x: float, y: float, z: float) -> tuple[float, float, float]:
    return float(x), float(z), -float(y)
