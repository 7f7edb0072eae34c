"""Finds up to a few really different layouts, and says what had to be left out and why."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

from roomwise import limits, wording
from roomwise.errors import TooLarge
from roomwise.tools.findings import Context
from roomwise.tools.layout import scoring, variety
from roomwise.tools.layout.brief import Brief, Solution, Span, Unplaced
from roomwise.tools.layout.inventory import Inventory, Unit
from roomwise.tools.layout.refining import Finalist, Refiner
from roomwise.tools.layout.site import TALL_M, WINDOW_M, Site
from roomwise.tools.layout.slots import Ground
from roomwise.tools.registry import Unanswerable
from roomwise.units import Units

RETRIES = 2  # more searches, while something is left out
HOPELESS = 8  # with more pieces than this left out, searching longer won't fit them all
GOOD = 0.9  # a first layout that scores less gets one more search
_STRANGE = 12.0  # and one that is this far from custom gets every retry
_WORSE = 6.0  # an alternative that costs this much more than the best isn't worth showing
_ODDER = 4.0  # one that is this much farther from custom, as with a TV that no seat faces, comes last
_LACKS = {"flat": "the floor has no space that large", "surface": "there is no free top to put it on"}


def solve(
    context: Context, brief: Brief, most: int = 3, seed: int = 0, proposals: Sequence[Span] | None = None
) -> Solution:
    """Every layout meets the hard limits. There is none only if nothing that was to be placed fits."""
    if not context.scene.floor:
        raise Unanswerable("I can't lay a room out without its shape.", missing="the room's size")
    inventory = Inventory(context.scene, brief, context.constraints.keep)
    if len(inventory.units) > limits.LAYOUT_PIECES:
        raise TooLarge(f"A layout can hold at most {limits.LAYOUT_PIECES} standing pieces, doors and windows.")
    site, route, random = Site(inventory), scoring.route_width(inventory.scene, brief.profile), Random(seed)
    tries: list[tuple[Refiner, Finalist]] = []
    for desperate in (False, True):
        refiner = Refiner(context, Ground(inventory, site, brief, route, desperate), random, proposals or ())
        tries.append((refiner, _first(refiner)))
        if not 0 < tries[-1][1].absent <= HOPELESS:
            break
    refiner, first = min(tries, key=lambda one: one[1].cost)
    kept = _with_alternatives(refiner, first, most)

    unplaced = [*inventory.unplaced, *_unplaced(tries[-1][0].ground, kept[0], context.units)]
    usual = min(one.taste for one in kept) + _ODDER
    layouts = [replace(one.layout, odd=one.taste > usual) for one in kept] if kept[0].placed or not unplaced else []
    layouts.sort(key=lambda layout: layout.rank)
    trace = list(accumulate((cost for tried, _ in tries for cost in tried.trace), min))
    return Solution(layouts, unplaced, _faults(refiner, context.units), len(trace), trace)


def _first(refiner: Refiner) -> Finalist:
    first = refiner.best()
    for retry in range(RETRIES):
        absent = (group for group in refiner.ground.groups if group.lead.piece not in first.placed)
        hopeful = first.absent <= HOPELESS and any(len(group.slots.costs) and not group.lead.stays for group in absent)
        poor = not retry and (first.layout.score < GOOD or first.layout.unmet)
        poor = not first.absent and (poor or first.taste > _STRANGE)
        if not (hopeful or poor):
            break
        first = refiner.best(first)
    return first


def _with_alternatives(refiner: Refiner, first: Finalist, most: int) -> list[Finalist]:
    """The best, then those that hold the same things, are nearly as good, and really differ."""
    found, kept = [first], [first]
    while len(kept) < most and len(found) <= most:
        refiner.problem.barred = variety.barred(refiner.costing, [one.state for one in kept], len(found) - len(kept))
        if not refiner.problem.barred:
            break
        found.append(refiner.best())
        best, *others = sorted(found, key=lambda one: one.cost)
        kept = [best]
        for one in (one for one in others if one.placed == best.placed and one.cost < best.cost + _WORSE):
            if all(variety.difference(refiner.costing, one.state, o.state) >= variety.DIFFERENT for o in kept):
                kept.append(one)
    return kept[:most]


def _unplaced(ground: Ground, best: Finalist, units: Units) -> Iterator[Unplaced]:
    inventory = ground.inventory
    for unit in (unit for unit in inventory.movers if unit.piece not in best.placed):
        yield Unplaced(inventory.items[unit.piece.thing.id], _why(ground, unit, units))
        why = f"it goes on the {unit.piece.thing.name}, which is left out"
        yield from (Unplaced(inventory.items[piece.thing.id], why) for piece in unit.cargo)
    for piece in (piece for piece, _ in inventory.trimmings if piece not in best.placed):
        yield Unplaced(inventory.items[piece.thing.id], _LACKS.get(piece.mount, "there is no free wall for it"))


def _why(ground: Ground, unit: Unit, units: Units) -> str:
    site = ground.site
    if any(group.lead is unit and len(group.slots.costs) for group in ground.groups):
        return f"I found no place for it that leaves a route {units.length(ground.route)} wide to everything"
    clear = {
        "clear of the door": site.doorways,
        "clear of what stays": site.obstacles,
        f"{units.length(WINDOW_M)} from a window (it is over {units.length(TALL_M)} tall)": (
            site.windows and unit.top > TALL_M
        ),
    }
    terms = wording.listing(["inside the walls", *(term for term, applies in clear.items() if applies)])
    return f"at {units.size(*unit.frame.size[:2])}, it has no place that is {terms}"


def _faults(refiner: Refiner, units: Units) -> list[str]:
    width = units.length(refiner.ground.route)
    cut_off = (
        f"no route {width} wide leads {'in from' if piece.thing.opening else 'to'} the {piece.thing.name}"
        for piece in refiner.costing.hard.cut_off
    )
    return [wording.capital(f"{fault}.") for fault in dict.fromkeys([*refiner.ground.site.faults(units), *cut_off])]
