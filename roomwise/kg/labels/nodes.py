"""The nodes of rooms and catalogues, with the words that a classifier may go by."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import inflection
from pyoxigraph import Literal, Triple

from roomwise.kg import rooms
from roomwise.kg.derived import KINDS
from roomwise.kg.labels.model import CATEGORY, STYLE, TYPE, Clue, Node, Value
from roomwise.kg.terms import plain
from roomwise.ontology import Ontology
from roomwise.ontology.triples import BOT, PROV, RDF, RDFS, RW, local_name
from roomwise.rooms.colour import name_of
from roomwise.rooms.model import UNNAMED
from roomwise.rooms.scene import Scene, Thing

MATERIAL, COLOUR, DESCRIPTION, LABEL = RW + "material", RW + "color", RW + "description", RDFS + "label"
OF_ROOMS = (TYPE, STYLE, CATEGORY, MATERIAL)
# Bookkeeping, or drawn from a product's other facts and so apt to give a label away.
UNTOLD = {RDF + "type", PROV + "wasDerivedFrom", LABEL} | {
    RW + name
    for name in "id url line currency sizeBasis categoryName colourFamily materialFamily styleFamily".split()  # noqa: SIM905
}
PROSE_CHARS = 80  # a longer value is part of a node's text

_CONTAINS = (BOT + "containsElement",)


def words(iri: str) -> str:
    return inflection.underscore(local_name(iri.rstrip("/#"))).replace("_", " ")


def literal_clue(predicate: str, term: Literal) -> Clue:
    """Sizes and prices are rounded, so that near ones read alike."""
    value = plain(term)
    if isinstance(value, float) and 1e-9 < value < 1e15:
        value = f"{2 ** (round(math.log2(value) * 2) / 2):.2g}"
    is_prose = predicate == DESCRIPTION or len(str(value)) > PROSE_CHARS
    return Clue((predicate,), f"\n{value}" if is_prose else f"{words(predicate)} {value}")


def of_catalogue(owner: str, triples: Sequence[Triple], predicate: str, ontology: Ontology) -> Iterator[Node]:
    about: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for triple in triples:
        about[plain(triple.subject)][triple.predicate.value].append(triple.object)
    for iri, facts in sorted(about.items()):
        name, id = (next((term.value for term in facts[key]), None) for key in (LABEL, RW + "id"))
        told = sorted(facts.keys() - UNTOLD - {predicate}, key=lambda key: (key != DESCRIPTION, key))
        clues = [literal_clue(key, term) for key in told for term in sorted(facts[key], key=str)]
        kinds = filter(None, (ontology.kinds.get(term.value.removeprefix(KINDS)) for term in facts[RDF + "type"]))
        known = max(kinds, key=lambda kind: len(kind.lineage), default=None) if predicate == CATEGORY else None
        values = sorted(map(Value.of, facts[predicate]))
        yield Node(iri, name or iri, owner, "products", name or "", clues, values, id, known)


def of_room(scene: Scene, predicate: str) -> Iterator[Node]:
    """The room itself for its type or style; its objects for their category or material."""
    room, ontology = scene.room, scene.ontology
    owner = room.id or ""
    iri = rooms.iri(owner)
    if predicate in (CATEGORY, MATERIAL):
        for position, (item, thing) in enumerate(zip(room.objects, scene.objects, strict=True)):
            value = item.material if predicate == MATERIAL else thing.kind.label if thing.kind else item.kind
            title = "" if item.label == UNNAMED else item.label.replace("_", " ")
            yield Node(f"{iri}:objects:{position}", item.label, owner, "objects", title, (), _stated(value), item.id)
    elif predicate in (TYPE, STYLE):
        clues = [Clue(_CONTAINS, f"contains {name}") for name in dict.fromkeys(map(_kind, scene.objects))]
        if predicate == TYPE:  # the name of a room with a type would only give it away
            named = ontology.room_type_of(room.type) or ontology.room_type_of(room.name)
            values = _stated(named.label if named else room.type)
            yield Node(iri, room.name, owner, "rooms", "", clues, values, known=scene.type)
        else:
            looks = [Clue((COLOUR,), text) for text in dict.fromkeys(_looks(scene))]
            yield Node(iri, room.name, owner, "rooms", "", looks + clues, _stated(room.style))


def _stated(value: str | None) -> list[Value]:
    return [Value(value)] if value else []


def _kind(thing: Thing) -> str:
    return thing.kind.label if thing.kind else thing.name


def _looks(scene: Scene) -> Iterator[str]:
    room = scene.room
    parts = [("walls", room.wall_color, room.wall_material), ("floor", room.floor_color, room.floor_material)]
    parts += ((t.name, t.color, t.item.material) for t in scene.objects if t.item)
    for name, colour, material in parts:
        look = " ".join(dict.fromkeys(filter(None, (colour and name_of(colour, scene.ontology), material))))
        if look:
            yield f"{name} {look}" if name in ("walls", "floor") else f"contains {look} {name}"
