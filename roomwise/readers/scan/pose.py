"""Which way is up, and where the floor and the ceiling are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import ndimage, signal
from scipy.spatial.transform import Rotation

from roomwise.errors import BadInput
from roomwise.readers.scan import scale
from roomwise.readers.scan.cloud import Cloud, Floats, Grid, Mask, clusters, turn

AXES = {sign + name: side * np.eye(3)[i] for i, name in enumerate("xyz") for sign, side in (("", 1), ("-", -1))}

_PARALLEL = np.cos(np.radians(10))
_SLICES = 20
_CUSTOM = {"y": 0.3, "z": 0.3, "-y": 0.1, "-z": 0.05}  # what an axis gains from being a usual choice
_DECLARED = 0.8


@dataclass(frozen=True)
class Pose:
    rotation: Floats  # from the file's axes to ours
    floor: float
    top: float  # of the ceiling, or else of the walls
    roofed: bool

    @property
    def height(self) -> float:
        return self.top - self.floor

    @property
    def axis(self) -> str:
        """The file's axis that is nearest to up."""
        return max(AXES, key=lambda name: AXES[name] @ self.rotation[2])

    @property
    def tilt(self) -> float:
        return float(np.degrees(np.arccos(min(1, AXES[self.axis] @ self.rotation[2]))))


def is_one_view(points: Floats) -> bool:
    """Whether it fans out along +z from the origin, as a depth camera's picture does. Up is then usually -y."""
    x, y, z = points[:: len(points) // 5000 + 1].T
    return bool((np.hypot(x, y) < 1.5 * z).all() and z.min() < 0.6 * z.max() and x.min() < 0 < x.max())


def find(points: Floats, stated: str | None, declared: str | None) -> Pose:
    """Tries each large plane's direction as up, and keeps the one in which the scan looks most like a room."""
    sample = points[np.random.default_rng(0).permutation(len(points))[:200_000]]
    across = float(np.linalg.norm(np.ptp(np.percentile(sample, [3, 97], axis=0), axis=0)))
    if not across:
        raise BadInput("it has too few distinct points to show a room")
    cloud = Cloud.of(sample, across / 160)
    cloud = cloud[np.linalg.norm(cloud.points - np.median(cloud.points, axis=0), axis=1) < 3 * across]
    ups = [side * direction for direction in _directions(cloud) for side in (1, -1)]
    if stated:
        ups = [up for up in ups if up @ AXES[stated] > 0.7] or [AXES[stated]]
    poses = [pose for up in ups if (pose := _standing(cloud, up))]
    if not poses:
        hint = f" with {stated} up" if stated else ""
        raise BadInput(f"no floor can be found in it{hint}; scan the whole room, with its floor and walls")

    def merit(pose: Pose) -> float:
        custom = _DECLARED if pose.axis == declared else _CUSTOM.get(pose.axis, 0.0)
        usual = 0.6 * scale.usualness(pose.height)
        return _likeness(cloud.turned(pose.rotation), pose) + usual + custom * max(0, 1 - pose.tilt / 45)

    return max(poses, key=merit)


def _directions(cloud: Cloud) -> Iterator[Floats]:
    """The commonest normals."""
    normals = cloud.normals[cloud.flat]
    found: list[Floats] = []
    while len(normals) > 50 and len(found) < 5:
        tried = normals[:: len(normals) // 200 + 1]
        best = tried[(np.abs(tried @ normals[::4].T) > _PARALLEL).sum(axis=1).argmax()]
        for _ in range(4):
            near = normals[np.abs(normals @ best) > _PARALLEL]
            best = np.linalg.eigh(near.T @ near)[1][:, -1]
        if len(near) < 0.04 * len(cloud):
            break
        found.append(best)
        normals = normals[np.abs(normals @ best) < 0.9]
        yield best


def _standing(cloud: Cloud, up: Floats) -> Pose | None:
    """The floor is the lowest large plane, and the ceiling the largest near the top."""
    if not (planes := _planes(cloud, up)):
        return None
    for _ in range(2):  # the largest plane, fitted whole, is truer than its points' normals
        level = max(planes, key=lambda plane: plane[1])[0]
        on = cloud.points[(np.abs(cloud.points @ up - level) < cloud.spacing) & (np.abs(cloud.normals @ up) > 0.9)]
        if len(on) > 50 and abs((fitted := np.linalg.eigh(np.cov(on.T))[1][:, 0]) @ up) > _PARALLEL:
            up = fitted * np.sign(fitted @ up)
        planes = _planes(cloud, up) or planes
    rotation = _squared(cloud, up)
    cloud = cloud.turned(rotation)
    if cloud.upright.sum() < 50:
        return None
    low, high = np.percentile(cloud.z[cloud.upright], [1, 99])
    largest = max(area for _, area in planes)
    floors = [(z, area) for z, area in planes if z < low + 0.25 * (high - low) and area > 0.08 * largest]
    ceilings = [(z, area) for z, area in planes[::-1] if z > low + 0.7 * (high - low) and area > 0.2 * largest]
    if not floors:
        return None
    floor, top = _inner(floors), _inner(ceilings) if ceilings else float(high)
    return Pose(rotation, floor, top, bool(ceilings)) if top - floor > 6 * cloud.spacing else None


def _planes(cloud: Cloud, up: Floats) -> list[tuple[float, float]]:
    """The height and area of each plane across `up`, lowest first."""
    heights = cloud.points[cloud.flat & (np.abs(cloud.normals @ up) > 0.95)] @ up
    if len(heights) < 50:
        return []
    step = cloud.spacing / 2
    counts, edges = np.histogram(heights, np.arange(heights.min() - 4 * step, heights.max() + 5 * step, step))
    peaks, _ = signal.find_peaks(ndimage.gaussian_filter1d(counts.astype(float), 1), distance=3)
    near = (heights[np.abs(heights - edges[peak] - step / 2) < 2 * step] for peak in peaks)
    return [(float(np.median(some)), len(some)) for some in near if len(some) >= 30]


def _inner(planes: list[tuple[float, float]]) -> float:
    """The last of the largest planes, since a modelled slab has two faces."""
    largest = max(area for _, area in planes)
    return [z for z, area in planes if area > 0.7 * largest][-1]


def _squared(cloud: Cloud, up: Floats) -> Floats:
    """The rotation that makes `up` z, and turns the main walls on to x and y."""
    rotation: Floats = Rotation.align_vectors([[0, 0, 1]], [up])[0].as_matrix()
    turned = cloud.turned(rotation)
    x, y, _ = turned.normals[turned.upright].T
    phases = np.exp(4j * np.arctan2(y, x))
    if len(phases):
        tried = np.exp(1j * np.radians(np.arange(0, 360, 8)))
        best = tried[(np.abs(phases[::3, None] - tried) < 0.3).sum(axis=0).argmax()]
        for _ in range(3):
            best = np.exp(1j * np.angle(phases[np.abs(phases - best) < 0.4].sum()))
        rotation[:2] = turn(float(np.angle(best)) / 4).T @ rotation[:2]
    return rotation


def _likeness(cloud: Cloud, pose: Pose) -> float:
    """In a room the walls are plumb, and the rest keeps low, has level tops and leaves room for people's heads."""
    share = (cloud.z - pose.floor) / pose.height
    between = (share > 0.08) & (share < 0.92)
    if between.sum() < 50:
        return -np.inf
    grid = Grid(cloud.xy, max(1.5 * cloud.spacing, np.ptp(cloud.xy, axis=0).max() / 300), border=3)
    plan = ndimage.binary_fill_holes(ndimage.binary_closing(grid.marked(cloud.xy), np.ones((3, 3))))
    columns = grid.storeys(cloud.xy[between], share[between], _SLICES)
    tall = ndimage.maximum_filter(columns, (2, 2, 1)).sum(axis=2) > 0.6 * _SLICES
    stuff = between & ~ndimage.binary_dilation(tall | ~plan, iterations=2)[grid.at(cloud.xy)]
    level = np.abs(cloud.normals[:, 2]) > 0.95
    steps, extent = np.flatnonzero(level & between), np.ptp(cloud.xy, axis=0)
    for patch in clusters(cloud.points[steps], 2 * cloud.spacing):
        if len(patch) > 20 and (np.ptp(cloud.xy[steps[patch]], axis=0) > 0.8 * extent).any():
            stuff[steps[patch]] = False  # from side to side: a beam, or the inner wall of an L that lies on its side

    def cover(which: Mask) -> float:
        return float(grid.marked(cloud.xy[which]).sum() / plan.sum())

    plumb = np.mean((cloud.level | cloud.upright)[cloud.flat])
    beyond = np.mean((share < -0.08) | (share > 1.1))
    slender = pose.height / np.sqrt(plan.sum() * grid.cell**2)
    floor = min(cover(level & (np.abs(share) < 0.05)), 0.4)
    shell = 2 * plumb - 2 * beyond + floor - 0.9 * max(0, np.log(slender / 0.7))
    if not stuff.any():
        return float(shell)
    low = 1 - 2 * np.mean(share[stuff] > 0.45)
    headroom = 1 - 4 * np.mean((share[stuff] > 0.45) & (share[stuff] < 0.65))
    crisp = stuff & (np.abs(cloud.normals[:, 2]) > 0.985)  # a table's top is, and a duct or a lampshade isn't
    tops = np.sqrt(cover(crisp & (share < 0.36))) - np.sqrt(cover(crisp & (share > 0.64)))
    return float(shell + min(1, stuff.mean() / 0.02) * (0.8 * low + 0.6 * headroom + 3 * tops))
