"""Composes a USD stage from an archive's own layers, and from nothing else. It writes in the working folder."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pxr import Sdf, Usd, UsdGeom, UsdUtils

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import models3d, solids
from roomwise.readers.file import File
from roomwise.readers.solids import Floats

Prim = Any

_CUBE = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
_CUBE_FACES = np.array([0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3])


class Stage:
    def __init__(self, bundle: models3d.Bundle) -> None:
        self._bundle = bundle
        self._layers: dict[str, Any] = {}
        self.assets: dict[str, File] = {}  # textures, by the names that now stand for them
        self.usd = Usd.Stage.Open(self._layer(bundle.main))
        self.up = f"+{UsdGeom.GetStageUpAxis(self.usd).lower()}"
        self.metres: float = UsdGeom.GetStageMetersPerUnit(self.usd)
        self._transforms = UsdGeom.XformCache(Usd.TimeCode.EarliestTime())

    def prims(self) -> Iterator[Prim]:
        """Those that a viewer would show."""
        walk = iter(self.usd.Traverse(Usd.TraverseInstanceProxies()))
        for count, prim in enumerate(walk):
            if count > limits.MODEL_PARTS:
                raise TooLarge(f"it has more than {limits.MODEL_PARTS:,} parts")
            if value(prim, "visibility") == "invisible" or value(prim, "purpose") in ("guide", "proxy"):
                walk.PruneChildren()
            else:
                yield prim

    def matrix(self, prim: Prim) -> Floats:
        return np.array(self._transforms.GetLocalToWorldTransform(prim)).T

    def _layer(self, file: File) -> Any:
        if file.name not in self._layers:
            path = Path(f"{len(self._layers)}.usd").resolve()
            path.write_bytes(file.data)
            layer = self._layers[file.name] = Sdf.Layer.OpenAsAnonymous(str(path))
            for needed in filter(None, layer.GetCompositionAssetDependencies()):
                if not (part := self._bundle.beside(needed, file)) or models3d.format_of(part) != "usd":
                    raise BadInput("some of its parts are in other files; export it as one USDZ")
            specs: list[Any] = []
            layer.Traverse("/", specs.append)
            for spec in filter(None, map(layer.GetPrimAtPath, specs)):
                if spec.HasInfo("clips"):  # animation, which names its files by a pattern
                    spec.ClearInfo("clips")
            UsdUtils.ModifyAssetPaths(layer, partial(self._inside, file, layer.GetCompositionAssetDependencies()))
        return self._layers[file.name]

    def _inside(self, origin: File, layers: list[str], reference: str) -> str:
        """What takes the place of a path in the file, so that USD never sees one that leads out of the archive."""
        if not reference or not (file := self._bundle.beside(reference, origin)):
            return ""
        if reference in layers:
            return str(self._layer(file).identifier)
        self.assets[name := f"asset-{len(self.assets)}"] = file
        return name


def value(prim: Prim, name: str) -> Any:
    return attribute.Get(Usd.TimeCode.EarliestTime()) if (attribute := prim.GetAttribute(name)) else None


def polygons(prim: Prim) -> tuple[Floats, NDArray[np.int64], NDArray[np.int64]] | None:
    """A mesh's or a cube's points, how many corners each face has, and the point at each corner."""
    if prim.IsA(UsdGeom.Cube):
        return _CUBE * value(prim, "size"), np.full(6, 4), _CUBE_FACES
    points, sides, corners = (value(prim, name) for name in ("points", "faceVertexCounts", "faceVertexIndices"))
    if not (points and sides and corners):
        return None
    if np.sum(sides) != len(corners):
        raise ValueError
    return np.array(points, np.float64), np.array(sides, np.int64), np.array(corners, np.int64)


def triangles(prim: Prim, matrix: Floats) -> Floats:
    if not (shape := polygons(prim)):
        return np.empty((0, 3, 3))
    points, sides, corners = shape
    placed: Floats = (points @ matrix[:3, :3].T + matrix[:3, 3])[corners[solids.fans(sides)]]
    return placed
