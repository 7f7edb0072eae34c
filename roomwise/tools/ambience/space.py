"""How big a room is, and how full."""

from roomwise.ontology.terms import Criterion
from roomwise.rooms.scene import Scene
from roomwise.tools.ambience.inventory import NO_SIZE, guessed_counts, guessed_sizes
from roomwise.tools.measures import Reading, Readings, Unknown, measure

_NO_FURNITURE = Unknown("the furniture")


@measure("rules", "m2")
def room_area(scene: Scene, criterion: Criterion) -> Readings:
    if not ("untyped" in criterion.option and scene.type):
        words = {"room": scene.type.label if scene.type else "room"}
        yield Reading(scene.area, words=words) if scene.area else NO_SIZE


@measure("rules", "m")
def room_height(scene: Scene, criterion: Criterion) -> Readings:
    known = scene.room.height if scene.room.basis_of("height") != "assumed" else None
    yield Reading(known) if known else Unknown("the ceiling height")


@measure("rules", "share")
def floor_covered(scene: Scene, criterion: Criterion) -> Readings:
    standing = scene.standing
    if not scene.area or not (standing or scene.lists_furniture):
        yield _NO_FURNITURE if scene.area else NO_SIZE
        return
    assumptions = guessed_sizes(standing) + guessed_counts(standing) + _nothing_else(scene)
    yield Reading(min(scene.covered / scene.area, 1.0), assumptions=assumptions)


@measure("rules", None)
def object_density(scene: Scene, criterion: Criterion) -> Readings:
    """Loose objects to each 10 m². A very small room is held to the count for 10 m², since some things are a must."""
    loose = [t for t in scene.objects if not (t.kind and t.kind.fixed) and not t.is_a(*criterion.excluding)]
    if not scene.area or not (scene.objects or scene.lists_furniture):
        yield _NO_FURNITURE if scene.area else NO_SIZE
        return
    words = {"found": f"{len(loose) or 'no'} loose object{'s' * (len(loose) != 1)}"}
    density = 10 * len(loose) / max(scene.area, 10)
    yield Reading(density, words=words, assumptions=guessed_counts(loose) + _nothing_else(scene))


def _nothing_else(scene: Scene) -> list[str]:
    return [] if scene.lists_furniture else ["no furniture beyond what was mentioned"]
