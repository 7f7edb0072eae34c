"""What every edit shares: finding the things meant, taking them somewhere, and choosing among outcomes."""

from collections.abc import Sequence
from typing import get_args

from roomwise import wording
from roomwise.rooms import model
from roomwise.rooms.changes import Change
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.geometry import Box, Vec2
from roomwise.rooms.relations import Relation
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.editing import moving
from roomwise.tools.editing.edit import Edit
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.naming import RELATIONS, group, refer
from roomwise.tools.scene.which import SURFACES, Which, box_of, meant, the
from roomwise.tools.trial import Trial

_TRIES = 4  # each costs a check of the whole room
_SAID = {"near": "beside", "left_of": "beside", "right_of": "beside", "opposite": "facing"}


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
    return {"center": list(box.rounded.center), "yaw": box.rounded.yaw}


def party(scene: Scene, thing: Thing) -> list[Thing]:
    """The thing, what stands on it, and the seats that are drawn up to it."""
    seats = [seat.thing for seat, table in Floorspace.of(scene).tucked.items() if table.thing is thing]
    return list(dict.fromkeys([thing, *moving.riders(scene, thing), *seats]))


def relocate(scene: Scene, thing: Thing, box: Box) -> list[Change]:
    old = box_of(scene, thing)

    def carried(other: Box) -> Box:
        return other.carried(old, box, box.top - old.top if other.bottom > old.bottom + 0.1 else 0.0)

    boxes = {t: box if t is thing else carried(t.box) for t in party(scene, thing) if t.box}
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


def movable(scene: Scene, edit: Edit) -> list[Thing]:
    things = chosen(scene, edit)
    if fixed := next((thing for thing in things if thing.opening), None):
        raise Unanswerable(
            f"I can rearrange furniture, but not {wording.plural(fixed.name)}.", "a change to the furniture"
        )
    return things


def goal_of(scene: Scene, edit: Edit, to: Thing | None) -> Vec2 | None:
    if to:
        return box_of(scene, to).xy
    middle = scene.floor and (edit.relation == "in_middle" or (edit.to and edit.to.name == "room"))
    return (scene.floor.centroid.x, scene.floor.centroid.y) if middle and scene.floor else None
