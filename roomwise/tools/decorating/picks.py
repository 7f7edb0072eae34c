"""Colours for one thing: three to choose from, or a verdict on those in mind."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from roomwise import wording
from roomwise.rooms import colour
from roomwise.tools.decorating import choosing
from roomwise.tools.decorating.brief import (
    IMPLIED,
    Beside,
    Brief,
    Moods,
    RoomName,
    StyleName,
    brief_for,
    shade_of,
    target_of,
)
from roomwise.tools.decorating.choosing import Option
from roomwise.tools.decorating.lore import SOURCE, Shade
from roomwise.tools.decorating.proposing import can_change, checked, proposal, within_reach
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool

ThingName = Annotated[
    str | None, Field(description="A kind, label or id; or wall, accent wall, floor, ceiling, trim. Unset: anything.")
]

_ROLES = {"quiet": ", the quiet choice", "balanced": ", for balance", "accent": ", the bold choice", None: ""}
_LOUD, _GARISH = 42.0, 62.0  # chroma
_A_CHANGE = 7.0  # a smaller colour difference isn't worth the work
_ROUNDS = 3  # of picking again without the colours that broke a rule
_WORKS, _CLASSIC = 0.12, 0.6  # of `choosing.fit`


@tool("decorating")
def pick_colour(
    context: Context,
    thing: ThingName = None,
    beside: Beside = (),
    family: Annotated[str | None, Field(description="Only shades of this colour, or sorts of wood or metal.")] = None,
    moods: Moods = (),
    style: StyleName = None,
    room_type: RoomName = None,
) -> Iterator[Finding]:
    """Three different colours for a thing, or to go with a colour, each with its reason. Works with no room."""
    target, why = within_reach(context, target_of(context.scene, thing))
    brief = brief_for(context, target, beside, moods, style, room_type)
    pool = choosing.candidates(brief, family)
    now = [t.color for t in target.things] + [getattr(context.scene.room, target.use.field or "", None)]
    have = [code for text in now if text and (code := colour.hex_of(text, brief.ontology))]
    change = 4 if family else _A_CHANGE
    pool = [shade for shade in pool if all(colour.difference(shade.hex, code) > change for code in have[:1])]
    offers = _passing(brief, pool, narrow=bool(family))
    options = [*offers]
    if not options:
        raise Unanswerable("I have no colour that meets all of that.", "which colours you would accept")
    best, *others = names = [option.shade.name for option in options]
    against = wording.listing(shade.phrase for shade in brief.seen[: len(beside) or 2])
    opening = [
        f"as {why}, put the colour in the {target.noun or 'accessories'} instead:" * bool(why),
        f"for the {target.noun}," * bool(target.noun and not why),
        f"with {against}," * bool(against),
    ]
    text = f"{' '.join(filter(None, opening))} I'd choose {best}{_purpose(brief)}".strip()
    text += f"; {wording.listing(others, 'or')} would work too." if others else "."
    yield Finding(
        text=wording.capital(text + _notes(brief, family)),
        value=names,
        palette=[option.shade.swatch(target.noun) for option in options],
        objects=[thing.id for thing in target.things],
        source=SOURCE,
        assumptions=brief.assumptions,
    )
    yield from offers.values()


def _passing(brief: Brief, pool: list[Shade], narrow: bool = False) -> dict[Option, Finding]:
    """Three options, picked again without any that breaks a rule. If none can be checked, they stand as tips."""
    for _ in range(_ROUNDS):
        offers = {option: _offer(brief, option) for option in choosing.three(pool, brief, narrow)}
        passed = {option: offer for option, offer in offers.items() if offer.advice and offer.advice.changes}
        if len(passed) in (0, len(offers)):
            break
        failed = {option.shade for option in offers if option not in passed}
        pool = [shade for shade in pool if shade not in failed]
    return passed or offers


@tool("decorating")
def weigh_colours(
    context: Context,
    colours: Annotated[tuple[str, ...], Field(min_length=1, max_length=12, description="Names, hexes or woods.")],
    thing: ThingName = None,
    beside: Beside = (),
    moods: Moods = (),
    style: StyleName = None,
    room_type: RoomName = None,
) -> Iterator[Finding]:
    """Whether a colour would work, or which of several is best, for a thing or with another colour."""
    target, why = within_reach(context, target_of(context.scene, thing))
    brief = brief_for(context, target, beside, moods, style, room_type)
    if beside and not thing:  # a question about the colours themselves
        brief = replace(brief, seen=brief.seen[: len(beside)])
    order = choosing.ranked([shade_of(name, brief.ontology) for name in dict.fromkeys(colours)], brief)
    best = order[0][0]
    value: bool | list[str] | None = [shade.name for shade, _ in order]
    options = [Option(shade, None) for shade, _ in order[:3]]
    if len(order) > 1:
        rest = wording.listing((shade.name for shade, _ in order[1:]), "or")
        close = ", though it is close" * (order[0][1] - order[1][1] < 0.1)
        text = f"{f'for the {target.noun}, ' * bool(target.noun)}I'd choose {best.name} over {rest}{close}."
    else:
        value, text = _verdict(best, brief)
        if value is False:
            better = [*_passing(brief, choosing.candidates(brief))]
            options, text = better, f"{text} {wording.capital(wording.listing((o.shade.name for o in better), 'or'))}"
            text += " would sit better."
    text += f" As {why}, use it for the {target.noun or 'accessories'} instead." * bool(why)
    palette = [shade.swatch(target.noun) for shade, _ in order] + [shade.swatch() for shade in brief.seen[:2]]
    text = wording.capital(text + _notes(brief))
    yield Finding(text=text, value=value, palette=palette, source=SOURCE, assumptions=brief.assumptions)
    if len(options) > 1:
        yield from (_offer(brief, option) for option in options)
    elif can_change(context.scene, target) and (outcome := checked(context, target, best)):
        yield proposal(f"use {best.coded} for the {target.noun}.", target.cost, outcome, palette[:1], SOURCE)


def _verdict(shade: Shade, brief: Brief) -> tuple[bool | None, str]:
    lightness = colour.lab(shade.hex).lightness
    caution = ""
    if brief.target.use.id == "walls" and lightness < 40:
        caution = f" It gives back only {colour.reflectance(shade.hex):.0%} of the light, so plan for more lamps."
    if not brief.seen:
        partners = choosing.three(
            choosing.candidates(replace(brief, target=target_of(brief.context.scene, None))),
            replace(brief, seen=(shade,)),
        )
        names = wording.listing((option.shade.name for option in partners), "or")
        return None, f"{shade.coded} can work, with {names} beside it: it is {choosing.reason(shade.hex, None)}."
    fits = {other: choosing.fit(shade.hex, other.hex, brief) for other in brief.seen}
    # A neutral sits with anything short of garish, whether or not anyone thought to list the pair.
    risky = {other: fit for other, fit in fits.items() if _could_clash(shade.hex, other.hex)}
    clashes = [other for other, fit in risky.items() if fit < _WORKS and other.weight > 0.15]
    if clashes:
        other = clashes[0]
        gap = choosing.hue_gap(shade.hex, other.hex)
        return (
            False,
            f"{shade.coded} would compete with {other.phrase}: they are {gap:.0f}° apart in hue, and no usual pair.",
        )
    other = max(fits, key=lambda each: each.weight * (fits[each] + 1))
    how = "is a classic with" if fits[other] > _CLASSIC else "works with"
    why = choosing.reason(shade.hex, replace(other, of=""))
    return True, f"{shade.coded} {how} {other.phrase}: {why}.{caution}"


def _could_clash(*codes: str) -> bool:
    if any(colour.hue(code) is None for code in codes):
        return False
    strongest = max(colour.lch(code).chroma for code in codes)
    limit = _GARISH if any(map(choosing.is_neutral, codes)) else _LOUD
    return strongest > limit and choosing.hue_gap(*codes) > 25


def _offer(brief: Brief, option: Option) -> Finding:
    context, target, shade = brief.context, brief.target, option.shade
    text = f"{shade.coded}{_ROLES[option.role]}: {choosing.reason(shade.hex, _partner(shade, brief))}."
    palette = [shade.swatch(target.noun), *(other.swatch() for other in brief.seen[:2])]
    if context.constraints.budget == 0:
        return Finding(text=wording.capital(text), palette=palette, source=SOURCE)
    outcome = checked(context, target, shade) if can_change(context.scene, target) else None
    return proposal(text, target.cost, outcome, palette, SOURCE)


def _partner(shade: Shade, brief: Brief) -> Shade | None:
    """The colour in view that best explains the choice."""
    return max(brief.seen, key=lambda o: o.weight * (0.5 + choosing.fit(shade.hex, o.hex, brief)), default=None)


def _purpose(brief: Brief) -> str:
    aims = [mood.label for mood, strength in brief.moods if strength > IMPLIED]
    aims = [*aims, *([brief.style.label.title()] if brief.style else [])]
    return f" for {wording.a(', '.join(aims))} look" if aims else ""


def _notes(brief: Brief, family: str | None = None) -> str:
    notes = []
    materials = brief.ontology.materials
    own = brief.ontology.material_of(brief.seen[0].name) if family in materials and brief.seen else None
    if own and own.goes_with:
        others = wording.listing(materials[id].label for id in own.goes_with)
        notes.append(f"{wording.capital(own.label)} also goes with {others}.")
    if brief.target.use.finish:
        notes.append(brief.target.use.finish)
    if brief.context.constraints.budget == 0:
        notes.append("With nothing to spend, look for these colours among what you own.")
    if not brief.seen:
        notes.append("Tell me the colours of the floor and the largest pieces, and I can match them.")
    return "".join(f" {note}" for note in notes)


@tool("decorating")
def pair_materials(
    context: Context,
    material: Annotated[str, Field(description="Such as walnut or marble.")],
    family: Annotated[str | None, Field(description="Only sorts of this, such as metal or fabric.")] = None,
) -> Iterator[Finding]:
    """The materials that go with a material."""
    materials = context.scene.ontology.materials
    if not (own := context.scene.ontology.material_of(material)):
        raise Unanswerable(f"I don't know a material called '{material}'.", "the material")
    mutual = [*(materials[id] for id in own.goes_with), *(m for m in materials.values() if own.id in m.goes_with)]
    every = list(dict.fromkeys(mutual))
    wanted = [m for m in every if family and m.is_a(family)]
    if not (names := [m.label for m in wanted or every][:5]):
        raise Unanswerable(f"I know of no usual partner for {own.label}.", "its colour")
    none = f"I know of no usual {family} for it, but " * bool(family and not wanted)
    text = wording.capital(f"{none}{own.label} goes with {wording.listing(names)}.")
    yield Finding(text=text, value=names, source="Decorators' pairings (a model-written convention)")
