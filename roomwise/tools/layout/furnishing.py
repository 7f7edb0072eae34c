"""What goes into a layout: the items that were asked for in words, or a set for the room's type and size."""

import re
from collections.abc import Iterable, Iterator, Sequence

from roomwise import limits, wording
from roomwise.errors import BadInput, TooLarge
from roomwise.ontology.terms import Term
from roomwise.readers.description import describe
from roomwise.rooms.model import Item, Room
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.layout.profiles import Profile

_COMMA = re.compile(r"(?<!\d),|,(?!\d+ ?(?:m|cm)\b)|;|\band\b")  # not the one in "1,4 m"


class FurnitureSet(Term):
    room_type: tuple[str, ...]
    excluding: tuple[str, ...] = ()  # room types
    profile: str | None = None
    min_area: float = 0.0
    items: str  # as a user would ask for them


def read(words: Iterable[str], scene: Scene) -> list[Item]:
    """The items in phrases such as "2 armchairs" and "a 140 cm desk", with ids that the room doesn't use."""
    phrases = [" ".join(phrase.split()) for text in words for phrase in _COMMA.split(text) if phrase.strip()]
    _check_count(len(phrases))
    found = {phrase: _items(phrase, scene) for phrase in phrases}
    if unknown := [f"'{phrase[:40]}'" for phrase, items in found.items() if not items]:
        raise BadInput(
            f"I don't know {wording.listing(unknown[:5], 'or')} as furniture. "
            "Name each piece by its kind, such as 'bed', '2 armchairs' or 'a 140 cm desk'."
        )
    items = [item.model_copy(update={"id": None}) for phrase in phrases for item in found[phrase]]
    _check_count(len(items))
    room = scene.room
    return list(Room.of({"openings": room.openings, "objects": (*room.objects, *items)}).objects[len(room.objects) :])


def _check_count(count: int) -> None:
    if count > limits.LAYOUT_ITEMS:
        raise TooLarge(f"A layout can be asked to place at most {limits.LAYOUT_ITEMS} items.")


def _items(phrase: str, scene: Scene) -> list[Item]:
    ontology = scene.ontology
    if len(phrase) > limits.LABEL_CHARS:
        return []
    kind = ontology.kind_called(phrase)
    if kind and (not wording.is_plural(phrase) or wording.is_plural(kind.label)):
        is_furniture = kind.width and not kind.is_a("door", "window", "opening")
        return [Item(label=phrase.lower().replace("_", " ").replace("-", " "))] if is_furniture else []
    told = describe(f"There is {phrase}.", Room(surveyed=(), units=scene.room.units), ontology).objects
    return [item.model_copy(update={"placed": (), "sources": {}}) for item in told if Thing(item, ontology).size]


def own_first(items: Iterable[Item], scene: Scene) -> list[Item]:
    """Asked for a bed, a room that has one uses it, unless the words give another size, colour or material."""
    spare, chosen = sorted(scene.objects, key=lambda thing: -thing.volume), []
    for item in items:
        kind = Thing(item, scene.ontology).kind
        is_plain = kind and not (item.size or item.color or item.material)
        own = next((thing for thing in spare if kind and is_plain and thing.is_a(kind.id)), None)
        spare = [thing for thing in spare if thing is not own]
        chosen.append(own.item if own and own.item else item)
    return chosen


def sets_for(scene: Scene, profile: Profile | None, besides: Sequence[str] = ()) -> Iterator[list[Item]]:
    """The sets that would suit the room, the biggest first. What it has, such as a fitted wardrobe, is left out."""
    if not (type := scene.type):
        return
    every = [s for s in scene.ontology.terms(FurnitureSet).values() if not type.is_a(*s.excluding)]
    small_enough = sorted((s for s in every if s.min_area <= (scene.area or 0)), key=lambda s: -s.min_area)
    families = (
        [s.items for s in small_enough if s.profile == who and id in s.room_type]
        for who in (profile.id if profile else None, None)
        for id in type.lineage
    )
    kinds = (scene.ontology.kinds[id] for id in (*type.essential, *type.usual))
    usual = [kind for kind in kinds if kind.width and kind.mount == "floor"]
    usual = [kind for kind in usual if not any(other is not kind and other.is_a(kind.id) for other in usual)]
    for words in next(filter(None, families), [", ".join(kind.label for kind in usual)] if usual else []):
        items, count = read([*besides, words], scene), len(read(besides, scene))
        asked = [kind.id for item in items[:count] if (kind := Thing(item, scene.ontology).kind)]
        rest = [item for item in items[count:] if not Thing(item, scene.ontology).is_a(*asked)]
        yield [*items[:count], *(item for item in own_first(rest, scene) if item.id not in scene.things)]


def needed(scene: Scene, profile: Profile | None) -> list[str]:
    """What a furnished room lacks for its profile."""
    needs = profile.needs if profile and profile.plans(scene) else ()
    return [need.items for need in needs if not scene.of(*need.unless)]
