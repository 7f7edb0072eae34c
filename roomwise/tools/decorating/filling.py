"""Fills an idea's {fields} with the room's own things, sizes and colours."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import dist, sqrt

from shapely import get_coordinates

from roomwise import wording
from roomwise.ontology.terms import Colour
from roomwise.rooms import colour
from roomwise.rooms.scene import Thing
from roomwise.tools.decorating import choosing
from roomwise.tools.decorating.brief import Brief, brief_for, target_of
from roomwise.tools.decorating.lore import Shade
from roomwise.tools.findings import Context

_FIELD = re.compile(r"\{([^{}]+)\}")
_ANCHORS = ("sofa", "bed", "dining-table", "desk", "table", "furniture")
_RUGS = {  # stock sizes, in metres
    "metric": ((1.2, 1.7), (1.6, 2.3), (2.0, 3.0), (2.5, 3.5)),
    "imperial": ((1.22, 1.83), (1.52, 2.44), (2.44, 3.05), (2.74, 3.66)),
}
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
        self.used: dict[str, Shade] = {}

    def fill(self, text: str) -> str:
        self._target = next(iter(re.findall(r"\{colour:([\w-]+)\}", text)), None)
        text = _FIELD.sub(lambda match: self._field(match[1]), text)
        return re.sub(r"\b([Aa]) (?=(?:[aeio]|(?:8\d?|11|18) )\w*)", r"\1n ", text)

    def _field(self, name: str) -> str:
        if name[0].isdigit():
            return " × ".join(self._units.length(float(side)) for side in name.split("x"))
        if name in _FAMILIES or name.startswith("colour:"):
            return self._shade(name).name
        kind, _, share = name.partition("*")
        if kind not in self._scene.ontology.kinds:
            return str(getattr(self, f"_{name}")())
        if not (things := self._scene.of(kind)):
            raise Absent(kind)
        width = things[0].size[0] if things[0].size else self._scene.ontology.kinds[kind].width or 1.0
        return self._about(width * float(share)) if share else _named(things[0])

    def _about(self, metres: float) -> str:
        return self._units.length(round(metres * 20) / 20)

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

    def _anchor(self) -> str:
        return next((_named(things[0]) for kind in _ANCHORS if (things := self._scene.of(kind))), "the main piece")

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
            first, second, third = get_coordinates(floor.minimum_rotated_rectangle)[:3]
            one, other = dist(first, second), dist(second, third)
            return min(one, other), max(one, other)
        side = sqrt(self._scene.area) if self._scene.area else _USUAL_SIDE
        return side, side

    def _rug_size(self) -> str:
        short, long = self._sides()
        stock = _RUGS[self._units.system]
        fits = [size for size in stock if size[0] <= short - 1.2 + 0.4 * (short < 3.7) and size[1] <= long - 0.6]
        return " × ".join(map(self._units.length, fits[: 3 + (short > 4.4)][-1] if fits else stock[0]))

    def _sofa_length(self) -> str:
        return self._about(min(max(self._sides()[1] / 2, 1.5), 2.4))

    def _fitting(self) -> str:
        """The trade's rule: the room's two sides in feet, added, give the width in inches."""
        return self._about(sum(self._sides()) / 12)


def _the(shade: str | None, noun: str) -> str:
    return f"the {shade} {noun}" if shade and not shade.startswith("#") and shade not in noun else f"the {noun}"


def _named(thing: Thing) -> str:
    return _the(thing.color, thing.name)
