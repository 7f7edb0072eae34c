"""One layout at a time: a search on the estimates, whose finalists are checked exactly and ranked by the real rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from roomwise.models.search import Schedule, search
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout import checking, scoring, variety, wishes
from roomwise.tools.layout.brief import Layout, Span
from roomwise.tools.layout.costing import OUT, Costing, State
from roomwise.tools.layout.dressing import Dressing
from roomwise.tools.layout.problem import Arranging
from roomwise.tools.layout.slots import Ground

SCHEDULE = Schedule(70, energy=1.0, population=3, chain=8, crossing=0.3, coldest=0.02)  # for each layout
PER_GROUP = 14  # a room of few things needs fewer
STARTS = 6
FINALISTS = 4
_SHORTLIST = 60
_TASTE = 0.5  # what custom counts for among finalists, beside the rules


@dataclass(frozen=True)
class Finalist:
    state: State
    layout: Layout
    cost: float
    taste: float  # how far it is from custom
    placed: frozenset[Piece]
    absent: int  # how many standing pieces it leaves out


class Refiner:
    def __init__(self, context: Context, ground: Ground, random: Random, proposals: Sequence[Span]) -> None:
        self.ground, self._context, self._random, self._proposals = ground, context, random, proposals
        self._weights = scoring.weights(ground.inventory.scene, ground.brief.profile)
        self.costing = Costing(ground, self._weights)
        self.problem = Arranging(self.costing)
        self.trace: list[float] = []

    def best(self, known: Finalist | None = None) -> Finalist:
        """With a `known` layout to better, the search is twice as long."""
        problem, verdicts, states = self.problem, self.costing.verdicts, []
        if problem.leaders:
            seen = set(verdicts)
            starts = [problem.start(self._random, self._proposals) for _ in range(STARTS)]
            budget = min(SCHEDULE.budget, PER_GROUP * len(problem.groups)) * (2 if known else 1)
            schedule = replace(SCHEDULE, budget=budget)
            result = search(problem, starts + ([known.state] if known else []), schedule, self._random.getrandbits(32))
            self.trace += result.trace
            states = [result.best, problem.mended(result.best), *(state for state in verdicts if state not in seen)]
        valid = sorted({state for state in states if verdicts[state].valid}, key=lambda s: (verdicts[s].cost, s))
        judged = list(islice(filter(None, map(self._judged, self._varied(valid))), FINALISTS))
        bare = None if judged else self._judged((OUT,) * len(problem.groups))
        return min(filter(None, (known, *judged, bare)), key=lambda one: one.cost)

    def _varied(self, states: Sequence[State]) -> Iterator[State]:
        """Skips those that hardly differ from an earlier one."""
        given: list[State] = []
        for state in states[:_SHORTLIST]:
            if all(variety.difference(self.costing, state, other, 0.04) > 0.02 for other in given):
                given.append(state)
                yield state

    def _judged(self, state: State) -> Finalist | None:
        """None if the room breaks a hard limit. With nothing placed, it can't."""
        inventory, verdict = self.ground.inventory, self.costing.verdict(state)
        dressing = Dressing(self.ground, self.costing.sketch(state))
        moved = bool(dressing.boxes)
        dressing.trim()
        scene = Scene(dressing.room(), inventory.scene.ontology)
        if moved and not checking.is_valid(scene, inventory, self.ground.site, self.costing.hard):
            return None
        loss = scoring.loss(replace(self._context, scene=scene), self._weights)
        met = tuple(wish for wish in self.ground.brief.wishes if wishes.is_met(scene, wish))
        unmet = tuple(wish for wish in self.ground.brief.wishes if wish not in met)
        untrimmed = sum(piece not in dressing.boxes for piece, _ in inventory.trimmings)
        cost = loss + _TASTE * verdict.taste + verdict.lost + wishes.WEIGHT * (len(unmet) + untrimmed)
        layout = Layout(scene.room, scoring.score_of(loss), met, unmet)
        absent = sum(unit.piece not in dressing.boxes for unit in inventory.movers)
        return Finalist(state, layout, cost, verdict.taste, frozenset(dressing.boxes), absent)
