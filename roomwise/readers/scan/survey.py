"""From points to rooms: stand them up, scale them, find the walls, then what is inside."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from roomwise import limits, progress
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.readers.hints import Hints
from roomwise.readers.scan import contents, guesses, openings, outline, pose, scale
from roomwise.readers.scan.cloud import Cloud
from roomwise.readers.scan.surface import Surface
from roomwise.rooms.model import Room

_VOXEL = 0.03
_NO_ROOM = "it doesn't show a room: {}. Scan the whole room, with its floor and walls"


def rooms(surface: Surface, hints: Hints, ontology: Ontology) -> list[Room]:
    return [room for room, _ in located(surface, hints, ontology)]


def located(surface: Surface, hints: Hints, ontology: Ontology) -> Iterator[tuple[Room, Any]]:
    """Each room, with the 4 × 4 transform from the file's coordinates to its own."""
    stages = progress.track(range(4), "Measuring the scan")
    next(stages)
    middle = np.median(surface.points[:: len(surface) // 10_000 + 1], axis=0)
    declared = surface.up and surface.up.removeprefix("+")
    stance = pose.find(
        surface.points - middle, hints.up, declared or ("-y" if pose.is_one_view(surface.points) else None)
    )
    unit = scale.find(stance.height, stance.roofed, hints, surface.metres)
    height = stance.height * unit.metres
    if not 1 <= round(height, 3) <= limits.ROOM_HEIGHT_M:
        raise BadInput(f"in those units its walls would be {height:.3g} m high; give other units, or none")
    transform = np.eye(4)
    transform[:3, :3] = unit.metres * stance.rotation
    transform[:3, 3] = -transform[:3, :3] @ middle - [0, 0, unit.metres * stance.floor]
    surface = replace(surface, points=surface.points @ transform[:3, :3].T + transform[:3, 3])
    near = np.abs(surface.points[:, :2]).max(axis=1) < 40
    surface = surface.where(near & (np.abs(surface.points[:, 2] - height / 2) < height))
    next(stages)
    cloud = Cloud.of(surface.points, _VOXEL)
    next(stages)
    outlines = outline.find(cloud, height)
    if not outlines or outlines[0].walled < 0.15 or outlines[0].floor.area < 1:
        raise BadInput(_NO_ROOM.format("no walls stand round a floor"))
    next(stages)
    every = shapely.union_all([one.floor for one in outlines]).buffer(0.4)
    strays = 1 - float(shapely.contains_xy(every, cloud.xy[::10]).mean())
    for one in outlines:
        room = _room(surface, cloud, one, height, stance.roofed, unit, ontology)
        if not (unit.known or unit.unit) and one is outlines[0] and (len(room["objects"]) < 2 or one.floor.area < 4):
            raise BadInput("it looks like one object, not a room; if it is a room, give its height or its units")
        told = [
            *guesses.of_scale(unit, room["height"], room["basis"]["height"]),
            *guesses.of_pose(stance, hints.up or declared),
            *guesses.of_coverage(one.walled, stance.roofed, strays),
            *guesses.of_names(room["objects"], surface.colours is not None),
        ]
        yield Room.of(room | {"guesses": told}), transform
    next(stages, None)


def _room(
    surface: Surface,
    cloud: Cloud,
    shape: outline.Outline,
    height: float,
    roofed: bool,
    unit: scale.Scale,
    ontology: Ontology,
) -> dict[str, Any]:
    floor, whole = shape.floor, shape.walled >= guesses.WHOLE
    cloud = cloud[shapely.contains_xy(floor.buffer(0.15), cloud.xy)]
    objects, settled = contents.find(surface, cloud, floor, height, ontology)
    lengths = "measured" if unit.known else "predicted"
    extent = lengths if whole else "predicted" if shape.walled >= guesses.MOST else "assumed"
    tall = lengths if roofed and (unit.known or unit.unit) else "assumed"
    walls = cloud.upright & ~shapely.contains_xy(floor.buffer(-0.08), cloud.xy)
    colours = {
        "wall_color": contents.colour(surface, cloud[walls]),
        "floor_color": contents.colour(surface, cloud[cloud.level & (np.abs(cloud.z) < 0.06)]),
        "ceiling_color": contents.colour(surface, cloud[cloud.level & (cloud.z > height - 0.06) & roofed]),
    }
    for item in objects:
        item["basis"] |= {"center": lengths, "size": lengths} | ({"color": "measured"} if item["color"] else {})
    holes = {"kind": "predicted"} | dict.fromkeys(("start", "end", "sill", "height"), lengths)
    return colours | {
        "outline": list(floor.exterior.coords)[:-1],
        "height": round(height if roofed or (unit.known and height > 2.2) else max(height, scale.TYPICAL_HEIGHT), 3),
        "objects": objects,
        "openings": [hole.model_copy(update={"basis": holes}) for hole in openings.find(cloud, floor, height)],
        "surveyed": settled if whole and objects else [],
        "basis": {"outline": extent, "area": extent, "height": tall}
        | {field: "measured" for field, colour in colours.items() if colour},
    }
