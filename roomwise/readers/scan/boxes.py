"""Upright boxes round points, and the rectangles that make up a level surface."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely
from scipy import ndimage

from roomwise.readers.scan.cloud import Floats, Grid, Mask, turn

_ANGLES = np.radians(np.arange(-45, 45, 3))
_NARROWEST = 0.24  # of a seat or a top


@dataclass(frozen=True)
class Rectangle:
    angle: float
    low: Floats  # corners, in axes turned by the angle
    high: Floats

    @classmethod
    def round(cls, xy: Floats, angle: float | None = None) -> Self:
        """The tightest, though one that is square with the walls is preferred."""
        if angle is None:
            some = xy[:: len(xy) // 1500 + 1]
            areas = np.array([np.prod(np.ptp(some @ turn(angle), axis=0) + 0.02) for angle in _ANGLES])
            angle = float(_ANGLES[(areas * np.where(np.abs(_ANGLES) < 0.01, 0.88, 1)).argmin()])
        low, high = np.percentile(xy @ turn(angle), [0.3, 99.7], axis=0)
        return cls(angle, low, high)

    @property
    def sides(self) -> Floats:
        return self.high - self.low

    @property
    def area(self) -> float:
        return float(np.prod(self.sides))

    @property
    def centre(self) -> Floats:
        return turn(self.angle) @ (self.low + self.high) / 2

    @property
    def shape(self) -> shapely.Polygon:
        return shapely.transform(shapely.box(*self.low, *self.high), lambda xy: xy @ turn(self.angle).T)

    def outside(self, xy: Floats) -> Floats:
        """How far each point is beyond the nearest side; negative inside."""
        local = xy @ turn(self.angle)
        beyond: Floats = np.maximum(self.low - local, local - self.high).max(axis=1)
        return beyond


def rectangles(xy: Floats, spacing: float) -> list[Rectangle]:
    """A desk that runs into a sideboard of the same height is an L, and so two rectangles."""
    tightest = Rectangle.round(xy)
    if tightest.sides.min() < _NARROWEST - spacing:
        return []
    square = list(_tiles(xy, spacing, 0.0))
    turned = list(_tiles(xy, spacing, tightest.angle)) if tightest.angle else []
    return turned if turned and (not square or turned[0].area > 1.1 * square[0].area) else square


def body(xy: Floats, spacing: float, angle: float) -> Rectangle:
    """The rectangle round the points, less whatever juts out from a small part of a side."""
    grid, cells = _raster(xy, spacing, angle)
    ends = [0, cells.shape[0], 0, cells.shape[1]]
    while min(ends[1] - ends[0], ends[3] - ends[2]) > 2:
        inside = cells[ends[0] : ends[1], ends[2] : ends[3]]
        shares = [strip.mean() for strip in (inside[0], inside[-1], inside[:, 0], inside[:, -1])]
        if min(shares) > 0.35:
            break
        side = int(np.argmin(shares))
        ends[side] += -1 if side % 2 else 1
    kept = _block(grid, ends, angle).outside(xy) < grid.cell
    return Rectangle.round(xy[kept] if kept.mean() > 0.5 else xy, angle)


def _raster(xy: Floats, spacing: float, angle: float) -> tuple[Grid, Mask]:
    local = xy @ turn(angle)
    grid = Grid(local, max(0.04, 1.3 * spacing), border=3)
    return grid, ndimage.binary_fill_holes(ndimage.binary_closing(grid.marked(local), np.ones((3, 3))))


def _block(grid: Grid, ends: list[int], angle: float) -> Rectangle:
    x0, x1, y0, y1 = ends
    return Rectangle(angle, *grid.origin + np.array([[x0 + 0.5, y0 + 0.5], [x1 - 0.5, y1 - 0.5]]) * grid.cell)


def _tiles(xy: Floats, spacing: float, angle: float) -> Iterator[Rectangle]:
    grid, cells = _raster(xy, spacing, angle)
    while any(ends := _largest(cells, max(2, round(_NARROWEST / grid.cell)))):
        x0, x1, y0, y1 = wider = _widened(cells, list(ends))
        yield _block(grid, wider, angle)
        cells[x0:x1, y0:y1] = False


def _largest(cells: Mask, least: int) -> tuple[int, int, int, int]:
    """The largest block of cells that is at least `least` each way, as slice ends; empty if there is none."""
    best, most = (0, 0, 0, 0), 0
    along = np.arange(1, cells.shape[1] + 1)
    for start in range(len(cells)):
        full = np.logical_and.accumulate(cells[start:])
        runs = along - np.maximum.accumulate(np.where(full, 0, along), axis=1)
        rows = np.arange(1, len(runs) + 1)[:, None]
        areas = runs * rows * ((runs >= least) & (rows >= least))
        row, end = np.unravel_index(areas.argmax(), areas.shape)
        if areas[row, end] > most:
            best, most = (start, start + int(row) + 1, int(end + 1 - runs[row, end]), int(end) + 1), areas[row, end]
    return best


def _widened(cells: Mask, ends: list[int]) -> list[int]:
    """Moves each side out while it stays mostly on the surface, whose edges are ragged where things stand on it."""
    while True:
        x0, x1, y0, y1 = ends
        strips = cells[x0 - 1, y0:y1], cells[x1, y0:y1], cells[x0:x1, y0 - 1], cells[x0:x1, y1]
        shares = [strip.mean() for strip in strips]
        if max(shares) < 0.55:
            return ends
        side = int(np.argmax(shares))
        ends[side] += 1 if side % 2 else -1
