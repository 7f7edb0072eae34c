"""Facts that follow from the ontology, stored with rooms, objects and products so that a query needs no reasoner."""

import math
from functools import lru_cache
from typing import Any

import shapely
from pyoxigraph import NamedNode

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Branch, Colour, Kind, Material, RoomType, Style
from roomwise.ontology.triples import BOT
from roomwise.rooms.colour import families, hex_of, name_of
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.scene import Scene, Thing

KINDS = "urn:roomwise:kind:"
ROOM_TYPES = "urn:roomwise:room-type:"


def classes(term: Branch | None) -> list[NamedNode]:
    """A kind's or a room type's class, and all those above it."""
    prefix = ROOM_TYPES if isinstance(term, RoomType) else KINDS
    return [NamedNode(prefix + id) for id in term.lineage if id != "thing"] if term else []


def facets(
    ontology: Ontology, kind: Kind | RoomType | None, colour: str | None, material: str | None, style: str | None
) -> dict[str, Any]:
    """Keys for `nodes.to_triples`. Each value is a new list, which may be empty; `a` holds the classes."""
    return {
        "a": classes(kind),
        "category_name": [kind.label] if kind else [],
        "colour_family": list(colour_family(ontology, colour)),
        "material_family": list(material_family(ontology, material)),
        "style_family": list(_named(ontology, style, Style)),
    }


def of_room(scene: Scene) -> dict[str, Any]:
    room, ontology = scene.room, scene.ontology
    data = facets(ontology, scene.type, None, None, room.style)
    data["a"].append(NamedNode(BOT + "Space"))
    surfaces = (("wall", room.wall_color, room.wall_material), ("floor", room.floor_color, room.floor_material))
    for surface, colour, material in surfaces:
        data[f"{surface}_colour_family"] = list(colour_family(ontology, colour))
        data[f"{surface}_material_family"] = list(material_family(ontology, material or colour))  # an "oak" floor
    if scene.floor and room.basis_of("outline") != "assumed":
        corners = shapely.get_coordinates(shapely.oriented_envelope(scene.floor))
        data["known_width"], data["known_length"] = sorted(round(math.dist(*corners[n : n + 2]), 6) for n in (0, 1))
    height = None if room.basis_of("height") == "assumed" else room.height
    data["photo_count"] = len(room.photos) or None
    return data | {"name": room.name, "floor_area": scene.area and round(scene.area, 6), "known_height": height}


def of_thing(thing: Thing, ontology: Ontology) -> dict[str, Any]:
    """A `known_` size is the thing's own, never a typical one."""
    data = facets(ontology, thing.kind, thing.color, thing.item.material if thing.item else None, None)
    data["a"].append(NamedNode(BOT + "Element"))
    sizes = zip(DIMENSIONS, thing.size or (), strict=False)
    data |= {f"known_{side}": round(metres, 6) for side, metres in sizes if side not in thing.assumed}
    return data | ({"label": thing.name} if thing.opening else {})


@lru_cache(maxsize=10_000)
def colour_family(ontology: Ontology, colour: str | None) -> tuple[str, ...]:
    """The everyday words for a colour, and the finer ones in its name: "navy" is blue, dark blue and navy."""
    if not colour:
        return ()
    shade = name_of(hex_of(colour, ontology) or colour, ontology)
    finer = (id for id in _named(ontology, shade, Colour) if not ontology.colours[id].basic)
    return tuple(sorted({*families(colour, ontology), *_named(ontology, name_of(colour, ontology), Colour), *finer}))


@lru_cache(maxsize=10_000)
def material_family(ontology: Ontology, material: str | None) -> tuple[str, ...]:
    """Each material named, with those above it: "oak and steel" is also wood and metal."""
    ids = _named(ontology, material, Material)
    return tuple(sorted({above for id in ids for above in ontology.materials[id].lineage}))


@lru_cache(maxsize=10_000)
def _named(ontology: Ontology, text: str | None, model: type[Colour | Material | Style]) -> tuple[str, ...]:
    terms = (mention.get(model) for mention in ontology.lexicon.link(text or "", model))
    return tuple(sorted({term.id for term in terms if term}))
