"""Turns a chosen colour into changes that are allowed, placed and checked on a copy of the room."""

from collections.abc import Iterator
from typing import Any

from roomwise import wording
from roomwise.ontology.terms import Material
from roomwise.rooms.changes import Change
from roomwise.rooms.scene import Scene
from roomwise.tools.constraints import allowed
from roomwise.tools.decorating.brief import Target, target_of
from roomwise.tools.decorating.lore import Shade
from roomwise.tools.findings import Advice, Context, Finding, Swatch
from roomwise.tools.placing import spots
from roomwise.tools.trial import Outcome, Trial

_SPOTS_TRIED = 3


def obstacle(context: Context, target: Target) -> str | None:
    """Why the target can't take a new colour, if it can't."""
    rules, noun = context.constraints, target.noun
    if target.use.painted and (rules.renting or (rules.no_paint and target.use.id != "floor")):
        return f"you can't {'change' if target.use.id == 'floor' else 'paint'} the {noun}"
    kept = {thing.id for thing in target.things} | {(target.use.field or "").removesuffix("_color")}
    if kept & rules.keep:
        return f"the {noun} {wording.be(noun)} staying"
    if target.kind and not target.things and target.kind.is_a(*rules.unwanted):
        return f"you don't want {wording.a(noun)}"
    if rules.budget and target.cost > rules.budget:
        return f"changing the {noun} is over your budget"
    return None


def within_reach(context: Context, target: Target) -> tuple[Target, str | None]:
    """The target; or the nearest thing to it that may be changed, and why."""
    if not (why := obstacle(context, target)):
        return target, None
    others = (target_of(context.scene, kind) for kind in (*target.use.instead, "cushion", "throw", "artwork"))
    return next((other for other in others if not obstacle(context, other)), target_of(context.scene, None)), why


def can_change(scene: Scene, target: Target) -> bool:
    """Whether the room's data can say that the target has a colour."""
    addable = target.kind and not target.kind.fixed and not target.kind.is_a("door", "window", "building-part")
    is_known = scene.things or scene.area or scene.room.wall_color or scene.room.floor_color
    return bool(is_known and (target.use.field or target.things or (addable and target.noun != "furniture")))


def checked(context: Context, target: Target, shade: Shade | None, material: Material | None = None) -> Outcome | None:
    """The first way of giving the room the target, in this colour and material, that is allowed and safe."""
    scene = context.scene
    weights = scene.ontology.weights(scene.ontology.qualities["harmonious"])
    trial = scene.memo((checked, context.units), lambda: Trial(context, weights))
    ways = (changes for changes in _ways(scene, target, shade, material) if allowed(changes, context))
    return next((outcome for outcome in map(trial.attempt, ways) if outcome.safe), None)


def _ways(scene: Scene, target: Target, shade: Shade | None, material: Material | None) -> Iterator[list[Change]]:
    if shade and shade.name in {scene.ontology.materials[id].label for id in target.use.material}:
        material = scene.ontology.material_of(shade.name)
    look: dict[str, Any] = ({"color": shade.name} if shade else {}) | ({"material": material.label} if material else {})
    if field := target.use.field:
        yield [Change(op="set", fields={field.replace("color", name): value for name, value in look.items()})]
    elif target.things:
        yield [Change(op="set", target=thing.id, fields=look) for thing in target.things]
    elif kind := target.kind:
        fields = {"label": kind.label, **look}
        places = spots(scene, kind.size, kind) if kind.size else []
        for box in places[:_SPOTS_TRIED]:
            where = {"center": box.center, "yaw": box.yaw, "size": box.size, "basis": {"size": "assumed"}}
            yield [Change(op="add", fields=fields | where)]
        if not places and (not scene.floor or kind.mount not in ("floor", "flat")):
            yield [Change(op="add", fields=fields)]


def proposal(text: str, cost: int, outcome: Outcome | None, palette: list[Swatch], source: str) -> Finding:
    advice = Advice(
        text=wording.capital(text),
        changes=outcome.changes if outcome else [],
        effects=outcome.effects if outcome else [],
        cost=cost,
        palette=palette,
        source=source,
    )
    objects = [change.target for change in advice.changes if change.target != "room"]
    return Finding(text=advice.text, advice=advice, palette=palette, objects=objects, source=source)
