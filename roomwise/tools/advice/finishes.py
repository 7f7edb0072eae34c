"""Proposals that move nothing: a new colour, or new bulbs."""

from collections.abc import Iterator
from functools import partial

from roomwise.ontology.terms import Colour
from roomwise.rooms import colour
from roomwise.rooms.changes import Change
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.advice import phrases
from roomwise.tools.advice.remedies import Job, Proposal, Shades
from roomwise.tools.colour import pair_harmony
from roomwise.tools.colour.surfaces import surfaces
from roomwise.tools.colour.wheel import apart
from roomwise.tools.constraints import is_wanted
from roomwise.tools.criteria import fill
from roomwise.tools.findings import Swatch, swatch
from roomwise.tools.scene.naming import group

_CLASH = 75.0  # degrees of hue
_SMALL_LAMP_LM = 1100  # more than this glares from a table
_DISTINCT = 10.0  # a new colour that is nearer the old one than this isn't worth the work


def shades(job: Job, instead_of: str = "") -> list[Colour]:
    """The remedy's colours, those that best suit the room's biggest surfaces first."""
    scene = job.scene
    listed = scene.ontology.terms(Shades).get(job.remedy.shades or "")
    options = [scene.ontology.colours[id] for id in (listed.colour if listed else ())]
    seen = [s for s in surfaces(scene) if s.hex and s.hex != instead_of][:5]
    taken = {thing.color for thing in job.later.objects if thing.id not in scene.things}
    style = scene.ontology.styles.get((scene.room.style or "").lower().replace(" ", "-"))

    hosts = (s.hex for id in job.remedy.to for s in surfaces(scene) if s.hex and s.thing and s.thing.is_a(id))
    host = next(hosts, None) if job.remedy.relation == "on" else None

    def suitability(option: Colour) -> float:
        weights = [surface.area**0.5 for surface in seen]
        fits = (_fit(option.hex, surface.hex) * weight for surface, weight in zip(seen, weights, strict=True))
        liked = 0.3 * bool(style and option.id in style.colour) - 0.3 * (option.hex in taken)
        if host:  # a cushion must show against its sofa, in tone and in warmth
            step = abs(colour.lch(option.hex)[0] - colour.lch(host)[0])
            liked += 0.5 * min(step / 30, 1) + 0.3 * min(colour.difference(option.hex, host) / 40, 1)
        return sum(fits) / (sum(weights) or 1) + liked - 0.03 * options.index(option)

    fresh = (o for o in options if not instead_of or colour.difference(o.hex, instead_of) > _DISTINCT)
    return sorted((o for o in fresh if is_wanted(o.hex, job.context)), key=suitability, reverse=True)


def _fit(one: str, other: str) -> float:
    hues = colour.hue(one), colour.hue(other)
    vivid = min(colour.lch(code).chroma for code in (one, other)) > 18
    clash = hues[0] is not None and hues[1] is not None and apart(hues[0], hues[1]) > _CLASH
    return 0.5 * pair_harmony(one, other) - 0.5 * (clash and vivid)


def named(shade: Colour) -> str:
    return f"{shade.label} ({shade.hex})"


def palette(scene: Scene, shade: Colour, of: str) -> list[Swatch]:
    """The new colour, then the room's main ones that it will be seen with."""
    kept = [s for s in surfaces(scene) if s.hex and s.of != of][:3]
    rows = [(shade.hex, shade.label, of), *((s.hex, s.name, s.of) for s in kept)]
    return [swatch(*row) for row in rows]


def recolour(job: Job) -> Iterator[Proposal]:
    scene, remedy = job.scene, job.remedy
    targets: list[tuple[Thing | None, str, str]] = []
    if remedy.surface and not job.only:
        was = getattr(scene.room, f"{remedy.surface}_color")
        of: str = "walls" if remedy.surface == "wall" else remedy.surface
        code = (was and colour.hex_of(was, scene.ontology)) or ""
        chosen = code and job.criterion and job.criterion.id == "ou-heat" and colour.hue(code) is not None
        targets = [] if chosen else [(None, of, code)]
    elif not remedy.surface:
        blamed = [swatch.of for swatch in job.finding.palette] if job.finding else []
        pieces = [s for s in surfaces(scene) if s.thing and s.thing.is_a(*remedy.kind) and (s.hex or job.only)]
        # Nobody refinishes a table or covers a sofa unless they asked about it.
        pieces = [s for s in pieces if s.thing and (s.thing in job.only if job.only else s.thing.is_a("textile"))]
        if job.criterion and job.criterion.id == "ou-heat" and not job.only:  # a real colour was somebody's choice
            pieces = [s for s in pieces if colour.hue(s.hex) is None]
        targets = [(s.thing, s.of, s.hex) for s in sorted(pieces, key=lambda s: s.of not in blamed)[:2]]
    options = [(rank, target, shade) for target in targets for rank, shade in enumerate(shades(job, target[2])[:3])]
    for _, (thing, of, _), shade in sorted(options, key=lambda option: option[0]):
        fields = {"color" if thing else f"{remedy.surface}_color": shade.hex}
        fields |= {"material": remedy.material} if remedy.material and thing else {}
        words = {"subject": phrases.the(scene, thing) if thing else f"the {of}", "colour": named(shade)}
        yield Proposal(
            "recolour",
            remedy,
            [Change(op="set", target=thing.id if thing else "room", fields=fields)],
            partial(fill, remedy.sentence or "Change {subject} to {colour}", words),
            cost=remedy.cost or 2,
            palette=palette(scene, shade, of),
            upheaval=0.1 * (remedy.cost or 2),
        )


def relight(job: Job) -> Iterator[Proposal]:
    """Bulbs of the right colour; and brighter ones, where the remedy lists outputs."""
    lights = [t for t in job.scene.of("lamp", "ceiling-light", "wall-light") if not job.only or t in job.only]
    lights = [t for t in lights if not t.is_a("night-light", "lava-lamp", "bubble-tube", "lantern")]
    for lumens in job.remedy.lumens or (None,):
        able = [t for t in lights if not (lumens and lumens > _SMALL_LAMP_LM and t.is_a("table-lamp"))]
        changed = [t for t in able if (t.lumens < lumens if lumens else t.item and t.item.kelvin != job.kelvin)]
        if changed:
            fields = {"kelvin": job.kelvin} | ({"lumens": lumens} if lumens else {})
            action = partial("Fit LED bulbs ({}) in {}".format, bulb(job.kelvin, lumens), group(changed, definite=True))
            changes = [Change(op="set", target=light.id, fields=fields) for light in changed]
            yield Proposal("relight", job.remedy, changes, action, cost=1, sort="bulbs")


def bulb(kelvin: float, lumens: float | None) -> str:
    tone = "warm white" if kelvin <= 3000 else "neutral white" if kelvin <= 4000 else "cool white"
    return (f"{lumens:.0f} lumens, " if lumens else "") + f"{kelvin:.0f} K {tone}"
