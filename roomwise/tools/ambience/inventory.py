"""What a room's list of objects does and doesn't tell us."""

from collections.abc import Iterator, Sequence

from roomwise import wording
from roomwise.ontology.terms import Kind
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.measures import Reading, Unknown

Readings = Iterator[Reading | Unknown]

NO_SIZE = Unknown("the room's size")

# Plans often leave out a whole group. A kind, how to ask for it, and the kinds that show that the group was listed.
_GROUPS = (
    ("lighting", "the lamps", ("lighting",)),
    ("textile", "the soft furnishings", ("textile", "decor")),
    ("decor", "the plants and pictures", ("textile", "decor")),
    ("belongings", "the things lying about", ("belongings",)),
    ("window", "the windows", ("window", "door", "opening")),
    ("furniture", "the furniture", ("thing",)),
)


def doubt(scene: Scene, kind: Kind) -> Unknown | None:
    """Why there may be more of this kind than the room lists; None if there can't be."""
    if any(known and kind.is_a(known.id) for known in map(scene.ontology.kind_of, scene.room.absent)):
        return None
    phrase, witnesses = next(
        ((phrase, witnesses) for group, phrase, witnesses in _GROUPS if kind.is_a(group)),
        (
            f"the {wording.plural(kind.label)}" if kind.id not in ("appliance", "fitting") else "the fittings",
            ("thing",),
        ),
    )
    if not scene.lists_all(kind) or not scene.of(*witnesses):
        return Unknown(phrase)
    # A scan's bare "table" may well be the desk.
    vague = next((t.kind for t in scene.objects if t.kind and t.kind.id in kind.lineage[1:-1]), None)
    return Unknown(f"the kind of {vague.label}") if vague else None


def kinds(scene: Scene, ids: Sequence[str]) -> list[Kind]:
    return [scene.ontology.kinds[id] for id in ids if id in scene.ontology.kinds]


def tally(things: Sequence[Thing], most: int = 4) -> str:
    """Such as "2 table lamps and a candle". A plural that was described without a number gets none here."""
    groups: dict[str, list[Thing]] = {}
    for thing in things:
        groups.setdefault(thing.kind.label if thing.kind else thing.name, []).append(thing)
    parts = [
        wording.plural(name)
        if any(map(_uncounted, group)) or wording.is_plural(name)
        else wording.counted(len(group), name)
        for name, group in groups.items()
    ]
    return wording.listing(parts if len(parts) <= most else [*parts[: most - 1], "more"])


def guessed_counts(things: Sequence[Thing]) -> list[str]:
    return list(dict.fromkeys(f"the number of {wording.plural(t.name)}" for t in things if _uncounted(t)))


def guessed_sizes(things: Sequence[Thing]) -> list[str]:
    names = list(dict.fromkeys(thing.name for thing in things if thing.assumed & {"width", "depth"}))
    return ["typical sizes for the furniture"] if len(names) > 2 else [f"a typical size for the {n}" for n in names]


def _uncounted(thing: Thing) -> bool:
    return thing.part.basis_of("count") == "assumed"
