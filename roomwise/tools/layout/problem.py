"""Laying out, as a problem for the SA/GA search. A state gives each group a slot, and no move makes two collide."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from roomwise.rooms.boxes import Columns, Floats, Mask
from roomwise.tools.layout.brief import Span
from roomwise.tools.layout.costing import OUT, Costing, State
from roomwise.tools.layout.site import TOUCH_M
from roomwise.tools.layout.sketches import Sketches
from roomwise.tools.layout.slots import Group

TRIES = 32  # slots that are weighed for one move, in a room of ordinary size
START_TRIES = 8
DRAWN = 160  # slots that are drawn to find that many free ones
_WHIM = 0.6  # a slot that costs this much more is drawn a third as often
_PAIRS = 24_000  # bounds the work of one move in a room of many things
_INSISTING = 0.2  # the share of moves in which a group may take a place that is already taken
_RETRIED = 8  # groups; trying all again after each removal would grow with the square of their number
_DOUBT = 0.002  # the weight of a slot that the classifier doesn't propose


class Arranging:
    def __init__(self, costing: Costing) -> None:
        self.costing, self.groups, self.cast = costing, costing.groups, costing.cast
        self.barred: dict[int, Mask] = {}  # slots that are not to be used, by group
        self._tries = int(np.clip(_PAIRS // (1 + len(self.cast.units) ** 2), 4, TRIES))
        own = {group.lead: index for index, group in enumerate(self.groups)}
        self._followers = [[own[unit] for unit in group.attendants] for group in self.groups]
        self._watching = [own[unit] for unit in costing.ground.watching or () if not unit.stays]
        self.leaders = sorted(set(own.values()) - {index for some in self._followers for index in some})

    def cost(self, solution: State) -> float:
        return self.costing.verdict(solution).cost

    def start(self, random: Random, proposals: Sequence[Span] = (), tries: int = START_TRIES) -> State:
        """The groups in order of need, each at the best of a few slots, drawn by the proposals if there are any."""
        state = (OUT,) * len(self.groups)
        for index in self.leaders:
            state = self._settle(state, index, 0.3, random, _proposed(self.groups[index], proposals), tries)
        return state

    def perturb(self, solution: State, temperature: float, random: Random) -> State:
        """Lifts a group or a few, and puts them back; one that was left out goes first."""
        sketch = self.costing.sketch(solution)
        absent = [i for i, group in enumerate(self.groups) if not sketch.present[0, group.columns[0]]]
        loose = [i for i, slot in enumerate(solution) if slot != OUT and i not in self.leaders]
        rowed = [i for i in self.leaders if self.groups[i].in_rows]
        movable = [*(i for i in self.leaders if i not in rowed), *random.sample(rowed, min(len(rowed), 1)), *loose]
        draw = random.random()
        if absent and draw < 0.5:
            first = random.choice(absent)
            first = next((i for i in self.leaders if first in self._followers[i]), first) if draw < 0.25 else first
            lifted = [first, *random.sample(movable, min(len(movable), random.choice((1, 2, 3))))]
        elif not self.costing.verdict(solution).valid and draw > 0.8:
            return self._lifted(solution, [random.choice(movable)])
        elif draw < _INSISTING and not rowed and self.leaders:
            return self._insisted(solution, random.choice([*self.leaders, *self._watching[1:] * 3]), random)
        elif draw > 0.7:
            index = random.choice(movable)
            return self._settle(solution, index, temperature, random, self._near(index, solution[index]))
        else:
            lifted = random.sample(movable, min(len(movable), random.choice((1, 1, 2, 2, 3))))
        if len(self._watching) == 2 and self._watching[0] in lifted:  # a sofa takes its screen along
            lifted = [each for index in lifted for each in (self._watching if index in self._watching else [index])]
        state = self._lifted(solution, lifted)
        for index in dict.fromkeys(lifted):
            state = self._settle(state, index, temperature, random)
        return state

    def cross(self, one: State, other: State, random: Random) -> State:
        """Some groups as they stand in one parent, and the rest as in the other, or wherever they still fit."""
        given = [i for i in self.leaders if random.random() < 0.5 and one[i] != other[i] and not self.groups[i].in_rows]
        state = self._lifted(one, given)
        for index in given:
            slots = np.array([other[index]])
            fits = other[index] != OUT and self._free(self.costing.sketch(state), index, slots)[0]
            state = self._put(state, index, other[index], random) if fits else self._settle(state, index, 0.1, random)
        return state

    def mended(self, state: State) -> State:
        """Valid, by leaving out whatever it costs least to."""
        rises: dict[int, float] = {}  # in cost, when each group was last left out
        while not self.costing.verdict(state).valid and (placed := [i for i, s in enumerate(state) if s != OUT]):
            tried = sorted(sorted(placed, key=rises.__getitem__)[:_RETRIED]) if rises else placed
            rises |= {index: self.cost(self._lifted(state, [index])) - self.cost(state) for index in tried}
            state = self._lifted(state, [min(tried, key=rises.__getitem__)])
        return state

    def _insisted(self, state: State, index: int, random: Random) -> State:
        """A group has first choice after the sofa and its screen. Whatever stood there goes elsewhere."""
        first = self._watching[: self._watching.index(index)] if index in self._watching else self._watching
        others = [i for i in self.leaders if i != index and i not in first]
        new, ousted = self._settle(self._lifted(state, others), index, 0.1, random), []
        for other in others:
            if state[other] != OUT and self._free(self.costing.sketch(new), other, np.array([state[other]]))[0]:
                new = (*new[:other], state[other], *new[other + 1 :])
            else:
                ousted.append(other)
        for other in others:
            new = (
                self._settle(new, other, 0.1, random) if other in ousted else self._put(new, other, new[other], random)
            )
        return new

    def _lifted(self, state: State, indices: Iterable[int]) -> State:
        gone = {each for index in indices for each in (index, *self._followers[index])}
        return tuple(OUT if index in gone else slot for index, slot in enumerate(state))

    def _near(self, index: int, slot: int) -> Floats | None:
        if slot == OUT:
            return None
        centres = self.groups[index].slots.centres[:, 0]
        return np.asarray(-np.abs(centres - centres[slot]) / 0.15)

    def _settle(
        self, state: State, index: int, heat: float, random: Random, bias: Floats | None = None, tries: int = TRIES
    ) -> State:
        """Moves a group to the best of some free slots, give or take the heat. `bias` is a log weight for the draw."""
        state, group = self._lifted(state, [index]), self.groups[index]
        sketch = self.costing.sketch(state)
        if sketch.present[0, group.columns[0]] and not group.lead.stays:  # its lead holds it
            return state
        noise, pattern = np.random.default_rng(random.getrandbits(64)), self._pattern(state, group)
        free = self._drawn(sketch, index, pattern, noise, bias)[: min(tries, self._tries) if pattern is None else 1]
        if len(free) < 2:
            return self._put(state, index, int(free[0]) if len(free) else OUT, random)
        costs = self.costing.estimate(_tried(sketch, group, free)) + group.slots.costs[free]
        return self._put(state, index, int(free[(costs - heat * noise.gumbel(size=len(free))).argmin()]), random)

    def _drawn(
        self, sketch: Sketches, index: int, pattern: int | None, noise: np.random.Generator, bias: Floats | None
    ) -> Columns:
        """Free slots in a random order that favours the cheap and the wished for. Rows are filled from the front."""
        group, slots = self.groups[index], self.groups[index].slots
        choosiness = _WHIM if not group.in_rows else _WHIM / 10 if pattern is None else 0.001
        keenness = noise.gumbel(size=len(slots.costs)) - slots.costs / choosiness + (0 if bias is None else bias)
        order = np.argsort(-keenness)
        order = order if pattern is None else order[slots.patterns[order] == pattern]
        order = order[~self.barred[index][order]] if index in self.barred else order
        pulls = [pull for pull in self.costing.pulls if group.columns[0] in pull.subjects and not group.in_rows]
        drawn = order[: DRAWN * (3 if pulls else 1)]
        free = drawn[self._free(sketch, index, drawn)]
        if len(free) < 4 and len(order) > len(drawn):
            free = order[self._free(sketch, index, order)][:DRAWN]
        if not pulls or len(free) < 2:
            return free
        tried = _tried(sketch, group, free)
        pulled = sum(pull.on(group.columns[0], tried) for pull in pulls)
        return np.asarray(free[np.argsort(pulled / _WHIM - keenness[free])])

    def _put(self, state: State, index: int, slot: int, random: Random) -> State:
        """The attendants that the slot's form leaves out then find places of their own."""
        state = (*state[:index], slot, *state[index + 1 :])
        for column, follower in enumerate(self._followers[index], 1):
            if slot == OUT or not self.groups[index].slots.present[slot, column]:
                state = self._settle(state, follower, 0.05, random)
        return state

    def _free(self, sketch: Sketches, index: int, rows: Columns) -> Mask:
        """Which slots touch nothing that has been placed."""
        group, cast = self.groups[index], self.cast
        slots, others = group.slots, np.flatnonzero(sketch.present[0] & cast.moves)
        axes, own = slots.axes[rows, :, None], sketch.axes[0, others]
        offsets, turn = sketch.centres[0, others] - slots.centres[rows, :, None], own * axes.conj()
        cos, sin = np.abs(turn.real), np.abs(turn.imag)
        width, depth = cast.half_width[group.columns, None], cast.half_depth[group.columns, None]
        wide, deep = cast.half_width[others] - TOUCH_M / 2, cast.half_depth[others] - TOUCH_M / 2
        mine, theirs = offsets * axes.conj(), offsets * own.conj()
        hit = (np.abs(mine.real) < width + wide * cos + deep * sin) & (
            np.abs(mine.imag) < depth + wide * sin + deep * cos
        )
        hit &= np.abs(theirs.real) < wide + width * cos + depth * sin
        hit &= np.abs(theirs.imag) < deep + width * sin + depth * cos
        return np.asarray(~(hit & cast.moves[group.columns, None]).any(axis=(1, 2)))

    def _pattern(self, state: State, group: Group) -> int | None:
        """The set of rows in which the group's like already stand."""
        peers = zip(self.groups, state, strict=True) if group.in_rows else ()
        like = (
            peer.slots.patterns[slot]
            for peer, slot in peers
            if slot != OUT and peer.in_rows and peer.slots is group.slots
        )
        return next(map(int, like), None)


def _tried(sketch: Sketches, group: Group, rows: Columns) -> Sketches:
    return sketch.varied(group.columns, tuple(array[rows] for array in group.slots.places))


def _proposed(group: Group, proposals: Sequence[Span]) -> Floats | None:
    """The log of the probability that the classifier gives the group's role on the wall behind each slot."""
    spans = [span for span in proposals if span.role == group.lead.grouping.id and span.start != span.end]
    if not spans or group.in_rows:
        return None
    axes = group.slots.axes[:, :1]
    backs = group.slots.centres[:, :1] - 1j * axes * group.lead.frame.size[1] / 2
    starts, ends = (
        np.array([complex(*point) for point in points])
        for points in zip(*((s.start, s.end) for s in spans), strict=True)
    )
    lengths = np.abs(ends - starts)
    local = (backs - starts) * lengths / (ends - starts)
    off = np.hypot(local.real - np.clip(local.real, 0, lengths), local.imag)
    near = np.exp(-off / (1.5 if group.lead.grouping.stands == "anywhere" else 0.3))
    return np.asarray(np.log(_DOUBT + (near * [span.probability for span in spans]).max(axis=1)))
