"""Home.xml's attributes in our terms. It uses centimetres, and its y runs down the page."""

import math
import re
from xml.etree.ElementTree import Element

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.rooms.geometry import Vec2
from roomwise.wording import one_line


def number(element: Element, name: str, default: float | None = None) -> float:
    text = element.get(name)
    if text is None and default is not None:
        return default
    try:
        value = float(text or "")
    except ValueError:
        value = math.nan
    if not abs(value) <= limits.COORDINATE_M * 100:
        raise BadInput(f"{_called(element)} has no usable {name}" + (f" ({text[:20]!r})" if text else ""))
    return value


def metres(element: Element, name: str, default: float | None = None) -> float:
    return number(element, name, None if default is None else default * 100) / 100


def length(element: Element, name: str, default: float | None = None) -> float:
    if (value := metres(element, name, default)) < 0:
        raise BadInput(f"{_called(element)} has a negative {name}")
    return value


def point(element: Element, x: str = "x", y: str = "y") -> Vec2:
    return metres(element, x), -metres(element, y)


def name(element: Element) -> str:
    return one_line(element.get("name", ""))[: limits.LABEL_CHARS]


def catalogue_words(element: Element) -> str:
    """`eTeks#doubleWindow126x123` is "double window". The id is the same in every language."""
    id = element.get("catalogId", "").rpartition("#")[2][: limits.LABEL_CHARS]
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", re.sub(r"\dx\d", "", id))).lower()


def colour(element: Element, name: str) -> str | None:
    argb = element.get(name, "")
    return f"#{argb[-6:].lower()}" if re.fullmatch("[0-9a-fA-F]{6,8}", argb) else None


def material(element: Element, attribute: str | None, ontology: Ontology) -> str | None:
    """The material that a texture's name or catalogue id gives away."""
    textures = (texture for texture in element.findall("texture") if texture.get("attribute") == attribute)
    found = (ontology.material_of(words) for texture in textures for words in (catalogue_words(texture), name(texture)))
    return next((material.label for material in found if material), None)


def _called(element: Element) -> str:
    return f"'{name(element)}'" if name(element) else f"a {element.tag}"
