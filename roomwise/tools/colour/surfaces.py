"""What the eye meets in a room: its walls, floor and objects, each with a visible area, a colour and a material."""

import math
from dataclasses import dataclass

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Colour, Material
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene, Thing

_TYPICAL_AREA, _TYPICAL_HEIGHT = 14.0, 2.4  # only ever used to weigh one colour against another
_UNSIZED_AREA = 0.3


@dataclass(frozen=True)
class Surface:
    of: str  # "walls", "floor", "ceiling" or an object's name
    area: float
    thing: Thing | None
    material: Material | None
    hex: str  # empty where the colour isn't known
    name: str  # the colour's: "dark red", "oak"
    assumptions: tuple[str, ...]  # behind `hex`

    @property
    def phrase(self) -> str:
        """Such as "red rug". A label that already names the colour doesn't repeat it."""
        if self.name.lower().startswith(self.of.lower()):  # "floorboards"
            return self.name
        return self.of if f" {self.name.lower()} " in f" {self.of.lower()} " else f"{self.name} {self.of}"


def surfaces(scene: Scene) -> list[Surface]:
    """Largest first. The ceiling is left out: it is nearly always white, and seldom looked at."""
    return scene.memo(surfaces, lambda: sorted(_surfaces(scene), key=lambda surface: -surface.area))


def ceiling(scene: Scene) -> Surface:
    return _surface(scene.ontology, "ceiling", scene.area or _TYPICAL_AREA, scene.room.ceiling_color, None)


def _surfaces(scene: Scene) -> list[Surface]:
    room, ontology = scene.room, scene.ontology
    area = scene.area or _TYPICAL_AREA
    walls = (scene.floor.length if scene.floor else 4 * math.sqrt(area)) * (room.height or _TYPICAL_HEIGHT)
    hidden_wall = sum(t.size[0] * t.size[2] for t in (*scene.standing, *scene.openings) if t.size)
    hidden_floor = sum(t.size[0] * t.size[1] for t in (*scene.standing, *scene.of("rug")) if t.size)
    shell = (
        ("walls", max(walls - hidden_wall, walls / 3), room.wall_color, room.wall_material),
        ("floor", max(area - hidden_floor, area / 5), room.floor_color, room.floor_material),
    )
    return [
        *(_surface(ontology, of, seen, color, ontology.material_of(made)) for of, seen, color, made in shell),
        *(_surface(ontology, t.name, _visible_area(t), t.color, t.material, t) for t in scene.objects),
    ]


def _visible_area(thing: Thing) -> float:
    """The three faces of its box that can be seen at once."""
    if not thing.size:
        return _UNSIZED_AREA
    width, depth, height = thing.size
    return width * depth + width * height + depth * height


def _surface(
    ontology: Ontology, of: str, area: float, color: str | None, material: Material | None, thing: Thing | None = None
) -> Surface:
    if color and not material and not ontology.lexicon.lookup(color, Colour):
        material = ontology.material_of(color)
    if color and (code := colour.hex_of(color, ontology)):
        named = () if code == color else ("typical shades for the colours given by name",)
        return Surface(of, area, thing, material, code, colour.name_of(color, ontology), named)
    if material and material.hex and not color:
        return Surface(
            of, area, thing, material, material.hex, material.label, (f"a typical colour for {material.label}",)
        )
    return Surface(of, area, thing, material, "", "", ())
