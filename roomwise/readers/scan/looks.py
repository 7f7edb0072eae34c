"""Pictures of things, drawn from their points with a z-buffer, and what SigLIP2 makes of them."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from roomwise import progress
from roomwise.ontology.terms import Kind
from roomwise.readers.scan.cloud import Floats
from roomwise.readers.scan.naming import priors
from roomwise.readers.scan.things import Thing

_MOST = 40  # things that are looked at, largest first
_VIEWS = (-0.55, 0.55)  # radians to either side of the way to the room's middle
_DOWNWARD = 0.45
_SIDE = 224


def logits(
    things: Sequence[Thing], among: Sequence[Kind], points: Floats, colours: NDArray[np.uint8], floor: shapely.Polygon
) -> dict[int, Floats]:
    """For the things that were looked at, by index: a logit for each kind, then one for none of them."""
    from roomwise.models.vision import siglip

    words = priors()["words"]
    sentences = {kind.id: [form.format(kind.label) for form in words["sentences"]] for kind in among}
    choices = siglip.Choices(sentences | {"": words["nothing"]})
    largest = sorted(range(len(things)), key=lambda index: -len(things[index].cloud))[:_MOST]
    found = {}
    for index in progress.track(largest, "Naming the furniture"):
        seen = siglip.embed_pictures(pictures(things[index], points, colours, floor))
        found[index] = choices.logits(seen).mean(axis=0).astype(float)
    return found


def pictures(thing: Thing, points: Floats, colours: NDArray[np.uint8], floor: shapely.Polygon) -> list[Image.Image]:
    """The thing alone, from the room's side of it. `points` are all the scan's, not only the evenly spaced ones."""
    own, reach = thing.cloud.points, thing.cloud.spacing
    near = np.flatnonzero(((points > own.min(axis=0) - reach) & (points < own.max(axis=0) + reach)).all(axis=1))
    near = near[:: len(near) // 80_000 + 1]
    distances, nearest = KDTree(own).query(points[near], distance_upper_bound=reach)
    near, nearest = near[np.isfinite(distances)], nearest[np.isfinite(distances)]
    x, y = np.array(floor.centroid.coords[0]) - thing.rectangle.centre
    normals = thing.cloud.normals[nearest]
    return [_drawn(points[near], colours[near], normals, np.arctan2(y, x) + aside) for aside in _VIEWS]


def _drawn(points: Floats, colours: NDArray[np.uint8], normals: Floats, bearing: float) -> Image.Image:
    eye = np.array([*np.cos(_DOWNWARD) * np.array([np.cos(bearing), np.sin(bearing)]), np.sin(_DOWNWARD)])
    right = np.array([-np.sin(bearing), np.cos(bearing), 0])
    seen = points @ np.array([np.cross(right, eye), right, eye]).T
    seen -= (seen.min(axis=0) + seen.max(axis=0)) / 2
    side = int(np.clip(np.sqrt(len(points)) * 0.9, 32, _SIDE))  # about a point to a pixel
    extent = 1.2 * max(np.ptp(seen[:, :2], axis=0).max(), 0.01)
    rows, columns = ((seen[:, :2] / extent + 0.5) * side).astype(int).T
    order = np.argsort(seen[:, 2])
    nearest = np.full((side, side), -1)
    np.maximum.at(nearest, (rows[order], columns[order]), np.arange(len(order)))
    # A pixel that is empty, or shows the far side through a gap, takes a nearer neighbour's point.
    depths = np.append(seen[order, 2], -extent)
    closed = ndimage.grey_closing(nearest, 3)
    nearest = np.where(depths[closed] - depths[nearest] > 0.05 * extent, closed, nearest)
    light = eye + 0.4 * right + [0, 0, 0.8]
    shaded = colours * (0.55 + 0.45 * np.abs(normals @ light / np.linalg.norm(light)))[:, None]
    backdrop = 255 if shaded.mean() < 190 else 130
    pixels = np.vstack([shaded[order], [backdrop] * 3])[nearest]
    return Image.fromarray(pixels.astype(np.uint8)).resize((_SIDE, _SIDE), Image.Resampling.BICUBIC)
