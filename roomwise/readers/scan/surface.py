"""What every scan or model comes down to, whatever its format: coloured points on its surfaces."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File
from roomwise.readers.solids import crossed

Floats = NDArray[np.float64]

SAMPLES = 800_000  # a centimetre or two apart in a furnished room
_FARTHEST = 1e12  # exporters mark a hole with NaN or with the largest float
_TEXTURE_SIDE = 2048
_UNPAINTED = 0.8  # the grey of a part with no colour, where others have one


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles of one material. Their colour is the product of whichever of `tint`, `colours` and `texture` it has."""

    vertices: Floats
    faces: NDArray[np.integer[Any]]
    name: str = ""
    tint: Floats | None = None  # sRGB from 0 to 1
    colours: Floats | None = None  # the same, for each vertex
    texture: File | None = None
    uv: Floats | None = None  # for each corner of each face, from the texture's bottom left

    def placed(self, matrix: Floats, name: str) -> "Mesh":
        """Moved by a 4 × 4 transform, as a part of whatever has that name."""
        order = slice(None, None, -1 if np.linalg.det(matrix[:3, :3]) < 0 else 1)  # a mirror turns faces inside out
        return replace(
            self,
            vertices=self.vertices @ matrix[:3, :3].T + matrix[:3, 3],
            faces=self.faces[:, order],
            uv=None if self.uv is None else self.uv[:, order],
            name=" / ".join(filter(None, (name, self.name))),
        )


@dataclass(frozen=True, eq=False)
class Surface:
    """In the file's own axes and units. Every point is finite."""

    points: Floats
    colours: NDArray[np.uint8] | None = None  # sRGB
    normals: NDArray[np.float32] | None = None  # of length 1, or 0 where unknown; a mesh's follow its winding
    parts: NDArray[np.int32] | None = None  # each point's index in `names`
    names: tuple[str, ...] = ()  # of a node or group and its material, as "chairs / plastic"
    up: str | None = None  # as the format declares it, "+y" or "+z"; files are often wrong
    metres: float | None = None  # in one unit, likewise
    sampled: bool = False  # from a mesh, and so evenly spread and free of holes

    def __len__(self) -> int:
        return len(self.points)

    def where(self, keep: NDArray[Any]) -> "Surface":
        """The points that a mask or an array of indices picks."""
        each = {name: getattr(self, name) for name in ("points", "colours", "normals", "parts")}
        return replace(self, **{name: values[keep] for name, values in each.items() if values is not None})

    @classmethod
    def of_points(cls, points: NDArray[Any], colours: Floats | None = None, normals: Floats | None = None) -> "Surface":
        """Colours run from 0 to 1. Exporters fill in what they lack with one value, which counts as none."""
        check_size(points=len(points))
        if not (finite := (np.abs(points) < _FARTHEST).all(axis=1)).any():
            raise BadInput("there are no points in it")
        painted = _bytes(colours) if colours is not None and (colours != colours[0]).any() else None
        facing = _unit(normals) if normals is not None and np.nan_to_num(normals).any() else None
        surface = cls(points.astype(np.float64), painted, facing)
        return surface if finite.all() else surface.where(finite)

    @classmethod
    def of_meshes(cls, meshes: Sequence[Mesh], count: int | None = None) -> "Surface":
        """Points spread evenly by area, in no order. Meshes without a face among them are a point cloud."""
        if meshes and not any(len(mesh.faces) for mesh in meshes):
            painted = [mesh.colours for mesh in meshes if mesh.colours is not None]
            cloud = np.concatenate([mesh.vertices for mesh in meshes])
            return cls.of_points(cloud, np.concatenate(painted) if len(painted) == len(meshes) else None)
        check_size(triangles=sum(len(mesh.faces) for mesh in meshes))
        crosses = [_crossed(mesh) for mesh in meshes]
        areas = [np.linalg.norm(cross, axis=1) for cross in crosses]
        if not (total := sum(area.sum() for area in areas)):
            raise BadInput("there are no surfaces in it")
        random = np.random.default_rng(0)
        names = {name: index for index, name in enumerate(dict.fromkeys(mesh.name for mesh in meshes))}
        pixels = lru_cache(maxsize=8)(_pixels)
        rows = []
        for mesh, cross, area in zip(meshes, crosses, areas, strict=True):
            if not (share := round((count or SAMPLES) * area.sum() / total)):
                continue
            steps = (np.arange(share) + random.random(share)) / share  # stratified, so that no patch is left bare
            chosen = np.searchsorted(running := area.cumsum(), steps * running[-1], side="right")
            weights = random.dirichlet(np.ones(3), share)
            texture = pixels(mesh.texture) if mesh.texture else None
            colours = _paint(mesh, texture, chosen, weights)
            points = _blend(mesh.vertices[mesh.faces[chosen]], weights)
            rows.append((points, _bytes(colours), _unit(cross[chosen]), np.full(share, names[mesh.name], np.int32)))
        points, colours8, normals, parts = (np.concatenate(column) for column in zip(*rows, strict=True))
        named = any(names)
        surface = cls(
            points,
            colours8 if (colours8 != colours8[0]).any() else None,
            normals,
            parts if named else None,
            tuple(names) if named else (),
            sampled=True,
        )
        return surface.where(random.permutation(len(points)))


def check_size(points: int = 0, triangles: int = 0) -> None:
    for count, limit, what in (
        (points, limits.SCAN_POINTS, "points"),
        (triangles, limits.SCAN_TRIANGLES, "triangles"),
    ):
        if count > limit:
            raise TooLarge(f"it has more than {limit:,} {what}; export it at a lower density")


def by_corner(vertices: Floats, faces: NDArray[Any], colours: Floats, name: str = "") -> Mesh:
    """A mesh whose faces don't share their corners' colours."""
    return Mesh(vertices[faces.ravel()], np.arange(faces.size).reshape(-1, 3), name, colours=colours)


def srgb(linear: Any) -> Floats:
    light = np.clip(np.asarray(linear, np.float64), 0, 1)
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def _crossed(mesh: Mesh) -> Floats:
    """Each face's normal, as long as twice its area."""
    if mesh.faces.size and not 0 <= mesh.faces.min() <= mesh.faces.max() < len(mesh.vertices):
        raise BadInput("a face refers to a point that isn't there; the file is damaged or cut short")
    corners = mesh.vertices[mesh.faces]
    return np.where((np.abs(corners) < _FARTHEST).all(axis=(1, 2))[:, None], crossed(corners), 0.0)


def _paint(mesh: Mesh, texture: NDArray[np.uint8] | None, chosen: NDArray[Any], weights: Floats) -> Floats:
    layers = [] if mesh.tint is None else [mesh.tint]
    if mesh.colours is not None:
        layers.append(_blend(mesh.colours[mesh.faces[chosen]], weights))
    if texture is not None and mesh.uv is not None:
        u, v = (np.nan_to_num(_blend(mesh.uv[chosen], weights)) % 1).T
        height, width = texture.shape[:2]
        row, column = np.minimum((1 - v) * height, height - 1), np.minimum(u * width, width - 1)
        layers.append(texture[row.astype(int), column.astype(int)] / 255)
    colours = np.full((len(chosen), 3), 1.0 if layers else _UNPAINTED)
    for layer in layers:
        colours *= layer
    return colours


def _pixels(picture: File) -> NDArray[np.uint8] | None:
    from roomwise.readers.pictures import open_picture

    try:
        return np.asarray(open_picture(picture, _TEXTURE_SIDE))
    except BadInput:
        return None  # such as a KTX texture: the shape is still worth having


def _blend(corners: Floats, weights: Floats) -> Floats:
    blended: Floats = np.einsum("nck,nc->nk", corners, weights)
    return blended


def _bytes(colours: Floats) -> NDArray[np.uint8]:
    return (np.clip(np.nan_to_num(colours), 0, 1) * 255).round().astype(np.uint8)


def _unit(vectors: Floats) -> NDArray[np.float32]:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: NDArray[np.float32] = np.nan_to_num(vectors / np.where(lengths > 0, lengths, 1)).astype(np.float32)
    return unit
