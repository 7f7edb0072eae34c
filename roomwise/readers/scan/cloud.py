"""Evenly spaced points with their normals, which is what every step works on."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from roomwise.errors import BadInput

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_NEIGHBOURS = 20
_MOST = 300_000
_FEWEST = 300
_LONELY = 4  # a point is a stray if its neighbours are this many times further off than is usual


@dataclass(frozen=True)
class Cloud:
    points: Floats
    normals: Floats  # of unit length and either sign
    flat: Mask  # whether the neighbours lie in a plane, so that the normal means something
    origins: Indices  # for each, one of the file's points that it stands for
    spacing: float

    @classmethod
    def of(cls, points: Floats, voxel: float) -> Self:
        """One point for each voxel, so that a count of points measures an area however the scanner moved."""
        while True:
            _, origins, inverse, counts = np.unique(
                _keys(points, voxel), return_index=True, return_inverse=True, return_counts=True
            )
            if len(origins) <= _MOST:
                break
            voxel *= max(1.1, (len(origins) / _MOST) ** 0.5)
        if len(origins) < _FEWEST:
            raise BadInput("it has too few distinct points to show a room")
        means = np.stack([np.bincount(inverse, axis) for axis in points.T], axis=1) / counts[:, None]
        distances, nearest = KDTree(means).query(means, _NEIGHBOURS, workers=2)
        around = (means[nearest] - means[:, None]).astype(np.float32)
        around -= around.mean(axis=1, keepdims=True)
        spreads, axes = np.linalg.eigh(around.transpose(0, 2, 1) @ around)
        flat = (spreads[:, 0] < 0.3 * spreads[:, 1]) & (spreads[:, 1] > 0.05 * spreads[:, 2])
        spacing = max(voxel, float(np.median(distances[:, 4])))
        kept = distances[:, 6] < spacing * _LONELY * np.where(flat, 3, 1)  # a far wall is sparse, but flat
        return cls(means, axes[:, :, 0].astype(float), flat, origins, spacing)[kept]

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, which: Mask | Indices) -> Self:
        arrays = {name: getattr(self, name)[which] for name in ("points", "normals", "flat", "origins")}
        return replace(self, **arrays)

    @property
    def xy(self) -> Floats:
        return self.points[:, :2]

    @property
    def z(self) -> Floats:
        return self.points[:, 2]

    @property
    def level(self) -> Mask:
        return self.flat & (np.abs(self.normals[:, 2]) > 0.9)

    @property
    def upright(self) -> Mask:
        return self.flat & (np.abs(self.normals[:, 2]) < 0.3)

    def turned(self, rotation: Floats) -> Self:
        return replace(self, points=self.points @ rotation.T, normals=self.normals @ rotation.T)


class Grid:
    """Square cells over points in a plane, with an empty border."""

    def __init__(self, xy: Floats, cell: float, border: int = 1) -> None:
        self.cell = cell
        self.origin = xy.min(axis=0) - (border + 0.5) * cell
        self.shape = tuple(((xy.max(axis=0) - self.origin) / cell).astype(int) + border + 1)

    def at(self, xy: Floats) -> tuple[Indices, Indices]:
        across, along = np.clip(((xy - self.origin) / self.cell).astype(int), 0, np.array(self.shape) - 1).T
        return across, along

    def marked(self, xy: Floats) -> Mask:
        cells = np.zeros(self.shape, bool)
        cells[self.at(xy)] = True
        return cells

    def centres(self, cells: Mask) -> Floats:
        centres: Floats = self.origin + (np.argwhere(cells) + 0.5) * self.cell
        return centres

    def storeys(self, xy: Floats, z: Floats, count: int) -> Mask:
        """(*shape, count): which slices of each cell's column hold a point. `z` runs from 0 to 1."""
        columns = np.zeros((*self.shape, count), bool)
        columns[(*self.at(xy), np.clip((z * count).astype(int), 0, count - 1))] = True
        return columns


def clusters(points: Floats, reach: float) -> list[Indices]:
    """The groups of points that are linked by steps no longer than `reach`."""
    if not len(points):
        return []
    pairs = KDTree(points).query_pairs(reach, output_type="ndarray")
    links = coo_array((np.ones(len(pairs), bool), pairs.T), shape=(len(points),) * 2)
    return groups(connected_components(links, directed=False)[1])


def groups(labels: NDArray[Any]) -> list[Indices]:
    """The positions of each distinct label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


def turn(radians: float) -> Floats:
    """`xy @ turn(a)` is `xy` in axes that are turned anticlockwise by `a`."""
    cos, sin = np.cos(radians), np.sin(radians)
    return np.array([[cos, -sin], [sin, cos]])


def _keys(points: Floats, voxel: float) -> NDArray[np.int64]:
    x, y, z = (np.clip(np.floor(points / voxel), -(2**19), 2**19).astype(np.int64) + 2**19).T
    keys: NDArray[np.int64] = (x << 42) | (y << 21) | z
    return keys
