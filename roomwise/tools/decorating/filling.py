"""Fills an idea's {fields} with the room's own things, sizes and colours."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import sqrt

from roomwise import wording
from roomwise.errors import BadInput
from roomwise.ontology.terms import Colour, Kind, Style
from roomwise.rooms import colour
from roomwise.rooms.geometry import sides
from roomwise.rooms.model import Item
from roomwise.rooms.scene import Thing
from roomwise.tools.advice.remedies import recipe_for
from roomwise.tools.decorating import choosing
from roomwise.tools.decorating.brief import Brief, brief_for, target_of
from roomwise.tools.decorating.lore import Shade
from roomwise.tools.decorating.subjects import Topic
from roomwise.tools.findings import Context

_FIELD = re.compile(r"\{([^{}]+)\}")
_NUMBER = r"\d+(?:\.\d+)?"
_OWN = (  # the fields that a method of the same name fills
    *("seen", "wished", "noun", "it", "its_size", "its_place", "anchor", "walls", "floor", "wood", "metal"),
    *("style", "style_materials", "style_pale", "style_strong", "rug_size", "sofa_length", "shade_width"),
)
_ALONE = re.compile(r" ?(?:[,/.?!]|$|(?:and|theme|accents?|scheme)\b)")  # after a colour that is no thing's
_ANCHORS = ("sofa", "bed", "dining-table", "desk", "table", "seating")
_RUGS = {  # stock sizes, in metres
    "metric": ((1.2, 1.7), (1.6, 2.3), (2.0, 3.0), (2.5, 3.5)),
    "imperial": ((1.22, 1.83), (1.52, 2.44), (2.44, 3.05), (2.74, 3.66)),
}
_BY_MOUNT = {"surface": "on", "wall": "above", "flat": "by"}
_USUAL_SIDE = 3.8  # m, of a room whose size isn't known
_FAMILIES: dict[str, tuple[str, Callable[[float, float, bool], bool]]] = {  # by lightness, chroma and neutrality
    "accent": ("cushion", lambda lightness, chroma, neutral: not neutral and chroma > 18 and 30 < lightness < 75),
    "quiet": ("curtains", lambda lightness, _, neutral: neutral and lightness > 75),
    "deep": ("accent wall", lambda lightness, _, neutral: not neutral and lightness < 42),
}


class Absent(Exception):
    """The room lacks what a field names."""


class Filler:
    """One for each answer, so that its ideas agree on their colours."""

    def __init__(self, context: Context, request: str) -> None:
        self._request = request
        self._context, self._scene, self._units = context, context.scene, context.units
        self._target: str | None = None  # what is being chosen, so its present colour is no guide
        self._topic: Topic | None = None
        self.used: dict[str, Shade] = {}

    def fill(self, text: str, topic: Topic | None = None) -> str:
        self._topic = topic
        if topic and topic.kind:
            text = text.replace("{colour:it}", f"{{colour:{topic.kind.id}}}")
        self._target = next(iter(re.findall(r"\{colour:([\w-]+)\}", text)), None)
        text = _FIELD.sub(lambda match: self._field(match[1]), text)
        return re.sub(r"\b([Aa]) (?=(?:[aeioAEIO]|(?:8\d?|11|18) )\w*)", r"\1n ", text)

    def _field(self, name: str) -> str:
        if re.fullmatch(rf"{_NUMBER}(?:x{_NUMBER})*", name):
            return " × ".join(self._length(float(side)) for side in name.split("x"))
        if name in _FAMILIES or name.startswith("colour:"):
            return self._shade(name).name
        kind, _, share = name.partition("*") if re.fullmatch(rf"[\w-]+\*{_NUMBER}", name) else (name, "", "")
        if kind not in self._scene.ontology.kinds:
            if name not in _OWN:
                raise BadInput(f"An idea in the added knowledge has {{{name[:40]}}}, which is no field and no kind.")
            return str(getattr(self, f"_{name}")())
        if not (things := self._of(kind)):
            raise Absent(kind)
        width = things[0].size[0] if things[0].size else self._scene.ontology.kinds[kind].width or 1.0
        return self._about(width * float(share)) if share else _named(things[0])

    def _of(self, kind: str) -> list[Thing]:
        """Furniture that is still to come counts, as in "I need to fit a bed"."""
        coming = (Thing(Item(label=name.replace("-", " ")), self._scene.ontology) for name in self._scene.room.wanted)
        return self._scene.of(kind) or [thing for thing in coming if thing.is_a(kind) and thing.is_a("furniture")]

    def _about(self, metres: float) -> str:
        return self._length(round(metres * 20) / 20)

    def _length(self, metres: float) -> str:
        """A rule of thumb of 1.5 m is 5 ft, and not 4 ft 11 in."""
        step = 0.1524 if metres > 1.15 else 0.0508 if metres > 0.5 else 0.0254
        return self._units.length(metres if self._units.system == "metric" else max(round(metres / step), 1) * step)

    def _brief(self, thing: str | None) -> Brief:
        return brief_for(self._context, target_of(self._scene, thing))

    def _shade(self, name: str) -> Shade:
        if name not in self.used:
            thing, suits = _FAMILIES.get(name, (name.removeprefix("colour:"), lambda *_: True))
            brief = self._brief(thing)
            brief = replace(brief, moods=()) if name in ("accent", "deep") else brief
            pool = [s for s in choosing.candidates(brief) if suits(*colour.lch(s.hex)[:2], choosing.is_neutral(s.hex))]
            if not (pool := [shade for shade in pool if shade not in self.used.values()] or pool):
                raise Absent(name)
            self.used[name] = choosing.ranked(pool, brief)[0][0]
        return self.used[name]

    def _seen(self) -> str:
        phrases = list(dict.fromkeys(shade.phrase for shade in self._brief(self._target).seen))
        return wording.listing(phrases[:2]) or "most rooms"

    def _wished(self) -> str:
        if not (named := self._scene.ontology.lexicon.link(self._request, Colour, typos=False)):
            raise Absent("colour")
        return named[0].text.lower()

    def _kind(self) -> Kind:
        if not (self._topic and self._topic.kind):
            raise Absent("thing")
        return self._topic.kind

    def _noun(self) -> str:
        return self._kind().label

    def _it(self) -> str:
        return next(map(_named, self._scene.of(self._kind().id)), f"the {self._noun()}")

    def _its_size(self) -> str:
        kind = self._kind()
        if not kind.size:
            raise Absent(kind.id)
        width, depth, height = kind.size
        other, word = (depth, "deep") if kind.mount in ("floor", "flat") else (height, "high")
        return f"{self._about(max(width, 0.05))} wide and {self._about(max(other, 0.05))} {word}"

    def _its_place(self) -> str:
        kind = self._kind()
        recipe = recipe_for(self._scene, kind)
        if host := next((thing for id in recipe.to for thing in self._scene.of(id)), None):
            return f"{_BY_MOUNT.get(kind.mount, 'beside')} {_named(host)}"
        return recipe.somewhere or ("against a free wall" if kind.mount == "floor" else f"near {self._anchor()}")

    def _look(self) -> Style:
        if not (self._topic and self._topic.style):
            raise Absent("thing")
        return self._topic.style

    def _style(self) -> str:
        return self._look().label.title()

    def _style_materials(self) -> str:
        return wording.listing(self._scene.ontology.materials[id].label for id in self._look().material[:3])

    def _style_colours(self) -> list[Colour]:
        """The plainest first."""
        colours = (self._scene.ontology.colours[id] for id in self._look().colour)
        return sorted(colours, key=lambda one: colour.lch(one.hex).chroma - colour.lch(one.hex).lightness / 2)

    def _style_pale(self) -> str:
        return self._style_colours()[0].label

    def _style_strong(self) -> str:
        """Those that the request wishes for; else the style's, less that of the sofa or bed that they will lie on."""
        named = self._scene.ontology.lexicon.link(self._request, Colour, typos=False)
        if wished := [m.text.lower() for m in named if _ALONE.match(self._request, m.end)]:
            return wording.listing(wished[-2:])
        under = [colour.hex_of(t.color, self._scene.ontology) for t in self._scene.of("sofa", "bed") if t.color]
        apart = [c for c in self._style_colours() if all(colour.difference(c.hex, u) > 15 for u in under if u)]
        return wording.listing(one.label for one in (apart[1:] or self._style_colours())[-2:])

    def _anchor(self) -> str:
        """The main piece; in an empty room, the one that it will have."""
        room, kinds = self._scene.type, self._scene.ontology.kinds
        own = next((things[0] for kind in _ANCHORS if (things := self._of(kind))), None)
        if own or not (room and room.essential):
            return _named(own) if own else "the main piece"
        return f"the {kinds[room.essential[0]].label}"

    def _walls(self) -> str:
        return _the(self._scene.room.wall_color, "walls")

    def _floor(self) -> str:
        room = self._scene.room
        return _the(room.floor_color, "carpet" if room.floor_material == "carpet" else "floor")

    def _wood(self) -> str:
        """The one that the furniture already has, if any."""
        materials = (self._scene.ontology.material_of(t.item.material) for t in self._scene.of("furniture") if t.item)
        own = (m.label for m in materials if m and m.id in ("oak", "walnut", "teak", "ash", "pine"))
        return next(own, "light oak" if self._is_dark() else "walnut")

    def _metal(self) -> str:
        seen = self._brief(None).seen[:2]
        return "brass" if self._is_dark() or not all(choosing.is_neutral(s.hex) for s in seen) else "matt black"

    def _is_dark(self) -> bool:
        return any(colour.lab(shade.hex).lightness < 40 for shade in self._brief(None).seen[:2])

    def _sides(self) -> tuple[float, float]:
        if floor := self._scene.floor:
            return sides(floor)
        side = sqrt(self._scene.area) if self._scene.area else _USUAL_SIDE
        return side, side

    def _rug_size(self) -> str:
        if self._scene.type and self._scene.type.is_a("bathroom", "kitchen", "hallway"):
            raise Absent("rug")
        short, long = self._sides()
        stock = _RUGS[self._units.system]
        fits = [size for size in stock if size[0] <= short - 1.2 + 0.4 * (short < 3.7) and size[1] <= long - 0.6]
        return " × ".join(map(self._units.length, fits[: 3 + (short > 4.4)][-1] if fits else stock[0]))

    def _sofa_length(self) -> str:
        return self._about(min(max(self._sides()[1] / 2, 1.5), 2.4))

    def _shade_width(self) -> str:
        """The trade's rule: the room's two sides in feet, added, give the width in inches."""
        return self._about(sum(self._sides()) / 12)


def _the(shade: str | None, noun: str) -> str:
    return f"the {shade} {noun}" if shade and not shade.startswith("#") and shade not in noun else f"the {noun}"


def _named(thing: Thing) -> str:
    return _the(thing.color, thing.name)
