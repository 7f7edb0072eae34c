"""Where things are: gaps, neighbours and directions."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from roomwise import wording
from roomwise.rooms import doors, geometry
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Side, Vec2, bearing, shortest_line
from roomwise.rooms.relations import Relation, angle_to, holds, is_between, oriented
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.naming import RELATIONS, found, group, label, refer, subject, typical_sizes
from roomwise.tools.scene.which import SURFACES, Which, box_of, meant, named, nth, passes, the


class _Gap(NamedTuple):
    metres: float
    things: list[Thing]
    other: str
    line: tuple[Vec2, Vec2] | None


def _gap(scene: Scene, thing: Thing, to: Which) -> _Gap:
    """From the thing to the nearest of `to`, surface to surface."""
    box = box_of(scene, thing)
    if to.name == "floor":
        return _Gap(max(box.bottom - scene.bottom, 0.0), [thing], "the floor", None)
    if to.name == "ceiling":
        if not scene.room.height:
            raise Unanswerable("I don't know the ceiling height.", "the ceiling height")
        return _Gap(max(scene.bottom + scene.room.height - box.top, 0.0), [thing], "the ceiling", None)
    if to.name in SURFACES:
        if not scene.floor:
            raise Unanswerable("I don't know where the walls are.", "the room's shape")
        wall = scene.floor.exterior
        return _Gap(
            geometry.distance(box.footprint, wall), [thing], "the nearest wall", shortest_line(box.footprint, wall)
        )
    gaps = []
    for other in meant(scene, to):
        if other is not thing:
            far = box_of(scene, other)
            # People pace out the way to a door or window on the plan, whatever its sill.
            metres = geometry.distance(box.footprint, far.footprint) if thing.opening or other.opening else box.gap(far)
            gaps.append(_Gap(metres, [thing, other], refer(scene, other), shortest_line(box.footprint, far.footprint)))
    if not gaps:
        raise Unanswerable(f"There is only one {thing.name}.", f"another {thing.name}", [thing.id])
    return min(gaps, key=lambda gap: gap.metres)


def _measured(text: str, value: float | str | bool, gap: _Gap) -> Finding:
    unit = "m" if isinstance(value, float) else None
    return found(text, value, unit, gap.things, line=gap.line, assumptions=typical_sizes(gap.things))


@tool("scene")
def distance(context: Context, one: Which, other: Which) -> Iterator[Finding]:
    """The gap between two things, or from one to the wall, floor or ceiling: nearest points, not centres."""
    scene = context.scene
    if one.name in SURFACES:
        one, other = other, one
    if other.name not in SURFACES:
        the(scene, other, lambda thing: thing.name)
    gap = min((_gap(scene, thing, other) for thing in the(scene, one, lambda t: t.name)), key=lambda gap: gap.metres)
    first = refer(scene, gap.things[0])
    if gap.metres < 0.005:
        yield _measured(f"{first} and {gap.other} touch: there is no gap.", 0.0, gap)
    else:
        yield _measured(
            f"there is {context.units.length(gap.metres)} between {first} and {gap.other}.", gap.metres, gap
        )


@tool("scene")
def nearest(
    context: Context, to: Which, among: tuple[Which, ...] = (), farthest: bool = False, rank: int = 1
) -> Iterator[Finding]:
    """Which thing is nearest to (or farthest from) another, among those listed or among all the objects."""
    scene = context.scene
    anchors = [] if to.name in SURFACES else the(scene, to, lambda thing: thing.name)
    groups = [meant(scene, which.model_copy(update={"many": True})) for which in among]
    if not among:  # the rug under a sofa and the cushion on it aren't what anyone means by its neighbours
        placed = [t for t in scene.objects if t.box] or scene.objects
        groups = [[t for t in placed if not any(holds(scene, t, "on", a) or holds(scene, a, "on", t) for a in anchors)]]
    each = [[_gap(scene, thing, to) for thing in things if thing not in anchors] for things in groups]
    # Between kinds, each is as near as its nearest member; within one kind, every member competes.
    gaps = each[0] if len(each) == 1 else [min(gaps, key=lambda gap: gap.metres) for gaps in each if gaps]
    if not gaps:
        raise Unanswerable("There is nothing else in the room to measure to.", "the other furniture")
    best, *rest = nth(sorted(gaps, key=lambda gap: gap.metres, reverse=farthest), rank)
    length = context.units.length
    extreme = wording.rank(rank) + ("farthest from" if farthest else "nearest to")
    text = f"{subject(scene, best.things[:1])} {extreme} {best.other}"
    text += f", at {length(best.metres)}" if best.metres >= 0.005 else ", with no gap"
    text += f"; next comes {refer(scene, rest[0].things[0])}, at {length(rest[0].metres)}." if rest else "."
    yield _measured(text, label(best.things[0]), best)


@tool("scene")
def relation(context: Context, thing: Which, relation: Relation, to: Which | None = None) -> Iterator[Finding]:
    """Whether something is on, next to, in front of or facing another thing, or against a wall (with no `to`)."""
    scene = context.scene
    things = the(scene, thing, lambda t: t.name)
    place = Which(relation=relation, to=to)
    verdicts = {t: passes(scene, t, place) for t in things}
    yes = [t for t in things if verdicts[t]]
    if not yes and None in verdicts.values():
        raise Unanswerable("I can't tell, because I don't know where things stand.", "where the furniture stands")
    text = f"{subject(scene, yes or things)} {'' if yes else 'not '}{place.place(scene).strip()}"
    if thing.many and yes and (rest := [t for t in things if t not in yes]):
        text, yes = f"{text}, but {subject(scene, rest)} not", []
    first = (yes or things)[0]
    if first.box and relation in ("against", "beside", "near", "in_front_of") and (to or scene.floor):
        gap = _gap(scene, first, to or Which(name="wall"))
        apart = f": the gap is {context.units.length(gap.metres)}." if gap.metres >= 0.005 else "."
        yield _measured(text + apart, bool(yes), gap)
    else:
        anchors = meant(scene, to) if to and to.name not in SURFACES else []
        yield found(text + ".", bool(yes), None, things + anchors)


@tool("scene")
def between(context: Context, one: Which, other: Which) -> Iterator[Finding]:
    """What stands between two things."""
    scene = context.scene
    first = the(scene, one, lambda thing: thing.name)[0]
    ends = _gap(scene, first, other).things
    boxes = [box_of(scene, end) for end in ends]
    things = [t for t in scene.objects if t.box and t not in ends and is_between(t.box, boxes[0], boxes[-1])]
    text = f"between {refer(scene, ends[0])} and {refer(scene, ends[-1])} there is {group(things) or 'nothing'}."
    yield found(text, [label(thing) for thing in things], None, things)


@tool("scene")
def locate(context: Context, thing: Which) -> Iterator[Finding]:
    """Where something is, in words."""
    scene = context.scene
    for one in meant(scene, thing)[:6]:
        places, marks = [], []
        if one.item and (wall := next((r for r in _AT_WALLS if holds(scene, one, r, None)), None)):
            places.append(RELATIONS[wall] + (" a wall" if wall == "against" else ""))
        for how in _BY_THINGS:
            others = [t for t in scene.things.values() if t is not one and t not in marks and holds(scene, one, how, t)]
            if others and len(places) < 3:
                marks.append(min(others, key=lambda t: t.box.gap(one.box) if t.box and one.box else 0))
                places.append(f"{RELATIONS[how]} {refer(scene, marks[-1])}")
        if not places:
            box_of(scene, one)
            closest = next(nearest(context, Which(name=one.id)))
            yield closest.model_copy(update={"text": f"It stands clear of everything. {closest.text}", "value": None})
        else:
            where = wording.listing(places)
            yield found(f"{subject(scene, [one])} {where}.", where, None, [one, *marks])


_AT_WALLS: tuple[Relation, ...] = ("in_corner", "against", "in_middle")
_BY_THINGS: tuple[Relation, ...] = ("on", "under", "above", "beside", "in_front_of", "opposite", "near")

Choices = Literal["left-right", "left-right-back", "four-ways", "quadrants"]


@tool("scene")
def direction(
    context: Context,
    thing: Which,
    standing: Which,
    facing: Which | None = None,
    choices: Choices = "left-right",
    only: str | None = None,
) -> Iterator[Finding]:
    """Which way something lies for a person at `standing`, who looks at `facing` or else the way that it faces.

    With `only` (left, right, front or back), lists the things that lie that way.
    """
    scene = context.scene
    origin = the(scene, standing)[0]
    box = oriented(scene, origin) or box_of(scene, origin)
    ahead = the(scene, facing)[0] if facing and named(scene, facing.name) != [origin] else None
    heading = bearing(box.xy, box_of(scene, ahead).xy) if ahead else box.yaw + 90
    if facing and not ahead:  # looking at the very thing that the viewpoint names: from in front of it
        heading += 180
    view = f"from {refer(scene, origin)}, " + (f"facing {refer(scene, ahead)}" if ahead else "facing ahead")
    view = f"as you face {refer(scene, origin)}" if facing and not ahead else view

    def way(target: Thing) -> str:
        angle = angle_to(box.xy, heading, box_of(scene, target).xy)
        side = "left" if angle > 0 else "right"
        if choices == "quadrants":
            return f"{'front' if abs(angle) < 90 else 'back'}-{side}"
        if choices != "left-right" and abs(angle) >= 135:
            return "back"
        return "front" if (choices == "four-ways" and abs(angle) <= 45) or abs(angle) < 0.01 else side

    if only:
        targets = [t for t in meant(scene, thing) if t.box and t not in (origin, ahead) and way(t) == only]
        yield found(
            f"{view}, {_said(only)} there is {group(targets) or 'nothing'}.", [*map(label, targets)], None, targets
        )
        return
    targets = the(scene, thing.model_copy(update={"many": False}), way)
    value = way(targets[0])
    said = _said(value)
    yield found(f"{view}, {subject(scene, targets)} {said}.", value, None, [*targets, origin, *filter(None, [ahead])])


def _said(way: str) -> str:
    return {"back": "behind you", "front": "straight ahead"}.get(way, f"to your {way}")


@tool("scene")
def clearance(context: Context, thing: Which) -> Iterator[Finding]:
    """The free floor in front of something, on each side of it and behind it."""
    scene = context.scene
    one = the(scene, thing)[0]
    box, space = box_of(scene, one), Floorspace.of(scene)
    if not (piece := space.piece(one)) or not scene.floor:
        raise Unanswerable("I can't measure that without the room's shape.", "the room's shape")
    if (way := doors.apertures(space).get(piece)) and (gap := doors.ahead(space, way, _STRETCH_M)).line:
        text = f"there is {context.units.length(gap.width)} of free floor in front of {refer(scene, one)}."
        yield found(text, gap.width, "m", [one, *(other.thing for other in gap.between)], line=gap.line)
        return
    gaps = {name: space.clearance(box, side, space.besides(piece), _STRETCH_M) for side, name in _SIDES.items()}
    widths = {name: max(round(gap.width, 3), 0.0) for name, gap in gaps.items() if gap.width < math.inf}
    said = wording.listing(f"{context.units.length(width)} {name}" for name, width in widths.items())
    text = f"as you look at {refer(scene, one)} from the front, the free floor is {said}."
    yield found(text, list(widths.values()), "m", [one], assumptions=typical_sizes([one]))


_STRETCH_M = 0.6  # about a person's width
_SIDES: dict[Side, str] = {"right": "on the left", "left": "on the right", "front": "in front", "back": "behind"}
