"""Edits that move a thing: by a distance, or to a place."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from roomwise import wording
from roomwise.rooms.changes import Change
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, bearing, turn
from roomwise.rooms.relations import holds, is_backed
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.editing import moving
from roomwise.tools.editing.edit import Direction, Edit
from roomwise.tools.editing.steps import anchor, best, goal_of, movable, named, party, placement, relocate, where
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import box_of

_USUAL_M = 0.3  # a slide with no distance and no goal
_WALLS = {
    "left": "to the left wall (as on the plan)",
    "right": "to the right wall (as on the plan)",
    "across": "to the opposite wall",
}
_WAYS = {"left": "to the left (as on the plan)", "right": "to the right (as on the plan)", "away": "away from"}


def move(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    things = movable(scene, edit)
    name, to = named(scene, things), anchor(scene, edit.to, things)
    changes, phrase = list[Change](), ""
    for id in [thing.id for thing in things]:
        now = context.after(changes) if changes else context
        slides = edit.direction and (edit.relation != "against" or to)
        step = {"across": _across, "centre": _centre}.get(edit.direction or "", _slide if slides else _put)
        some, phrase = step(now, edit, now.scene.things[id], to and now.scene.things[to.id])
        changes += some
    return changes, f"move {name} {phrase}"


def _put(context: Context, edit: Edit, thing: Thing, to: Thing | None) -> tuple[list[Change], str]:
    scene, relation = context.scene, edit.relation
    if not relation:
        name = refer(scene, thing)
        raise Unanswerable(f"Where would {name} go?", f"where {name} would go", [thing.id])
    phrase = _WALLS.get(edit.direction or "") or re.sub(r"^(in(?! front)|on)\b", r"\1to", where(scene, relation, to))
    plain = not edit.direction and (relation in ("on", "under", "above") or (relation == "in_corner" and not to))
    if plain and holds(scene, thing, relation, to):
        return [], phrase
    if not (thing.box and scene.floor and (not to or to.box)):
        fields = {"center": None, "yaw": None, "placed": placement(relation, to)}
        return [Change(op="set", target=thing.id, fields=fields)], phrase
    box, along = thing.box, party(scene, thing)
    if relation in ("in_corner", "in_middle"):
        boxes = moving.places(scene, box, thing.kind, relation, None, along)
        boxes.sort(key=lambda new: new.gap(to.box) if to and to.box else 0)
    elif to:
        boxes = moving.places(scene, box, thing.kind, relation, to, along)
    else:
        boxes = _to_wall(scene, thing, edit.direction, along)
    if not boxes:
        raise Unanswerable(f"I can't find a place for {refer(scene, thing)} {phrase}.", "another place", [thing.id])
    return best(context, [relocate(scene, thing, new) for new in boxes]), phrase


def _to_wall(scene: Scene, thing: Thing, direction: Direction | None, along: Sequence[Thing]) -> list[Box]:
    """Pushed straight there if it can be, else to the nearest clear stretch of that wall."""
    box, backed = box_of(scene, thing), is_backed(scene, box_of(scene, thing))
    if direction:
        angle = moving.course(scene, box, "forward" if direction == "across" else direction, None)
    elif backed and thing.is_a("bed"):  # its head is there already, so its side is meant
        angle = min((box.yaw, box.yaw + 180), key=lambda angle: moving.run(scene, box, angle))
        return [moving.slid(box, angle, moving.run(scene, box, angle))]
    elif backed:
        return [box]
    else:
        angle = box.yaw - 90 if moving.run(scene, box, box.yaw - 90) < 1.5 else moving.nearest_wall(scene, box)
    angle = moving.square(scene, angle)
    square = moving.settled(scene, replace(box, yaw=angle + 90))
    pushed = moving.slid(square, angle, moving.run(scene, square, angle))
    clear = moving.places(scene, box, thing.kind, "against", None, along)
    clear = [new for new in clear if not direction or abs(turn(new.yaw - pushed.yaw)) < 10]
    return [pushed, *sorted(clear, key=lambda new: math.dist(new.xy, pushed.xy))]


def _across(context: Context, edit: Edit, thing: Thing, to: Thing | None) -> tuple[list[Change], str]:
    scene = context.scene
    if not to:
        return _put(context, edit.model_copy(update={"relation": "against"}), thing, None)
    box, pivot = box_of(scene, thing), box_of(scene, to)
    right, forward = pivot.local(box.xy)
    if abs(right) / max(pivot.size[0], 0.01) >= abs(forward) / max(pivot.size[1], 0.5):
        new = Box((*pivot.point(-right, forward), box.center[2]), box.size, 2 * pivot.yaw - box.yaw)
    else:
        new = Box((*pivot.point(right, -forward), box.center[2]), box.size, 2 * pivot.yaw + 180 - box.yaw)
    new = moving.settled(scene, new, party(scene, thing))
    return relocate(scene, thing, new), f"to the other side of {refer(scene, to)}"


def _centre(context: Context, edit: Edit, thing: Thing, to: Thing | None) -> tuple[list[Change], str]:
    scene, box = context.scene, box_of(context.scene, thing)
    if to:
        along, phrase = box.local(box_of(scene, to).xy)[0], f"into line with {refer(scene, to)}"
    elif is_backed(scene, box):
        along = (moving.run(scene, box, box.yaw) - moving.run(scene, box, box.yaw + 180)) / 2
        phrase = "to the middle of its wall"
    else:
        return _put(context, Edit(op="move", thing=edit.thing, relation="in_middle"), thing, None)
    return relocate(scene, thing, moving.slid(box, box.yaw, along)), phrase


def _slide(context: Context, edit: Edit, thing: Thing, to: Thing | None) -> tuple[list[Change], str]:
    scene, length, direction = context.scene, context.units.length, edit.direction
    assert direction
    if direction == "towards" and not thing.box and not edit.distance:
        return _put(context, edit.model_copy(update={"relation": "beside"}), thing, to)
    box = box_of(scene, thing)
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
        goal = goal_of(scene, edit, to)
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
    if edit.direction == "towards" and (goal := goal_of(scene, edit, to)):
        limit = math.dist(box.xy, goal) * math.cos(math.radians(bearing(box.xy, goal) - angle))
    most = min(free, limit)
    return list(dict.fromkeys(max(math.floor(most * share * 20 + 0.01) / 20, 0.03) for share in (1, 0.7, 0.45, 0.25)))


def _stuck(context: Context, thing: Thing, way: str, room: float, obstacle: str) -> Unanswerable:
    name = wording.capital(refer(context.scene, thing))
    text = f"can go only {context.units.length(room)} {way} before it meets {obstacle}"
    text = text if room >= 0.03 else f"can't go {way}: it is already up against {obstacle}"
    return Unanswerable(f"{name} {text}.", "another distance or direction", [thing.id])
