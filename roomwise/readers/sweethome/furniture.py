"""A home's pieces: which are doors and windows, and what kind of thing each of the others is."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from roomwise import limits
from roomwise.errors import TooLarge
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers.storey import Aperture, Fields, Piece
from roomwise.readers.sweethome import values
from roomwise.rooms.geometry import Box

_TAGS = ("pieceOfFurniture", "light", "shelfUnit", "doorOrWindow")
_BUILDING_PART = "building-part"

# The program's own catalogue ids, where their words alone would mislead or say too little.
_OWN_CATALOGUE = {
    "bed90x190": "single-bed",
    "bed140x190": "double-bed",
    "chest": "dresser",
    "floorUplight": "floor-lamp",
    "sink": "kitchen-sink",
    "slidingDoors": "wardrobe",
    "toiletUnit": "toilet",
    "wallUplight": "wall-light",
    "washbasinWithCabinet": "basin",
    "workLamp": "desk-lamp",
}
# Plain solids, from which people build whatever the catalogue lacks.
_SOLID = re.compile(r"(texturable )?(box|cylinder|triangle)")
_STRUCTURE = re.compile(r"\b(roof|pipe|tube|vent|beam|pole|slope|railing|handrail)s?\b")


def pieces(parent: Element, level: str | None = None, depth: int = 0) -> Iterator[tuple[Element, str | None]]:
    """Each visible piece and its level's id, with groups opened."""
    if depth > limits.NESTING:
        raise TooLarge("its groups of furniture are nested too deeply")
    for element in parent:
        if element.get("visible") == "false":
            continue
        if element.tag == "furnitureGroup":
            yield from pieces(element, element.get("level", level), depth + 1)
        elif element.tag in _TAGS:
            yield element, element.get("level", level)


def is_aperture(element: Element) -> bool:
    return element.tag == "doorOrWindow" or element.get("doorOrWindow") == "true"


def _box(element: Element) -> Box:
    # A tilted piece has a second size, that of the upright box round it.
    width, depth, height = (
        values.length(element, f"{side}InPlan", 0.0) or values.length(element, side)
        for side in ("width", "depth", "height")
    )
    middle = (*values.point(element), values.metres(element, "elevation", 0.0) + height / 2)
    # At angle 0 the front faces down the page, and angles run clockwise.
    return Box(middle, (width, depth, height), 180 - math.degrees(values.number(element, "angle", 0.0)))


def piece(element: Element, ontology: Ontology) -> Piece:
    label = values.name(element) or values.catalogue_words(element) or "object"
    named = ontology.kind_of(label)
    kind = _kind(element, label, named, ontology)
    parts = element.findall("material")
    materials = (values.material(part, None, ontology) for part in (element, *parts))
    fields: Fields = {
        "label": label,
        "kind": None if named and named.id == kind else kind,
        "color": values.colour(element, "color"),
        "material": next(filter(None, materials), None),
    }
    colours = Counter(filter(None, (values.colour(part, "color") for part in parts)))
    if colours and not fields["color"]:
        fields["color"] = colours.most_common(1)[0][0]
        if len(colours) > 1:  # the file doesn't say which part is the largest
            fields["basis"] = {"color": "assumed"}
    return Piece(_box(element), fields)


def _kind(element: Element, label: str, named: Kind | None, ontology: Ontology) -> str | None:
    """Weighs the name, which may be in any language or the owner's own word, against the catalogue id."""
    library, _, id = element.get("catalogId", "").rpartition("#")
    words = values.catalogue_words(element)
    solid = _SOLID.fullmatch(words or label.lower())
    fixture = named and named.is_a("door", "window", "opening")
    if fixture or (solid and _SOLID.fullmatch(label.lower())):
        named = None
    if solid:
        return named.id if named and not _STRUCTURE.search(label.lower()) else _BUILDING_PART
    own = library == "eTeks"
    listed = ontology.kind_of(_OWN_CATALOGUE.get(id, words) if own else words)
    if listed and listed.is_a("door", "window", "opening"):
        listed = None
    if named and listed:
        # A bedside table renamed "Coffee table" is one; a chest called "Commode" is no toilet.
        related = {*named.lineage} & {*listed.lineage} - {"thing", "furniture", "fitting"}
        renamed = ontology.lexicon.lookup(label, Kind) and id not in _OWN_CATALOGUE
        return listed.id if (listed.is_a(named.id) and not renamed) or (own and not related) else named.id
    if kind := named or listed:
        return kind.id
    if _STRUCTURE.search(f"{label.lower()} {words}") or fixture:
        return _BUILDING_PART
    return "lighting" if element.tag == "light" else None


def aperture(element: Element) -> Aperture:
    """The part of a door or window that lies in the wall: an open leaf or a shutter makes the piece far deeper."""
    whole = _box(element)
    width, depth, height = whole.size
    thickness = values.number(element, "wallThickness", 1.0)
    forward = (values.number(element, "wallDistance", 0.0) + thickness / 2 - 0.5) * depth
    box = Box((*whole.point(0, forward), whole.center[2]), (width, abs(thickness) * depth, height), whole.yaw)

    words = f"{values.catalogue_words(element)} {values.name(element).lower()}"
    sashes = element.findall("sash")
    walked_through = box.bottom < 0.35 and height > 1.6
    glass = bool(re.search("window|glass|glazed|patio|fen[eê]tre|fenster|finestra|ventana", words))
    if not sashes and not glass and re.search(r"\b(frame|hatch|arch|archway|opening)\b", words):
        return Aperture(box, {"kind": "opening"})
    if glass:
        door = walked_through and bool(sashes or re.search("door|slid|french|porte", words))
    else:
        door = walked_through or "door" in words
    if not door:
        return Aperture(box, {"kind": "window"})
    fields: Fields = {"kind": "door", "glazed": glass}
    if not sashes:
        return Aperture(box, fields | ({"swing": "none"} if re.search("slid|garage|pocket", words) else {}))
    if len(sashes) == 1:
        # xAxis counts from the left as seen from the front, which is the piece's own right.
        mirrored = element.get("modelMirrored") == "true"
        fields["hinge"] = "end" if (values.number(sashes[0], "xAxis") < 0.5) != mirrored else "start"
    half_open = (values.number(sashes[0], "startAngle") + values.number(sashes[0], "endAngle")) / 2
    return Aperture(box, fields, opens=1 if math.sin(half_open) < 0 else -1)
