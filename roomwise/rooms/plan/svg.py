"""SVG elements, inks and text measurement."""

import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

import shapely

from roomwise.rooms.geometry import Vec2

PAPER, INK, MUTED, RULE, GLASS = "#ffffff", "#2b2d31", "#63666c", "#c9c7c2", "#dcebf2"
FONT = "Helvetica, Arial, sans-serif"

# Advance widths in ems, rounded up from Helvetica's, so that a text that is thought to fit does.
_EMS = {
    **dict.fromkeys("ijl'|", 0.24),
    **dict.fromkeys(" .,:;!ftI/·", 0.29),
    **dict.fromkeys("r()-²", 0.35),
    **dict.fromkeys("cksvxyz", 0.51),
    **dict.fromkeys("abdeghnopqu0123456789×", 0.57),
    **dict.fromkeys("mwMW@%…", 0.95),
}


def figure(value: float) -> str:
    return f"{round(value, 6) + 0.0:.8g}"


def add(parent: Element, tag: str, text: str | None = None, **attributes: str | float | None) -> Element:
    """Appends an element. `stroke_width` becomes `stroke-width`, `class_` becomes `class`, and None is left out."""
    element = SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        if value is not None:
            element.set(name.rstrip("_").replace("_", "-"), value if isinstance(value, str) else figure(value))
    return element


def polyline(*runs: Iterable[Vec2]) -> str:
    return "".join("M" + "L".join(f"{x:.4f} {y:.4f}" for x, y in run) for run in runs)


def outline(area: shapely.Geometry) -> str:
    """Path data for an area and its holes, to be filled even-odd."""
    rings = shapely.get_rings(shapely.get_parts(area))
    return "".join(polyline(shapely.get_coordinates(ring)[:-1].tolist()) + "Z" for ring in rings)


def text_width(text: str, size: float) -> float:
    def ems(letter: str) -> float:
        return 1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.8 if letter.isupper() else 0.66

    return size * sum(_EMS.get(letter) or ems(letter) for letter in text)


def shorten(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def is_dark(colour: str) -> bool:
    """Whether white stands out on it better than black. The better of the two always passes WCAG's 4.5:1."""
    r, g, b = (c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return bool(0.2126 * r + 0.7152 * g + 0.0722 * b < 0.179)
