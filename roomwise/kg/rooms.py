"""A room as triples, and back without loss. docs/graph.md shows the result."""

from dataclasses import replace
from typing import Any

from pyoxigraph import NamedNode, Triple

from roomwise.kg import derived
from roomwise.kg.nodes import from_triples, to_triples
from roomwise.kg.store import Entry, Record, Store
from roomwise.ontology import Ontology
from roomwise.ontology.triples import RW
from roomwise.rooms.model import DIMENSIONS, Item, Opening, Part, Room
from roomwise.rooms.scene import Scene

KIND = "room"

_IRI = "urn:roomwise:room:"
_SETS = ("surveyed", "absent", "wanted", "banned", "remarks")
_VECTORS = {"center": ("x", "y", "z"), "size": DIMENSIONS, "start": ("start_x", "start_y"), "end": ("end_x", "end_y")}
_SIDES = ("left", "top", "right", "bottom")


def iri(id: str) -> str:
    return _IRI + id


def project_key(name: str) -> str:
    return f"project/{name.casefold()}"


def to_record(room: Room, ontology: Ontology, entry: Entry | None = None) -> Record:
    """A new record, or the next version of `entry`."""
    room = room.unlabelled()
    cites = frozenset([project_key(room.project)] if room.project else [])
    entry = replace(entry or Entry(KIND, room.name), name=room.name, cites=cites)
    scene = Scene(room, ontology)
    data = _flat(room.model_dump(mode="json", exclude_defaults=True, exclude={"id"}))
    if room.outline:
        data["outline"] = f"POLYGON(({', '.join(f'{x!r} {y!r}' for x, y in (*room.outline, room.outline[0]))}))"
    if room.surveyed is not None:
        data["partial"] = True
    data |= derived.of_room(scene)
    for key, things in (("objects", scene.objects), ("openings", scene.openings)):
        parts = zip(data.get(key, ()), things, strict=True)
        data[key] = [_flat(part) | derived.of_thing(thing, ontology) for part, thing in parts]
    nodes = {
        part["id"]: NamedNode(f"{iri(entry.id)}:{key}:{position}")
        for key in ("objects", "openings")
        for position, part in enumerate(data[key])
    }
    data["photos"] = [_flat_photo(photo, nodes) for photo in data.get("photos", ())]
    return Record(entry, list(to_triples(_IRI + entry.id, data)))


def rederived(store: Store, ontology: Ontology) -> list[Record]:
    """The next versions of the stored rooms whose derived facts this ontology changes."""
    old = filter(None, (store.read(KIND, entry.id) for entry in store.entries(KIND)))
    pairs = ((record, to_record(from_record(record), ontology, record.entry)) for record in old)
    return [new for record, new in pairs if _terms(new) != _terms(record)]


def _terms(record: Record) -> set[Triple]:
    return {t for t in record.triples if t.predicate.value.endswith(("#type", "Family", "categoryName"))}


def from_record(record: Record) -> Room:
    data = from_triples(_IRI + record.entry.id, record.triples, repeated=_SETS)
    if data.pop("partial", False):
        data.setdefault("surveyed", [])
    if "outline" in data:
        data["outline"] = [point.split() for point in data["outline"].strip("POLYGN()").split(", ")[:-1]]
    for key, model in (("objects", Item), ("openings", Opening)):
        data[key] = [_nested(part, model) for part in data.get(key, ())]
    data["photos"] = [_nested_photo(photo) for photo in data.get("photos", ())]
    return Room.of(_nested(data, Room) | {"id": record.entry.id})


def _flat(part: dict[str, Any]) -> dict[str, Any]:
    """Vectors become a property an axis, and each fact with a basis or source of its own a small node."""
    for field, axes in _VECTORS.items():
        part |= zip(axes, part.pop(field, ()), strict=False)
    basis, sources = part.pop("basis", {}), part.pop("sources", {})
    return part | {"fact": [{"field": f, "basis": basis.get(f), "source": sources.get(f)} for f in basis | sources]}


def _nested(part: dict[str, Any], model: type[Part]) -> dict[str, Any]:
    """Without the derived facts, which are no fields of the model."""
    for field, axes in _VECTORS.items():
        if all(axis in part for axis in axes):
            part[field] = [part.pop(axis) for axis in axes]
    facts = part.pop("fact", ())
    return {key: value for key, value in part.items() if key in model.model_fields} | {
        "basis": {fact["field"]: fact["basis"] for fact in facts if "basis" in fact},
        "sources": {fact["field"]: fact["source"] for fact in facts if "source" in fact},
    }


def _flat_photo(photo: dict[str, Any], nodes: dict[str, NamedNode]) -> dict[str, Any]:
    """A region's box becomes a property a side, and it links to the node of what it shows."""
    for region in photo.get("regions", ()):
        region |= zip(_SIDES, region.pop("box"), strict=True)
        region |= {"a": NamedNode(RW + "Region"), "depicts": nodes.get(region.get("shows"))}
    return photo | {"a": NamedNode(RW + "Photo")}


def _nested_photo(photo: dict[str, Any]) -> dict[str, Any]:
    for region in photo.get("regions", ()):
        region["box"] = [region.pop(side) for side in _SIDES]
    return photo
