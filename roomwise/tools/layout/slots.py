"""For each group, every stance that the site allows: a form at an anchor, with what it costs on its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from roomwise.rooms.boxes import Floats, Mask, Points, xy
from roomwise.rooms.geometry import Box
from roomwise.tools.layout import anchors, checking, viewing
from roomwise.tools.layout.anchors import Anchors
from roomwise.tools.layout.brief import Brief
from roomwise.tools.layout.forms import Form, Place, cell, forms, retinues
from roomwise.tools.layout.inventory import OFF_FLOOR_M, Inventory, Unit
from roomwise.tools.layout.site import Shapes, Site, footprints
from roomwise.tools.layout.sketches import Arrays

MANY = 4  # like desks or tables, which then stand in rows
AWAY = 1e5  # where a unit that isn't in the room is kept
_SLIVER_M = (0.08, 0.5)  # a gap to a side wall that is neither closed nor of use
_SEAT_M = 0.95
_COSTS = {
    "sliver": 0.3,
    "uncornered": 0.35,
    "afloat": 1.2,
    "adrift": 8.0,  # afloat for no reason but want of wall
    "by a door": 0.7,
    "at a window": 0.4,
    "zone": 3.0,
}


@dataclass(frozen=True)
class Slots:
    """Arrays with a row for each stance, and a column for each of the group's units."""

    centres: Points
    axes: Points
    walls: Floats  # the depth to the walls off each side
    present: Mask
    seats: Mask
    costs: Floats
    patterns: NDArray[np.intp]

    @property
    def places(self) -> Arrays:
        """As a sketch holds them."""
        return self.centres, self.axes, self.walls, self.present


@dataclass(frozen=True)
class _Spot:
    """One unit's place, at each anchor."""

    centres: Points
    axes: Points
    allowed: Mask
    walls: Floats
    costs: Floats


class Ground:
    """What the groups of one room share."""

    def __init__(self, inventory: Inventory, site: Site, brief: Brief, route: float, desperate: bool) -> None:
        self.desperate = desperate  # whether pieces may stand side-on to a wall, or away from any
        self.inventory, self.site, self.brief, self.route = inventory, site, brief, route
        self.walk = checking.walk(inventory, site, route)
        self.zones = [(zone, shapely.MultiPoint(zone.outline).convex_hull) for zone in brief.zones]
        self.approaches = shapely.union_all([way.before(min(max(way.span, 1.1), 2.0)) for way in site.doorways])
        self.panes = shapely.union_all([way.before(0.15) for way in site.windows])
        shapely.prepare([self.approaches, self.panes])
        self.watching = viewing.pair(inventory.units)
        retinue = retinues(inventory.scene.ontology, inventory.units)
        leads = [unit for unit in inventory.units if not unit.stays or unit in retinue]
        alike = Counter(unit.likeness for unit in inventory.movers)
        attendants = {unit for found in retinue.values() for units in found.values() for unit in units}
        ranks: dict[Unit, float] = {unit: unit.grouping.rank for unit in leads}
        if self.watching:  # the screen is placed straight after its sofa
            ranks[self.watching[1]] = self.watching[0].grouping.rank + 0.5
        leads.sort(key=lambda u: (u in attendants, not u.stays, ranks[u], -u.frame.footprint.area))
        self.groups = [Group(self, unit, forms(unit, retinue.get(unit, {})), alike[unit.likeness]) for unit in leads]
        self.groups.sort(key=lambda group: not group.in_rows)  # all else fits in round the rows
        self.shared: dict[object, Slots] = {}

    def is_zoned(self, unit: Unit) -> bool:
        return any(unit.answers_to(*zone.holds) for zone, _ in self.zones)

    def blindness(self, unit: Unit, at: Anchors, open_ahead: Floats) -> Floats:
        """For the sofa that watches a screen, how poor a view each of its places can have at best."""
        if not self.watching or unit is not self.watching[0] or unit.stays:
            return np.zeros(len(at.centres))
        screen = self.watching[1]
        places = Anchors.of(np.array([complex(*screen.frame.xy)]), anchors.axis_of(screen.frame))
        if not screen.stays:
            slots = next(group.slots for group in self.groups if group.lead is screen)
            places = Anchors(slots.centres[:, 0], slots.axes[:, 0], slots.costs, slots.patterns)
        return viewing.blindness(unit, at, open_ahead, screen, places)

    def upkeep(self, unit: Unit, shapes: Shapes) -> Floats:
        """What it costs a unit to stand at each place, by custom and by the brief's zones."""
        costs: Floats = np.where(shapely.intersects(self.approaches, shapes), _COSTS["by a door"], 0.0)
        if unit.screen or unit.is_a("bed", "cot") or unit.top > 1.05:
            costs += _COSTS["at a window"] * (1 + 2 * bool(unit.screen)) * shapely.intersects(self.panes, shapes)
        homes = [shape for zone, shape in self.zones if unit.answers_to(*zone.holds)]
        if homes:
            off = shapely.distance(shapely.union_all(homes), shapely.centroid(shapes))
            costs += _COSTS["zone"] * (np.sign(off) + off) / 2
        for zone, shape in self.zones:
            if not homes or not zone.holds:
                costs += _COSTS["zone"] * (0.3 if zone.holds else 1) * shapely.intersects(shape.buffer(-0.02), shapes)
        return costs


class Group:
    """A lead piece and its attendants. An attendant also leads a group of its own, for when a form leaves it out."""

    def __init__(self, ground: Ground, lead: Unit, forms: Sequence[Form], alike: int) -> None:
        self.ground, self.lead = ground, lead
        self._forms = forms
        self.attendants = list(dict.fromkeys(place.unit for form in self._forms for place in form.places))
        self.units = [lead, *self.attendants]
        self.columns = np.array([ground.inventory.units.index(unit) for unit in self.units])
        seated = lead.is_a("table") and any(place.seat for form in self._forms for place in form.places)
        self.in_rows = alike >= MANY and seated and not lead.stays and not ground.is_zoned(lead)
        self.likeness, self._alike = lead.likeness, alike

    @cached_property
    def slots(self) -> Slots:
        """Worked out once for groups that are alike in all that matters."""
        brief = self.ground.brief
        names = [*(name for zone in brief.zones for name in zone.holds), *(wish.subject for wish in brief.wishes)]
        key = tuple((u.likeness, u.stays and u, *(u.answers_to(name) for name in names)) for u in self.units)
        if key not in self.ground.shared:
            self.ground.shared[key] = self._slots()
        return self.ground.shared[key]

    def box(self, slot: int, column: int) -> Box:
        centre, axis = self.slots.centres[slot, column], self.slots.axes[slot, column]
        return Box((*xy(centre), 0.0), self.units[column].frame.size, float(np.angle(axis, deg=True)))

    def _slots(self) -> Slots:
        at = Anchors.joined(list(self._anchors()))
        own = Place(self.lead, 0j, 1 + 0j)
        fits = self._spot(own, at).allowed
        at = Anchors(at.centres[fits], at.axes[fits], at.costs[fits], at.patterns[fits])
        spots = {p: self._spot(p, at) for p in dict.fromkeys([own, *(p for f in self._forms for p in f.places)])}
        blind = self.ground.blindness(self.lead, at, spots[own].walls[:, 0])
        count, parts = len(self.units), []
        for form in self._forms:
            places = (own, *form.places)
            rows = np.flatnonzero(np.all([spots[place].allowed for place in places], axis=0))
            centres = np.tile(AWAY * (1.0 + self.columns) + 0j, (len(rows), 1))
            axes, walls = np.ones_like(centres), np.full((len(rows), count, 4), np.inf)
            present, seats = np.zeros((2, len(rows), count), dtype=bool)
            costs = at.costs[rows] + blind[rows] + form.cost
            for place in places:
                spot, column = spots[place], self.units.index(place.unit)
                centres[:, column], axes[:, column] = spot.centres[rows], spot.axes[rows]
                walls[:, column], present[:, column], seats[:, column] = spot.walls[rows], True, place.seat
                costs = costs + spot.costs[rows]
            costs = self._by_the_walls(costs, at.costs[rows], places, walls)
            parts.append((centres, axes, walls, present, seats, costs, at.patterns[rows]))
        slots = Slots(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))
        if self.in_rows:  # a set of rows is as good as its first places, and poor if it has too few
            for pattern in np.unique(slots.patterns):
                mine = slots.patterns == pattern
                whole = mine & slots.present.all(axis=1)
                slots.costs[mine] += max(0, self._alike - len(np.unique(slots.centres[whole, 0])))
        return slots

    def _by_the_walls(self, costs: Floats, anchored: Floats, places: Sequence[Place], walls: Floats) -> Floats:
        """A corner is as good as the middle of a wall, and better for some; a sliver of floor is worse than both."""
        if self.lead.stays or self.in_rows:
            return costs
        abreast = [self.units.index(place.unit) for place in places if place.axis == 1]
        aside, backed = walls[:, abreast, 2:].min(axis=(1, 2)), walls[:, 0, 1] < 0.05
        cornered = backed & (aside <= _SLIVER_M[0])
        sliver = ~cornered & (aside < _SLIVER_M[1])
        if self.lead.grouping.stands == "corner":
            costs = costs + _COSTS["uncornered"] * ~cornered
        return np.asarray(costs + _COSTS["sliver"] * sliver - np.clip(anchored, 0, 0.2) * cornered)

    def _spot(self, place: Place, at: Anchors) -> _Spot:
        site, unit = self.ground.site, place.unit
        width, depth, top = unit.frame.size
        centres, axes = at.centres + at.axes * place.centre, at.axes * place.axis
        if unit.stays:
            return _Spot(centres, axes, np.ones(1, bool), site.wall_depths(centres, axes, width, depth), np.zeros(1))
        shapes = footprints(centres, axes, width, depth)
        allowed = site.allows(shapes, unit.piece.bottom, top)
        allowed &= place.seat | shapely.intersects(self.ground.walk.touchable, shapes)
        walls, costs = np.zeros((len(shapes), 4)), np.zeros(len(shapes))
        walls[allowed] = site.wall_depths(centres[allowed], axes[allowed], width, depth)
        costs[allowed] = self.ground.upkeep(unit, shapes[allowed]) * (0.3 if place.seat else 1)
        return _Spot(centres, axes, allowed, walls, costs)

    def _anchors(self) -> Iterator[Anchors]:
        lead, site, stands = self.lead, self.ground.site, self.lead.grouping.stands
        if lead.stays:
            yield Anchors.of(np.array([complex(*lead.frame.xy)]), anchors.axis_of(lead.frame))
            return
        if self.in_rows:
            yield from anchors.in_rows(
                site, cell(lead, self._forms), self._alike, self.ground.route, self._facings(), lead.is_a("desk")
            )
            return
        flanks = {abs(p.centre.real) + p.unit.frame.size[0] / 2 for f in self._forms for p in f.places if p.axis == 1}
        extra = {"open": _COSTS["afloat"], "anywhere": 0.3}.get(stands, 0.0)
        backed = anchors.along_walls(site, lead.frame, {lead.frame.size[0] / 2, *flanks}, lead.piece.bottom)
        yield from (some.dearer(extra) for some in backed)
        if lead.is_a("teachers-desk"):  # best with a wall behind its seat, and so the whole room before it
            width, depth, top = lead.frame.size
            seated = anchors.along_walls(site, Box((0, 0, 0), (width, depth + 2 * _SEAT_M, top), 0), {width / 2})
            yield from (Anchors(at.centres, -at.axes, at.costs - _COSTS["afloat"], at.patterns) for at in seated)
        desperate = self.ground.desperate and lead.piece.bottom < OFF_FLOOR_M
        if desperate:
            yield from (some.dearer(_COSTS["afloat"]) for some in anchors.side_on(site, lead.frame))
        wishes = (wish for wish in self.ground.brief.wishes if lead.answers_to(wish.subject))
        wished = any(wish.relation in ("in_middle", "away_from", "in_front_of", "facing", "beside") for wish in wishes)
        if stands in ("open", "anywhere"):
            lights = [complex(*p.whole.xy) for p in self.ground.inventory.staying if p.is_a("pendant-lamp")]
            yield from anchors.in_the_open(
                site, 4 if lead.is_a("desk") else 2, 0.0, lights[:4] if lead.is_a("table") else ()
            )
        elif lead.piece.bottom < OFF_FLOOR_M and (wished or self.ground.is_zoned(lead) or self._may_float()):
            adrift = not (wished or self.ground.is_zoned(lead) or lead.is_a("sofa"))
            yield from anchors.in_the_open(site, 4, _COSTS["adrift" if adrift else "afloat"])
        elif desperate:
            yield from anchors.in_the_open(site, 4, _COSTS["adrift"] + lead.top)

    def _may_float(self) -> bool:
        """A sofa comes off the wall to be near a screen; anything does, in a room with more furniture than wall."""
        watches = self.lead.is_a("sofa") and bool(self.ground.watching)
        leads = {group.lead for group in self.ground.groups if not group.in_rows and not group.lead.is_a("chair")}
        return watches or sum(unit.frame.size[0] for unit in leads) > 0.7 * self.ground.site.floor.length

    def _facings(self) -> list[complex]:
        """Desks have their backs to a board that stays, or else to any wall."""
        boards = [p for p in self.ground.inventory.staying if p.is_a("whiteboard", "projector-screen")]
        turns = [anchors.main_axis(self.ground.site) * 1j**quarter for quarter in range(4)]
        if not boards:
            return turns if self.lead.is_a("desk") else turns[:2]
        inward = complex(*self.ground.site.floor.centroid.coords[0]) - complex(*boards[0].whole.xy)
        square = [turn for turn in turns if abs((turn / anchors.axis_of(boards[0].whole)).real) > 0.7]
        return [max(square, key=lambda turn: (inward / (1j * turn)).real)]
