"""What a room's list of objects does and doesn't tell us."""

import re
from collections import Counter
from collections.abc import Sequence

from roomwise import wording
from roomwise.ontology.terms import Kind
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.measures import Unknown

NO_SIZE = Unknown("the room's size")

_MASS_NOUNS = frozenset(
    {
        "seating",
        "storage",
        "shelving",
        "bedding",
        "artwork",
        "paperwork",
        "stationery",
        "crockery",
        "cookware",
        "equipment",
    }
)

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
    if scene.lacks(kind):
        return None
    own = (f"the {_noun(kind) if _is_mass(kind) else wording.plural(_noun(kind))}", ("thing",))
    phrase, witnesses = next(((phrase, witnesses) for group, phrase, witnesses in _GROUPS if kind.is_a(group)), own)
    return vagueness(scene, kind) if scene.lists_all(kind) and scene.of(*witnesses) else Unknown(phrase)


def vagueness(scene: Scene, kind: Kind) -> Unknown | None:
    """Whether a thing with a more general label could be one: a scan's bare "table" may well be the desk."""
    general = (*kind.lineage[1:-1], *["cabinet"] * kind.is_a("clothes-storage"))  # scans call a wardrobe a cabinet
    vague = next((thing.kind for thing in scene.objects if thing.kind and thing.kind.id in general), None)
    return Unknown(f"the kind of {vague.label}") if vague and not scene.lacks(kind) else None


def kinds(scene: Scene, ids: Sequence[str]) -> list[Kind]:
    return [scene.ontology.kinds[id] for id in ids if id in scene.ontology.kinds]


def some(kind: Kind, number: int | None = 1) -> str:
    """Such as "a sofa", "2 sofas", "seating", or, for an unknown number, "sofas"."""
    noun = _noun(kind)
    if _is_mass(kind) or wording.is_plural(noun):
        return noun
    return wording.plural(noun) if number is None else wording.counted(number, noun)


def none_of(wanted: Sequence[Kind]) -> str:
    return "no " + wording.listing(map(_noun, wanted[:3]), "or")


def tally(things: Sequence[Thing], most: int = 4) -> str:
    """Such as "2 table lamps and a candle". A plural that was described without a number gets none here."""
    counts = Counter(thing.kind for thing in things if thing.kind)
    uncounted = {thing.kind for thing in things if _uncounted(thing)}
    parts = [some(kind, None if kind in uncounted else number) for kind, number in counts.items()]
    return wording.listing(parts if len(parts) <= most else [*parts[: most - 1], "more"])


def guessed_counts(things: Sequence[Thing]) -> list[str]:
    return list(dict.fromkeys(f"the number of {wording.plural(t.name)}" for t in things if _uncounted(t)))


def guessed_sizes(things: Sequence[Thing]) -> list[str]:
    names = list(dict.fromkeys(thing.name for thing in things if thing.assumed & {"width", "depth"}))
    return ["typical sizes for the furniture"] if len(names) > 2 else [f"a typical size for the {n}" for n in names]


def _uncounted(thing: Thing) -> bool:
    return thing.part.basis_of("count") == "assumed"


def _noun(kind: Kind) -> str:
    return re.sub(r"\btv\b", "TV", kind.label)


def _is_mass(kind: Kind) -> bool:
    return kind.label.rpartition(" ")[2] in _MASS_NOUNS
