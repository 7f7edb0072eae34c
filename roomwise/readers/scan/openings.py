"""Doors and windows, where a wall has a clean rectangular hole. A shut door looks like wall, and isn't found."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from scipy import ndimage

from roomwise.readers.scan.cloud import Cloud, Floats, Grid, Mask
from roomwise.rooms.model import Opening

_IN_WALL = 0.1
_SHADOW = 0.8  # furniture this near a wall hides it from the scanner
_RECTANGULAR = 0.96  # a round gap in a scan fills 0.93 of its trimmed rectangle


def find(cloud: Cloud, floor: shapely.Polygon, height: float) -> Iterator[Opening]:
    cloud = cloud[(cloud.z > 0.08) & (cloud.z < height - 0.05)]
    for start, end in pairwise(np.array(floor.exterior.coords)):
        if np.linalg.norm(end - start) > 0.7:
            yield from _holes(cloud, start, end, height)


def _holes(cloud: Cloud, start: Floats, end: Floats, height: float) -> Iterator[Opening]:
    length = float(np.linalg.norm(end - start))
    way = (end - start) / length
    along, inward = ((cloud.xy - start) @ np.array([way, [-way[1], way[0]]]).T).T
    face = np.column_stack([along, cloud.z])
    beside = (along > 0) & (along < length)
    grid = Grid(np.array([[0, 0.1], [length, height - 0.07]]), max(0.05, 1.5 * cloud.spacing), border=0)
    wall = grid.marked(face[beside & (np.abs(inward) < _IN_WALL)])
    hidden = grid.marked(face[beside & (inward > _IN_WALL) & (inward < _SHADOW)])
    if wall.mean() < 0.35:
        return
    labels, _ = ndimage.label(ndimage.binary_opening(~wall, np.ones((3, 3))))
    for label, box in enumerate(ndimage.find_objects(labels), 1):
        across, up = _trimmed(labels[box] == label, box)
        (left, sill), (right, head) = grid.origin + grid.cell * np.array(
            [[across.start, up.start], [across.stop, up.stop]]
        )
        left, right = max(0.0, left - grid.cell / 2), min(length, right + grid.cell / 2)
        framed = across.start > 0 and across.stop < grid.shape[0], up.stop < grid.shape[1]
        if (labels[across, up] == label).mean() < _RECTANGULAR or hidden[across, up].mean() > 0.35 or not any(framed):
            continue
        if sill < 0.2 and head > 1.75 and right - left > 0.6:
            kind, sill = "door" if right - left < 1.25 else "opening", 0.0
        elif sill > 0.2 and head > 1.5 and all(framed) and min(right - left, head - sill) > 0.45:
            kind = "window"
        else:
            continue
        ends = {"start": start + way * left, "end": start + way * right, "sill": sill, "height": head - sill}
        yield Opening.model_validate({"kind": kind} | {name: np.round(at, 3).tolist() for name, at in ends.items()})


def _trimmed(hole: Mask, box: tuple[slice, ...]) -> Iterator[slice]:
    """Without the ragged rows and columns at its edges."""
    for side, counts in zip(box, (hole.sum(axis=1), hole.sum(axis=0)), strict=True):
        full = np.flatnonzero(counts > counts.max() / 2)
        yield slice(side.start + full[0], side.start + full[-1] + 1)
