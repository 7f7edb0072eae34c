"""Our own room file, as people really write it. docs/room-file.md describes the format."""

import re
from typing import Any

import inflection
import shapely
from rapidfuzz import process
from rapidfuzz.distance import OSA

from roomwise import limits
from roomwise.errors import BadInput, within
from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.readers.storey import check_count
from roomwise.rooms.model import Item, Model, Opening, Photo, Placement, Region, Room

_PARTS: dict[str, type[Model]] = {
    "objects": Item,
    "openings": Opening,
    "placed": Placement,
    "photos": Photo,
    "regions": Region,
}
_SUBSTANCE = {"outline", "area", "objects", "openings"}

# Other words for a field. To skip one as an unknown key would lose the fact without a word.
_MEANT = {
    "objects": {"furniture", "items", "things", "contents"},
    "openings": {"doors", "windows", "door", "window"},
    "outline": {"walls", "polygon", "corners", "points", "vertices", "width", "length", "depth", "size", "dimensions"},
    "size": {"width", "depth", "height", "length", "dimensions", "extent"},
    "center": {"position", "pos", "location", "x", "y"},
    "yaw": {"rotation", "angle", "heading"},
    "height": {"ceiling_height", "wall_height"},
    "type": {"room_type"},
    "start": {"from", "position", "center"},
}
_NOT_TYPOS = {"swings", "weight", "side", "site", "uid", "idx"}  # one letter from a field, but keys in their own right


def read(file: File, ontology: Ontology) -> list[Room]:
    """One room, a list of them, or `{"rooms": [...]}`."""
    data = file.json
    if isinstance(data, dict):
        data = next((value for key, value in data.items() if _spelt(key) == "rooms" and isinstance(value, list)), data)
    if not isinstance(data, list):
        return [parse(data)]
    check_count(len(data))
    rooms = []
    for number, entry in enumerate(data, 1):
        with within(f"room {number}"):
            rooms.append(parse(entry))
    return rooms


def parse(data: Any) -> Room:
    """One room's JSON data. Forgives spelling, letter case, nulls and extra keys; refuses what looks like a slip."""
    fields = _fields(data, Room, "") if isinstance(data, dict) else {}
    if not fields or not (fields.keys() & _SUBSTANCE or all(_spelt(key) in Room.model_fields for key in data)):
        raise BadInput('this JSON is not a room: a room file has an "outline", an "area" or "objects"')
    room = Room.of(fields)
    if not room.outline:
        return room
    first, *rest = room.outline[:-1] if room.outline[0] == room.outline[-1] else room.outline
    anticlockwise = shapely.LinearRing(room.outline).is_ccw
    return room.model_copy(update={"outline": (first, *(rest if anticlockwise else reversed(rest)))})


def _spelt(key: str) -> str:
    words = re.sub(r"[\s-]+", "_", inflection.underscore(key.strip()[: limits.LABEL_CHARS]))
    return words.replace("colour", "color").replace("centre", "center")


def _fields(data: dict[str, Any], model: type[Model], place: str) -> dict[str, Any]:
    """The keys that the model knows, as it spells them."""
    fields: dict[str, Any] = {}
    unknown = []
    for key, value in data.items():
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        if (name := _spelt(key)) not in model.model_fields:
            unknown.append(key)
            continue
        if name in fields:
            raise BadInput(f"{place}{name}: given twice, under different spellings")
        if name in _PARTS and isinstance(value, list):
            value = [
                _fields(part, _PARTS[name], f"{place}{name}[{index}].") if isinstance(part, dict) else part
                for index, part in enumerate(value)
            ]
        fields[name] = [value] if name == "remarks" and isinstance(value, str) else value
    for key in unknown:
        if meant := _meant(_spelt(key), model, fields):
            raise BadInput(f'{place}{key[:40]}: not a known field; did you mean "{meant}"?')
    return fields


def _meant(name: str, model: type[Model], given: dict[str, Any]) -> str | None:
    """The field, so far without a value, that an unknown key was probably written for."""
    missing = [field for field in model.model_fields if given.get(field) in (None, [])]
    if synonym := next((field for field in missing if name in _MEANT.get(field, ())), None):
        return synonym
    if len(name) < 3 or name.startswith("_") or name in _NOT_TYPOS:
        return None
    near = process.extractOne(name, missing, scorer=OSA.distance, score_cutoff=1 + (len(name) > 6))
    return near[0] if near else None
