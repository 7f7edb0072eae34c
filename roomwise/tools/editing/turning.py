"""Edits that turn a thing, or have two change places."""

from dataclasses import replace

from roomwise.rooms.changes import Change
from roomwise.rooms.geometry import Vec2, bearing, turn
from roomwise.rooms.relations import is_backed
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.editing import moving
from roomwise.tools.editing.edit import Edit
from roomwise.tools.editing.steps import anchor, best, goal_of, movable, named, party, placement, relocate
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import box_of


def rotate(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    things = movable(scene, edit)
    to, away = anchor(scene, edit.to, things), edit.direction == "away"
    changes, phrase = list[Change](), ""
    for thing in things:
        if edit.to or edit.relation:
            phrase = f"to face {'away from ' * away}{refer(scene, to) if to else 'the wall'}"
            if to and not away and not (thing.box and to.box):
                changes.append(Change(op="set", target=thing.id, fields={"placed": placement("facing", to)}))
                continue
            angles = [_facing(scene, thing, goal_of(scene, edit, to), away)]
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
    askew = thing.is_a("chair", "electronics") and not is_backed(scene, box)
    return turn((angle if askew else moving.square(scene, angle)) + 180 * away - 90 - box.yaw)


def swap(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    one = movable(scene, edit)[0]
    if not edit.to or (other := movable(scene, Edit(op="swap", thing=edit.to))[0]) is one:
        raise Unanswerable(f"What would {refer(scene, one)} change places with?", "what to swap it with", [one.id])
    phrase, pairs = f"swap {refer(scene, one)} and {refer(scene, other)}", ((one, other), (other, one))
    if not (one.box or other.box) and any(t.item and t.item.placed for t in (one, other)):
        places = {a.id: [p.model_dump() for p in b.item.placed if p.to != a.id] for a, b in pairs if b.item}
        return [Change(op="set", target=id, fields={"placed": placed}) for id, placed in places.items()], phrase
    changes: list[Change] = []
    for mover, left in pairs:
        box = box_of(scene, mover)
        new = moving.in_place_of(box, box_of(scene, left), box.bottom)
        gone = [*party(scene, one), *party(scene, other)] if mover.mount == "floor" else None
        changes += relocate(scene, mover, moving.settled(scene, new, gone))
    return changes, phrase
