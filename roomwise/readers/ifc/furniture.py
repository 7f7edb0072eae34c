"""What kind of thing each of a model's pieces is, and which way it faces."""

import re
from dataclasses import replace

import inflection
from shapely import LineString, Point

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers import solids
from roomwise.readers.ifc.model import Element, words
from roomwise.readers.storey import Fields, Piece, Space, owner_of
from roomwise.rooms.geometry import Box

_ASTRAY = 0.5  # a piece this far from the space that is said to contain it goes by where it stands
_SUNK = 0.15  # a piece may stand on the slab, under the floor's finish
_LEANING = 0.35
_AGAINST = 0.15


def described(element: Element, ontology: Ontology) -> Fields | None:
    """None for plant, pipework and whatever else is no furnishing."""
    kind = _kind(element, ontology)
    if element.role == "other" and (not kind or kind.is_a("building-part")):
        return None
    label = " ".join(_phrases(element.names[0].partition(":")[0])) if element.names else ""
    material = ontology.material_of(element.material)
    return {
        "label": label or (kind.label if kind else "object"),
        "kind": kind.id if kind else "furniture" if ontology.kind_of(label) else None,
        "color": element.colour,
        "material": material.id if material else None,
    }


def placed(element: Element, box: Box, fields: Fields, spaces: dict[int, Space], ontology: Ontology) -> Piece:
    home = spaces.get(element.container or 0)
    if not home or (home.floor and home.floor.distance(box.footprint) + home.apart(box) > _ASTRAY):
        home = owner_of(box, [space for space in spaces.values() if space.floor])
    if home and 0 < (sunk := home.base - box.bottom) < _SUNK:
        box = replace(box, center=(*box.xy, box.center[2] + sunk))
    kind = ontology.kinds.get(fields["kind"])
    if (quarters := _facing(element, box, kind, home)) is None:  # most programs draw a front towards -y
        box = solids.lengthwise(box) if kind and kind.is_a("table") else box
        return Piece(solids.turned(box, 2), fields | {"basis": {"yaw": "assumed"}}, home)
    return Piece(solids.turned(box, quarters), fields | {"basis": {"yaw": "predicted"}}, home)


def _phrases(name: str) -> list[str]:
    """A family's name goes from the general to the particular: "M_Table-Coffee", "Furniture_Chair_Dining"."""
    phrases = (re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|\(\d+\)", " ", part).strip() for part in re.split(r"[-_:]", name))
    return [phrase for phrase in phrases if re.search(r"[^\W\d]{2}|^w$", phrase) and phrase.lower() != "furniture"]


def _kind(element: Element, ontology: Ontology) -> Kind | None:
    keys = (element.predefined, *(name.removesuffix("Type") for name in element.classes))
    listed = next((ontology.kinds[words()["kinds"][key]] for key in keys if key in words()["kinds"]), None)
    spare = inflection.humanize(element.predefined)
    named = (kind for name in (*element.names, spare) if (kind := _named(name, ontology)))
    return next((kind for kind in named if not listed or _agrees(kind, listed)), listed)


def _agrees(named: Kind, listed: Kind) -> bool:
    """A name may be more exact than the class, or put a plain class right: a "TABLE" called "Desk"."""
    return named.is_a(listed.id) or (listed.id in ("sanitary", "appliance") and named.is_a("fitting", "electronics"))


def _named(name: str, ontology: Ontology) -> Kind | None:
    phrases = _phrases(re.split(r"(?i)[ _-](?:w|with|for)[ _/-]", name)[0])
    for at, head in enumerate(phrases):
        if (kind := ontology.kind_of(words()["families"].get(head.lower(), head))) and not kind.is_a(
            "door", "window", "opening"
        ):
            others = [word for phrase in phrases[:at] + phrases[at + 1 :] for word in (phrase, *phrase.split())]
            wholes = (ontology.lexicon.lookup(f"{word} {head}", Kind) and f"{word} {head}" for word in others)
            exact = (ontology.kind_of(whole) for whole in wholes if whole)
            return next((other for other in exact if other and not kind.is_a(other.id)), kind)
    return None


def _facing(element: Element, box: Box, kind: Kind | None, home: Space | None) -> int | None:
    """Quarter turns from the element's own +y to its front. IFC doesn't say, but a backrest or a wall may."""
    x, y = element.crest
    if kind and kind.is_a(*words()["backed"]) and max(abs(x), abs(y)) > _LEANING:
        return (2 if y > 0 else 0) if abs(y) >= abs(x) else (1 if x > 0 else 3)
    if not home or not home.floor or (kind and kind.is_a(*words()["free_standing"])):
        return None
    for quarters in (2, 0, 1, 3):
        turned = solids.turned(box, quarters)
        width, depth, _ = turned.size
        back = LineString([turned.point(-width / 3, -depth / 2), turned.point(width / 3, -depth / 2)])
        against = back.within(home.floor.exterior.buffer(_AGAINST))
        lengthwise = not quarters % 2 or width >= depth  # a cabinet with its side to a wall doesn't face along it
        if against and lengthwise and home.floor.covers(Point(turned.point(0, depth / 2 + _AGAINST))):
            return quarters
    return None
