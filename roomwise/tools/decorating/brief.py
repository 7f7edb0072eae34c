"""What a colour is chosen for: the thing, what is seen beside it, and the mood."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from roomwise import wording
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind, Quality, Style
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.colour.surfaces import Surface, surfaces
from roomwise.tools.decorating.lore import Mood, Shade, Use, use_of
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.which import Which, meant

_MOST_SEEN = 5
_NAMED_SHARE = 0.7  # what the question names counts for more than the rest of the room
IMPLIED = 0.55  # the strength of a mood that only the room's type or size suggests
_SMALL_M2 = 9.0


class Given(BaseModel):
    """Something to go with: a colour, one of the room's things, or a thing in a stated colour."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    thing: str = Field("", description="A kind, label or id; or wall, floor.")
    colour: str | None = Field(None, description="A name, hex or wood. Unset: the thing's own.")


Beside = Annotated[tuple[Given, ...], Field(max_length=12, description="What it has to go with, besides the room.")]
Moods = Annotated[tuple[str, ...], Field(max_length=12, description="Such as cosy, calm, bright, bold or neutral.")]
StyleName = Annotated[str | None, Field(description="Such as japandi.")]
RoomName = Annotated[str | None, Field(description="Such as nursery. Unset: the room's own type.")]


@dataclass(frozen=True)
class Target:
    """What is to be coloured."""

    noun: str
    use: Use
    kind: Kind | None = None
    things: tuple[Thing, ...] = ()

    @property
    def cost(self) -> int:
        return self.use.cost or (self.kind.cost if self.kind else 1)

    def covers(self, surface: Surface) -> bool:
        return surface.thing in self.things if surface.thing else bool(self.use.field and surface.of == self.use.label)


@dataclass(frozen=True)
class Brief:
    context: Context
    target: Target
    seen: tuple[Shade, ...]  # weightiest first; the weights add up to 1
    moods: tuple[tuple[Mood, float], ...] = ()
    style: Style | None = None

    @property
    def ontology(self) -> Ontology:
        return self.context.scene.ontology

    @property
    def assumptions(self) -> list[str]:
        return list(dict.fromkeys(each for shade in self.seen for each in shade.assumptions))


def target_of(scene: Scene, name: str | None) -> Target:
    ontology = scene.ontology
    uses = ontology.terms(Use)
    if not name:
        return Target("", uses["anything"])
    kind = ontology.kind_of(name)
    named = next((use for use in uses.values() if key(name) in map(key, (use.label, *use.synonyms))), None)
    if named and not kind:
        return Target(named.label, named)
    if kind and kind.id == "cabinet" and scene.type and scene.type.is_a("kitchen"):
        name, kind = "kitchen-cabinet", ontology.kinds["kitchen-cabinet"]
    try:
        things = tuple(thing for thing in meant(scene, Which(name=name)) if thing.item)
    except Unanswerable:
        things = ()
    if things and not (kind and kind.id == "furniture"):
        kind, name = things[0].kind, things[0].name
    else:
        things, name = (), kind.label if kind else name
    several = len(things) > 1 or (not things and kind and kind.is_a("cushion", "towel", "kitchen-cabinet"))
    return Target(wording.plural(name) if several else name, use_of(kind, ontology), kind, things)


def shade_of(text: str, ontology: Ontology, of: str = "") -> Shade:
    if not (code := colour.hex_of(text, ontology)):
        raise BadInput(f"'{text}' is not a colour that I know: give a name such as sage, or a hex such as #9caa8b.")
    return Shade(colour.name_of(text, ontology), code, of)


def style_of(name: str, ontology: Ontology) -> Style:
    if style := ontology.styles.get(name) or ontology.lexicon.lookup(name, Style):
        return style
    raise BadInput(f"'{name}' is not a style that I know; try {wording.listing([*ontology.styles][:5], 'or')}.")


def brief_for(
    context: Context,
    target: Target,
    beside: Sequence[Given] = (),
    moods: Sequence[str] = (),
    style: str | None = None,
    room_type: str | None = None,
) -> Brief:
    scene = context.scene
    wanted = style_of(style, scene.ontology) if style else scene.ontology.lexicon.lookup(scene.room.style or "", Style)
    return Brief(context, target, _seen(scene, target, beside), _moods(scene, moods, room_type), wanted)


def _moods(scene: Scene, asked: Sequence[str], room_type: str | None) -> tuple[tuple[Mood, float], ...]:
    ontology = scene.ontology
    qualities = {quality.id if (quality := ontology.lexicon.lookup(word, Quality)) else word for word in asked}
    moods = ontology.terms(Mood).values()
    if stated := [mood for mood in moods if mood.id in asked or qualities.intersection(mood.quality)]:
        return tuple((mood, 1 / sqrt(min(len(stated), 3))) for mood in stated)
    kind = ontology.room_type_of(room_type) or scene.type
    implied = [mood for id in (kind.lineage if kind else ()) for mood in moods if id in mood.room_type][:1]
    implied += [mood for mood in moods if "spacious" in mood.quality and scene.area and scene.area < _SMALL_M2]
    return tuple((mood, IMPLIED) for mood in dict.fromkeys(implied))


def _seen(scene: Scene, target: Target, beside: Sequence[Given]) -> tuple[Shade, ...]:
    rest = [surface for surface in surfaces(scene) if surface.hex and not target.covers(surface)]
    named: list[Shade] = []
    for given in beside:
        other = target_of(scene, given.thing)
        own = [surface for surface in rest if other.covers(surface)]
        rest = [surface for surface in rest if surface not in own]
        if given.colour:
            named.append(shade_of(given.colour, scene.ontology, other.noun))
        elif own:
            named.append(_shade(own[0]))
        elif not any(each.colour for each in beside) and not rest:
            what = f"colour the {other.noun} {wording.be(other.noun)}"
            raise Unanswerable(f"Tell me what {what}, and I can suggest what goes with it.", f"what {what}")
    others = sorted((_shade(s, _prominence(s, target)) for s in rest), key=lambda shade: -shade.weight)[:_MOST_SEEN]
    share = _NAMED_SHARE if named and others else float(bool(named))
    both = (*_scaled(named, share), *_scaled(others, 1 - share))
    return tuple(sorted(both, key=lambda shade: -shade.weight))


def _shade(surface: Surface, weight: float = 1.0) -> Shade:
    return Shade(surface.name, surface.hex, surface.of, weight, surface.assumptions)


def _scaled(some: Sequence[Shade], share: float) -> list[Shade]:
    total = sum(shade.weight for shade in some)
    return [replace(shade, weight=share * shade.weight / total) for shade in some]


def _prominence(surface: Surface, target: Target) -> float:
    """Big, strongly coloured and close counts most; nearly anything goes with a white wall."""
    thing = surface.thing
    gaps = [t.box.footprint.distance(thing.box.footprint) for t in target.things if t.box and thing and thing.box]
    close = bool(thing and thing.is_a(*target.use.beside)) + (min(gaps, default=1.0) < 0.3)
    strength = 0.6 + min(colour.lch(surface.hex).chroma, 40) / 40
    return sqrt(surface.area) * strength * (1 + close * (3 if target.use.lies else 1.2)) or 0.01
