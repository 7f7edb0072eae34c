"""Finds up to a few really different layouts: a search for each, whose finalists the real rules rank."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from random import Random

import numpy as np

from roomwise import limits, wording
from roomwise.errors import TooLarge
from roomwise.models.search import Schedule, search
from roomwise.rooms.boxes import Mask
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout import checking, scoring, wishes
from roomwise.tools.layout.brief import Brief, Layout, Proposal, Solution, Unplaced
from roomwise.tools.layout.costing import OUT, Costing, State
from roomwise.tools.layout.dressing import Dressing
from roomwise.tools.layout.inventory import Inventory, Unit
from roomwise.tools.layout.problem import Arranging
from roomwise.tools.layout.site import Site
from roomwise.tools.layout.slots import Ground
from roomwise.tools.registry import Unanswerable

EVALUATIONS = 70  # for each layout
STARTS = 6
FINALISTS = 4
RETRIES = 3  # more searches, while something is left out
MOVED_M = 1.0  # a piece stands elsewhere if it is this far off, or turned
DIFFERENT = 0.3  # the share of the furniture, by area, that stands elsewhere in a really different layout
_WORSE = 6.0  # an alternative that costs this much more than the best isn't worth showing


@dataclass(frozen=True)
class _Finalist:
    state: State
    layout: Layout
    cost: float
    placed: frozenset[Piece]


def solve(
    context: Context, brief: Brief, most: int = 3, seed: int = 0, proposals: Sequence[Proposal] | None = None
) -> Solution:
    """Every layout meets the hard limits. There is none only if nothing that was to be placed fits."""
    if not context.scene.floor:
        raise Unanswerable("I can't lay a room out without its shape.", missing="the room's size")
    inventory = Inventory(context.scene, brief, context.constraints.keep)
    if len(inventory.units) > limits.LAYOUT_PIECES:
        raise TooLarge(f"A layout can hold at most {limits.LAYOUT_PIECES} standing pieces, doors and windows.")
    return _Solver(context, brief, inventory, Random(seed), proposals or ()).solution(most)


class _Solver:
    def __init__(
        self, context: Context, brief: Brief, inventory: Inventory, random: Random, proposals: Sequence[Proposal]
    ) -> None:
        self.context, self.brief, self.inventory = context, brief, inventory
        self.random, self.proposals = random, proposals
        self.site = Site(inventory)
        self.ground = Ground(inventory, self.site, brief, scoring.route_width(inventory.scene, brief.profile))
        self.weights = scoring.weights(inventory.scene, brief.profile)
        self.costing = Costing(self.ground, self.weights)
        self.problem = Arranging(self.costing)
        self.trace: list[float] = []

    def solution(self, most: int) -> Solution:
        found = [self._best()]
        for _ in range(RETRIES):
            if self._could_fit(found[0].state):
                found = [min(found[0], self._best(found[0].state), key=lambda one: one.cost)]
        for _ in range(most - 1):
            if self._bar(found):
                found.append(self._best())
        best, *others = sorted(found, key=lambda one: one.cost)
        kept = [best]
        for one in others:
            fair = one.placed == best.placed and one.cost < best.cost + _WORSE
            if fair and all(self._difference(one.state, other.state) >= DIFFERENT for other in kept):
                kept.append(one)
        unplaced = [*self.inventory.unplaced, *self._unplaced(best)]
        kept.sort(key=lambda one: (len(one.layout.unmet), -one.layout.score))
        layouts = [one.layout for one in kept] if best.placed or not unplaced else []
        return Solution(layouts, unplaced, self._faults(), len(self.trace), list(accumulate(self.trace, min)))

    def _best(self, *known: State) -> _Finalist:
        """One search, and the best of its finalists by the real rules."""
        problem, empty = self.problem, (OUT,) * len(self.ground.groups)
        verdicts, states = self.costing.verdicts, []
        if problem.leaders:
            seen = set(verdicts)
            starts = [*known, *(problem.start(self.random, self.proposals) for _ in range(STARTS))]
            budget = min(EVALUATIONS * (2 if known else 1), 14 * len(problem.groups) * (1 + len(known)))
            schedule = Schedule(budget, energy=1.0, population=3, chain=8, crossing=0.3, coldest=0.02)
            result = search(problem, starts, schedule, self.random.getrandbits(32))
            self.trace += result.trace
            states = [result.best, problem.mended(result.best), *(state for state in verdicts if state not in seen)]
        valid = sorted({state for state in states if verdicts[state].valid}, key=lambda s: (verdicts[s].cost, s))
        judged = (finalist for state in self._varied([*valid, empty]) if (finalist := self._judged(state)))
        return min(islice(judged, FINALISTS), key=lambda one: one.cost)

    def _varied(self, states: Sequence[State]) -> Iterator[State]:
        """Skips those that hardly differ from an earlier one, or that leave out more; but never the last."""
        given: list[State] = []
        for state in states[:60]:
            if all(self._difference(state, other, 0.25) > 0.02 for other in given):
                given.append(state)
                yield state
        yield states[-1]

    def _judged(self, state: State) -> _Finalist | None:
        dressing = Dressing(self.ground, self.costing.sketch(state))
        dressing.trim()
        scene = Scene(dressing.room(), self.inventory.scene.ontology)
        if any(slot != OUT for slot in state) and not checking.is_valid(
            scene, self.inventory, self.site, self.costing.hard
        ):
            return None
        loss = scoring.loss(replace(self.context, scene=scene), self.weights)
        met = tuple(wish for wish in self.brief.wishes if wishes.is_met(scene, wish))
        unmet = tuple(wish for wish in self.brief.wishes if wish not in met)
        verdict = self.costing.verdict(state)
        bare = sum(piece not in dressing.boxes for piece, _ in self.inventory.trimmings)
        cost = loss + 0.5 * verdict.taste + verdict.lost + wishes.WEIGHT * (len(unmet) + bare)
        return _Finalist(state, Layout(scene.room, scoring.score_of(loss), met, unmet), cost, frozenset(dressing.boxes))

    def _could_fit(self, state: State) -> bool:
        present = self.costing.sketch(state).present[0]
        return any(not present[group.columns[0]] and len(group.slots.costs) for group in self.ground.groups)

    def _difference(self, one: State, other: State, moved: float = MOVED_M) -> float:
        """The share of the furniture's area that has nothing of its kind and size standing so in the other layout."""
        cast, first, second = self.costing.cast, self.costing.sketch(one), self.costing.sketch(other)
        same = self._is_same(first.centres.T, first.axes.T, second.centres, second.axes, moved) & cast.alike
        areas = cast.half_width * cast.half_depth * cast.moves
        return float(areas @ ~same.any(axis=1) / (areas.sum() or 1))

    @staticmethod
    def _is_same(centres: np.ndarray, axes: np.ndarray, others: np.ndarray, turned: np.ndarray, moved: float) -> Mask:
        return np.asarray((np.abs(centres - others) < moved) & (np.abs((axes / turned).real) > 0.7))

    def _bar(self, found: Sequence[_Finalist]) -> bool:
        """Keeps the largest group that has anywhere else to go from where its like have stood."""
        groups, cast = self.ground.groups, self.costing.cast
        sketches = [self.costing.sketch(one.state) for one in found]
        placed = [i for i in self.problem.leaders if found[0].state[i] != OUT and not groups[i].lead.stays]
        for index in sorted(placed, key=lambda i: (not groups[i].in_rows, -groups[i].lead.frame.footprint.area)):
            slots, alike = groups[index].slots, cast.alike[groups[index].columns[0]]
            if groups[index].in_rows:
                used = [slots.patterns[one.state[index]] for one in found if one.state[index] != OUT]
                barred = np.isin(slots.patterns, used)
            else:
                centres, axes = (
                    np.concatenate([getattr(s, name)[0, alike] for s in sketches]) for name in ("centres", "axes")
                )
                barred = self._is_same(slots.centres[:, :1], slots.axes[:, :1], centres, axes, MOVED_M).any(axis=1)
            if (slots.costs[~barred] < slots.costs.min() + 2).any():
                self.problem.barred = {i: barred for i in placed if groups[i].slots is slots}
                return True
        return False

    def _unplaced(self, best: _Finalist) -> Iterator[Unplaced]:
        items = self.inventory.items
        for unit in (unit for unit in self.inventory.movers if unit.piece not in best.placed):
            yield Unplaced(items[unit.piece.thing.id], self._why(unit))
            base = f"the {unit.piece.thing.name}"
            yield from (Unplaced(items[p.thing.id], f"it goes on {base}, which is left out") for p in unit.cargo)
        lacks = {"flat": "the floor has no space that large", "surface": "there is no free top to put it on"}
        for piece, _ in self.inventory.trimmings:
            if piece not in best.placed:
                yield Unplaced(items[piece.thing.id], lacks.get(piece.mount, "there is no free wall for it"))

    def _why(self, unit: Unit) -> str:
        units = self.context.units
        if any(group.lead is unit and len(group.slots.costs) for group in self.ground.groups):
            return f"I found no place for it that leaves a route {units.length(self.ground.route)} wide to everything"
        size = units.size(*unit.frame.size[:2])
        return f"at {size}, it fits nowhere between the walls, clear of the doors, the windows and what stays"

    def _faults(self) -> list[str]:
        width = self.context.units.length(self.ground.route)
        cut_off = (
            f"no route {width} wide leads {'in from' if piece.thing.opening else 'to'} the {piece.thing.name}"
            for piece in self.costing.hard.cut_off
        )
        faults = dict.fromkeys([*self.site.faults(self.context.units), *cut_off])
        return [wording.capital(f"{fault}.") for fault in faults]
