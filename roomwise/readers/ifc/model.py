"""What is kept of an IFC model once it is parsed: plain data, in metres, with z up."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from shapely import Polygon

from roomwise.rooms.geometry import Box, Vec2


@dataclass
class Element:
    id: int
    role: str  # a key of `roles` in words.toml
    classes: tuple[str, ...]  # its own and its type's, such as IfcFlowTerminal and IfcSanitaryTerminalType
    predefined: str  # such as TOILETPAN, or a door's SINGLE_SWING_LEFT
    names: tuple[str, ...]  # the most telling first
    number: str = ""  # a space's
    container: int | None = None  # the space or storey that it is said to be in, or a door's wall
    box: Box | None = None  # its width runs along the element's own x
    footprints: list[Polygon] = field(default_factory=list)  # of a space or a wall
    height: float | None = None  # a space's
    sloped: bool = False  # then its height is the mean
    area: float | None = None  # as a space states it
    crest: Vec2 = (0.0, 0.0)  # where its highest part is, from -1 to 1 across the box
    colour: str | None = None  # of most of its surface
    material: str = ""
    glass: float = 0.0  # the share of its surface that is see-through


@dataclass
class Model:
    elements: list[Element]
    storeys: dict[int, tuple[str, float]]  # name and elevation
    north: float | None

    def of(self, *roles: str) -> list[Element]:
        return [element for element in self.elements if element.role in roles]


@cache
def words() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
