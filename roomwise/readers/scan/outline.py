"""The floor plan. A raster says roughly where each room is; the walls' lines then give it straight, exact edges."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_flow
from scipy.spatial import KDTree
from shapely import LineString, Polygon

from roomwise.readers import shapes
from roomwise.readers.scan.cloud import Cloud, Floats, Grid, Mask

_CELL = 0.05
_SLICES = 20
_HOLE = 0.3  # gaps in the floor up to twice this are closed
_DOORWAY = 0.55  # a neck narrower than twice this parts two rooms
_ON_WALL = 0.05
_BARE, _WALLED = 0.3, 0.02  # the cost of a metre of outline without a wall and with one, in square metres
_ENCLOSED = 0.8  # the share of its edge that must be wall for a second space to count as a room
_SMALLEST = 3.0  # square metres


class Outline(NamedTuple):
    floor: Polygon
    walled: float  # the share of its edge along which a wall was seen


def find(cloud: Cloud, height: float) -> list[Outline]:
    """The largest space, then any others that are walled all round."""
    cloud = cloud[(cloud.z > -0.15) & (cloud.z < height + 0.15)]
    grid = Grid(cloud.xy, max(_CELL, 1.2 * cloud.spacing), border=12)
    faces = cloud[cloud.upright & (cloud.z > 0.45 * height)]
    if len(faces) < 30:
        return []
    found: list[Outline] = []
    for space in _spaces(cloud, grid, height):
        from_edge = ndimage.distance_transform_edt(space) + ndimage.distance_transform_edt(~space)
        near = faces[from_edge[grid.at(faces.xy)] * grid.cell < 0.35]
        if len(near) < 30 or not (floor := _fitted(grid.centres(space), grid.cell, near)):
            continue
        walled = _walled(floor.exterior, KDTree(faces.xy), 2 * grid.cell)
        apart = all(floor.intersection(other.floor).area < 0.1 * floor.area for other in found)
        if not found or (walled > _ENCLOSED and floor.area > _SMALLEST and apart):
            found.append(Outline(floor, walled))
    return found


def _barriers(cloud: Cloud, grid: Grid, height: float) -> Mask:
    """Where a face is tall and reaches as high as anything near it, which a wardrobe's doesn't."""
    faces = cloud[cloud.upright]
    columns = ndimage.maximum_filter(grid.storeys(faces.xy, faces.z / height, _SLICES), (2, 2, 1))
    tops = (columns * np.arange(1, _SLICES + 1)).max(axis=2)
    highest = tops >= ndimage.maximum_filter(tops, int(1.5 / grid.cell)) - 2
    barriers: Mask = highest & (tops > 0.6 * _SLICES) & (columns.sum(axis=2) > 0.35 * _SLICES)
    barriers &= columns[..., : _SLICES // 2].any(axis=2)  # unlike a wall cabinet's
    surfaces = grid.marked(cloud.xy[(np.abs(cloud.normals[:, 2]) > 0.85) & (cloud.z > 0.5) & (cloud.z < 1.2)])
    barriers &= ~ndimage.binary_opening(
        ndimage.binary_closing(surfaces), np.ones((8, 8))
    )  # no worktop runs through one
    pieces, _ = ndimage.label(barriers, np.ones((3, 3)))
    for label, box in enumerate(ndimage.find_objects(pieces), 1):
        if max(side.stop - side.start for side in box) * grid.cell < 0.7:  # a pillar or a lamp
            barriers[box] &= pieces[box] != label
    return barriers


def _spaces(cloud: Cloud, grid: Grid, height: float) -> Iterator[Mask]:
    """Each stretch of floor between walls and doorways, largest first."""
    reach = max(_HOLE / grid.cell, 2)
    seen = ndimage.distance_transform_edt(~grid.marked(cloud.xy)) <= reach
    seen = ndimage.distance_transform_edt(ndimage.binary_fill_holes(seen)) > reach
    free = seen & ~_barriers(cloud, grid, height)
    clearance = ndimage.distance_transform_edt(free) * grid.cell
    neck = min(_DOORWAY, 0.7 * clearance.max())
    labels, count = ndimage.label(clearance > neck)
    for step in range(int(1.6 * neck / grid.cell) + 1):
        grown = ndimage.grey_dilation(labels, footprint=ndimage.generate_binary_structure(2, 1 + step % 2))
        labels = np.where(free & (labels == 0), grown, labels)
    floored = np.bincount(labels[grid.marked(cloud.xy[cloud.level])], minlength=count + 1)[1:]
    ceiling = ndimage.binary_closing(grid.marked(cloud.xy[cloud.level & (cloud.z > height - 0.1)]), np.ones((3, 3)))
    lintels = ndimage.binary_dilation(grid.marked(cloud.xy[cloud.upright & (cloud.z > 0.8 * height)]))
    roofs, _ = ndimage.label(free & ceiling & ~lintels)
    for label in np.argsort(-floored)[:12]:
        if (space := labels == label + 1).any() and floored[label]:
            roof = roofs == np.bincount(roofs[space], roofs[space] > 0).argmax()
            if roofs[roof].any() and space[roof].mean() > 0.7:  # a passage with no lintel is part of the room
                space |= ndimage.binary_dilation(roof, iterations=2) & free
                labels[space] = label + 1
            yield ndimage.binary_fill_holes(space)


def _lines(faces: Cloud) -> Iterator[tuple[Floats, Floats]]:
    """A point on each wall and its normal, by consensus among points that face the same way."""
    faces = faces[np.arange(0, len(faces), len(faces) // 8000 + 1)]
    xy, normals = faces.xy, faces.normals[:, :2] / np.linalg.norm(faces.normals[:, :2], axis=1, keepdims=True)
    fewest = max(12, 0.005 * len(xy))
    for _ in range(30):
        if len(xy) < fewest:
            return
        tried = slice(None, None, len(xy) // 100 + 1)
        offsets = np.abs(xy @ normals[tried].T - (xy[tried] * normals[tried]).sum(axis=1))
        votes = (offsets < _ON_WALL) & (np.abs(normals @ normals[tried].T) > 0.9)
        on = votes[:, votes.sum(axis=0).argmax()]
        for _ in range(3):
            if on.sum() < fewest:
                return
            centre, normal = np.median(xy[on], axis=0), np.linalg.eigh(np.cov(xy[on].T))[1][:, 0]
            length = np.ptp(xy[on] @ [-normal[1], normal[0]])
            if np.abs(normal).min() * length < 0.05 or (length < 1 and np.abs(normal).min() < 0.35):
                normal = np.round(normal)  # square with the main walls, as near as can be told
            normal /= np.linalg.norm(normal)
            centre = centre + normal * np.median((xy[on] - centre) @ normal)
            on = (np.abs((xy - centre) @ normal) < _ON_WALL) & (np.abs(normals @ normal) > 0.85)
        yield centre, normal
        rest = (np.abs((xy - centre) @ normal) > 1.6 * _ON_WALL) | (np.abs(normals @ normal) < 0.7)
        xy, normals = xy[rest], normals[rest]


def _fitted(space: Floats, cell: float, faces: Cloud) -> Polygon | None:
    """Cuts the plane along every wall, and keeps the pieces that best cover the space with an edge of walls."""
    low, high = space.min(axis=0) - cell / 2, space.max(axis=0) + cell / 2
    frame, span = shapely.box(*(low - 0.4), *(high + 0.4)), 2 * np.linalg.norm(high - low) + 2
    walls = list(_lines(faces))
    for end in (low, high):  # where no wall was seen, the space ends where the scan does
        for axis in np.eye(2):
            is_side = (np.abs((space - end) @ axis) < 3 * cell).sum() * cell > 2  # and not the tip of a corner
            if is_side and not any(
                abs(normal @ axis) > 0.99 and abs((centre - end) @ axis) < 0.25 for centre, normal in walls
            ):
                walls.append((end, axis))
    cuts = [LineString([c + span * np.array([-n[1], n[0]]) * side for side in (-1, 1)]) for c, n in walls]
    edges = shapely.get_parts(shapely.union_all([frame.exterior, *shapely.intersection(cuts, frame)], grid_size=1e-4))
    pieces = shapely.get_parts(shapely.polygonize(edges))
    tree = shapely.STRtree(pieces)
    covered = np.bincount(tree.query(shapely.points(space), "within")[1], minlength=len(pieces)) * cell**2
    source, sink = len(pieces), len(pieces) + 1
    costs = np.zeros((sink + 1, sink + 1))
    costs[source, :source], costs[:source, sink] = covered, np.maximum(shapely.area(pieces) - covered, 0)
    wall_points = KDTree(faces.xy)
    for edge in edges:
        sides = [*tree.query(edge.interpolate(0.5, normalized=True), "dwithin", distance=1e-6), sink][:2]
        cost = edge.length * (_BARE + (_WALLED - _BARE) * _walled(edge, wall_points, max(_ON_WALL, faces.spacing)))
        costs[sides, sides[::-1]] += cost
    capacity = csr_array((costs * 1e4).astype(np.int32))
    spare = capacity - maximum_flow(capacity, source, sink).flow
    inside = breadth_first_order(spare > 0, source, return_predecessors=False)[1:]
    floor = shapely.union_all(pieces[inside], grid_size=1e-4)
    floor = floor.buffer(-0.08, join_style="mitre").buffer(0.16, join_style="mitre").buffer(-0.08, join_style="mitre")
    return max(shapes.outer(shapes.polygons(floor.simplify(0.06))), key=lambda part: part.area, default=None)


def _walled(line: LineString, wall_points: KDTree, reach: float) -> float:
    """The share of the line that has a wall point near it."""
    corners = np.array(shapely.segmentize(line, _CELL).coords)
    middles = [(a + b) / 2 for a, b in pairwise(corners)]
    return float(np.mean(np.isfinite(wall_points.query(middles, distance_upper_bound=reach)[0])))
