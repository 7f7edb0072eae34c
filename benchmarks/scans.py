"""Reads the five Quest rooms from their meshes alone, and scores them against their labelled walls and boxes.

These rooms were also the development set. Each is read as it is, then turned, tilted, in other units and as noisy
points. The baseline is the bounding box, told the true up axis and units. `--speed` times a million points.
"""

import argparse
import base64
import json
import resource
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
import trimesh
from scipy.optimize import linear_sum_assignment
from scipy.spatial.transform import Rotation

from benchmarks import DATA
from roomwise.errors import BadInput
from roomwise.ontology import shipped
from roomwise.readers import read
from roomwise.readers.file import File
from roomwise.readers.hints import Hints
from roomwise.readers.scan import files, survey
from roomwise.readers.scan.surface import Mesh, Surface
from roomwise.rooms.model import Room

QUEST = DATA / "rooms" / "quest"
KINDS = {
    "TABLE": "table",
    "COUCH": "sofa",
    "STORAGE": "storage",
    "SCREEN": "screen",
    "LAMP": "lighting",
    "PLANT": "plant",
}
LARGE = ("TABLE", "COUCH", "STORAGE")
# Degrees about y (up), x and z; units to a metre; whether it is sparse, noisy points; whether it keeps its ceiling.
VARIANTS = {
    "as they are": ((0, 0, 0), 1, False, True),
    "turned, z up": ((37, 90, 0), 1, False, True),
    "upside down, in cm": ((110, 180, 0), 100, False, True),
    "tilted 14°, in feet": ((65, 12, 7), 1 / 0.3048, False, True),
    "any way up, in mm": ((200, 50, 115), 1000, False, True),
    "points, 1 cm noise": ((20, 0, 0), 1, True, True),
    "points, no ceiling, x up": ((20, 0, -90), 1, True, False),
}


@dataclass
class Capture:
    name: str
    mesh: trimesh.Trimesh
    area: float
    height: float
    boxes: list[tuple[str, np.ndarray]]  # a label and eight corners


def captures() -> Iterator[Capture]:
    for name, facts in json.loads((QUEST / "expected.json").read_text(encoding="utf-8")).items():
        boxes = []
        for entity in json.loads((QUEST / name).read_text(encoding="utf-8"))["spatialEntities"]:
            if packed := entity.get("triangleMesh_META"):
                vertices = np.frombuffer(base64.b64decode(packed["vertices"]), "<f4").reshape(-1, 3)
                faces = np.frombuffer(base64.b64decode(packed["indices"]), "<u4").reshape(-1, 3)
                mesh = trimesh.Trimesh(_placed(vertices, entity), faces, process=False)
            elif box := entity.get("bounded3D_META"):
                low = np.array([box["offset"][axis] for axis in "xyz"])
                size = np.array([box["extent"][side] for side in ("width", "height", "depth")])
                boxes.append((entity["semanticLabel_META"], _placed(low + size * [*np.ndindex(2, 2, 2)], entity)))
        yield Capture(name[:-5], mesh, facts["floor_area_inside_walls_m2"], facts["ceiling_height_m"], boxes)


def _placed(points: np.ndarray, entity: dict) -> np.ndarray:
    pose = entity["locatable_META"]
    turned = Rotation.from_quat([pose["orientation"][axis] for axis in "xyzw"]).apply(points.astype(float))
    return turned + [pose["position"][axis] for axis in "xyz"]


def varied(capture: Capture, variant: str) -> tuple[Surface, np.ndarray]:
    """The scan, and the matrix that was applied to it."""
    angles, units, noisy, roofed = VARIANTS[variant]
    matrix = units * Rotation.from_euler("yxz", angles, degrees=True).as_matrix()
    mesh = Mesh(np.asarray(capture.mesh.vertices), np.asarray(capture.mesh.faces))
    points = Surface.of_meshes([mesh], 150_000 if noisy else None).points
    points = points[roofed | (points[:, 1] < 2.2)]
    points = points + noisy * np.random.default_rng(0).normal(0, 0.01, points.shape)
    return Surface(points @ matrix.T), matrix


def matches(room: Room, truth: list[tuple[str, np.ndarray]]) -> Iterator[tuple[str, float, bool]]:
    """Each labelled box's IoU with the object that it is paired with, one to one, and whether that is named alike."""
    from roomwise.rooms.scene import Scene

    things = Scene(room, shipped()).objects
    overlaps = np.zeros((len(truth), len(things) + len(truth)))
    for row, (_, corners) in enumerate(truth):
        footprint, low, high = shapely.MultiPoint(corners[:, :2]).convex_hull, *np.sort(corners[:, 2])[[0, -1]]
        for column, box in enumerate(thing.box for thing in things):
            shared = (footprint & box.footprint).area * max(0, min(high, box.top) - max(low, box.bottom))
            overlaps[row, column] = shared / (footprint.area * (high - low) + np.prod(box.size) - shared)
    for row, column in zip(*linear_sum_assignment(overlaps, maximize=True), strict=True):
        label = truth[row][0]
        yield label, overlaps[row, column], int(column) < len(things) and things[column].is_a(KINDS[label])


def score(variant: str, rooms: list[Capture], verbose: bool) -> str:
    areas, heights, plain, paired, objects = [], [], [], [], 0
    for capture in rooms:
        surface, matrix = varied(capture, variant)
        try:
            room, transform = next(survey.located(surface, Hints(), shipped()))
        except BadInput as error:
            return f"| {variant} | {capture.name}: {error} |"
        truth = [(label, trimesh.transform_points(box @ matrix.T, transform)) for label, box in capture.boxes]
        areas.append(room.floor_area / capture.area - 1)
        heights.append(room.height / capture.height - 1 if room.basis_of("height") != "assumed" else np.nan)
        extents = np.ptp(surface.points, axis=0) / VARIANTS[variant][1]
        plain.append(np.prod(np.delete(extents, np.abs(matrix[:, 1]).argmax())) / capture.area - 1)
        paired += (pairs := list(matches(room, truth)))
        objects += len(room.objects)
        if verbose:
            told = " ".join(f"{label.lower()} {iou:.2f}{'*' * named}" for label, iou, named in pairs)
            print(f"  {capture.name}: area {areas[-1]:+.1%}, height {heights[-1]:+.1%}; {told}")
    found = [(label, named) for label, iou, named in paired if iou >= 0.25]
    large = f"{sum(label in LARGE for label, _ in found)} of {sum(label in LARGE for label, *_ in paired)}"
    area, height, box = (np.abs(errors).max() for errors in (areas, heights, plain))
    cells = [f"{area:.1%}", f"{box:.0%}", "not claimed" if np.isnan(height) else f"{height:.1%}"]
    cells += [f"{len(found)} of {len(paired)}", large, sum(named for _, named in found), objects]
    return f"| {variant} | {' | '.join(map(str, cells))} |"


def speed() -> None:
    surface = files.load(File((DATA / "rooms" / "glb" / "hotel-room.glb").read_bytes(), "hotel-room.glb"))
    random = np.random.default_rng(0)
    chosen = np.resize(np.arange(len(surface)), 1_000_000)
    points = surface.points[chosen] + random.normal(0, 3, (len(chosen), 3))
    data = trimesh.PointCloud(points, surface.colours[chosen]).export(file_type="ply")
    del surface, points
    for state in ("cold", "warm"):
        start = time.perf_counter()
        read(data, "million.ply", shipped())
        print(f"a million coloured points, {state}: {time.perf_counter() - start:.1f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--only", help="The start of a variant's name.", default="")
    options = parser.parse_args()
    if options.speed:
        return speed()
    rooms = list(captures())
    print("| rooms | worst area | by bounding box | worst height | boxes found | large ones | named alike | objects |")
    print("|---|---|---|---|---|---|---|---|")
    for variant in VARIANTS:
        if variant.startswith(options.only):
            print(score(variant, rooms, options.verbose), flush=True)
    return None


if __name__ == "__main__":
    main()
