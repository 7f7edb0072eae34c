"""Objects: their colours, the order that they are stacked in, and their groups."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from roomwise.rooms.colour import hex_of
from roomwise.rooms.geometry import Box
from roomwise.rooms.model import Part
from roomwise.rooms.plan.svg import INK, PAPER, add, figure, mix
from roomwise.rooms.plan.symbols import paint, symbol_of
from roomwise.rooms.plan.view import View
from roomwise.rooms.scene import Scene, Thing
from roomwise.units import METRES, LengthUnit, Units, number

_UNCOLOURED, _FOLIAGE = "#fdfcfa", "#a9bf9c"
_RAISED_M = 0.15  # an underside above this rests on something other than the floor
_CUT_M = 1.5  # a plan is a cut through the room at about this height; what is above it is drawn lightly
_TOKEN_PX = 16  # the mark for a thing of unknown size


def is_guessed(part: Part, *fields: str) -> bool:
    return any(part.basis_of(field) in ("assumed", "predicted") for field in fields)


def is_dashed(thing: Thing) -> bool:
    """Whether its size in plan, or its place, is a guess."""
    if thing.opening:
        return "width" in thing.assumed or is_guessed(thing.part, "start", "end")
    return bool(thing.assumed - {"height"}) or is_guessed(thing.part, "width", "depth", "center")


def size_text(thing: Thing, units: Units) -> str:
    if not thing.size:
        return "size not known"
    width, depth, _ = thing.size
    if thing.opening:
        size = units.length(width)
    elif units.exact:
        size = f"{units.length(width).removesuffix(f' {units.exact}')} × {units.length(depth)}"
    else:  # one small unit for both, as catalogues give it
        unit: LengthUnit = "cm" if units.system == "metric" else "in"
        size = f"{number(width / METRES[unit])} × {number(depth / METRES[unit])} {unit}"
    return f"about {size}" if is_dashed(thing) else size


def group_for(parent: Element, thing: Thing, units: Units, *remarks: str) -> Element:
    """The one group that stands for a thing. It has no transform, so that a page is free to give it one."""
    group = add(parent, "g", class_="rw-opening" if thing.opening else "rw-object", data_id=thing.id)
    group.attrib.update({"data-name": thing.name, "data-mount": thing.mount})
    if thing.kind:
        group.set("data-kind", thing.kind.id)
    if thing.size:
        group.set("data-size", " ".join(map(figure, thing.size)))
    add(group, "title", ", ".join((thing.name, size_text(thing, units), *remarks)))
    return group


@dataclass(frozen=True)
class Piece:
    """An object as it is drawn."""

    thing: Thing
    box: Box
    colour: str
    overhead: bool = False

    def draw(self, group: Element, view: View) -> None:
        thing, (x, y) = self.thing, self.box.xy
        group.set("data-colour", self.colour)
        body = add(
            group,
            "g",
            transform=f"translate({figure(x)} {figure(y)}) rotate({figure(self.box.yaw)})",
            stroke=mix(mix(self.colour, INK, 0.8), PAPER, 0.35 if self.overhead or is_dashed(thing) else 0),
            stroke_width=(0.8 if self.overhead else 1.1) * view.px,
            fill_opacity=0.45 if self.overhead else None,
        )
        width, depth = (max(side, 3 * view.px) for side in self.box.size[:2])
        if thing.size:
            paint(body, symbol_of(thing.kind), width, depth, self.colour, view.px)
        if is_dashed(thing):
            # Just outside the symbol, where it shows against any colour.
            w, d = width + 5 * view.px, depth + 5 * view.px
            edge = add(body, "rect", class_="rw-assumed", x=-w / 2, y=-d / 2, width=w, height=d, rx=3 * view.px)
            edge.attrib.update({"fill": "none" if thing.size else self.colour, "stroke-dasharray": view.dashes()})


def colour_of(thing: Thing, scene: Scene) -> str:
    own = hex_of(thing.color, scene.ontology) if thing.color else None
    plain = _FOLIAGE if thing.is_a("plant") else _UNCOLOURED
    return own or (thing.material.hex if thing.material else None) or plain


def drawn_size(thing: Thing, view: View) -> tuple[float, float, float]:
    return thing.size or (_TOKEN_PX * view.px, _TOKEN_PX * view.px, 0.0)


def stacked(scene: Scene, view: View) -> list[Piece]:
    """The objects that have a position, lowest first."""
    ranked = []
    for thing in scene.objects:
        if not (thing.item and thing.item.center):
            continue
        box = thing.box or Box(thing.item.center, drawn_size(thing, view), 0)
        mount, underside = thing.mount, box.bottom - scene.bottom
        raised = underside > _RAISED_M
        overhead = mount == "ceiling" or underside > _CUT_M or (mount == "wall" and raised)
        # A chair's back is higher than the table that its seat slides under.
        tucks = thing.is_a("chair", "stool") or bool(thing.kind and thing.kind.tucks_under)
        layer = 0 if mount == "flat" and not raised else 4 if overhead else 3 if raised else 1 if tucks else 2
        order = -box.footprint.area if layer == 0 else underside if raised else box.top
        if thing.is_a("sink", "hob"):  # let into a worktop, so lower than it, yet seen from above
            layer, order, overhead = 3, box.top - scene.bottom + _RAISED_M, False
        ranked.append(((layer, order), Piece(thing, box, colour_of(thing, scene), overhead)))
    return [piece for _, piece in sorted(ranked, key=lambda pair: pair[0])]
