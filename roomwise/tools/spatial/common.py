"""What the spatial measures share: finding their subjects, owning up to what is unknown, and naming assumptions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import PLACES
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Vec2
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.criteria import miss
from roomwise.tools.measures import Reading, Readings, Take, Unknown, measure

POSITIONS = Unknown("where the furniture stands")
SHAPE = Unknown("the room's shape")
OPENINGS = Unknown("where the doors and windows are")

Need = Literal["target", "walls", "doors", "furniture"]
Spatial = Callable[[Floorspace, Criterion, list[Piece]], Readings]

_OPENING_KINDS = frozenset(("door", "window", "opening"))


def spatial(unit: str | None, *needs: Need) -> Callable[[Spatial], Take]:
    """Registers a measure that is handed its placed subjects, once the room has what it `needs`."""

    def register(take: Spatial) -> Take:
        def checked(scene: Scene, criterion: Criterion) -> Readings:
            space = Floorspace.of(scene)
            subjects = [piece for piece in space.find(criterion.subject) if not piece.is_a(*criterion.excluding)]
            wanted = [(criterion.subject, subjects)] if criterion.subject else []
            if "target" in needs and criterion.target:
                wanted.append((criterion.target, space.find(criterion.target)))
            lacks = [(bool(placed), _unplaced(scene, kinds, criterion)) for kinds, placed in wanted]
            if not all(placed or unknown for placed, unknown in lacks):
                return
            unknowns = [unknown for _, unknown in lacks if unknown]
            stoppers = [*(unknown for placed, unknown in lacks if unknown and not placed), *_missing(space, needs)]
            if not stoppers:
                readings = list(take(space, criterion, subjects))
                taken = [reading for reading in readings if isinstance(reading, Reading)]
                if scene.room.basis_of("outline") == "assumed":  # a reading that names no second thing met a wall
                    walled = "where the walls are"
                    taken = [_assuming(r, walled) if "walls" in needs or len(r.things) < 2 else r for r in taken]
                if "furniture" in needs and not (scene.objects or scene.lists_all(scene.ontology.kinds["furniture"])):
                    empty = "that the room is empty, as I know none of its furniture or fittings"
                    taken = [r if miss(criterion, r.value) else _assuming(r, empty) for r in taken]
                yield from (r for r in taken if "faults-only" not in criterion.option or miss(criterion, r.value))
                unknowns += [reading for reading in readings if isinstance(reading, Unknown)]
            yield from (stoppers or unknowns)[:1]

        checked.__name__, checked.__doc__ = take.__name__, take.__doc__
        return measure("rules", unit, spatial=True)(checked)

    return register


def _assuming(reading: Reading, what: str) -> Reading:
    return replace(reading, assumptions=(*reading.assumptions, what))


def _loose(scene: Scene) -> list[Thing]:
    return scene.memo(_loose, lambda: [thing for thing in scene.things.values() if not thing.box])


def _unplaced(scene: Scene, kinds: tuple[str, ...], criterion: Criterion) -> Unknown | None:
    if not scene.openings and not _OPENING_KINDS.isdisjoint(kinds):
        return OPENINGS
    loose = (thing for thing in _loose(scene) if thing.is_a(*kinds) and not thing.is_a(*criterion.excluding))
    return next((OPENINGS if thing.opening else POSITIONS for thing in loose), None)


def _missing(space: Floorspace, needs: Sequence[Need]) -> Iterator[Unknown]:
    floor = (thing for thing in _loose(space.scene) if thing.item and thing.mount == "floor")
    if "furniture" in needs and not space.obstacles and any(floor):
        yield POSITIONS
    if "walls" in needs and not space.walls:
        yield SHAPE
    if "doors" in needs and not space.find(("door", "opening")):
        yield OPENINGS


def reading(
    value: float,
    pieces: Sequence[Piece],
    line: tuple[Vec2, Vec2] | None = None,
    *,
    rule: Criterion | None = None,
    assuming: Iterable[str] = (),
    words: dict[str, str] | None = None,
    figures: dict[str, tuple[float, str | None]] | None = None,
) -> Reading:
    """A reading with all that it rests on. A guessed role counts only if the `rule` wouldn't apply without it."""
    named = (*rule.subject, *rule.target) if rule else ()
    guesses = (p.guess for p in pieces if p.guess and p.is_a(*named) and not p.thing.is_a(*named))
    assumptions = dict.fromkeys([*guesses, *(doubt for piece in pieces for doubt in piece.doubts), *assuming])
    things = [piece.thing for piece in pieces]
    return Reading(round(value, PLACES), things, words or {}, line, (), tuple(assumptions), figures or {})


def height_doubts(*pieces: Piece) -> list[str]:
    typical = (p for p in pieces if "height" in p.thing.assumed or (p.thing.opening and p.thing.opening.sill is None))
    return [f"a typical {'height' if p.thing.opening else 'size'} for the {p.thing.name}" for p in typical]
