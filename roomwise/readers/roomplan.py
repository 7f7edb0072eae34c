"""Apple RoomPlan scans, as JSON: a CapturedRoom, or a CapturedStructure that merges several.

RoomPlan's y is up, so its (x, -z) is our plan. An object's front is its own +z.
"""

import math
from collections import Counter
from typing import Annotated, Any

import inflection
import shapely
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from roomwise import limits
from roomwise.errors import BadInput, explain
from roomwise.ontology import Ontology
from roomwise.readers import shapes
from roomwise.readers.file import File
from roomwise.readers.storey import Aperture, Fields, Piece, Space, Storey, rooms_of
from roomwise.rooms.geometry import Box, Vec2, Vec3, bearing
from roomwise.rooms.model import Coordinate, Room

# Every category that RoomPlan detects, and the kinds that a scan therefore lists in full.
CATEGORIES = {
    "bathtub": ("bath",),
    "bed": ("bed",),
    "chair": ("chair", "stool"),
    "dishwasher": ("dishwasher",),
    "fireplace": ("fireplace",),
    "oven": ("oven",),
    "refrigerator": ("fridge",),
    "sink": ("sink",),
    "sofa": ("sofa",),
    "stairs": ("stairs",),
    "storage": ("storage",),
    "stove": ("cooker",),
    "table": ("table",),
    "television": ("tv",),
    "toilet": ("toilet",),
    "washerDryer": ("washing-machine", "tumble-dryer"),
}
_BY_ATTRIBUTE = {
    ("chair", "dining"): "dining-chair",
    ("chair", "stool"): "stool",
    ("chair", "swivel"): "office-chair",
    ("storage", "cabinet"): "cabinet",
    ("storage", "shelf"): "shelving",
    ("table", "coffee"): "coffee-table",
    ("table", "dining"): "dining-table",
}
_SURVEYED = (*(kind for kinds in CATEGORIES.values() for kind in kinds), "door", "window", "opening")
_WALL_DEPTH = 0.5  # scanned walls have no thickness, so a floor may stop half of this short of a door


def _case(enum: Any) -> Any:
    """Swift writes an enum as an object with one key; other exporters write the key alone."""
    return next(iter(enum), "unknown") if isinstance(enum, dict) else enum


def _flat(rows: Any) -> Any:
    nested = isinstance(rows, list) and all(isinstance(row, list) for row in rows)
    return [number for row in rows for number in row] if nested else rows


def _cases(attributes: Any) -> Any:
    entries = attributes if isinstance(attributes, list) else [attributes]
    return [str(_case(v)) for entry in entries for v in (entry.values() if isinstance(entry, dict) else [entry])]


_Enum = Annotated[str, BeforeValidator(_case)]
_Vector = tuple[Coordinate, Coordinate, Coordinate]
_Length = Annotated[float, Field(ge=0, le=limits.ROOM_SPAN_M)]


class _Node(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, alias_generator=lambda name: inflection.camelize(name, False))

    story: int = 0


class _Section(_Node):
    label: _Enum
    center: _Vector


class _Entity(_Node):
    category: _Enum = "unknown"
    dimensions: tuple[_Length, _Length, _Length]
    transform: Annotated[list[Coordinate], BeforeValidator(_flat), Field(min_length=16, max_length=16)]
    attributes: Annotated[list[str], BeforeValidator(_cases)] = []
    polygon_corners: list[_Vector] | None = Field(None, max_length=limits.OUTLINE_POINTS)

    def world(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Vec3:
        m = self.transform
        a, b, c = (m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] for row in range(3))
        return a, b, c

    @property
    def ends(self) -> tuple[Vec3, Vec3]:
        return self.world(-self.dimensions[0] / 2), self.world(self.dimensions[0] / 2)


_Entities = Annotated[list[_Entity], BeforeValidator(lambda v: v or []), Field(max_length=limits.OUTLINE_POINTS)]


class _Capture(_Node):
    walls: _Entities = []
    floors: _Entities = []
    doors: _Entities = []
    windows: _Entities = []
    openings: _Entities = []
    objects: _Entities = []
    sections: list[_Section] = []
    rooms: list["_Capture"] = Field([], max_length=limits.ROOMS_PER_FILE)

    def storeys(self) -> list["_Capture"]:
        lists = {name: value for name, value in self if isinstance(value, list)}
        return [
            self.model_copy(update={name: [n for n in nodes if n.story == story] for name, nodes in lists.items()})
            for story in sorted({node.story for nodes in lists.values() for node in nodes})
        ]


class _Frame:
    """Our plan: turned so that most of the wall runs along the axes, and starting at the origin."""

    def __init__(self, walls: list[_Entity]) -> None:
        ends = [((a[0], -a[2]), (b[0], -b[2])) for a, b in (wall.ends for wall in walls)]
        runs = [(bearing(a, b), math.dist(a, b)) for a, b in ends]
        lengths: Counter[int] = Counter()
        for angle, length in runs:
            lengths[round(angle) % 90] += round(length * 1000)
        main = max(runs, key=lambda run: (lengths[round(run[0]) % 90], run[1]), default=(0.0, 0.0))[0]
        self._axes = Box((0, 0, 0), (0, 0, 0), (main + 45) % 90 - 45)
        corners = [self._axes.local(end) for pair in ends for end in pair] or [(0.0, 0.0)]
        self._origin = min(x for x, _ in corners), min(y for _, y in corners)

    def __call__(self, point: Vec3) -> Vec2:
        x, y = self._axes.local((point[0], -point[2]))
        return x - self._origin[0], y - self._origin[1]

    def box(self, entity: _Entity, ground: float, depth: float | None = None) -> Box:
        middle = entity.world()
        width, height, own_depth = entity.dimensions
        yaw = bearing(self(middle), self(entity.world(z=1))) - 90
        return Box((*self(middle), middle[1] - ground), (width, depth or own_depth, height), yaw)


def is_scan(data: Any) -> bool:
    """Whether the JSON data is RoomPlan's: its things are placed by transforms."""
    if not isinstance(data, dict):
        return False
    rooms = data.get("rooms")
    captures = [room for room in (data, *(rooms if isinstance(rooms, list) else ())) if isinstance(room, dict)]
    lists = [capture.get(key) for capture in captures for key in ("walls", "floors", "objects")]
    things = [thing for things in lists if isinstance(things, list) for thing in things if isinstance(thing, dict)]
    return {"walls", "doors", "windows", "objects"} <= data.keys() or any(
        "transform" in thing and "label" not in thing for thing in things
    )


def read(file: File, ontology: Ontology) -> list[Room]:
    return rooms_in(file.json, file.stem, ontology)


def rooms_in(data: Any, name: str, ontology: Ontology) -> list[Room]:
    try:
        scan = _Capture.model_validate(data)
    except ValidationError as error:
        raise BadInput(f"not a valid RoomPlan scan: {explain(error)}") from None
    # A structure repeats its rooms' contents at the top level, so only one of the two is read.
    captures = [storey for capture in scan.rooms or [scan] for storey in capture.storeys()]
    frame = _Frame([wall for capture in captures for wall in capture.walls])
    return rooms_of([_storey(capture, frame, ontology) for capture in captures], name, surveyed=_SURVEYED)


def _storey(scan: _Capture, frame: _Frame, ontology: Ontology) -> Storey:
    undersides = [entity.world()[1] - entity.dimensions[1] / 2 for entity in scan.walls or scan.objects]
    ground = min([floor.world()[1] for floor in scan.floors] or undersides, default=0.0)
    spaces = _spaces(scan, frame, ground, ontology)
    pieces = [Piece(frame.box(entity, ground), _object(entity, ontology)) for entity in scan.objects]
    apertures = [
        Aperture(
            frame.box(entity, ground, _WALL_DEPTH), {"kind": kind, "basis": _measured("start", "end", "sill", "height")}
        )
        for kind, entities in (("door", scan.doors), ("window", scan.windows), ("opening", scan.openings))
        for entity in entities
    ]
    return Storey(spaces, pieces, apertures)


def _spaces(scan: _Capture, frame: _Frame, ground: float, ontology: Ontology) -> list[Space]:
    walls = [wall for wall in scan.walls if math.dist(*map(frame, wall.ends)) > 0.01]
    lines = [shapely.LineString([*map(frame, wall.ends)]) for wall in walls]
    outlines = ([frame(floor.world(*corner)) for corner in floor.polygon_corners or ()] for floor in scan.floors)
    floors, closed = [floor for corners in outlines if (floor := shapes.mended(corners))], True
    if not floors and lines:
        floors, closed = shapes.within(lines)

    def uses(floor: shapely.Polygon) -> list[str]:
        return [_words(s.label) for s in scan.sections if floor.covers(shapely.Point(frame(s.center)))]

    spaces = []
    for whole in floors:
        parts = shapes.divided(whole, lines)
        # A cupboard doesn't make a scan into several rooms: RoomPlan must have seen a room on each side of a wall.
        for floor in parts if sum(bool(uses(part)) for part in parts) > 1 else [whole]:
            basis = {"outline": "measured" if closed else "assumed"}
            fields: Fields = {"basis": basis}
            edge = floor.buffer(_WALL_DEPTH / 2)
            tops: Counter[float] = Counter()
            for wall, line in zip(walls, lines, strict=True):
                tops[round(frame.box(wall, ground).top, 3)] += round(line.intersection(edge).length * 1000)
            if tops.total():
                fields["height"], basis["height"] = tops.most_common(1)[0][0], "measured"
            if len(types := {type.id for use in uses(floor) if (type := ontology.room_type_of(use))}) == 1:
                fields["type"], basis["type"] = types.pop(), "predicted"
            empty = not any(floor.covers(shapely.Point(frame(entity.world()))) for entity in scan.objects)
            if floor is not whole and empty and not uses(floor):  # RoomPlan's floor runs on behind the walls
                fields |= {"name": "Unscanned space", "surveyed": ()}
            spaces.append(Space(floor, fields))
    return spaces


def _object(entity: _Entity, ontology: Ontology) -> Fields:
    label = _words(entity.category) or "unknown"
    refined = (_BY_ATTRIBUTE.get((entity.category, attribute)) for attribute in entity.attributes)
    kind = next(filter(None, refined), None)
    if not kind and not ontology.kind_of(label) and entity.category in CATEGORIES:
        kind = CATEGORIES[entity.category][0]
    return {"label": label, "kind": kind, "basis": _measured("center", "size", "yaw")}


def _words(name: str) -> str:
    return inflection.underscore(name[: limits.LABEL_CHARS // 2]).replace("_", " ").strip()


def _measured(*fields: str) -> dict[str, str]:
    return dict.fromkeys(fields, "measured")
