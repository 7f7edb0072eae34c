"""Wishes: how far a sketch is from one, and whether a finished room meets it. Custom has standing wishes too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from roomwise.rooms import relations
from roomwise.rooms.boxes import Columns, Floats
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import turn
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.layout.brief import Wish
from roomwise.tools.layout.customs import Affinity
from roomwise.tools.layout.estimates import FAR_M
from roomwise.tools.layout.sketches import Cast, Sketches
from roomwise.tools.layout.viewing import strain

WEIGHT = 8.0
AWAY_M = 1.5
OFF_THE_WALL_M = 0.4
_CLEAR_M = 0.9  # how far a piece must be from standing as it was wished not to
_FEW = 4
_KNEE_M = 0.58
_WITHIN_M = {"beside": relations.BESIDE - 0.15, "near": relations.NEAR - 0.1, "against": relations.TOUCHING - 0.02}


@dataclass(frozen=True)
class Pull:
    """A wish as a cost, on the units in some columns."""

    wish: Wish
    subjects: Columns
    targets: Columns
    weight: float = WEIGHT
    step: float = 0.4  # the share of the weight that any miss at all costs
    view: float | None = None

    def __call__(self, sketches: Sketches) -> Floats:
        wish, one, targets = self.wish, self.subjects[:, None], self.targets
        if _is_of_the_room(wish):
            misses = _from_the_room(sketches, wish, self.subjects)
        else:
            counted = (one != targets) & sketches.present[:, None, targets]
            each = _from_another(sketches, wish, one, targets)
            each = each + _spoils(sketches, one, targets, self.view) if self.view else each
            every = wish.relation == "away_from"
            misses = (each * counted).max(axis=2) if every else np.where(counted, each, FAR_M).min(axis=2)
            misses = misses * counted.any(axis=2)
        misses = np.maximum(_CLEAR_M - misses, 0) if wish.negated else misses
        shares = self.step * (misses > 0) + (1 - self.step) * misses / (misses + 0.7)
        return np.asarray(self.weight * (shares * sketches.present[:, self.subjects]).mean(axis=1))

    def on(self, column: int, sketches: Sketches) -> Floats:
        """On one subject, by a few of the targets: cheap enough for hundreds of sketches."""
        targets = self.targets[sketches.present[0, self.targets] & (self.targets != column)][:_FEW]
        if not len(targets) and not _is_of_the_room(self.wish):
            return np.zeros(len(sketches))
        alone = replace(self, subjects=np.array([0]), targets=1 + np.arange(len(targets)))
        return alone(sketches.only(np.array([column, *targets])))


def wished(cast: Cast, wishes: tuple[Wish, ...]) -> Iterator[Pull]:
    for wish in wishes:
        subjects, targets = (_columns(cast, name) for name in (wish.subject, wish.to))
        if len(subjects) and (len(targets) or _is_of_the_room(wish)):
            yield Pull(wish, subjects, targets)


def customary(cast: Cast) -> Iterator[Pull]:
    for custom in cast.scene.ontology.terms(Affinity).values():
        subjects, targets = cast.find(custom.kind, custom.excluding), cast.find(custom.to)
        paired = not custom.to or (len(targets) and len({*subjects, *targets}) > 1)
        if len(subjects) and paired and cast.moves[[*subjects, *targets]].any():
            wish = Wish(custom.label, custom.relation, "others" if custom.to else "wall")
            yield Pull(wish, subjects, targets, custom.weight, 0.0, custom.within)


def _columns(cast: Cast, name: str) -> Columns:
    names = (name, "opening") if name == "door" else (name,)
    return np.flatnonzero([unit.answers_to(*names) for unit in cast.units])


def _is_of_the_room(wish: Wish) -> bool:
    return wish.to == "wall" or wish.relation in ("in_corner", "in_middle")


def _from_the_room(sketches: Sketches, wish: Wish, subjects: Columns) -> Floats:
    walls = np.minimum(sketches.walls[:, subjects], FAR_M)
    if wish.relation == "in_middle":
        middle = complex(*Floorspace.of(sketches.cast.scene).floor.centroid.coords[0])
        miss = np.abs(sketches.centres[:, subjects] - middle) - 0.3
    elif wish.relation == "in_corner":
        miss = np.maximum(walls[..., :2].min(axis=2), walls[..., 2:].min(axis=2)) - 0.15
    elif wish.relation == "away_from":
        miss = OFF_THE_WALL_M + 0.02 - walls.min(axis=2)
    elif wish.relation == "facing":
        miss = walls[..., 0] - relations.NEAR
    else:
        miss = walls.min(axis=2) - 0.05
    return np.maximum(miss, 0)


def _from_another(sketches: Sketches, wish: Wish, one: Columns, other: Columns) -> Floats:
    """In metres, roughly."""
    gaps = sketches.gaps[:, one, other]
    if wish.relation == "away_from":
        return np.maximum(AWAY_M + 0.02 - gaps, 0)
    if wish.relation in _WITHIN_M:
        return np.maximum(gaps - _WITHIN_M[wish.relation], 0)
    if wish.relation == "facing":
        return _off_line(sketches, one, other)
    if wish.relation == "behind":
        return _off_line(sketches, other, one, -1) + np.maximum(0.8 - sketches.turn[:, one, other].real, 0)
    if wish.relation == "opposite":
        return _off_line(sketches, other, one) + np.maximum(sketches.turn[:, one, other].real + 0.8, 0)
    return _off_line(sketches, other, one) + np.maximum(gaps - (0.3 if wish.relation == "under" else 0.9), 0)


def _spoils(sketches: Sketches, screens: Columns, seats: Columns, within: float) -> Floats:
    """A view is the worse for being long or very short, and for each thing above knee height that stands in it."""
    cast = sketches.cast
    lane = (sketches.aside[:, seats] < -0.25) & (sketches.local[:, seats].imag > 0) & cast.solid & (cast.tops > _KNEE_M)
    nearest = np.where(lane, sketches.ahead[:, seats], FAR_M).min(axis=2)
    hidden = nearest[:, None] < sketches.ahead[:, seats, screens] - 0.05
    return np.asarray(hidden + strain(sketches.gaps[:, screens, seats], within))


def _off_line(sketches: Sketches, viewer: Columns, seen: Columns, way: int = 1) -> Floats:
    """How far the other is from lying squarely ahead, or behind."""
    local, half = sketches.local[:, viewer, seen], sketches.cast.half_width
    slack = np.maximum(np.minimum(half[viewer], half[seen]) / 2, np.abs(half[viewer] - half[seen]))
    behind = np.maximum(sketches.cast.half_depth[viewer] - way * local.imag, 0)
    return np.asarray(np.maximum(np.abs(local.real) - slack, 0) + behind)


def is_met(scene: Scene, wish: Wish) -> bool:
    subjects, targets = _things(scene, wish.subject), _things(scene, wish.to)
    return bool(subjects) and all(
        _holds(scene, one, wish, [t for t in targets if t is not one]) != wish.negated for one in subjects
    )


def _things(scene: Scene, name: str) -> list[Thing]:
    if name in scene.things:
        return [scene.things[name]]
    return [piece.thing for piece in Floorspace.of(scene).find((name, "opening") if name == "door" else (name,))]


def _holds(scene: Scene, one: Thing, wish: Wish, targets: list[Thing]) -> bool:
    if wish.relation != "away_from":
        others: list[Thing | None] = [None] if _is_of_the_room(wish) else [*targets]
        if wish.relation == "opposite":  # and not merely off to one side, in its view
            others = [other for other in others if other and _are_opposed(scene, one, other)]
        return any(relations.holds(scene, one, wish.relation, other) for other in others)
    if not one.box:
        return False
    if wish.to == "wall":
        return bool(Floorspace.of(scene).floor.boundary.distance(one.box.footprint) >= OFF_THE_WALL_M)
    gaps = shapely.distance(one.box.footprint, [target.box.footprint for target in targets if target.box])
    return bool(len(gaps) and gaps.min() >= AWAY_M)


def _are_opposed(scene: Scene, one: Thing, other: Thing) -> bool:
    first, second = relations.oriented(scene, one), relations.oriented(scene, other)
    return bool(first and second and abs(turn(first.yaw - second.yaw)) > 120)
