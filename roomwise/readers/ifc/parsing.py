"""Opens an IFC file with IfcOpenShell, and meshes only what a room is made of. It writes in the working folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import ifcopenshell
import ifcopenshell.geom
import numpy as np
import shapely
from ifcopenshell.util import element as about
from ifcopenshell.util import placement, unit

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import solids
from roomwise.readers.file import File
from roomwise.readers.ifc.model import Element, Model, words
from roomwise.readers.solids import Floats
from roomwise.wording import one_line

Entity = Any

_DANGLING = 20  # references to nothing: sound exports have a few at most
_FAR = 1_000  # a model in map coordinates is moved to the origin
_LEVEL = 0.6  # the share of a ceiling that, at one height, gives the room its height
_SEE_THROUGH = 0.25


class _Style(NamedTuple):
    colour: str | None = None
    name: str = ""
    clear: bool = False


class _Shape(NamedTuple):
    triangles: Floats  # in its own frame, and shared with every other of its type
    areas: dict[_Style, float]
    matrix: Floats

    def placed(self, origin: Floats) -> Floats:
        placed: Floats = self.triangles @ self.matrix[:3, :3].T + (self.matrix[:3, 3] - origin)
        return placed


def parse(file: File) -> Model:
    ifc = _open(file)
    scale = unit.calculate_unit_scale(ifc)
    roles = {entity: role for entity in ifc.by_type("IfcProduct") if (role := _role(entity))}
    if len(roles) > limits.MODEL_PARTS:
        raise TooLarge(f"it has more than {limits.MODEL_PARTS:,} parts; export one storey")
    parts = {entity: _parts(entity, role) for entity, role in roles.items()}
    shapes = _shapes(ifc, {part for own in parts.values() for part in own})
    first = next((shapes[e.id()] for e, role in roles.items() if role in ("space", "wall") and e.id() in shapes), None)
    corner = first.placed(np.zeros(3))[0, 0] if first else np.zeros(3)
    origin = np.where(np.abs(corner) > _FAR, corner.round(), 0)
    elements = []
    for entity, role in roles.items():
        own = [shapes[part.id()] for part in parts[entity] if part.id() in shapes]
        # A curtain wall is taken pane by pane, since it may bend, and some of its panels may be solid.
        for group in [[shape] for shape in own] if role == "curtain" else [own] if parts[entity] else []:
            elements.append(element := _described(entity, role))
            if group:
                _measure(element, group, origin, _matrix(entity)[:3, 0])
            elif role == "space":
                _outline(element, entity, origin, scale)
    storeys = {
        storey.id(): (storey.Name or "", float(_matrix(storey)[2, 3] * scale - origin[2]))
        for storey in ifc.by_type("IfcBuildingStorey")
    }
    return Model(elements, storeys, _north(ifc))


def _open(file: File) -> Any:
    schema = re.search(rb"FILE_SCHEMA\s*\(\s*\(\s*'([^']*)'", file.data[: 2**16])
    if not schema or b"END-ISO-10303-21" not in file.data[-4096:]:
        raise BadInput("the IFC file is damaged or cut short")
    if not schema[1].upper().startswith(b"IFC"):
        raise BadInput("this is a STEP model, not an IFC one; export it as IFC, GLB or OBJ")
    if not (family := re.match(rb"IFC(2X3|4X3|4)", schema[1].upper())):
        raise BadInput("this version of IFC is too old; export it as IFC 2x3 or IFC 4")
    # The drafts and addenda of a version differ in nothing that is read here.
    known = b"IFC4X3_ADD2" if family[1] == b"4X3" else family[0]
    Path("model.ifc").write_bytes(file.data[: schema.start(1)] + known + file.data[schema.end(1) :])
    ifc = ifcopenshell.open("model.ifc")
    if ifcopenshell.get_log().count("not found at offset") > _DANGLING:
        raise BadInput("the IFC file is damaged: parts of it are missing")
    return ifc


def _role(entity: Entity) -> str | None:
    role = next((role for role, classes in words()["roles"].items() if any(map(entity.is_a, classes))), None)
    if role == "opening" and (entity.HasFillings or not (wall := _host(entity)) or not wall.is_a("IfcWall")):
        return None
    whole = about.get_aggregate(entity) if role in ("piece", "other") else None
    return None if whole and _role(whole) and entity in _parts(whole, "") else role


def _parts(entity: Entity, role: str) -> list[Entity]:
    """Whatever gives it its shape. A door's is the hole that it fills, without its trim and handles."""
    inside = [part for link in getattr(entity, "IsDecomposedBy", ()) for part in link.RelatedObjects]
    if role in ("door", "window"):
        return [entity, *(link.RelatingOpeningElement for link in entity.FillsVoids)]
    if role == "space":
        return [] if any(part.is_a("IfcSpace") for part in inside) else [entity]  # a flat, say, made of rooms
    if entity.Representation or not inside:
        return [entity]
    apart = ("IfcRailing", "IfcMember", "IfcDoor", "IfcWindow", "IfcFurniture", "IfcSanitaryTerminal")
    return [part for part in inside if not any(map(part.is_a, apart)) and part.is_a() != "IfcFurnishingElement"]


def _host(opening: Entity) -> Entity | None:
    return next((link.RelatingBuildingElement for link in opening.VoidsElements), None)


def _described(entity: Entity, role: str) -> Element:
    type = about.get_type(entity)
    both = [one for one in (entity, type) if one]
    operation = (getattr(one, "OperationType", None) for one in both if role == "door")
    said = (word for word in (*operation, about.get_predefined_type(entity)) if word and word != "NOTDEFINED")
    names = [getattr(entity, "LongName", None), entity.Name, entity.ObjectType, type and type.Name]
    if role in ("door", "window"):
        container = next((_host(link.RelatingOpeningElement) for link in entity.FillsVoids), None)
    else:
        container = _host(entity) if role == "opening" else about.get_container(entity) or about.get_aggregate(entity)
    return Element(
        entity.id(),
        role,
        tuple(one.is_a() for one in both),
        str(next(said, "")).upper(),
        tuple(dict.fromkeys(tidy for name in names if (tidy := _tidy(name)))),
        _tidy(entity.Name),
        container.id() if container else None,
    )


def _tidy(name: Any) -> str:
    return one_line(str(name or ""))[: limits.LABEL_CHARS // 3]


def _settings(**more: Any) -> Any:
    settings: Any = ifcopenshell.geom.settings()
    chosen = {"disable_opening_subtractions": True, "use_material_names": True, "mesher_linear_deflection": 0.005}
    for name, value in (chosen | more).items():
        settings.set(name.replace("_", "-"), value)
    return settings


def _shapes(ifc: Any, entities: set[Entity]) -> dict[int, _Shape]:
    meshes: dict[str, tuple[Floats, dict[_Style, float]]] = {}
    shapes = {}
    for shape in _meshed(ifc, sorted((e for e in entities if e.Representation), key=lambda e: e.id())):
        geometry = shape.geometry
        if geometry.id not in meshes:
            triangles = np.reshape(geometry.verts, (-1, 3))[np.array(geometry.faces, int).reshape(-1, 3)]
            sizes, painted = np.linalg.norm(solids.crossed(triangles), axis=1), np.array(geometry.material_ids)
            areas: dict[_Style, float] = defaultdict(float)
            for index in np.unique(painted).tolist():
                areas[_style(geometry.materials[index]) if index >= 0 else _Style()] += sizes[painted == index].sum()
            meshes[geometry.id] = triangles, areas
        if len(meshes[geometry.id][0]):
            shapes[shape.id] = _Shape(*meshes[geometry.id], np.reshape(shape.transformation.matrix, (4, 4)).T)
    return shapes


def _meshed(ifc: Any, entities: list[Entity]) -> Iterator[Any]:
    if entities and (shapes := ifcopenshell.geom.iterator(_settings(), ifc, include=entities)).initialize():
        yield shapes.get()
        while shapes.next():
            yield shapes.get()


def _style(material: Any) -> _Style:
    if not material.instance_id():  # one of IfcOpenShell's own defaults
        return _Style()
    colour = material.get_color()
    channels = (round(255 * min(max(value, 0), 1)) for value in (colour.r(), colour.g(), colour.b()))
    return _Style("#" + bytes(channels).hex(), material.name, material.transparency > _SEE_THROUGH)


def _matrix(entity: Entity) -> Floats:
    local = entity.ObjectPlacement and entity.ObjectPlacement.is_a("IfcLocalPlacement")
    return np.array(placement.get_local_placement(entity.ObjectPlacement)) if local else np.eye(4)


def _measure(element: Element, shapes: list[_Shape], origin: Floats, right: Floats) -> None:
    aperture = element.role in ("door", "window")
    triangles = np.concatenate([shape.placed(origin) for shape in (shapes[-1:] if aperture else shapes)])
    if not np.abs(triangles).max() < limits.COORDINATE_M:
        return
    own_axes = element.role != "curtain" and np.hypot(*right[:2]) > 0.5
    yaw = solids.yaw_of(right if own_axes else shapes[0].matrix[:3, 0])
    box = element.box = solids.box_round(triangles.reshape(-1, 3), yaw)
    crossed, middles = solids.crossed(triangles), triangles.mean(axis=1)
    if element.role in ("space", "wall"):
        element.footprints = solids.shadow(triangles)
    if element.role == "space" and (flat := np.abs(crossed[:, 2])).any():
        rises = (middles[:, 2] - box.bottom).round(3)
        levels, which = np.unique(rises, return_inverse=True)
        level = flat * (rises > 0) * (np.ptp(triangles[..., 2], axis=1) < 0.01)
        shares = 2 * np.bincount(which, level) / flat.sum()  # the floor is the other half
        element.sloped = bool(shares.max() < _LEVEL)
        element.height = float(2 * np.average(rises, weights=flat) if element.sloped else levels[shares.argmax()])
    high = middles[:, 2] > box.top - 0.2 * box.size[2]
    if (weights := np.linalg.norm(crossed[high], axis=1)).any():
        x, y = box.local(np.average(middles[high, :2], axis=0, weights=weights).tolist())
        element.crest = 2 * x / max(box.size[0], 1e-3), 2 * y / max(box.size[1], 1e-3)
    areas: dict[_Style, float] = defaultdict(float)
    for shape in shapes[:1] if aperture else shapes:
        for style, area in shape.areas.items():
            areas[style] += area
    if total := sum(areas.values()):
        element.colour, element.material, _ = max(areas, key=areas.__getitem__)
        element.glass = sum(area for style, area in areas.items() if style.clear) / total


def _outline(element: Element, space: Entity, origin: Floats, scale: float) -> None:
    """For a space with no solid: the curve round its floor, or else the area that it states."""
    stated = {name: value for group in about.get_psets(space).values() for name, value in group.items()}
    if isinstance(area := stated.get("NetFloorArea") or stated.get("GrossFloorArea"), float):
        element.area = area * unit.calculate_unit_scale(space.file, "AREAUNIT")
    if isinstance(height := stated.get("FinishCeilingHeight") or stated.get("Height"), float):
        element.height = height * scale
    settings = _settings(use_world_coords=True, dimensionality=ifcopenshell.ifcopenshell_wrapper.CURVES)
    for drawn in space.Representation.Representations if space.Representation else ():
        if drawn.RepresentationIdentifier == "FootPrint":
            shape: Any = ifcopenshell.geom.create_shape(settings, space, drawn)
            points = np.reshape(shape.geometry.verts, (-1, 3)) - origin
            edges = [*map(shapely.LineString, points[np.reshape(shape.geometry.edges, (-1, 2)), :2].round(4))]
            element.footprints = solids.merged(shapely.get_parts(shapely.polygonize(edges)).tolist())
            element.box = solids.box_round(points, 0)


def _north(ifc: Any) -> float | None:
    """One that points straight up the plan was most likely never set."""
    norths = (context.TrueNorth for context in ifc.by_type("IfcGeometricRepresentationContext", False))
    bearings = (solids.yaw_of(np.array(north.DirectionRatios)) for north in norths if north)
    return next((bearing for bearing in bearings if abs(bearing - 90) > 0.01), None)
