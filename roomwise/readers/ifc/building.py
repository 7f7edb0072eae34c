"""From a model's elements to its rooms."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

import shapely
from shapely import Polygon

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.readers import shapes
from roomwise.readers.ifc import apertures, furniture
from roomwise.readers.ifc.model import Element, Model, words
from roomwise.readers.storey import SLACK, Fields, Space, Storey, check_count, open_sides, rooms_of
from roomwise.rooms.geometry import Box
from roomwise.rooms.model import Room

_LOWEST_ROOM = 1.2
_USUAL_HEIGHT = 2.5  # only to tell which furniture is in a space that states none
_WAIST = 1.0


def rooms_in(model: Model, name: str, ontology: Ontology) -> list[Room]:
    walls = [(e.box, body) for e in model.of("wall", "curtain") if e.box for body in e.footprints or [e.box.footprint]]
    spaces = _drawn(model, ontology) or dict(enumerate(_enclosed(model, walls), -limits.MODEL_PARTS))
    if not spaces:
        raise BadInput("it has no rooms (IfcSpace), and its walls enclose none; export it again with its rooms")
    check_count(len(spaces))
    pieces, kinds = [], set()
    for element in model.of("piece", "other"):
        if not (fields := furniture.described(element, ontology)):
            continue
        kinds |= {*ontology.kinds[fields["kind"]].lineage} if fields["kind"] else set()
        if element.box:
            pieces.append(furniture.placed(element, element.box, fields, spaces, ontology))
        elif element.container in spaces:
            spaces[element.container].objects.append(fields)
    holes = apertures.in_walls(model)
    floored = [space for space in spaces.values() if space.floor]
    tree = shapely.STRtree([body for _, body in walls])
    for space in floored if walls else ():
        near = (walls[index] for index in tree.query(space.floor, "dwithin", distance=SLACK))
        closing = [body for box, body in near if box.bottom < space.base + _WAIST and space.faces(box)]
        sides = open_sides(space.floor, closing, [hole for hole in holes if space.faces(hole.box)])
        space.openings += [
            s | {"id": f"open-side-{n}", "height": space.fields.get("height")} for n, s in enumerate(sides, 1)
        ]
    apertures.add_glazing(model, floored)
    apertures.add_skylights(model, floored)
    surveyed = [group for group, sign in words()["groups"].items() if sign in kinds]
    surveyed += ["door", "window", "opening"] if holes else []
    building = Storey([*spaces.values()], pieces, holes, north=model.north)
    return rooms_of([building], name, surveyed=surveyed, project=name if len(spaces) > 1 else None)


def _drawn(model: Model, ontology: Ontology) -> dict[int, Space]:
    rooms = [element for element in model.of("space") if _is_room(element)]
    if not any(room.footprints or room.area for room in rooms):
        return {}
    uses = Counter(room.names[:1] for room in rooms)
    numbers = Counter((room.names[:1], room.number) for room in rooms)
    spaces = {}
    for room in rooms:
        fields = _type(room, ontology)
        if room.names:
            numbered = room.number != room.names[0] and numbers[room.names[:1], room.number] == 1
            mark = room.number if numbered else model.storeys.get(room.container or 0, ("",))[0][:40].strip()
            fields["name"] = f"{room.names[0]} ({mark})" if uses[room.names[:1]] > 1 and mark else room.names[0]
        spaces[room.id] = _space(room, fields)
    return spaces


def _bare(name: str) -> str:
    return " ".join(re.findall(r"\b[^\W\d_]+\b", name.lower()))


def _is_room(space: Element) -> bool:
    if space.predefined in words()["not_room_types"] or any(_bare(n) in words()["not_rooms"] for n in space.names[:1]):
        return False
    box = space.box
    return not box or (max(box.size[:2]) < limits.ROOM_SPAN_M and not 0.01 < box.size[2] < _LOWEST_ROOM)


def _type(space: Element, ontology: Ontology) -> Fields:
    for name in space.names:
        if type := ontology.room_types.get(words()["room_types"].get(_bare(name))) or ontology.room_type_of(name):
            return {"type": type.id}
    return {}


def _space(room: Element, fields: Fields) -> Space:
    if room.height and _LOWEST_ROOM / 2 < room.height <= limits.ROOM_HEIGHT_M:
        fields["height"] = round(room.height, 3)
        if room.sloped:
            fields["basis"] = {"height": "assumed"}
    if not room.box or not room.footprints or not (floor := shapes.opened(room.footprints[0])):
        area = room.area if room.area and 0 < room.area < limits.ROOM_SPAN_M**2 else None
        return Space(Polygon(), fields | {"area": area and round(area, 3)})
    top = room.box.top if room.box.size[2] > 0.01 else room.box.bottom + (room.height or _USUAL_HEIGHT)
    return Space(floor, fields, base=room.box.bottom, top=top)


def _enclosed(model: Model, walls: list[tuple[Box, Polygon]]) -> Iterator[Space]:
    """For a model without spaces: what the walls of each storey close round."""
    last = None
    for level in sorted(
        {level for _, level in model.storeys.values()} or {min((b.bottom for b, _ in walls), default=0)}
    ):
        standing = [(box, body) for box, body in walls if box.bottom < level + _WAIST and box.top > level + 1.9]
        if last is not None and level < last + _LOWEST_ROOM:
            continue
        for floor in shapes.between([body for _, body in standing]):
            above = [other for _, other in model.storeys.values() if other > level + 1.9]
            top = min([median(box.top for box, body in standing if body.distance(floor) < 0.1), *above])
            basis = {"outline": "predicted", "height": "assumed"}
            yield Space(floor, {"height": round(top - level, 3), "basis": basis}, base=level, top=top)
            last = level
