"""Names things in a sentence so that the reader can tell which is meant."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from roomwise import wording
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Finding, Value

RELATIONS = {
    "on": "on",
    "under": "under",
    "above": "above",
    "beside": "next to",
    "near": "near",
    "in_front_of": "in front of",
    "behind": "behind",
    "facing": "facing",
    "faced_by": "straight ahead of",
    "opposite": "opposite",
    "left_of": "to the left of",
    "right_of": "to the right of",
    "against": "against",
    "in_corner": "in a corner",
    "in_middle": "in the middle of the room",
}


def refer(scene: Scene, thing: Thing) -> str:
    """By name if it is the only one; else by colour, size or neighbour; else by id."""
    twins = [other for other in scene.things.values() if other.name == thing.name and other is not thing]
    if not twins:
        return f"the {thing.name}"

    def shade(of: Thing) -> str | None:
        return of.color and colour.name_of(of.color, scene.ontology)

    if shade(thing) and all(shade(twin) != shade(thing) for twin in twins):
        return f"the {shade(thing)} {thing.name}"
    if all(twin.volume < 0.8 * thing.volume for twin in twins):
        return f"the {'larger' if len(twins) == 1 else 'largest'} {thing.name}"
    if all(thing.volume < 0.8 * twin.volume for twin in twins):
        return f"the {'smaller' if len(twins) == 1 else 'smallest'} {thing.name}"
    if len(twins) < 8 and (mark := _landmark(scene, thing)) and all(_landmark(scene, t) is not mark for t in twins):
        return f"the {thing.name} by the {mark.name}"
    return thing.id


def _landmark(scene: Scene, thing: Thing) -> Thing | None:
    names = Counter(other.name for other in scene.things.values())
    gaps = {t: t.box.gap(thing.box) for t in scene.things.values() if thing.box and t.box and names[t.name] == 1}
    return min((t for t in gaps if not t.is_a("rug")), key=gaps.__getitem__, default=None)


def group(things: Iterable[Thing], definite: bool = False) -> str:
    """As in "a bed, 2 nightstands and a desk"."""
    counts = Counter(thing.name for thing in things)
    parts = [
        f"the {name}" if definite and count == 1 else ("the " if definite else "") + wording.counted(count, name)
        for name, count in counts.items()
    ]
    return wording.listing(parts if len(parts) <= 25 else [*parts[:24], "more"])


def subject(scene: Scene, things: Sequence[Thing]) -> str:
    """The things with their verb: "the bed is", "the 4 chairs are"."""
    if len(things) == 1:
        return f"{refer(scene, things[0])} {wording.be(things[0].name)}"
    return f"{group(things, definite=True)} are"


def label(thing: Thing) -> str:
    return thing.item.label if thing.item else thing.name


def found(text: str, value: Value, unit: str | None = None, things: Iterable[Thing] = (), **more: Any) -> Finding:
    value = round(value, 3) if isinstance(value, float) else value
    return Finding(text=wording.capital(text), value=value, unit=unit, objects=[t.id for t in things], **more)


def typical_sizes(things: Iterable[Thing]) -> list[str]:
    return list(dict.fromkeys(f"a typical size for the {t.name}" for t in things if t.item and t.assumed))


def the_photos(scene: Scene) -> str:
    return "the photo" if len(scene.room.photos) == 1 else "the photos"
