"""Turns what someone asks for into briefs for the solver, and keeps the first that works out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from roomwise import wording
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.model import Item
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context
from roomwise.tools.layout import furnishing
from roomwise.tools.layout.brief import Brief, Solution, Wish, WishRelation
from roomwise.tools.layout.customs import Attendance
from roomwise.tools.layout.profiles import Profile, zonings
from roomwise.tools.layout.wishes import is_met
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.naming import group

_COMPANION_M = 0.6  # a small piece this near one that moves goes with it
_NEIGHBOURS = 3  # pieces that are tried one at a time, to make room, before everything is allowed to move
_SAID: dict[str, WishRelation] = {
    "facing": "facing",
    "beside": "beside",
    "under": "under",
    "against": "against",
    "in_front_of": "in_front_of",
    "in_corner": "in_corner",
}


@dataclass(frozen=True)
class Order:
    profile: Profile | None = None
    items: Sequence[str] = ()  # in place of the room's own
    adding: Sequence[str] = ()
    moving: Sequence[str] = ()  # ids
    wishes: tuple[Wish, ...] = ()
    sparing: bool = False  # move no more than it takes to place `adding` and `moving`


def solved(context: Context, order: Order, most: int) -> tuple[Solution, list[str]]:
    """With the sentences that say how the order was taken."""
    from roomwise.tools.layout.proposing import propose  # the search stays off the path of a plain question
    from roomwise.tools.layout.solving import solve

    scene, proposals, tried = context.scene, propose(context.scene), []
    for brief, notes in _briefs(context, order):
        plans = zonings(scene, order.profile, [Thing(item, scene.ontology) for item in brief.items or ()])
        each = most if len(plans) == 1 else 1
        solution = _pooled([solve(context, replace(brief, zones=z), each, proposals=proposals) for z in plans], most)
        if solution.layouts and not solution.unplaced and not (order.sparing and solution.layouts[0].unmet):
            return solution, notes
        tried.append((solution, notes))
    return min(tried, key=lambda one: (not one[0].layouts, len(one[0].unplaced)))


def _pooled(solutions: Sequence[Solution], most: int) -> Solution:
    """The layouts of several zonings, among those that leave out least."""
    best = min(solutions, key=lambda one: (not one.layouts, len(one.unplaced)))
    layouts = (layout for one in solutions if one.unplaced == best.unplaced for layout in one.layouts)
    return replace(best, layouts=sorted(layouts, key=lambda one: one.rank)[:most])


def movable(scene: Scene, keep: frozenset[str] = frozenset()) -> list[Thing]:
    """The pieces that stand on the floor and are free to go elsewhere, the biggest first."""
    standing = (t for t in scene.objects if t.size and t.mount == "floor")
    free = (
        t for t in standing if not (t.box and (t.id in keep or (t.item and t.item.pinned) or (t.kind and t.kind.fixed)))
    )
    return sorted(free, key=lambda thing: -thing.volume)


def _briefs(context: Context, order: Order) -> Iterator[tuple[Brief, list[str]]]:
    scene, profile, keep = context.scene, order.profile, context.constraints.keep
    loose = [t for t in scene.objects if not t.box and t.item and (t.id in keep or t.item.pinned)]
    notes = [f"I don't know exactly where to find {group(loose, definite=True)}, so I chose a place."] * bool(loose)
    brief = Brief(
        stay=keep - {thing.id for thing in loose},
        wishes=(*order.wishes, *_as_said(loose)),
        profile=profile.quality if profile else None,
    )
    own = tuple(thing.item for thing in scene.objects if thing.item and not is_sundry(thing))
    extra = furnishing.read(order.adding, scene)
    if order.items:
        items = furnishing.own_first(furnishing.read([*order.items, *order.adding], scene), scene)
        yield replace(brief, items=tuple(items)), notes
    elif order.sparing:
        free = movable(scene, keep)
        yield from ((replace(brief, items=(*own, *extra), stay=stay), notes) for stay in _loosening(scene, order, free))
    elif not is_empty(scene):
        lacking = furnishing.needed(scene, profile) if context.constraints.budget != 0 else []
        yield replace(brief, items=(*own, *furnishing.read([*order.adding, *lacking], scene))), notes
    else:
        yield from ((replace(brief, items=(*own, *items)), notes) for items in _furnished(scene, order, extra))


def is_sundry(thing: Thing) -> bool:
    """A cushion or a book that has no position needs none."""
    return not thing.box and thing.is_a("textile", "belongings") and thing.mount == "surface"


def is_empty(scene: Scene) -> bool:
    """Lamps and built-in storage don't furnish a room, but a kitchen's or bathroom's fittings do."""
    fitted = scene.type and scene.type.is_a("kitchen", "bathroom") and scene.of("sanitary", "cooker")
    pieces = (t for t in scene.objects if t.size and (not t.kind or (t.is_a("furniture") and not t.kind.fixed)))
    return not fitted and not any(thing.mount == "floor" for thing in pieces)


def _furnished(scene: Scene, order: Order, extra: list[Item]) -> list[list[Item]]:
    sets = list(furnishing.sets_for(scene, order.profile, order.adding)) or [extra] * bool(extra)
    if not sets:
        what = (
            f"{wording.a(scene.type.label)} should hold" if scene.type else "the room is for, or what should go in it"
        )
        raise Unanswerable(f"There is no furniture to lay out yet. Tell me what {what}.", "what the room is for")
    return sets


def _loosening(scene: Scene, order: Order, free: list[Thing]) -> Iterator[frozenset[str]]:
    """What stays: at first all else, then all but one more piece, and last only what must."""
    placed = frozenset(thing.id for thing in scene.objects if thing.box)
    names = [*order.moving, *(wish.subject for wish in order.wishes if not is_met(scene, wish))]
    asked = _party(scene, [thing for thing in free if thing.id in names or thing.is_a(*names)], free)
    others = [thing for thing in free if thing.box and thing.id not in asked and thing.is_a("furniture")]
    leads = [t for t in others if not any(t.id in _party(scene, [o], free) for o in others if o is not t)]
    yield _standing(scene, placed, asked)
    for thing in reversed(leads[:_NEIGHBOURS]):
        yield _standing(scene, placed, asked | _party(scene, [thing], free))
    if len(leads) > 1:
        yield _standing(scene, placed, {thing.id for thing in free})


def _standing(scene: Scene, placed: frozenset[str], freed: set[str]) -> frozenset[str]:
    """What stands on a freed piece goes with it."""
    under = [box for id in freed if (box := scene.things[id].box)]
    boxes = {thing.id: thing.box for thing in scene.objects if thing.box}
    riding = {
        id
        for id, box in boxes.items()
        if any(abs(box.bottom - host.top) < 0.15 and host.footprint.contains(box.footprint.centroid) for host in under)
    }
    return placed - freed - riding


def _party(scene: Scene, leads: Sequence[Thing], free: list[Thing]) -> set[str]:
    """The pieces with their chairs, nightstands and the like."""
    tucked = {seat.thing for seat, table in Floorspace.of(scene).tucked.items() if table.thing in leads}
    attending = {
        thing
        for custom in scene.ontology.terms(Attendance).values()
        for lead in leads
        if lead.box and lead.is_a(*custom.to)
        for thing in free
        if thing.box and thing.is_a(*custom.kind) and not thing.is_a(*custom.excluding)
        if thing.box.footprint.distance(lead.box.footprint) <= _COMPANION_M
    }
    return {thing.id for thing in (*leads, *attending, *(tucked & set(free)))}


def _as_said(things: Sequence[Thing]) -> Iterator[Wish]:
    """What is to stay, but was only described, keeps to its description."""
    for thing in things:
        for said in thing.item.placed if thing.item else ():
            if said.relation in _SAID:
                yield Wish(thing.id, _SAID[said.relation], said.to)
