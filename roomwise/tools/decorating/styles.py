"""What a room has and lacks for a named style, and the next steps towards it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from pydantic import Field

from roomwise import wording
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind, Material, RoomType, Style
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene
from roomwise.tools.advice.remedies import recipe_for
from roomwise.tools.ambience.inventory import some
from roomwise.tools.colour.surfaces import Surface, surfaces
from roomwise.tools.decorating import choosing
from roomwise.tools.decorating.brief import RoomName, Target, brief_for, style_of, target_of
from roomwise.tools.decorating.lore import Shade, shades, stock, use_of
from roomwise.tools.decorating.proposing import can_change, checked, obstacle, proposal
from roomwise.tools.findings import Context, Finding, Polarity
from roomwise.tools.registry import tool
from roomwise.tools.scene.naming import refer
from roomwise.tools.trial import Outcome

_ON_PALETTE = 12.0  # a colour difference
_ENOUGH = 3  # known colours or materials, below which the room isn't judged on them
_CHEAP = 2  # a cost
_TRIED = 4  # things to recolour, and things to add


@tool("decorating")
def restyle(
    context: Context,
    style: Annotated[str, Field(description="Such as japandi, boho or mid-century.")],
    whether: Annotated[bool, Field(description="Say whether the room is in that style already.")] = False,
    room_type: RoomName = None,
) -> Iterator[Finding]:
    """What the room has and lacks for a style, with up to three steps towards it. With no room, the style's recipe."""
    scene, ontology = context.scene, context.scene.ontology
    wanted = style_of(style, ontology)
    source = wanted.source.label if wanted.source else None
    kinds = _signature(wanted, ontology.room_type_of(room_type) or scene.type, scene)
    aspects = [*_colours(scene, wanted), *_materials(scene, wanted), *_pieces(scene, wanted, kinds)]
    scores = [aspect.score for aspect in aspects if aspect.score is not None]
    palette = [shade.swatch() for shade in shades(*(ontology.colours[id] for id in wanted.colour))]
    lead = Finding(text=_recipe(wanted, kinds, ontology), value=[swatch.name for swatch in palette], palette=palette)
    if whether and scene.room.photos and scene.room.basis_of("style") == "predicted" and (seen := scene.room.style):
        lead.value = seen == wanted.label
        lead.text = f"In the photo it looks {'most' if lead.value else 'more'} like {seen.title()} style."
    elif len(scores) > 1:
        near = (min(scores) + sum(scores)) / (len(scores) + 1)  # the weakest side counts twice
        how = "largely" if near >= 0.55 else "only partly" if near >= 0.25 else "not yet"
        lead.text = f"Going by its colours, materials and pieces, the room is {how} {wanted.label.title()}."
        lead.value = near >= 0.55 if whether else [k.label for k in kinds if not scene.of(k.id) and scene.lists_all(k)]
    elif whether:
        lead.text = f"I know too little of the room's colours and materials to say. {lead.text}"
        lead.value, lead.missing = None, "the colours and materials of the main pieces"
    for finding in (lead, *aspects):
        yield finding.model_copy(update={"source": source})
    if context.constraints.budget == 0:
        yield from _for_nothing(scene, wanted, source)
    else:
        yield from _steps(context, wanted, kinds, source or "")


def _signature(style: Style, room: RoomType | None, scene: Scene) -> list[Kind]:
    """Its pieces, less the furniture that such a room has no use for."""
    kinds = [scene.ontology.kinds[id] for id in style.kind]
    usual = (*room.essential, *room.usual) if room else ()
    if not room or not usual:
        return kinds
    return [
        k
        for k in kinds
        if k.id in usual
        or scene.of(k.id)
        or k.is_a("decor", "lighting")
        or (room.habitable and not k.is_a("furniture"))
    ]


def _recipe(style: Style, kinds: list[Kind], ontology: Ontology) -> str:
    colours = wording.listing(ontology.colours[id].label for id in style.colour)
    materials = wording.listing(ontology.materials[id].label for id in style.material)
    pieces = f", then add {wording.listing(map(some, kinds))}" if kinds else ""
    return f"For {wording.a(style.label.title())} look, keep to {colours}, use {materials}{pieces}."


def _aspect(text: str, score: float | None, **fields: list[str]) -> Finding:
    polarity: Polarity = "neutral" if score is None or 0.3 <= score < 0.6 else "negative" if score < 0.3 else "positive"
    return Finding.model_validate({"text": text, "score": score, "polarity": polarity, **fields})


def _strays(scene: Scene, style: Style) -> list[Surface]:
    """What is in none of the style's colours, the most conspicuous first. A plant is whatever green it is."""
    ontology = scene.ontology
    own = shades(*(ontology.colours[id] for id in style.colour), *(ontology.materials[id] for id in style.material))
    words = {id for id in style.colour if ontology.colours[id].basic}  # "brown" takes in every brown
    others = [s for s in _coloured(scene) if colour.basic_name(s.hex) not in words]
    gaps = {s: min(colour.difference(s.hex, shade.hex) for shade in own) for s in others}
    return sorted((s for s, gap in gaps.items() if gap > _ON_PALETTE), key=lambda s: -s.area * gaps[s])


def _coloured(scene: Scene) -> list[Surface]:
    return [s for s in surfaces(scene) if s.hex and not (s.thing and s.thing.is_a("plant", "electronics"))]


def _colours(scene: Scene, style: Style) -> Iterator[Finding]:
    known, strays = _coloured(scene), _strays(scene, style)
    if not known:
        return
    names = wording.listing(scene.ontology.colours[id].label for id in style.colour)
    odd = list(dict.fromkeys(f"the {surface.phrase}" for surface in strays))[:3]
    verb = "falls" if len(odd) == 1 and not wording.is_plural(odd[0]) else "fall"
    text = f"{wording.listing(odd)} {verb} outside" if odd else "the colours that I know all fit"
    # By the root of each area, or the walls alone would decide it.
    share = 1 - sum(s.area**0.5 for s in strays) / sum(s.area**0.5 for s in known)
    yield _aspect(
        f"Colours: {text} its palette of {names}.",
        share if len(known) >= _ENOUGH else None,
        objects=[s.thing.id for s in strays if s.thing],
        assumptions=list(dict.fromkeys(each for s in known for each in s.assumptions)),
    )


def _materials(scene: Scene, style: Style) -> Iterator[Finding]:
    known = [surface.material for surface in surfaces(scene) if surface.material]
    if not known:
        return
    every = [scene.ontology.materials[id] for id in style.material]
    has = [material.label for material in every if any(own.is_a(material.id) for own in known)]
    lacks = wording.listing((material.label for material in every if material.label not in has), "or")
    told = [f"it has {wording.listing(has)}" * bool(has), f"I know of no {lacks}" * bool(lacks)]
    score = len(has) / len(every) if len(known) >= _ENOUGH else None
    yield _aspect(f"Materials: {'; '.join(filter(None, told))}.", score)


def _pieces(scene: Scene, style: Style, kinds: list[Kind]) -> Iterator[Finding]:
    if not scene.objects or not kinds:
        return
    has = [kind for kind in kinds if scene.of(kind.id)]
    lacks = [kind for kind in kinds if kind not in has and scene.lists_all(kind)]
    unknown = [kind for kind in kinds if kind not in has + lacks]
    groups = (("it has", has, "and"), ("it lacks", lacks, "and"), ("I don't know whether it has", unknown, "or"))
    told = [f"{verb} {wording.listing(map(some, these), word)}" for verb, these, word in groups if these]
    score = len(has) / len(has + lacks) if len(unknown) <= len(kinds) / 2 else None
    yield _aspect(f"Typical pieces: {'; '.join(told)}.", score)


def _for_nothing(scene: Scene, style: Style, source: str | None) -> Iterator[Finding]:
    small = [s for s in _strays(scene, style) if s.thing and s.thing.is_a("textile", "decor")]
    if names := list(dict.fromkeys(f"the {surface.phrase}" for surface in small))[:2]:
        yield Finding(
            text=f"With nothing to spend, try the room without {wording.listing(names, 'or')}.", source=source
        )


def _steps(context: Context, style: Style, kinds: list[Kind], source: str) -> Iterator[Finding]:
    """The colours that stray most and the cheapest missing pieces, with one dear step at most. Cheapest first."""
    scene = context.scene
    strays = list(dict.fromkeys(_with_twins(scene, surface) for surface in _strays(scene, style)))
    strays = [t for t in strays if t.use.id not in ("floor", "fitting", "anything") and not obstacle(context, t)]
    absent = [target_of(scene, k.id) for k in sorted(kinds, key=lambda k: k.cost) if not scene.of(k.id)]
    if scene.of("sofa", "armchair", "bed") and not scene.of("cushion") and "cushion" not in style.kind:
        absent.append(target_of(scene, "cushion"))  # the cheapest way to any style's colours
    absent = [target for target in absent if can_change(scene, target) and not obstacle(context, target)]
    dear = [target for target in (*strays, *absent) if target.cost > _CHEAP][1:]
    strays, absent = ([target for target in group if target not in dear] for group in (strays, absent))
    used: list[Shade] = []

    def first(count: int, targets: list[Target]) -> list[Finding]:
        tried = (_step(context, style, target, used, source) for target in targets[:_TRIED])
        return list(islice(filter(None, tried), count))

    steps = first(2 if absent else 3, strays)
    steps += first(3 - len(steps), absent)
    yield from sorted(steps, key=lambda step: step.advice.cost if step.advice else 0)


def _with_twins(scene: Scene, surface: Surface) -> Target:
    """A set of chairs is changed together."""
    if not surface.thing:
        return target_of(scene, surface.of)
    twins = tuple(s.thing for s in surfaces(scene) if s.thing and (s.of, s.hex) == (surface.of, surface.hex))
    noun = wording.plural(surface.of) if len(twins) > 1 else surface.of
    return replace(target_of(scene, surface.thing.id), noun=noun, things=twins)


def _step(context: Context, style: Style, target: Target, used: list[Shade], source: str) -> Finding | None:
    scene, ontology = context.scene, context.scene.ontology
    is_new = not (target.things or target.use.field)
    material = _material(style, target, ontology) if is_new or target.use.material else None
    shade = None
    if not (material and material.hex and not material.soft) and (not is_new or target.use.made):
        brief = brief_for(context, target, style=style.id)
        staying = [s for s in brief.seen if s.of not in {stray.of for stray in _strays(scene, style)}]
        usual = stock(target.use, ontology)
        own = shades(*(ontology.colours[id] for id in style.colour))
        pool = [s for s in own if any(colour.difference(s.hex, u.hex) < _ON_PALETTE for u in usual)]
        order = choosing.ranked(
            [s for s in pool if not choosing.is_unwanted(s, brief)], replace(brief, seen=tuple(staying))
        )
        shade = next((s for s, _ in sorted(order, key=lambda pair: pair[0] in used)), None)
        if not shade and not is_new:
            return None
    elif material and not is_new:
        shade = shades(material)[0]
    if not (outcome := checked(context, target, shade, material)):
        return None
    used += [shade] if shade else []
    looks = shade or next(iter(shades(material) if material else ()), None)
    palette = [looks.swatch(target.noun)] if looks else []
    return proposal(_told(scene, target, shade, material, outcome), target.cost, outcome, palette, source)


def _material(style: Style, target: Target, ontology: Ontology) -> Material | None:
    """The first of the style's materials that such a thing is made of."""
    own = (ontology.materials[id] for id in style.material)
    return next((m for m in own if m.is_a(*use_of(target.kind, ontology).made)), None)


def _told(scene: Scene, target: Target, shade: Shade | None, material: Material | None, outcome: Outcome) -> str:
    if shade and target.use.painted:
        return f"paint the {target.noun} {shade.coded}."
    if shade and target.things:
        cover = "re-cover" if target.use.id == "upholstery" else "swap"
        join = (
            "in" if target.use.id == "upholstery" else "for some in" if wording.is_plural(target.noun) else "for one in"
        )
        which = refer(scene, target.things[0]) if len(target.things) == 1 else f"the {target.noun}"
        return f"{cover} {which} {join} {shade.coded}."
    new = outcome.scene.objects[-1]
    look = " ".join(filter(None, (shade.coded if shade else "", material.label if material else "")))
    text = f"add {some(new.kind) if new.kind else new.name}{f' in {look}' * bool(look)}"
    others = [t for t in scene.things.values() if t.box and (t.opening or t.is_a("furniture"))]
    if new.box and new.is_a("window-covering"):
        text += ", at the window"
    elif (box := new.box) and others:
        near = min(others, key=lambda t: box.footprint.distance(t.box.footprint) if t.box else 0)
        on = new.mount == "surface"
        text += f", {'on' if on else 'near'} {refer(scene, near)}"
    elif new.kind:
        recipe = recipe_for(scene, new.kind)
        host = next((thing for id in recipe.to for thing in scene.of(id)), None)
        word = {"surface": "on", "wall": "above", "flat": "by"}.get(new.kind.mount, "beside")
        text += f" {word} {refer(scene, host)}" if host else f" {recipe.somewhere}".rstrip()
    return text + (", if you haven't one." if target.kind and not scene.lists_all(target.kind) else ".")
