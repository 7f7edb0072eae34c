"""What is in a room, and what it is made of. docs/qualities.md lists each measure's options and words."""

from collections.abc import Callable
from itertools import chain

from roomwise import wording
from roomwise.ontology.terms import Criterion, Material
from roomwise.rooms.scene import Scene
from roomwise.tools.ambience.inventory import doubt, guessed_counts, kinds, none_of, some, tally, vagueness
from roomwise.tools.colour.surfaces import Surface, surfaces
from roomwise.tools.measures import Reading, Readings, Unknown, measure, subjects

_TRAITS: dict[str, Callable[[Material], bool]] = {
    "natural": lambda material: material.natural,
    "soft": lambda material: material.soft,
    "glossy": lambda material: material.glossy,
    "warm": lambda material: material.warmth > 0,
}


@measure("rules", None)
def how_many(scene: Scene, criterion: Criterion) -> Readings:
    found = subjects(scene, criterion)
    if not found and _needless(scene, criterion):
        return
    wanted = kinds(scene, criterion.subject)
    value = len(found)
    if "seats" in criterion.option:
        value = sum(max(thing.kind.seats, 1) for thing in found if thing.kind)
    elif "kinds" in criterion.option:
        value = sum(any(thing.is_a(kind.id) for thing in found) for kind in wanted)
    # What was found is a lower bound, which settles the matter only if more couldn't change it.
    settled = value > criterion.max if criterion.max is not None else value >= (criterion.min or 0)
    # The first subject is the main one: a scan that lists sofas can say "nowhere soft" without listing bean bags.
    doubts = chain((doubt(scene, kind) for kind in wanted[:1]), (vagueness(scene, kind) for kind in wanted))
    if not settled and (unknown := next(filter(None, doubts), None)):
        yield unknown
        return
    none = none_of([kind for kind in wanted if not doubt(scene, kind)])
    listed = tally(found)
    words = {"found": listed or none, "only": f"only {listed}" if listed else none}
    seats = ["the usual number of people to a seat"] if "seats" in criterion.option and value > len(found) else []
    yield Reading(value, found, words, assumptions=guessed_counts(found) + seats)


@measure("rules", None)
def essentials_missing(scene: Scene, criterion: Criterion) -> Readings:
    if not scene.type or not (needed := kinds(scene, scene.type.essential)):
        return
    lacking = [kind for kind in needed if not scene.of(kind.id)]
    missing = [kind for kind in lacking if not doubt(scene, kind)]
    if lacking and not missing:
        yield doubt(scene, lacking[0]) or Unknown("the furniture")
        return
    words = {
        "room": wording.a(scene.type.label),
        "needed": wording.listing(map(some, needed)),
        "missing": none_of(missing),
    }
    yield Reading(len(missing), words=words)


@measure("rules", "share")
def material_share(scene: Scene, criterion: Criterion) -> Readings:
    """Of the floor and furnishings whose material is known, the share by area that has the option's trait."""
    trait = next((option for option in criterion.option if option in _TRAITS), "natural")
    inside = [surface for surface in surfaces(scene) if surface.thing or surface.of == "floor"]
    known = [(surface, has) for surface in inside if (has := _has(surface, trait)) is not None]
    total = sum(surface.area for surface, _ in known)
    if len(known) < 2 or total < sum(surface.area for surface in inside if surface.thing) / 3:
        yield Unknown("the materials")
        return
    having = [surface for surface, has in known if has]
    lacking = [surface for surface, has in known if not has]
    share = sum(surface.area for surface in having) / total
    # A list that leaves out rugs and curtains can show that a room is soft enough, but not that it isn't.
    unlisted = doubt(scene, scene.ontology.kinds["textile"]) if trait == "soft" else None
    if unlisted and share < (criterion.min or 0) - criterion.tolerance:
        yield unlisted
        return
    scope = "the furnishings and floor" if len(known) == len(inside) else "the surfaces of known material"
    guessed = any(not surface.material for surface, _ in known)
    yield Reading(
        share,
        [surface.thing for surface in having[:3] if surface.thing],
        {"scope": scope, "having": _named(having), "lacking": _named(lacking)},
        assumptions=["the usual materials for the furniture"] if guessed else [],
    )


def _needless(scene: Scene, criterion: Criterion) -> bool:
    """Whether having none of the subject says nothing against this room."""
    floor = next(surface.material for surface in surfaces(scene) if surface.of == "floor" and not surface.thing)
    return (
        "bonus" in criterion.option
        or bool("hard-floor" in criterion.option and floor and floor.soft)
        or bool(criterion.target and not scene.of(*criterion.target))
    )


def _has(surface: Surface, trait: str) -> bool | None:
    """Softness also follows from the kind: a bed is soft whatever its frame is made of."""
    kind = surface.thing.kind if surface.thing else None
    if trait == "soft" and kind:
        return kind.soft or bool(surface.material and surface.material.soft)
    return _TRAITS[trait](surface.material) if surface.material else None


def _named(found: list[Surface]) -> str:
    names = (s.of if not s.material or s.material.label in s.of else f"{s.material.label} {s.of}" for s in found)
    return wording.listing(f"the {name}" for name in list(dict.fromkeys(names))[:3]) or "nothing"
