"""How big things are, alone and against each other."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import shapely

from roomwise import wording
from roomwise.rooms import colour
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.scene.naming import found, group, label, refer, subject
from roomwise.tools.scene.which import SURFACES, Which, meant, select, the

Attribute = Literal[
    "size", "width", "depth", "height", "length", "longest", "diagonal", "elevation",
    "area", "free_area", "perimeter", "volume", "count", "lightness", "lumens", "kelvin",
]  # fmt: skip


class _Words(NamedTuple):
    unit: str | None
    said: str  # follows "the bed is"
    most: str
    least: str
    needs: tuple[str, ...] = ()


_WORDS: dict[str, _Words] = {
    "size": _Words("m3", "{} in volume", "biggest", "smallest", DIMENSIONS),
    "volume": _Words("m3", "{} in volume", "biggest", "smallest", DIMENSIONS),
    "width": _Words("m", "{} wide", "widest", "narrowest", ("width",)),
    "depth": _Words("m", "{} deep", "deepest", "shallowest", ("depth",)),
    "height": _Words("m", "{} high", "tallest", "lowest", ("height",)),
    "length": _Words("m", "{} long", "longest", "shortest", ("width", "depth")),
    "longest": _Words("m", "{} along its longest side", "longest", "shortest", DIMENSIONS),
    "diagonal": _Words("m", "{} across the diagonal", "biggest", "smallest", ("width", "height")),
    "elevation": _Words("m", "{} above the floor", "highest", "lowest"),
    "area": _Words("m2", "{} in area", "biggest", "smallest", ("width", "depth")),
    "perimeter": _Words("m", "{} all round", "biggest", "smallest", ("width", "depth")),
    "lightness": _Words("share", "{} reflective", "lightest", "darkest"),
    "lumens": _Words("lm", "{}", "brightest", "dimmest"),
    "kelvin": _Words("K", "{}", "coolest", "warmest"),
}
_WORDS["free_area"] = _WORDS["area"]
_WORDS["count"] = _WORDS["size"]


def _amount(scene: Scene, thing: Thing, attribute: str) -> float | None:
    """None where it isn't known. A typical size is no answer."""
    if attribute in ("lumens", "kelvin"):
        return getattr(thing.item, attribute, None) if thing.part.basis_of(attribute) != "assumed" else None
    if attribute == "lightness":
        code = thing.color and colour.hex_of(thing.color, scene.ontology)
        return colour.reflectance(code) if code else None
    if attribute == "elevation":
        raised = max(thing.box.bottom - scene.bottom, 0.0) if thing.box else None
        return thing.opening.sill if thing.opening else raised
    if not thing.size:
        return None
    width, depth, height = thing.size
    upright = bool(thing.opening or thing.is_a("artwork", "mirror", "tv"))
    needs = ("width", "height") if attribute == "area" and upright else _WORDS[attribute].needs
    if attribute in ("length", "longest"):  # the longest side is known if it is one that was given
        needs = (max(needs, key=dict(zip(DIMENSIONS, thing.size, strict=True)).__getitem__),)
    if thing.assumed.intersection(needs):
        return None
    return {
        "width": width,
        "depth": depth,
        "height": height,
        "length": height if thing.is_a("curtains") else max(width, depth),
        "longest": max(thing.size),
        "diagonal": math.hypot(width, height),
        "area": width * (height if upright else depth),
        "perimeter": 2 * (width + depth),
    }.get(attribute, thing.volume)


@tool("scene")
def size(context: Context, things: Which, attribute: Attribute = "size") -> Iterator[Finding]:
    """A measurement of something, or of the room: its width, height, floor area and so on."""
    scene = context.scene
    if things.name in SURFACES:
        yield _room_size(context, "height" if things.name == "ceiling" else attribute, things.name == "wall")
        return

    def measured(thing: Thing) -> tuple[float | None, ...]:
        amounts = (_amount(scene, thing, name) for name in (DIMENSIONS if attribute == "size" else (attribute,)))
        return tuple(None if amount is None else round(amount, 2) for amount in amounts)

    alike: dict[tuple[float | None, ...], list[Thing]] = defaultdict(list)
    for thing in the(scene, things, measured):
        alike[measured(thing)].append(thing)
    for same in alike.values():
        yield _size(context, same, attribute)


def _size(context: Context, things: list[Thing], attribute: str) -> Finding:
    scene, thing = context.scene, things[0]
    amounts = {name: _amount(scene, thing, name) for name in (DIMENSIONS if attribute == "size" else (attribute,))}
    known = {name: round(amount, 3) for name, amount in amounts.items() if amount is not None}
    if not known:
        what = f"the {'size' if attribute == 'longest' else attribute.replace('_', ' ')} of {refer(scene, thing)}"
        typical = thing.item and thing.size and _WORDS[attribute].needs
        hint = f" A typical one is about {context.units.size(*thing.size)}." if thing.size and typical else ""
        return found(f"I don't know {what}.{hint}", None, None, things, missing=what)
    said = wording.listing(_say(context, name, amount) for name, amount in known.items())
    text = f"{subject(scene, things)} {'each ' if len(things) > 1 else ''}{said}"
    if attribute == "height" and (raised := _amount(scene, thing, "elevation") or 0) > 0.15:
        text += f", starting {context.units.length(raised)} above the floor"
    values = list(known.values())
    unit = "m" if attribute == "size" else _WORDS[attribute].unit
    return found(text + ".", values if attribute == "size" else values[0], unit, things)


def _say(context: Context, attribute: str, amount: float) -> str:
    words = _WORDS[attribute]
    return words.said.format(context.units.say(amount, words.unit))


def _room_size(context: Context, attribute: str, of_walls: bool) -> Finding:
    scene, say = context.scene, context.units.say
    floor, area, height = scene.floor, scene.area, scene.room.height

    def need(value: float | None, field: str, what: str) -> float:
        if value is None or scene.room.basis_of(field) == "assumed":
            raise Unanswerable(f"I don't know {what}.", what)
        return value

    if attribute in ("height", "elevation"):
        height = need(height, "height", "the ceiling height")
        return found(f"the ceiling is {say(height, 'm')} high.", height, "m")
    area = need(area, "area", "the room's size")
    if attribute == "volume":
        volume = area * need(height, "height", "the ceiling height")
        return found(f"the room holds {say(volume, 'm3')}.", volume, "m3")
    if attribute == "free_area":
        return _free_area(context, area)
    if not floor:
        if attribute in ("size", "area") and not of_walls:
            return found(f"the floor area is {say(area, 'm2')}.", area, "m2")
        raise Unanswerable(f"I know the floor area, {say(area, 'm2')}, but not the room's shape.", "the room's shape")
    if of_walls and attribute == "area":
        walls = floor.length * need(height, "height", "the ceiling height")
        return found(f"the walls come to {say(walls, 'm2')}, doors and windows included.", walls, "m2")
    if attribute == "perimeter":
        return found(f"the walls run {say(floor.length, 'm')} all round.", floor.length, "m")
    bounds = shapely.minimum_rotated_rectangle(floor)
    short, long = sorted(math.dist(*side) for side in pairwise(shapely.get_coordinates(bounds)[:3]))
    overall = "" if area > 0.97 * bounds.area else " overall"
    extent = f"{say(long, 'm')} long and {say(short, 'm')} wide{overall}"
    if attribute in ("size", "area"):
        return found(f"the floor area is {say(area, 'm2')}: the room is {extent}.", area, "m2")
    return found(f"the room is {extent}.", short if attribute == "width" else long, "m")


def _free_area(context: Context, area: float) -> Finding:
    scene, say = context.scene, context.units.say
    standing = [t for t in scene.objects if t.size and (not t.kind or t.kind.mount == "floor")]
    placed = shapely.union_all([t.box.footprint for t in standing if t.box and t.box.bottom < scene.bottom + 0.3])
    covered = (placed & scene.floor if scene.floor else placed).area
    covered += sum(t.size[0] * t.size[1] for t in standing if t.size and not t.box)
    free = max(area - covered, 0.0)
    assumed = ["typical sizes where none were given"] if any(thing.assumed for thing in standing) else []
    text = f"{say(free, 'm2')} of the {say(area, 'm2')} floor is free; furniture covers {say(covered, 'm2')}."
    return found(text, free, "m2", standing, assumptions=assumed)


@tool("scene")
def compare(
    context: Context, things: list[Which], attribute: Attribute = "size", least: bool = False
) -> Iterator[Finding]:
    """Which is biggest, tallest, widest… (or smallest, with `least`), among those listed or among all of one kind."""
    scene, words = context.scene, _WORDS[attribute]
    if attribute == "count" and len(things) > 1:
        yield _more_numerous(scene, things, least)
        return
    pool = [t for w in things for t in meant(scene, w.model_copy(update={"many": True}) if len(things) == 1 else w)]
    amounts = {thing: amount for thing in pool if (amount := _amount(scene, thing, attribute)) is not None}
    unknown = [thing for thing in pool if thing not in amounts]
    if not amounts or (unknown and len(things) > 1):
        what = f"the {attribute} of {group(unknown, definite=True)}"
        raise Unanswerable(f"I don't know {what}.", what, (thing.id for thing in unknown))
    first, *rest = sorted(amounts, key=amounts.__getitem__, reverse=not least)
    tied = [first, *(t for t in rest if math.isclose(amounts[t], amounts[first], rel_tol=0.003))]
    names = list(dict.fromkeys(map(label, tied)))
    said = _say(context, attribute, amounts[first])
    if len(tied) == len(amounts) > 1:
        text = f"{subject(scene, tied)} the same: {said}."
    else:
        text = f"{subject(scene, tied)} the {words.least if least else words.most}: {said}"
        others = [t for t in rest if t not in tied][: max(1, len(things) - 1)]
        against = wording.listing(f"{context.units.say(amounts[t], words.unit)} for {refer(scene, t)}" for t in others)
        text += f", against {against}." if others else "."
    if unknown:
        text += f" That leaves out {group(unknown, definite=True)}, whose {attribute} I don't know."
    yield found(text, names[0] if len(names) == 1 else names, None, tied)


def _more_numerous(scene: Scene, things: list[Which], least: bool) -> Finding:
    groups = {which.noun(scene): select(scene, which)[0] for which in things}
    best = (min if least else max)(map(len, groups.values()))
    winners = [noun for noun, members in groups.items() if len(members) == best]
    text = "the room has " + wording.listing(wording.counted(len(members), noun) for noun, members in groups.items())
    return found(
        text + ".", winners[0] if len(winners) == 1 else winners, None, (t for n in winners for t in groups[n])
    )
