"""What an arrangement costs: the rules' estimates, custom, the wishes, the routes, and whatever is left out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import Floats, Points, spread
from roomwise.rooms.geometry import Box
from roomwise.tools.layout import anchors, estimates, wishes
from roomwise.tools.layout.checking import walk
from roomwise.tools.layout.sketches import Cast, Sketches
from roomwise.tools.layout.slots import AWAY, Ground
from roomwise.tools.layout.walk import Walk, goal

State = tuple[int, ...]  # each group's slot
OUT = -1  # a group that has none

LEFT_OUT = 20.0  # the least that it costs to leave a unit out
BLOCKED = 400.0  # a door or fixture that is cut off
CIRCLE_POINTS = 700
_ODD_GAP_M = (0.12, 0.45)  # between neighbours: neither closed nor of use


@dataclass(frozen=True)
class Verdict:
    cost: float
    taste: float  # the part of the cost that no rule accounts for
    lost: float  # the part for what is left out
    valid: bool


class Costing:
    def __init__(self, ground: Ground, weights: Mapping[Criterion, float]) -> None:
        self.ground, self.groups = ground, ground.groups
        self.cast = cast = Cast.of(ground.inventory)
        self.empty = _empty(ground, cast)
        wished, customary = list(wishes.wished(cast, ground.brief.wishes)), list(wishes.customary(cast))
        self.pulls = [*wished, *customary]
        self._rules: list[estimates.Term] = [*estimates.terms(cast, weights), *wished]
        self._customs: list[estimates.Term] = [*customary, self._odd_gaps]
        self.worth: Floats = cast.moves * np.array([_worth(u.grouping.rank) for u in cast.units])
        self.hard = ground.walk
        routes = [(r.min or 0, w) for r, w in weights.items() if r.measure == "route-width" and r.general]
        width, self._ample_weight = max(routes, default=(0.0, 0.0))
        self._ample = walk(ground.inventory, ground.site, width) if width > ground.route else self.hard
        through = [(r.min or 0, w) for r, w in weights.items() if r.measure == "through-route" and self.hard.doors]
        self._through = [(Walk(ground.site, width, {}), weight) for width, weight in through]
        self._circles = [(estimates.bounds(r), w) for r, w in weights.items() if r.measure == "free-circle"]
        self._points, self._room = _open_floor(ground)
        self._shapes: dict[tuple[int, int], tuple[list[BaseGeometry], dict[int, BaseGeometry]]] = {}
        self._grown: dict[tuple[int, int, float], BaseGeometry] = {}
        self.verdicts: dict[State, Verdict] = {}

    def sketch(self, state: State) -> Sketches:
        arrays = [array.copy() for array in self.empty.arrays]
        for group, slot in zip(self.groups, state, strict=True):
            if slot != OUT:
                slots = group.slots
                here = slots.present[slot]
                for array, own in zip(arrays, slots.places, strict=True):
                    array[0, group.columns[here]] = own[slot, here]
        return Sketches(self.cast, *arrays)

    def estimate(self, sketches: Sketches) -> Floats:
        return np.asarray(sum(term(sketches) for term in (*self._rules, *self._customs)))

    def verdict(self, state: State) -> Verdict:
        if state not in self.verdicts:
            sketch = self.sketch(state)
            taste = sum(group.slots.costs[slot] for group, slot in zip(self.groups, state, strict=True) if slot != OUT)
            taste += sum(term(sketch)[0] for term in self._customs)
            lost = float(self.worth @ ~sketch.present[0])
            broken, narrow = self._routes(state)
            rules = sum(term(sketch)[0] for term in self._rules) + narrow + self._crowding(sketch)
            self.verdicts[state] = Verdict(float(taste + lost + broken + rules), float(taste), lost, not broken)
        return self.verdicts[state]

    def _odd_gaps(self, sketches: Sketches) -> Floats:
        """Pieces along a wall stand close together or well apart."""
        backed = sketches.firm & self.cast.solid & (sketches.walls[..., 1] < 0.05)
        odd = (sketches.gaps > _ODD_GAP_M[0]) & (sketches.gaps < _ODD_GAP_M[1]) & backed[:, None] & backed[..., None]
        return np.asarray(0.1 * odd.sum(axis=(1, 2)))

    def _crowding(self, sketch: Sketches) -> float:
        """By the rules on the largest circle of free floor, and a little for a larger one still."""
        here = sketch.firm[0] & self.cast.solid
        local = (self._points[:, None] - sketch.centres[0, here]) * sketch.axes[0, here].conj()
        x = np.maximum(np.abs(local.real) - self.cast.half_width[here], 0)
        y = np.maximum(np.abs(local.imag) - self.cast.half_depth[here], 0)
        circle = 2 * float(np.minimum(np.sqrt((x * x + y * y).min(axis=1, initial=np.inf)), self._room).max())
        misses = sum(weight * float(estimates.shortfall(circle, *limits)) for limits, weight in self._circles)
        return misses + 0.3 * max(0.0, 2.2 - circle)

    def _routes(self, state: State) -> tuple[float, float]:
        """The cost of what can't be reached, and of what is reached only by a narrow way."""
        placed = [(index, slot) for index, slot in enumerate(state) if slot != OUT]
        goals = {column: shape for stance in placed for column, shape in self._shapes_of(*stance)[1].items()}
        worth = self.worth[list(goals)]

        def broken(walk: Walk) -> float:
            region = self._region(walk, placed)
            missed = float(worth @ ~walk.reaches(region, list(goals.values())))
            return 1.2 * missed + BLOCKED * (walk.doors_missed(region) + walk.fixed_missed(region))

        narrow = sum(0.6 * w * bool(walk.doors_missed(self._region(walk, placed))) for walk, w in self._through)
        if not (cost := broken(self._ample)):
            return 0.0, narrow
        return cost if self._ample is self.hard else broken(self.hard), narrow + 0.2 * self._ample_weight

    def _region(self, walk: Walk, placed: list[tuple[int, int]]) -> BaseGeometry:
        for index, slot in placed:
            if (index, slot, walk.width) not in self._grown:
                self._grown[index, slot, walk.width] = walk.grown(self._shapes_of(index, slot)[0])
        return walk.region([self._grown[index, slot, walk.width] for index, slot in placed])

    def _shapes_of(self, index: int, slot: int) -> tuple[list[BaseGeometry], dict[int, BaseGeometry]]:
        """A stance's footprints, and each of its units' goals."""
        if (index, slot) not in self._shapes:
            group = self.groups[index]
            here = np.flatnonzero(group.slots.present[slot] & self.cast.moves[group.columns])
            boxes: dict[int, Box] = {int(column): group.box(slot, int(column)) for column in here}
            seats = [box.footprint for column, box in boxes.items() if group.slots.seats[slot, column]]
            goals = {
                int(group.columns[column]): goal(box, group.units[column].grouping.fronted, () if column else seats)
                for column, box in boxes.items()
                if not group.slots.seats[slot, column]
            }
            self._shapes[index, slot] = [box.footprint for box in boxes.values()], goals
        return self._shapes[index, slot]


def _worth(rank: int) -> float:
    """A bed outweighs several lamps."""
    return LEFT_OUT * (1 + max(0, 13 - rank) ** 2 / 16)


def _empty(ground: Ground, cast: Cast) -> Sketches:
    """The room with only what stays."""
    centres = np.array([[complex(*unit.frame.xy) for unit in cast.units]])
    axes = np.array([[anchors.axis_of(unit.frame) for unit in cast.units]])
    walls = np.full((1, len(cast.units), 4), np.inf)
    for column in np.flatnonzero(~cast.moves):
        walls[:, column] = ground.site.wall_depths(
            centres[:, column], axes[:, column], *cast.units[column].frame.size[:2]
        )
    centres[0, cast.moves] = AWAY * (1 + np.flatnonzero(cast.moves))
    return Sketches(cast, centres, axes, walls, ~cast.moves[None])


def _open_floor(ground: Ground) -> tuple[Points, Floats]:
    """Points on the floor, and how far each is from the walls."""
    floor, axis = ground.site.floor, anchors.main_axis(ground.site)
    middle, width, depth = anchors.bounds(ground.site, axis)
    step = math.sqrt(floor.area / CIRCLE_POINTS)
    points = middle + axis * np.add.outer(spread(width, step), 1j * spread(depth, step)).ravel()
    points = np.append(points, complex(*floor.representative_point().coords[0]))
    points = points[shapely.contains_xy(floor, points.real, points.imag)]
    room = np.asarray(shapely.distance(floor.boundary, shapely.points(points.real, points.imag)))
    roomy = room >= min(0.4, room.max())
    return points[roomy], room[roomy]
