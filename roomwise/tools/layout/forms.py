"""The shapes that a group can take: which attendants a lead piece has, and where they stand round it.

A place is given in the lead's frame, as complex numbers: x to its right, and y ahead of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from roomwise.ontology import Ontology
from roomwise.tools.layout.customs import Attendance
from roomwise.tools.layout.inventory import Unit
from roomwise.tools.layout.site import TOUCH_M, Shapes, footprints

TUCK = 0.45  # of its depth, by which a seat is pushed in where room is short
_HAIR_M = 0.01
_TUCKED, _LOPSIDED = 0.5, 0.6  # costs
_PLACE_M = 0.6  # of a table's edge, for each seat
_COUNTER_M = 1.1
_SITTING_M = 1.0  # the floor before a sofa that its armchairs flank


class Place(NamedTuple):
    unit: Unit
    centre: complex
    axis: complex  # the way that its width runs
    seat: bool = False


@dataclass(frozen=True)
class Form:
    places: tuple[Place, ...] = ()
    cost: float = 0.0


Retinue = dict[Attendance, list[Unit]]


def retinues(ontology: Ontology, units: Sequence[Unit]) -> dict[Unit, Retinue]:
    """Deals the attendants out to the leads in turn, each to the lead that has most room left for it."""
    found: dict[Unit, Retinue] = {}
    dealt: set[Unit] = set()
    for custom in sorted(ontology.terms(Attendance).values(), key=lambda custom: custom.rank):
        leads = [u for u in units if u not in dealt and _leads(u, custom) and not _is_attended(u, custom, units)]
        room = {lead: _capacity(lead, custom, found.get(lead, {})) for lead in leads}
        free = [u for u in units if not (u.stays or u in dealt or u in found or u in room)]
        fitting = [u for u in free if u.piece.is_a(*custom.kind) and not u.piece.is_a(*custom.excluding)]
        for unit in sorted(fitting, key=partial(_claim, custom, leads, fitting)):
            if open_ := [lead for lead in leads if room[lead] > 0]:
                lead = min(open_, key=lambda lead: (not _is_with(unit, lead), -room[lead], -lead.frame.size[0]))
                found.setdefault(lead, {}).setdefault(custom, []).append(unit)
                room[lead] -= 1
                dealt.add(unit)
    return found


def _claim(custom: Attendance, leads: Sequence[Unit], rivals: Sequence[Unit], unit: Unit) -> tuple[float, ...]:
    """First what stands there already. A lone seat is the odd one out, so that a set of chairs stays whole."""
    peers = sum(other.likeness == unit.likeness for other in rivals) if custom.arrangement == "seat" else 0
    return not any(_is_with(unit, lead) for lead in leads), unit.grouping.rank, peers, -unit.frame.size[0]


def _leads(unit: Unit, custom: Attendance) -> bool:
    if custom.arrangement == "run" and unit.stays:  # among fixtures, the rest fit in one by one
        return False
    return unit.piece.is_a(*custom.to)


def _is_with(unit: Unit, lead: Unit) -> bool:
    return bool(unit.frame.footprint.distance(lead.frame.footprint) < 0.4)


def _is_attended(lead: Unit, custom: Attendance, units: Sequence[Unit]) -> bool:
    """Whether a lead that stays has its one attendant already."""
    staying = (unit for unit in units if unit.stays and unit.piece.is_a(*custom.kind))
    return lead.stays and custom.count == 1 and any(_is_with(unit, lead) for unit in staying)


def _capacity(lead: Unit, custom: Attendance, retinue: Retinue) -> int:
    taken = sum(len(units) for other, units in retinue.items() if other.arrangement == custom.arrangement)
    seats = 2 * sum(_seats_along(length, 0.5) for length in lead.frame.size[:2])
    return min(custom.count, seats if custom.arrangement == "round" else custom.count) - taken


def _seats_along(length: float, seat: float) -> int:
    return max(1, int((length + 0.02) / (seat + 0.03)))


def forms(lead: Unit, retinue: Retinue) -> list[Form]:
    """Every mix of the ways to stand each sort of attendant. One that a form leaves out must find its own place."""
    choices = []
    for custom, units in retinue.items():
        ways = [*_ARRANGEMENTS[custom.arrangement](lead, units, custom.gap), Form()]
        choices.append([Form(way.places, way.cost + custom.bond * (len(units) - len(way.places))) for way in ways])
    mixes = (
        Form(tuple(p for way in mix for p in way.places), sum(way.cost for way in mix)) for mix in product(*choices)
    )
    return [form for form in mixes if not _is_cramped(form)]


def cell(lead: Unit, forms: Sequence[Form]) -> tuple[float, float]:
    """The width and depth of floor that a group takes in its best form."""
    places = (Place(lead, 0j, 1 + 0j), *min(forms, key=lambda form: form.cost).places)
    left, back, right, front = shapely.total_bounds(_shapes(places)).tolist()
    return right - left, front - back


def _shapes(places: Sequence[Place]) -> Shapes:
    width, depth = np.array([place.unit.frame.size[:2] for place in places]).T
    centres, axes = np.array([(place.centre, place.axis) for place in places], dtype=complex).T
    return footprints(centres, axes, width - TOUCH_M, depth - TOUCH_M)


def _is_cramped(form: Form) -> bool:
    """Whether the attendants run into each other."""
    if len(form.places) < 2:
        return False
    shapes = _shapes(form.places)
    return bool(shapely.intersects(shapes[:, None], shapes).sum() > len(shapes))


def _halves(unit: Unit) -> tuple[float, float]:
    return unit.frame.size[0] / 2, unit.frame.size[1] / 2


def _either_side(units: list[Unit], right: Sequence[Place]) -> Iterator[Form]:
    """`right` has each unit's place on the lead's right; the left is its mirror."""
    left = [Place(p.unit, -p.centre.conjugate(), p.axis.conjugate()) for p in right]
    if len(units) > 1:
        yield Form((left[0], right[1]))
    yield from (Form((left[0],)), Form((right[0],)))


def _beside(lead: Unit, units: list[Unit], gap: float) -> Iterator[Form]:
    """With their backs in line with the lead's."""
    x, y = _halves(lead)
    return _either_side(units, [Place(u, complex(x + gap + _halves(u)[0], _halves(u)[1] - y), 1) for u in units])


def _across(lead: Unit, units: list[Unit], gap: float) -> Iterator[Form]:
    x, y = _halves(lead)
    ahead = [y + max(gap + _halves(unit)[0], _SITTING_M) for unit in units]
    places = [Place(u, complex(x + gap + _halves(u)[1], at), 1j) for u, at in zip(units, ahead, strict=True)]
    return _either_side(units, places)


def _ahead(lead: Unit, units: list[Unit], gap: float) -> Iterator[Form]:
    yield Form((Place(units[0], 1j * (_halves(lead)[1] + gap + _halves(units[0])[1]), 1),))


def _run(lead: Unit, units: list[Unit], gap: float) -> Iterator[Form]:
    """In one line, with cupboards between the appliances and tall things at the end; or cut short."""
    cupboards = [unit for unit in units if not unit.is_a("appliance") and unit.top < _COUNTER_M]
    cookers = [unit for unit in units if unit.is_a("cooker", "oven")]
    tall = [unit for unit in units if unit.top >= _COUNTER_M and unit not in cookers]
    wet = [unit for unit in units if unit not in (*cupboards, *cookers, *tall)]
    arms = [*cupboards[:1], *cookers, *cupboards[1:2], *cupboards[3::2]], [*wet, *cupboards[2::2], *tall]
    cuts = (sorted({*range(min(len(arm), 4)), len(arm)}) for arm in arms)
    for *counts, hand in product(*cuts, (1, -1)):
        places = []
        for arm, count, side in zip(arms, counts, (hand, -hand), strict=True):
            edge, back = _halves(lead)
            for unit in arm[:count]:
                x, y = _halves(unit)
                places.append(Place(unit, complex(side * round(edge + gap + x, 4), y - back), 1))
                edge += gap + 2 * x
        yield Form(tuple(places))


def _seat(lead: Unit, units: list[Unit], gap: float) -> Iterator[Form]:
    return _seated(lead, units, [((1, 0, 0, 0), 0.0)])


def _round(lead: Unit, units: list[Unit], gap: float) -> Iterator[Form]:
    """Along the long sides first, evenly; or with the back or one end left bare for a wall; or with fewer seats."""
    widest = max(unit.frame.size[0] for unit in units)
    long, short = (_seats_along(length, widest) for length in lead.frame.size[:2])
    spreads = []
    for count in sorted({len(units), len(units) - 1, len(units) - 2, len(units) // 2} - {0, -1}, reverse=True):
        for sides in ((1, 1, 1, 1), (1, 1, 1, 0), (1, 1, 0, 1), (1, 0, 1, 1), (1, 0, 1, 0), (1, 0, 0, 1)):
            ranges = [range(most * used + 1) for most, used in zip((long, long, short, short), sides, strict=True)]
            ways = [(_unevenness(lead, way), way) for way in product(*ranges) if sum(way) == count]
            spreads += [min(ways, key=lambda way: (way[0], [-n for n in way[1]]))[::-1]] if ways else []
    return _seated(lead, units, list(dict.fromkeys(spreads)))


def _unevenness(lead: Unit, way: Sequence[int]) -> float:
    width, depth, _ = lead.frame.size
    crowded = sum(max(0.0, n * _PLACE_M - edge) for n, edge in zip(way, (width, width, depth, depth), strict=True))
    return crowded + _LOPSIDED * (abs(way[0] - way[1]) + abs(way[2] - way[3]) + 0.08 * (way[2] + way[3]))


def _seated(lead: Unit, units: list[Unit], spreads: Sequence[tuple[Sequence[int], float]]) -> Iterator[Form]:
    """Each spread counts the seats at the front, back, left and right."""
    x, y = _halves(lead)
    sides = ((1j, y, x), (-1j, y, x), (-1 + 0j, x, y), (1 + 0j, x, y))
    tucks = (0.0, TUCK) if all(unit.piece.tucks_under(lead.piece) for unit in units) else (0.0,)
    for (counts, cost), tuck in product(spreads, tucks):
        spots = [
            (outward, reach, half * ((2 * index + 1) / count - 1))
            for count, (outward, reach, half) in zip(counts, sides, strict=True)
            for index in range(count)
        ]
        places = (
            Place(u, out * complex(reach + _HAIR_M + u.frame.size[1] * (0.5 - tuck), along), out * 1j, True)
            for u, (out, reach, along) in zip(units, spots, strict=False)
        )
        yield Form(tuple(places), cost + _TUCKED * bool(tuck))


_ARRANGEMENTS = {"beside": _beside, "across": _across, "ahead": _ahead, "seat": _seat, "round": _round, "run": _run}
