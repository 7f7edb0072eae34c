"""Edits that change what the room has, or how it looks: add, remove, replace and set."""

from dataclasses import replace
from typing import Any

from roomwise import wording
from roomwise.ontology.terms import Kind
from roomwise.rooms import colour
from roomwise.rooms.changes import Change
from roomwise.rooms.geometry import Box, Vec3
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.relations import is_backed
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.editing import moving
from roomwise.tools.editing.edit import Edit
from roomwise.tools.editing.steps import anchor, best, chosen, named, party, placement, position, relocate, where
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.amounts import screen
from roomwise.tools.scene.naming import group
from roomwise.tools.scene.which import SURFACES, Which


def add(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    kind = scene.ontology.kind_of(edit.thing.name)
    if kind and edit.scale and scene.of(kind.id):  # "a bigger rug"
        return substitute(context, edit)
    if not edit.thing.name or edit.thing.name in SURFACES or (kind and kind.is_a("door", "window", "opening")):
        raise Unanswerable("I can add furniture and fittings, but not walls, doors or windows.", "what to add")
    noun, to = edit.thing.name, anchor(scene, edit.to)
    noun = kind.label if kind and (noun == kind.id or noun in scene.things) else noun
    relation = edit.relation if to or edit.relation in (None, "in_corner", "in_middle") else "against"
    relation = None if edit.to and edit.to.name in ("floor", "ceiling", "room") else relation
    size, fields = _described(edit, kind, kind.size if kind else None, set(DIMENSIONS))
    changes: list[Change] = []
    for _ in range(edit.count or 1):
        now = context.after(changes)
        host = to and now.scene.things[to.id]
        places: list[dict[str, Any]] = [{"placed": said} if (said := placement(relation, to)) else {}]
        if size and scene.floor and (to.box if to else not scene.objects or any(t.box for t in scene.objects)):
            cornered = relation in ("in_corner", "in_middle")
            new = Box((0, 0, 0), size, 0)
            boxes = moving.places(now.scene, new, kind, relation, None if cornered else host, ())
            places = [position(box) for box in boxes] or places
        changes += best(now, [[Change(op="add", fields={"label": noun} | fields | place)] for place in places])
    if absent := [name for name in scene.room.absent if kind and kind.is_a(*_ids(scene, name))]:
        changes.append(Change(op="set", fields={"absent": sorted({*scene.room.absent} - {*absent})}))
    phrase = f"add {wording.counted(edit.count or 1, _noun(context, edit, noun, size))}"
    return changes, phrase + (f" {where(scene, relation, to)}" if relation else "")


def _ids(scene: Scene, name: str) -> list[str]:
    return [kind.id] if (kind := scene.ontology.kind_of(name)) else []


def remove(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    if edit.thing.name in SURFACES:
        raise Unanswerable("I can change the furniture and finishes, but not the room's shape.", "what to remove")
    things = chosen(scene, edit)
    riders = list(dict.fromkeys(r for thing in things for r in moving.riders(scene, thing) if r not in things))
    phrase = f"remove {named(scene, things)}" + (f" (setting {group(riders, definite=True)} aside)" if riders else "")
    return [*(Change(op="remove", target=thing.id) for thing in things), *map(_set_aside, riders)], phrase


def _set_aside(thing: Thing) -> Change:
    """What stood on a thing that has gone is still owned, but has no place."""
    return Change(op="set", target=thing.id, fields={"center": None, "yaw": None, "placed": None})


def substitute(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    things = chosen(scene, edit.model_copy(update={"count": None}))
    first = things[0]
    if not edit.new and not _said(context, edit, first.size):
        raise Unanswerable(f"What would replace {named(scene, things)}?", "what would replace it")
    if not edit.new or first.opening:
        changes, _ = restyle(context, edit)
        size = next((change.fields["size"] for change in changes if "size" in change.fields), None)
        new = wording.counted(len(things), _noun(context, edit, "one", size))
        return changes, f"replace {named(scene, things)} with {new}"
    # "A single" in place of a bed is a single bed.
    fuller = scene.ontology.kind_called(f"{edit.new} {first.name.split()[-1]}")
    kind = fuller or scene.ontology.kind_of(edit.new)
    if kind and first.kind and first.kind.is_a(kind.id) and _said(context, edit, first.size):
        return substitute(context, edit.model_copy(update={"new": None}))
    noun = kind.label if kind else edit.new[:-3] + first.name if edit.new.endswith(" one") else edit.new
    size, fields = _described(edit, kind, (kind.size if kind else None) or first.size, set(DIMENSIONS))
    changes = []
    for old in things:
        said = {"placed": [p.model_dump() for p in old.item.placed]} if old.item and old.item.placed else {}
        place = position(_resized(scene, old, old.box, size, kind)) if old.box and size else said
        riders = moving.riders(scene, old)
        changes += [Change(op="remove", target=old.id), Change(op="add", fields={"label": noun} | fields | place)]
        if kind and old.kind and kind.lineage[-3:] == old.kind.lineage[-3:] and old.box and size:
            kept = relocate(scene, old, _resized(scene, old, old.box, size, kind))
            changes += [change for change in kept if change.target in {rider.id for rider in riders}]
        else:
            changes += map(_set_aside, riders)
    if (extra := (edit.count or 0) - len(things)) > 0:
        more = {"thing": Which(name=noun), "count": extra, "relation": None, "to": None}
        changes += add(context.after(changes), edit.model_copy(update=more))[0]
    new = wording.counted(len(things) + max(extra, 0), _noun(context, edit, noun, size))
    return changes, f"replace {named(scene, things)} with {new}"


def restyle(context: Context, edit: Edit) -> tuple[list[Change], str]:
    scene = context.scene
    if edit.colour and not colour.hex_of(edit.colour, scene.ontology):
        raise Unanswerable(f"I don't know the colour '{edit.colour}'. Try another name, or a hex.", "the colour")
    if edit.thing.name in SURFACES:
        return _refinish(context, edit)
    if edit.thing.name == "light-bulb" or (edit.kelvin and edit.thing.name == "lighting"):
        edit = edit.model_copy(update={"thing": Which(name="lighting", many=True)})
    things, changes, size = chosen(scene, edit), [], None
    for thing in things:
        if thing.opening:
            raise Unanswerable(f"I can't change {wording.plural(thing.name)} yet.", "a change to the furniture")
        size, fields = _described(edit, thing.kind, thing.size, set(thing.assumed))
        if not fields:
            raise Unanswerable(f"What would {named(scene, things)} be like?", "the new colour, material or size")
        if "size" in fields and thing.box and size:
            moved = relocate(scene, thing, _resized(scene, thing, thing.box, size, thing.kind))
            changes += [change for change in moved if change.target != thing.id]
            fields |= moved[0].fields
        stale = {"color": None} if edit.material and not edit.colour and _shows(scene, edit.material) else {}
        changes.append(Change(op="set", target=thing.id, fields=fields | stale))
    return changes, f"make {named(scene, things)} {_said(context, edit, size)}"


def _shows(scene: Scene, material: str) -> bool:
    """Whether it has a colour of its own, as oak does and velvet doesn't."""
    known = scene.ontology.material_of(material)
    return bool(known and known.hex and not known.soft)


def _refinish(context: Context, edit: Edit) -> tuple[list[Change], str]:
    surface = "wall" if edit.thing.name == "room" else edit.thing.name
    name = "the walls" if surface == "wall" else f"the {surface}"
    if edit.size and surface != "floor" and (height := edit.size.get("height") or edit.size.get("length")):
        return [Change(op="set", fields={"height": height})], f"make the ceiling {context.units.length(height)} high"
    if not (edit.colour or edit.material):
        raise Unanswerable(f"What colour would {name} be?", "the new colour")
    shade = edit.colour or (edit.material if _shows(context.scene, edit.material or "") else None)
    fields = {f"{surface}_color": shade, f"{surface}_material": surface != "ceiling" and edit.material}
    verb = "make" if edit.material or surface == "floor" else "paint"
    change = Change(op="set", fields={field: value for field, value in fields.items() if value})
    return [change], f"{verb} {name} {_said(context, edit, None)}"


def _described(
    edit: Edit, kind: Kind | None, base: Vec3 | None, assumed: set[str]
) -> tuple[Vec3 | None, dict[str, Any]]:
    """The size that it would have, and the room file's fields for all that the edit says of it."""
    said = {"color": edit.colour, "material": edit.material, "kelvin": edit.kelvin, "lumens": edit.lumens}
    fields: dict[str, Any] = {field: value for field, value in said.items() if value}
    if not (edit.size or edit.grow or edit.scale):
        return base, fields
    sides = dict(zip(DIMENSIONS, base, strict=True)) if base else {}
    longer = "depth" if base and base[1] > base[0] else "width"
    given = {longer if axis == "length" else str(axis): value for axis, value in edit.size.items()}
    if diagonal := given.pop("diagonal", None):
        given |= screen(diagonal)
    if given.keys() >= {"width", "depth"} and kind and base:
        if kind.mount == "wall" and "height" not in given and base[1] < 0.15:  # a picture's two figures are its face
            given["height"] = given.pop("depth")
        elif kind.mount == "flat":
            given["width"], given["depth"] = sorted((given["width"], given["depth"]), reverse=longer == "width")
    sides |= given
    if len(sides) < 3:
        raise Unanswerable("I don't know the usual size of that. How wide, deep and high is it?", "its size")
    for axis in {*edit.grow, *edit.scale} - {"diagonal"}:
        side = longer if axis == "length" else axis
        sides[side] = round(sides[side] * edit.scale.get(axis, 1) + edit.grow.get(axis, 0), 2)
    if min(sides.values()) < 0 or sides["width"] == 0:
        raise Unanswerable("That is more than there is to take off.", "its size")
    size = (round(sides["width"], 3), round(sides["depth"], 3), round(sides["height"], 3))
    guessed = {side: "assumed" for side in DIMENSIONS if side in assumed and side not in given}
    return size, fields | {"size": list(size)} | ({"basis": guessed} if guessed else {})


def _resized(scene: Scene, old: Thing, box: Box, size: Vec3, kind: Kind | None) -> Box:
    """Its back stays on the wall; in the open, its middle stays put."""
    mount = kind.mount if kind else "floor"
    bottom = {"wall": box.center[2] - size[2] / 2, "ceiling": box.top - size[2]}.get(mount, box.bottom)
    new = moving.in_place_of(replace(box, size=size), box, bottom)
    if not is_backed(scene, box):
        new = replace(new, center=(*box.xy, new.center[2]))
    return moving.settled(scene, new, party(scene, old) if mount == "floor" and size[0] > box.size[0] else None)


def _said(context: Context, edit: Edit, size: Vec3 | None) -> str:
    """As in "navy velvet" or "2.4 m × 90 cm"."""
    changed = {*edit.size, *edit.grow, *edit.scale}
    sides = size[: 3 if changed & {"height"} else 2] if size and changed else ()
    sides = (size[0], size[2]) if size and changed and size[1] < 0.15 else sides
    light = [context.units.say(value, unit) for value, unit in ((edit.kelvin, "K"), (edit.lumens, "lm")) if value]
    return " ".join(filter(None, (context.units.size(*sides) if sides else "", *light, edit.colour, edit.material)))


def _noun(context: Context, edit: Edit, noun: str, size: Vec3 | None) -> str:
    return f"{_said(context, edit, size)} {'TV' if noun == 'tv' else noun}".strip()
