"""Two accounts of one room as one: photos with each other, or with a plan, a scan or a description."""

from collections.abc import Sequence
from typing import Any, TypeVar

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.rooms import colour
from roomwise.rooms.model import Item, Opening, Part, Photo, Room
from roomwise.rooms.scene import Scene, Thing

P = TypeVar("P", bound=Part)

_TRUST = {"assumed": 0, "predicted": 1, "measured": 2, "stated": 2}
_SETS = ("absent", "wanted", "banned", "remarks")
_NO_FACTS = {"id", "basis", "sources", "source", "name", "objects", "openings", "photos", "surveyed", *_SETS}
_STRUCTURE = ("furniture", "door", "window", "opening")  # what a plan or a scan wouldn't leave out
_TOO_BROAD = {"thing", "furniture", "seating", "fitting", "sanitary", "appliance", "decor", "textile", "belongings"}
_MAIN_M = 1.2  # as wide as the pieces that a room seldom has two of
_ANOTHER_COLOUR = 35.0  # light and shade alone can make nearly this difference


def is_only_seen(part: Part) -> bool:
    """Whether nothing but a photo says that it is there."""
    placed = part.center if isinstance(part, Item) else part.start if isinstance(part, Opening) else None
    return not placed and part.basis_of("label" if isinstance(part, Item) else "kind") == "predicted"


def merge(room: Room, more: Room, ontology: Ontology) -> Room:
    """`room`, with what `more` adds. Stated and measured facts beat predicted ones, and nothing is counted twice."""
    if more.photos and {photo.id for photo in more.photos} <= {photo.id for photo in room.photos}:
        return room
    if len(room.photos) + len(more.photos) > limits.PHOTOS_PER_ROOM:
        raise TooLarge(f"A room holds up to {limits.PHOTOS_PER_ROOM} photos.")
    old, new = Scene(room, ontology), Scene(more, ontology)
    if more.outline and any(thing.box for thing in old.things.values()):
        raise BadInput(f"'{room.name}' already has a plan, and two can't be lined up. Add this one as its own room.")
    twins = _twins(old, new)
    ids = _ids(old, new, twins)
    source = more.source if more.source != room.source else None

    def arriving(part: Item | Opening) -> Item | Opening:
        placed = [p.model_copy(update={"to": ids.get(p.to, p.to)}) for p in getattr(part, "placed", ())]
        return part.model_copy(update={"id": ids[part.id or ""]} | ({"placed": tuple(placed)} if placed else {}))

    known = {twin: new.things[id].part for id, twin in twins.items()}
    kept = [t for t in old.things.values() if t.id in known or not _ruled_out(t, new)]
    added = [t for t in new.things.values() if t.id not in twins and not _ruled_out(t, old)]
    parts: list[Part] = [_best(t.part, arriving(known[t.id]), source) if t.id in known else t.part for t in kept]
    parts += (_credited(arriving(thing.part), source) for thing in added)
    photos = (_relinked(photo, ids) for photo in more.photos if photo.id not in {p.id for p in room.photos})
    return Room.of(
        dict(_best(room, more, source))
        | {field: getattr(room, field) + getattr(more, field) for field in _SETS}
        | {
            "objects": [part for part in parts if isinstance(part, Item)],
            "openings": [part for part in parts if isinstance(part, Opening)],
            "photos": [*room.photos, *photos],
            "surveyed": _surveyed(old, new, [Thing(p, ontology) for p in parts if isinstance(p, Item)]),
        }
    )


def _twins(old: Scene, new: Scene) -> dict[str, str]:
    """For each new thing that is already known, the old one's id. The likest pairs are taken first."""
    gaps = ((_gap(one, other), other.id, one.id) for one in old.things.values() for other in new.things.values())
    twins: dict[str, str] = {}
    for _, id, twin in sorted((gap, id, twin) for gap, id, twin in gaps if gap is not None):
        if id not in twins and twin not in twins.values():
            twins[id] = twin
    return twins


def _gap(one: Thing, other: Thing) -> tuple[int, float] | None:
    """How unlike they are, in kind and then in colour; None if they can't be one thing."""
    if not (one.kind and other.kind):
        return (0, 0.0) if one.name == other.name else None
    shared = [id for id in one.kind.lineage if id in other.kind.lineage and id not in _TOO_BROAD]
    nested = one.kind.is_a(other.kind.id) or other.kind.is_a(one.kind.id)
    seen = [is_only_seen(thing.part) for thing in (one, other)]
    if not shared or not (nested or any(seen)) or bool(one.opening) != bool(other.opening):
        return None
    steps = one.kind.lineage.index(shared[0]) + other.kind.lineage.index(shared[0])
    codes = [thing.color for thing in (one, other) if thing.color and thing.color.startswith("#")]
    difference = colour.difference(*codes) if len(codes) == 2 else _ANOTHER_COLOUR / 2
    if nested:  # a bed shows its blanket to one photo and its sheets to the next, and is still the one bed
        is_main = one.kind.fixed or (one.kind.width or 0) >= _MAIN_M
        return (steps, difference) if is_main or not all(seen) or difference <= _ANOTHER_COLOUR else None
    # A photo may take a side table for a coffee table, but then their colours should agree.
    return (steps, difference) if steps <= 2 and difference <= _ANOTHER_COLOUR / 2 else None


def _ids(old: Scene, new: Scene, twins: dict[str, str]) -> dict[str, str]:
    """The id that each new thing takes. One that an old photo still points at isn't free."""
    taken = {*old.things, *(region.shows for photo in old.room.photos for region in photo.regions)}
    ids = dict(twins)
    for id in (id for id in new.things if id not in twins):
        stem, number = id.rstrip("0123456789").rstrip("-")[: limits.LABEL_CHARS - 8], 0
        ids[id] = id
        while ids[id] in taken:
            ids[id] = f"{stem}-{(number := number + 1)}"
        taken.add(ids[id])
    return ids


def _ruled_out(thing: Thing, other: Scene) -> bool:
    """A photo's guess gives way to a list that would have had it."""
    if not (thing.kind and is_only_seen(thing.part)):
        return False
    listed = other.openings if thing.opening else other.of("furniture")
    would_have = bool(listed) and thing.is_a(*_STRUCTURE) and other.lists_all(thing.kind)
    return would_have or thing.is_a(*(kind.id for name in other.room.absent if (kind := other.ontology.kind_of(name))))


def _best(part: P, other: Part, source: str | None) -> P:
    """Each fact from the better witness. Of two that are sure, the later wins; of two guesses, the earlier."""
    facts: dict[str, Any] = {}
    for field in _facts(other):
        trust = _TRUST[other.basis_of(field)]
        if field not in _facts(part) or trust > _TRUST[part.basis_of(field)] or trust == _TRUST["stated"]:
            facts[field] = getattr(other, field)
    about = {*facts, *(("width", "depth", "height") if "size" in facts else ())}
    if "label" in facts:  # the kind was that of the old label
        facts, about = {"kind": None} | facts, about | {"kind"}
    told = _credited(other, source)
    basis, sources = (
        {f: v for f, v in mine.items() if f not in about} | {f: v for f, v in theirs.items() if f in about}
        for mine, theirs in ((part.basis, told.basis), (part.sources, told.sources))
    )
    return part.model_copy(update=facts | {"basis": basis, "sources": sources})


def _facts(part: Part) -> list[str]:
    return [*part.model_dump(exclude=_NO_FACTS, exclude_defaults=True)]


def _credited(part: P, source: str | None) -> P:
    return part.model_copy(update={"sources": dict.fromkeys(_facts(part), source) | part.sources}) if source else part


def _relinked(photo: Photo, ids: dict[str, str]) -> Photo:
    regions = tuple(region.model_copy(update={"shows": ids.get(region.shows or "")}) for region in photo.regions)
    return photo.model_copy(update={"regions": regions})


def _surveyed(old: Scene, new: Scene, things: Sequence[Thing]) -> tuple[str, ...] | None:
    """A plan that lacks a lamp that a photo shows didn't list everything after all."""
    lists = [scene.room.surveyed for scene in (old, new)]
    seen: list[Kind] = [thing.kind for thing in things if thing.kind and is_only_seen(thing.part)]
    if None in lists and not seen:
        return None
    full = (id for ids in lists for id in (_STRUCTURE if ids is None else ids))
    return tuple(id for id in full if not any(kind.is_a(id) for kind in seen))
