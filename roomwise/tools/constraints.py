"""Which changes the user's constraints allow."""

from collections.abc import Iterable

from roomwise.ontology.terms import Kind
from roomwise.rooms import colour
from roomwise.rooms.changes import Change
from roomwise.tools.findings import Context

LOOKS = {"color", "material", "kelvin", "lumens", "wall_color", "floor_color", "ceiling_color", "basis"}
_PAINT = {"wall_color", "ceiling_color"}
_FINISHES = {*_PAINT, "floor_color", "wall_material", "floor_material"}


def allowed(changes: Iterable[Change], context: Context) -> bool:
    """Whether the changes respect the constraints, and leave pinned and built-in things alone."""
    return all(_allowed(change, context) for change in changes)


def _allowed(change: Change, context: Context) -> bool:
    scene, rules, fields = context.scene, context.constraints, change.fields
    shades = [value for field, value in fields.items() if field.endswith("color") and isinstance(value, str)]
    if not all(is_wanted(code, context) for code in shades):
        return False
    if change.op == "add":
        kind = scene.ontology.kind_of(str(fields.get("kind") or fields.get("label") or ""))
        return not kind or may_add(kind, context)
    if rules.budget == 0 and fields.keys() & {*LOOKS, *_FINISHES, "size"} - {"basis"}:
        return False
    if change.target == "room":
        barred = _FINISHES if rules.renting else _PAINT if rules.no_paint else set()
        return barred.isdisjoint(fields) and all(name not in rules.keep for name in _surfaces(fields))
    thing = scene.things.get(change.target)
    if not thing or (fields and fields.keys() <= {"kelvin", "lumens", "basis"}):
        return True
    if thing.id in rules.keep or (thing.item and thing.item.pinned):
        return False
    if thing.opening:
        return bool(fields) and fields.keys() <= {"hinge", "swing"} and not rules.renting and rules.budget != 0
    return not (thing.kind and (thing.kind.fixed or (rules.renting and "center" in fields and _drilled(thing.kind))))


def is_wanted(shade: str, context: Context) -> bool:
    ontology = context.scene.ontology
    unwanted = (name.replace("-", " ") for name in context.constraints.unwanted if name not in ontology.kinds)
    return not any(colour.is_called(shade, name, ontology) for name in unwanted)


def may_add(kind: Kind, context: Context) -> bool:
    rules = context.constraints
    return not (
        kind.is_a(*rules.unwanted)
        or (rules.budget is not None and kind.cost > rules.budget)
        or (rules.renting and (kind.fixed or _drilled(kind)))
    )


def _surfaces(fields: Iterable[str]) -> list[str]:
    return [field.partition("_")[0] for field in fields if field in _FINISHES]


def _drilled(kind: Kind) -> bool:
    """Pictures, mirrors and curtains can go up on adhesive strips or a tension rod."""
    return kind.mount in ("wall", "ceiling") and not kind.is_a("decor", "textile", "string-lights", "led-strip")
