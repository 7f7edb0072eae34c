"""Works out which of the photos and plans that were given together are of the same room."""

from collections.abc import Sequence
from functools import partial, reduce

from roomwise.ontology import Ontology
from roomwise.ontology.terms import RoomType
from roomwise.readers.photos import words
from roomwise.rooms.merging import merge
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene


def gathered(plans: Sequence[Room], photographed: Sequence[Room], ontology: Ontology) -> list[Room]:
    """Photos are of one room unless they are plainly of different ones. Each room of them joins the plan that fits."""
    groups: list[list[Room]] = []
    for room in sorted(photographed, key=lambda room: (not room.type, -len(room.parts))):  # the fullest view leads
        same = (group for group in groups if _may_be_one(*(ontology.room_type_of(r.type) for r in (group[0], room))))
        if group := next(same, None):
            group.append(room)
        else:
            groups.append([room])
    rooms, types = [*plans], [Scene(plan, ontology).type for plan in plans]
    for group in groups:
        seen = reduce(partial(merge, ontology=ontology), group)
        if (place := _plan_for(ontology.room_type_of(seen.type), types, alone=len(groups) == 1)) is not None:
            rooms[place] = merge(rooms[place], seen, ontology)
        else:
            rooms.append(seen.model_copy(update={"name": seen.type}) if seen.type and len(group) > 1 else seen)
    return rooms


def _plan_for(seen: RoomType | None, types: Sequence[RoomType | None], alone: bool) -> int | None:
    if len(types) == 1 and alone and _may_be_one(seen, types[0]):
        return 0
    fitting = [place for place, type in enumerate(types) if seen and type and seen.lineage[-1] == type.lineage[-1]]
    return fitting[0] if len(fitting) == 1 else None


def _may_be_one(one: RoomType | None, other: RoomType | None) -> bool:
    if not (one and other) or one.lineage[-1] == other.lineage[-1]:
        return True
    return any(one.is_a(*uses) and other.is_a(*uses) for uses in words()["shared"])
