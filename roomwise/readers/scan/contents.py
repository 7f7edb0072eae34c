"""The objects in one room of a scan."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers.scan import looks, naming, segments
from roomwise.readers.scan.cloud import Cloud, Mask, clusters, groups
from roomwise.readers.scan.surface import Surface
from roomwise.readers.scan.things import Thing, described
from roomwise.rooms.geometry import Box
from roomwise.rooms.model import UNNAMED

_MOST = 120
_OVERHEAD = 1.9


class Contents(NamedTuple):
    objects: list[dict[str, Any]]  # as in a room file
    settled: list[str]  # the kinds of which there is surely none besides those that were named


def find(surface: Surface, cloud: Cloud, floor: shapely.Polygon, height: float, ontology: Ontology) -> Contents:
    things = sorted(filter(None, _things(surface, cloud, floor, height, ontology)), key=lambda t: -len(t.cloud))[:_MOST]
    among = naming.kinds(things, ontology)
    seen = (
        looks.logits(things, among, surface.points, surface.colours, floor)
        if things and surface.colours is not None
        else {}
    )
    names = [naming.name(thing, among, seen.get(index), ontology) for index, thing in enumerate(things)]
    objects: list[dict[str, Any]] = []
    boxes: list[Box] = []
    for thing, name in zip(things, names, strict=True):
        box, faces = thing.box(name.kind)
        if _is_building(thing, name.kind) or any(_is_part(box, larger, name.kind) for larger in boxes):
            continue
        boxes.append(box)
        basis = {"label": "predicted"} if name.kind else {}
        objects.append(
            {
                "label": name.kind.label if name.kind else UNNAMED,
                "center": box.center,
                "size": box.size,
                "yaw": box.yaw,
            }
            | {"color": colour(surface, thing.cloud), "basis": basis | {"yaw": "predicted" if faces else "assumed"}}
        )

    def settled(id: str) -> bool:
        kind = ontology.kinds[id]
        others = (pair for pair in zip(things, names, strict=True) if not (pair[1].kind and pair[1].kind.is_a(id)))
        bulk = 0.6 * (kind.width or 0) * (kind.depth or 0)
        return all(name.chances[id] < 0.05 and (name.kind or thing.rectangle.area < bulk) for thing, name in others)

    return Contents(objects, [id for id in naming.priors()["naming"]["unmissable"] if settled(id)])


def _is_building(thing: Thing, kind: Kind | None) -> bool:
    """Whether it is likelier a beam, a duct or a bulge in a wall than anything in the room."""
    if thing.bottom > _OVERHEAD:
        return not (kind and kind.mount == "ceiling")
    return not kind and thing.mount == "floor" and thing.rectangle.sides.min() < 0.15 and thing.gaps.min() < 0.15


def _is_part(box: Box, larger: Box, kind: Kind | None) -> bool:
    """Whether it is mostly inside the larger one. A chair may be under a table."""
    height = max(0, min(box.top, larger.top + 0.05) - max(box.bottom, larger.bottom)) / box.size[2]
    inside = height * (box.footprint & larger.footprint.buffer(0.05)).area / box.footprint.area
    return inside > 0.6 and not (kind and kind.is_a("seating", "lamp", "sink", "screen"))


def colour(surface: Surface, cloud: Cloud) -> str | None:
    """The commonest colour, so that a red sofa with white cushions isn't pink."""
    if surface.colours is None or len(cloud) < 8:
        return None
    colours = surface.colours[cloud.origins[:: len(cloud) // 2000 + 1]].astype(float)
    alike = np.linalg.norm(colours[:: len(colours) // 60 + 1, None] - colours, axis=2) < 45
    return "#" + bytes(np.median(colours[alike[alike.sum(axis=1).argmax()]], axis=0).astype(np.uint8)).hex()


def _things(
    surface: Surface, cloud: Cloud, floor: shapely.Polygon, height: float, ontology: Ontology
) -> Iterator[Thing | None]:
    cloud = cloud[shapely.contains_xy(floor, cloud.xy) & (cloud.z > -0.05) & (cloud.z < height)]
    rest = _clear_of_shell(cloud, floor, height)
    for kind, members in _named_parts(surface, cloud, ontology):
        rest &= ~members
        part = cloud[members]
        for piece in clusters(part.points, 3 * cloud.spacing):
            whole = segments.whole(part[piece])
            # A material's name may be on much more than it says, as "table wood" on a floor.
            if len(piece) >= 8 and np.ptp(part.points[piece], axis=0).max() < 2.5 * max(
                kind.width or 1, kind.height or 1
            ):
                yield described(whole, floor, height, kind)
            else:
                rest[np.flatnonzero(members)[piece]] = _clear_of_shell(part[piece], floor, height)
    for segment in segments.split(cloud[rest], floor):
        yield described(segment, floor, height)


def _clear_of_shell(cloud: Cloud, floor: shapely.Polygon, height: float) -> Mask:
    """Whether each point is off the floor, the walls and the ceiling, by more than the scan's own roughness."""
    ground = cloud.z[cloud.level & (np.abs(cloud.z) < 0.1)]
    margin = 0.045 + min(0.06, 4 * float(np.median(np.abs(ground))) if len(ground) else 0)
    inside = shapely.contains_xy(floor.buffer(-margin, join_style="mitre"), cloud.xy)
    overhead = (cloud.z > height - 0.12) | ((cloud.z > max(2.1, 0.8 * height)) & (np.abs(cloud.normals[:, 2]) > 0.5))
    clear: Mask = inside & (cloud.z > margin + 0.015) & ~overhead
    return clear


def _named_parts(surface: Surface, cloud: Cloud, ontology: Ontology) -> Iterator[tuple[Kind, Mask]]:
    """The points of each part that a model's maker named after a kind of furniture."""
    if surface.parts is None or not len(cloud):
        return
    parts = surface.parts[cloud.origins]
    found: dict[tuple[str, Kind], Mask] = {}
    for members in groups(parts):
        for name in surface.names[parts[members[0]]].split(" / "):
            kind = ontology.kind_of(name.rstrip("0123456789._ "), typos=False)
            if kind and kind.width and not kind.is_a("building-part", "door", "window", "opening"):
                found.setdefault((name, kind), np.zeros(len(cloud), bool))[members] = True
                break
    yield from ((kind, members) for (_, kind), members in found.items())
