"""What makes two layouts really different, and how a search is kept from finding the same one again."""

import math
from collections.abc import Sequence

import numpy as np

from roomwise.rooms.boxes import Mask, Points
from roomwise.tools.layout.costing import OUT, Costing, State

MOVED = 0.3  # a piece stands elsewhere if it is turned, or off by this share of the room's breadth
DIFFERENT = 0.3  # the share of the furniture, by area, that stands elsewhere in a really different layout
_DEARER = 2.0  # a group whose other slots all cost this much more has nowhere else to go


def difference(costing: Costing, one: State, other: State, moved: float = MOVED) -> float:
    """The share of the furniture's area that has nothing of its kind standing so in the other layout."""
    cast, first, second = costing.cast, costing.sketch(one), costing.sketch(other)
    same = _is_same(first.centres.T, first.axes.T, second.centres, second.axes, moved * _breadth(costing)) & cast.alike
    areas = cast.half_width * cast.half_depth * cast.moves
    return float(areas @ ~same.any(axis=1) / (areas.sum() or 1))


def _breadth(costing: Costing) -> float:
    return min(math.sqrt(costing.ground.site.floor.area), 8.0)


def _is_same(centres: Points, axes: Points, others: Points, their_axes: Points, moved: float) -> Mask:
    return np.asarray((np.abs(centres - others) < moved) & (np.abs((axes / their_axes).real) > 0.7))


def barred(costing: Costing, found: Sequence[State], spared: int = 0) -> dict[int, Mask]:
    """For the largest groups, the slots where their like have stood: enough groups to make a difference.

    What a wish holds in place comes last, and the `spared` largest are passed over.
    """
    groups, cast = costing.groups, costing.cast
    areas = cast.half_width * cast.half_depth * cast.moves
    sketches = [costing.sketch(state) for state in found]
    centres, axes = np.vstack([s.centres for s in sketches]), np.vstack([s.axes for s in sketches])
    wished = [wish.subject for wish in costing.ground.brief.wishes]
    placed = [index for index, slot in enumerate(found[0]) if slot != OUT and not groups[index].lead.stays]
    placed.sort(key=lambda i: (not groups[i].in_rows, groups[i].lead.answers_to(*wished), -areas[groups[i].columns[0]]))
    bars: dict[int, Mask] = {}
    for index in placed[spared:]:
        group, slots = groups[index], groups[index].slots
        if not group.in_rows and sum(areas[groups[i].columns].sum() for i in bars) >= DIFFERENT * areas.sum():
            break
        if group.in_rows:
            used = np.isin(slots.patterns, [slots.patterns[state[index]] for state in found if state[index] != OUT])
        else:
            alike = cast.alike[group.columns[0]]
            stood = centres[:, alike].ravel(), axes[:, alike].ravel()
            same = _is_same(slots.centres[:, :1], slots.axes[:, :1], *stood, MOVED * _breadth(costing))
            used = np.asarray(same.any(axis=1))
        if (slots.costs[~used] < slots.costs.min() + _DEARER).any():
            bars[index] = used
    return bars
