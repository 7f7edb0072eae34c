"""What is in the room, how many, and what it looks like."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from roomwise import wording
from roomwise.kg.labels.model import STYLE, TYPE
from roomwise.rooms import colour
from roomwise.rooms.merging import is_only_seen
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.classify.guessing import identified
from roomwise.tools.findings import Context, Finding, Value, swatch
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.amounts import WORDS
from roomwise.tools.scene.naming import found, group, label, refer, subject, the_photos, typical_sizes
from roomwise.tools.scene.which import SURFACES, Which, absence, is_certain, meant, named, select, the, vaguer


@tool("scene")
def find(context: Context, things: Which, answer: Literal["list", "count", "exists"] = "list") -> Iterator[Finding]:
    """Lists or counts things, or says whether there are any: chairs, blue things, what is on the desk."""
    scene = context.scene
    sure, unsure = select(scene, things)
    if things.relation and things.to and things.to.name not in SURFACES:
        anchors = [box for thing in the(scene, things.to, lambda t: t.name) if (box := thing.box)]
        sure.sort(key=lambda thing: min((box.gap(thing.box) for box in anchors if thing.box), default=0))
    if not sure:
        _doubt(scene, things, unsure)
    if answer == "count" and (vague := [thing for thing in sure if thing.part.basis_of("count") == "assumed"]):
        names = wording.plural(vague[0].name)
        raise Unanswerable(f"You mentioned {names}, but not how many.", f"how many {names}")
    values: dict[str, Value] = {"list": [label(thing) for thing in sure], "count": len(sure), "exists": bool(sure)}
    text = _found(context, things, sure, counting=answer == "count")
    text += (
        f" I can't tell for {wording.listing(refer(scene, t) for t in unsure[:4])}{' and others' * (len(unsure) > 4)}."
        if unsure
        else ""
    )
    yield found(text, values[answer], None, sure)


def _found(context: Context, which: Which, things: list[Thing], counting: bool) -> str:
    scene, units = context.scene, context.units
    noun = " or ".join(Which(name=name).noun(scene) for name in (which.name, *which.also))
    place = which.place(scene).strip()
    tests = [
        which.colour,
        which.material,
        place.replace("near", f"within {units.length(which.within)} of", 1) if which.within else place,
    ]
    if which.bound:
        attribute, side, limit = which.bound
        tests.append(f"{side} {WORDS[attribute].said.format(units.say(limit, WORDS[attribute].unit))}")
    test = "not " * which.negated + " and ".join(filter(None, tests))
    if not things:
        return (
            f"{f'no {noun}' if which.name else 'nothing'} is {test}."
            if test and named(scene, which.name)
            else absence(scene, which)
        )
    seen = bool(scene.room.photos) and all(is_only_seen(thing.part) for thing in things)
    if counting:
        number = (
            f"is 1 {noun}"
            if len(things) == 1
            else f"are {wording.counted(len(things), 'piece' if which.also else noun)}"
        )
        that = test and f" that {'is' if len(things) == 1 else 'are'} {test}"
        plain = {thing.kind for thing in things} == {scene.ontology.kind_called(which.name)}
        which_ones = "." if plain else f": {group(things)}."
        if seen:
            return f"I can see {number.partition(' ')[2]}{that}{which_ones} There may be more out of view."
        return f"there {number}{that}{which_ones}"
    verb = "are" if len(things) > 1 else wording.be(things[0].name)
    return (
        f"{group(things, definite=len(named(scene, things[0].name)) == 1)} {verb} {test}."
        if test
        else f"{'I can see' if seen else 'the room has'} {group(things)}."
    )


def _doubt(scene: Scene, things: Which, unsure: list[Thing]) -> None:
    """Finding none means that there are none only if the data would have shown them."""
    noun = things.noun(scene)
    candidates = named(scene, things.name)
    if unsure and (things.name or len(unsure) >= len(candidates) - 1):
        what = (
            "the colours"
            if things.colour
            else "the materials"
            if things.material
            else "the sizes"
            if things.bound
            else "where things stand"
        )
        raise Unanswerable(f"I can't tell, because I don't know {what}.", what, (thing.id for thing in unsure))
    if not candidates and (maybe := vaguer(scene, things)):
        text = f"The room has {group(maybe)}, but its data doesn't say whether that includes {wording.a(noun)}."
        raise Unanswerable(text, f"the kind of {maybe[0].name}", (thing.id for thing in maybe))
    if not candidates and not is_certain(scene, things):
        raise Unanswerable(absence(scene, things), wording.a(noun))


@tool("scene")
def seats(context: Context, things: Which | None = None, lying: bool = False) -> Iterator[Finding]:
    """How many people can sit down in the room, or on one piece, or round a table; or lie down in its beds."""
    scene = context.scene
    if lying:
        beds = meant(scene, Which(name="bed", also=("cot", "sofa-bed"), many=True))
        sleepers = sum(2 if bed.is_a("bunk-bed") or (bed.size and min(bed.size[:2]) >= 1.2) else 1 for bed in beds)
        yield found(
            f"the room sleeps {sleepers}, in {group(beds)}.", sleepers, None, beds, assumptions=typical_sizes(beds)
        )
        return
    chosen = meant(scene, things or Which(name="seating", many=True))
    if not any(thing.is_a("seating") for thing in chosen):
        chosen = meant(scene, Which(name="seating", relation="beside", to=things, many=True))
    places = sum(_places(thing) for thing in chosen)
    assumed = ["60 cm a person on a sofa or bench"] if any(thing.is_a("sofa", "bench") for thing in chosen) else []
    yield found(f"there is seating for {places}, on {group(chosen)}.", places, None, chosen, assumptions=assumed)


def _places(thing: Thing) -> int:
    if thing.is_a("sofa", "bench") and thing.size and "width" not in thing.assumed:
        return max(1, int(max(thing.size[:2]) / 0.6))
    return thing.kind.seats if thing.kind else 0


@tool("scene")
def look(context: Context, things: Which, attribute: Literal["colour", "material"]) -> Iterator[Finding]:
    """The colour or material of something, or of the walls, floor or ceiling."""
    scene = context.scene
    if things.name in ("wall", "floor", "ceiling"):
        name = "walls" if things.name == "wall" else things.name
        shade = getattr(scene.room, f"{things.name}_color")
        material = getattr(scene.room, f"{things.name}_material", None)
        material = material or (shade if scene.ontology.material_of(shade) else None)
        yield _look(scene, f"the {name} {wording.be(name)}", attribute, shade, material, [])
        return

    def stated(thing: Thing) -> tuple[str | None, str | None]:
        material = thing.item.material if thing.item else None
        return (thing.color, None if thing.color else material) if attribute == "colour" else (None, material)

    alike: dict[tuple[str | None, str | None], list[Thing]] = defaultdict(list)
    for thing in the(scene, things, stated):
        alike[stated(thing)].append(thing)
    for (shade, material), same in alike.items():
        yield _look(scene, subject(scene, same), attribute, shade, material, same)


def _look(
    scene: Scene, who: str, attribute: str, shade: str | None, material: str | None, things: list[Thing]
) -> Finding:
    ontology, noun = scene.ontology, who.rpartition(" ")[0]
    if attribute == "material" and material:
        return found(f"{who} made of {material}.", material, None, things)
    if attribute == "colour" and shade:
        name, code = colour.name_of(shade, ontology), colour.hex_of(shade, ontology)
        palette = [swatch(code, name, noun)] if code else []
        who = who.replace(f"the {name} ", "the ", 1)
        return found(f"{who} {name}{f' ({shade})' if shade != name else ''}.", name, None, things, palette=palette)
    text = f"I don't know what colour {who}" if attribute == "colour" else f"I don't know what {who} made of"
    text += f", only the material: {material}." if material else "."
    return found(text, None, None, things, missing=f"the {attribute} of {noun}")


@tool("scene")
def identify(context: Context, attribute: Literal["type", "style", "aspect"] = "type") -> Iterator[Finding]:
    """What type of room it is, its style, or which way its windows face."""
    scene, room = context.scene, context.scene.room
    if attribute == "aspect":
        if not (ways := sorted({str(opening.faces) for opening in room.openings if opening.faces})):
            raise Unanswerable("I don't know which way the room faces.", "which way the windows face")
        yield found(f"the room faces {wording.listing(ways)}.", ways[0] if len(ways) == 1 else ways)
    elif room.photos and room.basis_of(attribute) == "predicted" and (value := getattr(room, attribute)):
        what = wording.a(value) if attribute == "type" else f"most like {value} style, though styles overlap"
        yield found(f"going by {the_photos(scene)}, it looks {'to be ' * (attribute == 'type')}{what}.", value)
    elif guess := identified(context, STYLE if attribute == "style" else TYPE):
        yield guess
    elif attribute == "style":
        if not room.style:
            raise Unanswerable("The room's data doesn't give a style.", "the style")
        yield found(f"the style is {room.style}.", room.style)
    elif name := room.type or (scene.type and scene.type.label):
        name = name.replace("_", " ")
        clue = "" if room.type else ", going by its name"
        yield found(f"it is {wording.a(name)}{clue}.", name)
    else:
        raise Unanswerable("I can't tell what the room is used for.", "what the room is used for")
