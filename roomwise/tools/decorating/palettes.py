"""A whole room's palette: a main colour, a second and an accent, in the proportions 60, 30 and 10."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roomwise import wording
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene
from roomwise.tools.decorating import choosing
from roomwise.tools.decorating.brief import Beside, Brief, Moods, RoomName, StyleName, brief_for, target_of
from roomwise.tools.decorating.lore import SOURCE, Shade
from roomwise.tools.decorating.proposing import can_change, checked, obstacle, proposal
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import tool

_SOURCE = f"The 60-30-10 convention. {SOURCE}"
_APART = 20.0  # the least colour difference between two parts
_IN_ROLE = 0.45
_LINKED = 0.6  # the weight of the parts already chosen, against the room's other colours


class Part(NamedTuple):
    name: str
    share: float
    role: choosing.Role
    places: tuple[tuple[str, str], ...]  # each with what the room must have for it; the last needs nothing


_PARTS = (
    Part("main", 0.6, "quiet", (("wall", ""),)),
    Part(
        "second",
        0.3,
        "balanced",
        (
            ("kitchen-cabinet", "cooker"),
            ("bedding", "bed"),
            ("blinds", "sanitary"),
            ("curtains", "curtains"),
            ("rug", ""),
        ),
    ),
    Part("accent", 0.1, "accent", (("cushion", "sofa"), ("cushion", "bed"), ("towel", "sanitary"), ("artwork", ""))),
)


@tool("decorating")
def suggest_palette(
    context: Context, beside: Beside = (), moods: Moods = (), style: StyleName = None, room_type: RoomName = None
) -> Iterator[Finding]:
    """A main, a second and an accent colour for a whole room, and where each goes. Works with no room."""
    scene = context.scene
    briefs = {
        part: brief_for(context, target_of(scene, _place(context, part, room_type)), (), moods, style, room_type)
        for part in _PARTS
    }
    named = brief_for(context, target_of(scene, None), beside).seen[: len(beside)]
    chosen = _settled(briefs, named)
    had = {part for part, shade in chosen.items() if shade.of}
    for part in _PARTS:
        if part not in chosen and (shade := _choose(part, briefs[part], list(chosen.values()))):
            chosen[part] = shade
    parts = [part for part in _PARTS if part in chosen]
    places = {part: chosen[part].of or briefs[part].target.noun for part in parts}
    palette = [chosen[part].swatch(places[part], part.share) for part in parts]
    told = wording.listing(f"{chosen[part].name} for the {places[part]} ({part.share:.0%})" for part in parts)
    why = obstacle(context, briefs[_PARTS[0]].target)
    yield Finding(
        text=f"As {why}, I'd work with what is there: {told}." if why else f"I'd use {told}.",
        value=[swatch.name for swatch in palette],
        palette=palette,
        source=_SOURCE,
        assumptions=[*briefs[_PARTS[0]].assumptions, *(each for s in chosen.values() for each in s.assumptions)],
    )
    for part in (part for part in parts if part not in had and context.constraints.budget != 0):
        shade, brief = chosen[part], briefs[part]
        others = [replace(chosen[each], of=places[each]) for each in parts if each != part]
        other = next(iter(brief.seen), None) if part == _PARTS[0] else next(iter(others), None)
        text = f"{part.name} colour, on the {places[part]}: {shade.coded}, {choosing.reason(shade.hex, other)}."
        outcome = checked(context, brief.target, shade) if can_change(scene, brief.target) else None
        yield proposal(text, brief.target.cost, outcome, [shade.swatch(places[part], part.share)], _SOURCE)


def _place(context: Context, part: Part, room_type: str | None) -> str:
    """The first that the room, or such a room, has a use for."""
    scene = context.scene
    kind = scene.ontology.room_type_of(room_type) or scene.type or scene.ontology.room_types["living-room"]
    usual = [scene.ontology.kinds[id] for id in (*kind.essential, *kind.telltale)]
    suited = [place for place, need in part.places if not need or scene.of(need) or any(k.is_a(need) for k in usual)]
    return next((place for place in suited if not obstacle(context, target_of(scene, place))), suited[-1])


def _settled(briefs: dict[Part, Brief], named: tuple[Shade, ...]) -> dict[Part, Shade]:
    """The parts that the question, or walls which can't be painted, have already filled."""
    main = briefs[_PARTS[0]]
    chosen = dict(zip(_PARTS[:1], (shade for shade in named if shade.of == "walls"), strict=False))
    if not chosen and obstacle(main.context, main.target):
        chosen[_PARTS[0]] = _walls(main.context.scene)
    for shade in (shade for shade in named if shade.of != "walls"):
        role = choosing.role_of(shade.hex, replace(main, seen=()))
        suited = _PARTS[1:] if shade.of else sorted(_PARTS, key=lambda part: (part.role != role, part.share > 0.5))
        if part := next((part for part in suited if part not in chosen), None):
            chosen[part] = shade
    return chosen


def _walls(scene: Scene) -> Shade:
    text = scene.room.wall_color or ""
    if code := colour.hex_of(text, scene.ontology):
        return Shade(colour.name_of(text, scene.ontology), code, "walls")
    return Shade("white", scene.ontology.colours["white"].hex, "walls", assumptions=("that the walls are white",))


def _choose(part: Part, brief: Brief, others: list[Shade]) -> Shade | None:
    linked = [replace(shade, weight=(_LINKED if brief.seen else 1) / len(others)) for shade in others]
    rest = [replace(s, weight=s.weight * (1 - _LINKED * bool(others))) for s in brief.seen if s.of != "walls"]
    pool = [s for s in choosing.candidates(brief) if all(colour.difference(s.hex, o.hex) > _APART for o in others)]
    is_muted = any(mood.chroma < -0.5 for mood, _ in brief.moods)
    if not is_muted:  # an accent in the second colour's own hue is no accent
        pool = [s for s in pool if not any(choosing.is_kin(s.hex, other.hex, 60) for other in others)] or pool
    alone, brief = replace(brief, seen=()), replace(brief, seen=(*linked, *rest))
    scores = {
        shade: value + _IN_ROLE * (choosing.role_of(shade.hex, alone) == part.role)
        for shade, value in choosing.ranked(pool, brief)
    }
    return max(scores, key=lambda shade: scores[shade], default=None)
