"""Where a wall over 4 m might be divided, and the 16-bit code of each stretch between those places."""

import math
from bisect import bisect
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from roomwise.models.layout.walls import Floats, Integers, Ring, Surface, pack

LONG = 4.0
CODE = (3, 6, 7)  # bits: the mark that ends the stretch, its length and the room's depth before it, in decimetres
_APART = 0.4  # between candidates
_STEP = 1.5  # the longest stretch without one
_SHORTEST = 0.8  # of the parts: no group is narrower


class Mark(IntEnum):
    """What puts a candidate there. The first three are projected across the room. Of two close, the earlier stays."""

    CORNER = 0
    JAMB = 1
    MIDDLE = 2
    STEP = 3
    END = 4


class LongWall(NamedTuple):
    segment: int
    stops: Floats  # metres along it: the candidates, then its end
    marks: Integers  # one for each stop
    depths: Floats  # of the room, before the stretch that leads to each stop

    @property
    def codes(self) -> Integers:
        return pack(CODE, self.marks, np.diff(self.stops, prepend=0) * 10, self.depths * 10)

    @property
    def mirrored(self) -> "LongWall":
        stops = self.stops[-1] - np.r_[self.stops[-2::-1], 0]
        return LongWall(self.segment, stops, np.r_[self.marks[-2::-1], Mark.END], self.depths[::-1])


def long_walls(ring: Ring) -> list[LongWall]:
    """Doors stay whole, however wide."""
    long = np.flatnonzero((ring.lengths > LONG + 1e-6) & (ring.surfaces < Surface.PASSAGE))
    if not len(long):
        return []
    bends = np.abs(ring.headings - np.roll(ring.headings, 1)) > 1e-3
    marks = np.r_[np.where(bends, Mark.CORNER, Mark.JAMB), np.full(len(ring), Mark.MIDDLE)]
    local = ring.local(np.r_[ring.starts, ring.starts + ring.runs / 2])
    found = []
    for segment in long.tolist():
        length, heading, seen = float(ring.lengths[segment]), ring.headings[segment], local[:, segment]
        over = (seen.imag > _APART) & (seen.real > 0) & (seen.real < length)
        feet = ring.starts[segment] + seen.real[over] * heading
        in_sight = ring.cast(feet, np.full(len(feet), heading * 1j))[1] > seen.imag[over] - _APART
        stops, kinds = _spaced(length, marks[over][in_sight].tolist(), seen.real[over][in_sight].tolist())
        middles = ring.starts[segment] + (stops - np.diff(stops, prepend=0) / 2) * heading
        found.append(LongWall(segment, stops, kinds, ring.cast(middles, np.full(len(stops), heading * 1j))[1]))
    return found


def _spaced(length: float, marks: list[int], places: list[float]) -> tuple[Floats, Integers]:
    """Drops the candidates that crowd others, and adds steps where there are none."""
    kept: dict[float, int] = {0.0: Mark.END, length: Mark.END}
    for mark, place in sorted(zip(marks, places, strict=True)):
        if all(abs(place - other) >= _APART for other in kept):
            kept[place] = mark
    for start, end in pairwise(sorted(kept)):
        steps = math.ceil((end - start) / _STEP - 1e-6)
        kept.update({start + (end - start) * step / steps: Mark.STEP for step in range(1, steps)})
    stops = sorted(kept)[1:]
    return np.array(stops), np.array([kept[stop] for stop in stops], np.int64)


def choose(wall: LongWall, chances: Floats) -> list[float]:
    """The likeliest candidates: all that are more likely than not, and as many more as leave no part over 4 m."""
    cuts = [0.0, float(wall.stops[-1])]
    for candidate in np.argsort(-chances[: len(wall.stops) - 1], kind="stable"):
        at = bisect(cuts, place := float(wall.stops[candidate]))
        before, after = cuts[at - 1], cuts[at]
        if min(place - before, after - place) >= _SHORTEST and (chances[candidate] > 0.5 or after - before > LONG):
            cuts.insert(at, place)
    return cuts[1:-1]


def divided(ring: Ring, walls: Sequence[LongWall], chances: Sequence[Floats]) -> Ring:
    cuts = [(wall.segment, cut) for wall, each in zip(walls, chances, strict=True) for cut in choose(wall, each)]
    return ring.split(np.array([cut[0] for cut in cuts], np.int64), np.array([cut[1] for cut in cuts]))
