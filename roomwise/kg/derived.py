"""Facts that follow from the ontology, stored with rooms, objects and products so that a query needs no reasoner."""

from functools import lru_cache
from typing import Any

from pyoxigraph import NamedNode

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Branch, Colour, Kind, Material, RoomType, Style
from roomwise.rooms.colour import families, name_of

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


@lru_cache(maxsize=10_000)
def colour_family(ontology: Ontology, colour: str | None) -> tuple[str, ...]:
    """The everyday words for a colour, and the finer ones in its name: "navy" is both blue and navy."""
    if not colour:
        return ()
    return tuple(sorted({*families(colour, ontology), *_named(ontology, name_of(colour, ontology), Colour)}))


@lru_cache(maxsize=10_000)
def material_family(ontology: Ontology, material: str | None) -> tuple[str, ...]:
    """Each material named, with those above it: "oak and steel" is also wood and metal."""
    ids = _named(ontology, material, Material)
    return tuple(sorted({above for id in ids for above in ontology.materials[id].lineage}))


@lru_cache(maxsize=10_000)
def _named(ontology: Ontology, text: str | None, model: type[Colour | Material | Style]) -> tuple[str, ...]:
    terms = (mention.get(model) for mention in ontology.lexicon.link(text or "", model))
    return tuple(sorted({term.id for term in terms if term}))
