"""Edits that rearrange what the room has: move, turn and swap."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from roomwise import wording
from roomwise.rooms import model
from roomwise.rooms.changes import Change, apply
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec2, bearing, turn
from roomwise.rooms.relations import Relation, holds
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.advice.trial import Trial
from roomwise.tools.editing import moving
from roomwise.tools.editing.edit import Edit
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.naming import RELATIONS, group, refer
from roomwise.tools.scene.which import SURFACES, Which, box_of, meant, the

_USUAL_M = 0.3  # a slide with no distance and no goal
_TRIES = 4  # each costs a check of the whole room
_SAID = {"near": "beside", "left_of": "beside", "right_of": "beside", "opposite": "facing"}
_WAYS = {"left": "to the left (as on the plan)", "right": "to the right (as on the plan)", "away": "away from"}


def chosen(scene: Scene, edit: Edit) -> list[Thing]:
    if not edit.thing.name and not edit.thing.many:
        raise Unanswerable("Which thing do you mean?", "which thing you mean")
    things = meant(scene, edit.thing)[-edit.count :] if edit.count else the(scene, edit.thing)
    return things[:1] if edit.thing.pick else things


def named(scene: Scene, things: Sequence[Thing]) -> str:
    return refer(scene, things[0]) if len(things) == 1 else group(things, definite=True)


def anchor(scene: Scene, to: Which | None, but: Sequence[Thing] = ()) -> Thing | None:
    """None for the walls."""
    if not to or to.name in SURFACES:
        return None
    others = [thing for thing in meant(scene, to) if thing not in but]
    return others[0] if len(others) == 1 else the(scene, to)[0]


def where(scene: Scene, relation: Relation, to: Thing | None) -> str:
    if relation in ("in_corner", "in_middle"):
        return RELATIONS[relation] + (f" by {refer(scene, to)}" if to else "")
    return f"{RELATIONS[relation]} {refer(scene, to)}" if to else "against the wall"


def placement(relation: Relation | None, to: Thing | None) -> list[dict[str, str]]:
    """The room file's `placed`, for a thing with no coordinates."""
    said = _SAID.get(relation or "", relation) if to or relation in (None, "in_corner", "in_middle") else "against"
    to = None if said == "in_corner" else to
    return [{"relation": str(said), "to": to.id if to else "wall"}] if said in get_args(model.Relation) else []


def position(box: Box) -> dict[str, object]:
    return {"center": [round(value, 3) for value in box.center], "yaw": round(box.yaw % 360, 1)}


def party(scene: Scene, thing: Thing) -> list[Thing]:
    """The thing, what stands on it, and the seats that are drawn up to it."""
    seats = [seat.thing for seat, table in Floorspace.of(scene).tucked.items() if table.thing is thing]
    return list(dict.fromkeys([thing, *moving.riders(scene, thing), *seats]))


def relocate(scene: Scene, thing: Thing, box: Box) -> list[Change]:
    old = box_of(scene, thing)
    boxes = {t: box if t is thing else moving.carried(t.box, old, box) for t in party(scene, thing) if t.box}
    return [Change(op="set", target=t.id, fields=position(new) | _unplaced(t, thing)) for t, new in boxes.items()]


def _unplaced(thing: Thing, moved: Thing) -> dict[str, None]:
    return {"placed": None} if thing is moved and thing.item and thing.item.placed else {}


def best(context: Context, options: Sequence[list[Change]]) -> list[Change]:
    """The first that breaks no rule, else the one that does least harm."""
    if len(options) == 1:
        return options[0]
    criteria = context.scene.ontology.criteria.values()
    trial, outcomes = Trial(context, {criterion: 1.0 for criterion in criteria if criterion.general}), []
    for changes in options[:_TRIES]:
        outcomes.append(trial.attempt(changes))
        if outcomes[-1].safe:
            return changes
    return max(outcomes, key=lambda outcome: outcome.gain).changes


def _movable(scene: Scene, edit: Edit) -> list[Thing]:
    things = chosen(scene, edit)
    if fixed := next((thing for thing in things if thing.opening), None):
        raise Unanswerable(
            f"I can rearrange furniture, but not {wording.plural(fixed.name)}.", "a change to the furniture"
        )
    return things


def move(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    things = _movable(scene, edit)
    name, to = named(scene, things), anchor(scene, edit.to, things)
    changes, phrase = list[Change](), ""
    for id in [thing.id for thing in things]:
        now = replace(context, scene=Scene(apply(scene.room, changes), scene.ontology)) if changes else context
        step = _slide if edit.direction else _put
        some, phrase = step(now, edit, now.scene.things[id], to and now.scene.things[to.id])
        changes += some
    return changes, f"move {name} {phrase}"


def _put(context: Context, edit: Edit, thing: Thing, to: Thing | None) -> tuple[list[Change], str]:
    scene, relation = context.scene, edit.relation
    if not relation:
        name = refer(scene, thing)
        raise Unanswerable(f"Where would {name} go?", f"where {name} would go", [thing.id])
    phrase = where(scene, relation, to)
    if not (thing.box and scene.floor and (not to or to.box)):
        fields = {"center": None, "yaw": None, "placed": placement(relation, to)}
        return [Change(op="set", target=thing.id, fields=fields)], phrase
    box, along = thing.box, party(scene, thing)
    if relation in ("in_corner", "in_middle"):
        boxes = moving.places(scene, box, thing.kind and thing.kind.id, relation, None, along)
        boxes.sort(key=lambda new: new.gap(to.box) if to and to.box else 0)
    elif to:
        boxes = moving.places(scene, box, thing.kind and thing.kind.id, relation, to, along)
    else:
        boxes = _to_wall(scene, thing, box, along)
    if not boxes:
        raise Unanswerable(f"I can't find a place for {refer(scene, thing)} {phrase}.", "another place", [thing.id])
    return best(context, [relocate(scene, thing, new) for new in boxes]), phrase


def _to_wall(scene: Scene, thing: Thing, box: Box, along: Sequence[Thing]) -> list[Box]:
    """Pushed straight back if it stands clear of the walls; a bed with only its head on one goes sideways."""
    if thing.is_a("bed") and moving.is_backed(scene, box):
        angle = min((box.yaw, box.yaw + 180), key=lambda angle: moving.run(scene, box, angle))
    elif holds(scene, thing, "against", None) and moving.is_backed(scene, box):
        return [box]
    else:
        angle = box.yaw - 90 if moving.run(scene, box, box.yaw - 90) < 1.5 else moving.nearest_wall(scene, box)
    pushed = moving.slid(box, angle, moving.run(scene, box, angle))
    hung = thing.kind is not None and thing.kind.mount != "floor"
    return moving.places(scene, box, thing.kind.id, "against", None, along) if thing.kind and hung else [pushed]


def _slide(context: Context, edit: Edit, thing: Thing, to: Thing | None) -> tuple[list[Change], str]:
    scene, length, direction = context.scene, context.units.length, edit.direction
    assert direction
    if direction == "towards" and not thing.box and not edit.distance:
        return _put(context, edit.model_copy(update={"relation": "beside"}), thing, to)
    box, name = box_of(scene, thing), refer(scene, thing)
    way = _WAYS.get(direction, direction)
    if direction in ("up", "down"):
        if not (thing.kind and thing.kind.mount == "floor" and box.bottom - scene.bottom < 0.1):
            distance = min(
                edit.distance or _USUAL_M / 2, box.bottom - scene.bottom if direction == "down" else math.inf
            )
            new = moving.slid(box, 0, 0, distance if direction == "up" else -distance)
            return relocate(scene, thing, new), f"{length(distance)} {way}"
        angle, way = moving.square(scene, 90 if direction == "up" else -90), f"{way} the plan"
    elif not scene.floor and not to:
        raise Unanswerable("I don't know where the walls are, so I can't work that out.", "the room's outline")
    else:
        goal = _goal(scene, edit, to)
        angle = moving.course(scene, box, direction, goal)
        if direction in ("towards", "away"):
            way += f" {refer(scene, to) if to else 'the middle of the room' if goal else 'the wall'}"
    room = moving.run(scene, box, angle) if scene.floor else math.inf
    if edit.distance and edit.distance > room + 0.025:
        raise _stuck(context, thing, way, room, "the wall")
    distances = [edit.distance] if edit.distance else _sensible(context, edit, thing, angle, to, way)
    options = [relocate(scene, thing, moving.slid(box, angle, distance)) for distance in distances]
    changes = best(context, options)
    return changes, f"{length(distances[options.index(changes)])} {way}"


def _goal(scene: Scene, edit: Edit, to: Thing | None) -> Vec2 | None:
    if to:
        return box_of(scene, to).xy
    middle = scene.floor and (edit.relation == "in_middle" or (edit.to and edit.to.name == "room"))
    return (scene.floor.centroid.x, scene.floor.centroid.y) if middle and scene.floor else None


def _sensible(context: Context, edit: Edit, thing: Thing, angle: float, to: Thing | None, way: str) -> list[float]:
    """Distances to try, furthest first: never into something, nor past the goal."""
    scene, box = context.scene, box_of(context.scene, thing)
    if not scene.floor:
        return [_USUAL_M]
    along = party(scene, thing)
    others = [] if thing.is_a("rug") else [p for p in Floorspace.of(scene).obstacles if p.thing not in along]
    free = moving.run(scene, box, angle, [piece.box for piece in others])
    if free < 0.03:
        first = min(others, key=lambda piece: moving.run(scene, box, angle, [piece.box]), default=None)
        walled = not first or moving.run(scene, box, angle) < 0.03
        raise _stuck(context, thing, way, 0, "the wall" if walled or not first else refer(scene, first.thing))
    limit = math.inf if edit.direction == "towards" else _USUAL_M
    if edit.direction == "towards" and (goal := _goal(scene, edit, to)):
        limit = math.dist(box.xy, goal) * math.cos(math.radians(bearing(box.xy, goal) - angle))
    most = min(free, limit)
    return list(dict.fromkeys(max(math.floor(most * share * 20 + 0.01) / 20, 0.03) for share in (1, 0.7, 0.45, 0.25)))


def _stuck(context: Context, thing: Thing, way: str, room: float, obstacle: str) -> Unanswerable:
    name = wording.capital(refer(context.scene, thing))
    text = f"can go only {context.units.length(room)} {way} before it meets {obstacle}"
    text = text if room >= 0.03 else f"can't go {way}: it is already up against {obstacle}"
    return Unanswerable(f"{name} {text}.", "another distance or direction", [thing.id])


def rotate(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    things = _movable(scene, edit)
    to, away = anchor(scene, edit.to, things), edit.direction == "away"
    changes, phrase = list[Change](), ""
    for thing in things:
        if edit.to or edit.relation:
            phrase = f"to face {'away from ' * away}{refer(scene, to) if to else 'the wall'}"
            if to and not away and not (thing.box and to.box):
                changes.append(Change(op="set", target=thing.id, fields={"placed": placement("facing", to)}))
                continue
            angles = [_facing(scene, thing, _goal(scene, edit, to), away)]
        else:
            angles = [90.0, -90.0] if edit.angle is None else [turn(edit.angle)]
        box = box_of(scene, thing)
        options = [relocate(scene, thing, moving.settled(scene, replace(box, yaw=box.yaw + a))) for a in angles]
        changes += (picked := best(context, options))
        if not (edit.to or edit.relation):
            angle = angles[options.index(picked)]
            phrase = "round" if abs(angle) == 180 else f"{abs(angle):g}° {'anti' * (angle > 0)}clockwise"
    return changes, f"turn {named(scene, things)} {phrase}"


def _facing(scene: Scene, thing: Thing, goal: Vec2 | None, away: bool) -> float:
    """The turn that points it there. Only a chair or a screen stands askew."""
    box = box_of(scene, thing)
    if not goal and not scene.floor:
        raise Unanswerable("I don't know where the walls are, so I can't work that out.", "the room's outline")
    angle = bearing(box.xy, goal) if goal else moving.nearest_wall(scene, box)
    askew = thing.is_a("chair", "electronics") and not moving.is_backed(scene, box)
    return turn((angle if askew else moving.square(scene, angle)) + 180 * away - 90 - box.yaw)


def swap(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    one = _movable(scene, edit)[0]
    if not edit.to or (other := _movable(scene, Edit(op="swap", thing=edit.to))[0]) is one:
        raise Unanswerable(f"What would {refer(scene, one)} change places with?", "what to swap it with", [one.id])
    phrase, pairs = f"swap {refer(scene, one)} and {refer(scene, other)}", ((one, other), (other, one))
    if not (one.box or other.box) and any(t.item and t.item.placed for t in (one, other)):
        places = {a.id: [p.model_dump() for p in b.item.placed if p.to != a.id] for a, b in pairs if b.item}
        return [Change(op="set", target=id, fields={"placed": placed}) for id, placed in places.items()], phrase
    changes: list[Change] = []
    for mover, left in pairs:
        box = box_of(scene, mover)
        new = moving.in_place_of(box, box_of(scene, left), box.bottom)
        stands = not mover.kind or mover.kind.mount == "floor"
        gone = [*party(scene, one), *party(scene, other)] if stands else None
        changes += relocate(scene, mover, moving.settled(scene, new, gone))
    return changes, phrase
