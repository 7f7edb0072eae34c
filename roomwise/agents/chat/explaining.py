"""Puts reasons and changes into words."""

import re
from collections.abc import Sequence

from roomwise import wording
from roomwise.agents.answer import Answer
from roomwise.rooms import changes
from roomwise.rooms.model import DIMENSIONS, Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.scene.naming import group, refer

_FIELDS = {"color": "colour", "wall_color": "wall colour", "floor_color": "floor colour", "height": "ceiling height"}


def why(findings: Sequence[Finding], advice: Sequence[Advice], context: Context) -> Answer:
    """The evidence behind the last answer, with the rule and the source of each part."""
    criteria, say = context.scene.ontology.criteria, context.units.say
    lines = []

    def ground(criterion: str | None, source: str | None) -> str:
        rule = criteria.get(criterion or "")
        source = rule.source.label if rule and rule.source else source
        return (f" {rule.guideline}" if rule and rule.guideline else "") + (f" (Source: {source}.)" if source else "")

    advised = {one.text for one in advice}
    for finding in [f for f in findings if not f.missing and f.text not in advised][: 3 if advice else 5]:
        lines.append(f"  {finding.text}{ground(finding.criterion, finding.source)}")
    for number, one in enumerate(advice, 1):
        aim = one.effects[0] if one.effects else None
        figures = (
            f": {say(aim.before, aim.unit)} now, {say(aim.after, aim.unit)} after"
            if aim and aim.unit and aim.before is not None and aim.after is not None
            else ""
        )
        reason = (
            f'was tried on a copy of the room against "{aim.question}"{figures}.'
            if aim
            else f"is general advice: {one.text}"
        )
        lines.append(f"  Suggestion {number} {reason}{ground(aim.criterion if aim else None, one.source)}")
    if not lines:
        unknown = wording.listing(dict.fromkeys(f.missing for f in findings if f.missing))
        text = (
            f"Because I'd need to know {unknown}."
            if unknown
            else "There is nothing to explain yet. Ask me about a room first."
        )
        return Answer(text=text, status="answered" if unknown else "needs_input", findings=list(findings))
    assumed = wording.listing(dict.fromkeys(a for finding in findings for a in finding.assumptions))
    lines += [f"Assumed: {assumed}."] if assumed else []
    return Answer(text="\n".join(["Here is what that rests on.", *lines]), findings=list(findings), advice=list(advice))


def summary(old: Room, scene: Scene, context: Context) -> str:
    """What a description changed, so that the user can see whether they were understood."""
    room, units, before = scene.room, context.units, Scene(old, scene.ontology)
    edits = changes.between(old, room)
    fields = next((edit.fields for edit in edits if edit.target == "room"), {})
    parts = [wording.a(scene.type.label)] if "type" in fields and scene.type else []
    if scene.area and {"outline", "area"} & fields.keys():
        parts.append(f"{units.say(scene.area, 'm2')} of floor")
    for field in ("height", "wall_color", "floor_color", "floor_material", "style"):
        if value := fields.get(field):
            parts.append(
                f"{_FIELDS.get(field, field.replace('_', ' '))} {units.length(value) if field == 'height' else value}"
            )
    if added := [scene.things[edit.target] for edit in edits if edit.op == "add"]:
        parts += re.split(r", | and (?=an? |\d)", group(added))
    for edit in edits:
        if (
            edit.op == "set"
            and (thing := scene.things.get(edit.target))
            and (said := _now(edit.fields, edit.target, before, context, scene))
        ):
            parts.append(f"{refer(before, before.things[thing.id])} {wording.be(thing.name)} {said}")
    gone = [before.things[edit.target].name for edit in edits if edit.op == "remove"]
    for name in dict.fromkeys(gone or sorted(set(room.absent) - set(old.absent))):
        left = [thing for thing in scene.objects if thing.name == name]
        parts.append(f"that leaves {group(left)}" if left else f"no {name.replace('-', ' ')}")
    parts += [f"you'd like {wording.a(name.replace('-', ' '))}" for name in sorted(set(room.wanted) - set(old.wanted))]
    return wording.listing(dict.fromkeys(parts)) or "that"


def _now(fields: dict[str, object], id: str, before: Scene, context: Context, scene: Scene) -> str:
    thing, was = scene.things[id], before.things[id]
    said = [str(fields[field]) for field in ("color", "material") if fields.get(field)]
    said += [wording.a(thing.name)] if "label" in fields else []
    for index, (side, word) in enumerate(zip(DIMENSIONS, ("wide", "deep", "high"), strict=True)):
        if (
            thing.size
            and side not in thing.assumed
            and (side in was.assumed or (was.size and was.size[index] != thing.size[index]))
        ):
            said.append(f"{context.units.length(thing.size[index])} {word}")
    return wording.listing(said)
