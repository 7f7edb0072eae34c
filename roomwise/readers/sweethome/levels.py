"""Sorts a home's rooms, walls and pieces into storeys."""

import math
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from shapely import Point, Polygon

from roomwise.ontology import Ontology
from roomwise.readers import shapes
from roomwise.readers.storey import Aperture, Fields, Piece, Space, Storey
from roomwise.readers.sweethome import furniture, values
from roomwise.readers.sweethome.walls import Wall, Walls


@dataclass
class _Level:
    elevation: float
    height: float
    viewable: bool = True
    rooms: list[Element] = field(default_factory=list)
    walls: list[Wall] = field(default_factory=list)
    pieces: list[Element] = field(default_factory=list)


def storeys(home: Element, ontology: Ontology) -> list[Storey]:
    levels = _levels(home)
    # A compass that still points up the page was most likely never set.
    turned = next((values.number(compass, "northDirection", 0.0) for compass in home.findall("compass")), 0.0)
    north = 90 - math.degrees(turned) if turned else None
    storeys = []
    for level in levels:
        # A tall wall, as round a mezzanine, also bounds the level above its own.
        below = [
            (other.elevation, wall) for other in levels if other.elevation < level.elevation for wall in other.walls
        ]
        walls = Walls(level.walls + [wall for base, wall in below if base + wall.height > level.elevation + 0.5])
        pieces = [furniture.piece(element, ontology) for element in level.pieces if not furniture.is_aperture(element)]
        apertures = [walls.through(furniture.aperture(e)) for e in level.pieces if furniture.is_aperture(e)]
        spaces = [space for room in level.rooms if (space := _drawn(room, ontology))]
        if not level.rooms:
            floors = shapes.between([wall.body for wall in walls.all])
            drawn_elsewhere = any(other.rooms for other in levels)  # then bare walls may be a roof's gables
            spaces = [Space(floor) for floor in floors if not drawn_elsewhere or _is_furnished(floor, pieces, ontology)]
        covered = any(other.elevation > level.elevation + level.height - 0.01 for other in levels)
        for space in spaces:
            _enclose(space, walls, apertures, level.height, covered, ontology)
        storeys.append(Storey(spaces, pieces, apertures, level.elevation, north))
    return storeys


def _levels(home: Element) -> list[_Level]:
    """Lowest first. A level with no rooms, at the elevation of another, is a layer of that one."""
    usual = values.length(home, "wallHeight", 2.5)
    by_id: dict[str | None, _Level] = {
        level.get("id"): _Level(
            values.metres(level, "elevation", 0.0),
            values.length(level, "height", usual),
            level.get("viewable") != "false",
        )
        for level in home.findall("level")
    } or {None: _Level(0.0, usual)}
    first = next(iter(by_id.values()))
    for room in home.findall("room"):
        by_id.get(room.get("level"), first).rooms.append(room)
    for wall in home.findall("wall"):
        by_id.get(wall.get("level"), first).walls.append(Wall.of(wall, usual))
    for piece, id in furniture.pieces(home):
        by_id.get(id, first).pieces.append(piece)

    levels: list[_Level] = []
    for level in sorted(by_id.values(), key=lambda level: (level.elevation, not level.rooms, not level.viewable)):
        if level.rooms or not levels or level.elevation > levels[-1].elevation:
            levels.append(level)
        elif level.viewable:
            levels[-1].walls += level.walls
            levels[-1].pieces += level.pieces
    return levels


def _drawn(room: Element, ontology: Ontology) -> Space | None:
    fields: Fields = {
        "name": values.name(room),
        "floor_color": values.colour(room, "floorColor"),
        "ceiling_color": values.colour(room, "ceilingColor"),
        "floor_material": values.material(room, "floorTexture", ontology),
    }
    floor = shapes.mended([values.point(point) for point in room.findall("point")])
    return Space(floor, {name: value for name, value in fields.items() if value}) if floor else None


def _is_furnished(floor: Polygon, pieces: list[Piece], ontology: Ontology) -> bool:
    kinds = (ontology.kind_of(p.fields["kind"] or p.fields["label"]) for p in pieces if floor.covers(Point(p.box.xy)))
    return any(kind and not kind.is_a("building-part") for kind in kinds)


def _enclose(
    space: Space, walls: Walls, apertures: list[Aperture], storey_height: float, covered: bool, ontology: Ontology
) -> None:
    floor = space.floor
    space.fields |= walls.finishes(floor, ontology)
    if "height" not in space.fields:
        space.fields |= {"height": round(storey_height, 3) or None, "basis": {"height": "assumed"}}
    elif covered and storey_height:
        space.fields["height"] = min(space.fields["height"], round(storey_height, 3))
    for number, side in enumerate(walls.open_sides(floor, apertures), 1):
        space.openings.append(side | {"id": f"open-side-{number}", "height": space.fields["height"]})
