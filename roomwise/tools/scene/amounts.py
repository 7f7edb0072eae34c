"""The measurements that a thing has, and the words for them."""

import math
from typing import Literal, NamedTuple

from roomwise.rooms import colour
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.scene import Scene, Thing

Attribute = Literal[
    "size", "width", "depth", "height", "length", "longest", "diagonal", "elevation",
    "area", "free_area", "covered", "perimeter", "volume", "count", "lightness", "lumens", "kelvin",
]  # fmt: skip


class _Words(NamedTuple):
    unit: str | None
    said: str  # follows "the bed is"
    most: str
    least: str
    needs: tuple[str, ...] = ()


WORDS: dict[str, _Words] = {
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
WORDS["free_area"] = WORDS["covered"] = WORDS["area"]
WORDS["count"] = WORDS["size"]


def screen(diagonal: float) -> dict[str, float]:
    return {"width": diagonal * 16 / math.hypot(16, 9), "height": diagonal * 9 / math.hypot(16, 9)}


def amount(scene: Scene, thing: Thing, attribute: str) -> float | None:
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
    needs = ("width", "height") if attribute == "area" and upright else WORDS[attribute].needs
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
