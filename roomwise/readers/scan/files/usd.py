"""A textured mesh or a point cloud in USD, as Polycam and Scaniverse export one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pxr import Usd, UsdGeom, UsdShade

from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.surface import Floats, Mesh, Surface, by_corner, check_size, srgb
from roomwise.readers.solids import fans
from roomwise.readers.usd.stage import Prim, Stage, polygons, value


def read(bundle: Bundle) -> Surface:
    stage = Stage(bundle)
    meshes, clouds, triangles = [], [], 0
    for prim in stage.prims():
        if prim.IsA(UsdGeom.Points) and (points := value(prim, "points")):
            each, none = np.arange(len(points)), np.empty((0, 3), np.int64)
            cloud = Mesh(np.array(points, np.float64), none, colours=_colours(prim, each, each, each))
            clouds.append(cloud.placed(stage.matrix(prim), ""))
        for mesh in _meshes(prim, stage):
            check_size(triangles=(triangles := triangles + len(mesh.faces)))
            meshes.append(mesh.placed(stage.matrix(prim), prim.GetName()))
    return replace(Surface.of_meshes(meshes or clouds), up=stage.up, metres=stage.metres)


def _meshes(prim: Prim, stage: Stage) -> Iterator[Mesh]:
    """One for each of its materials."""
    if not (shape := polygons(prim)):
        return
    points, sides, indices = shape
    owners = np.repeat(np.arange(len(sides)), np.maximum(sides - 2, 0))
    subsets = UsdShade.MaterialBindingAPI(prim).GetMaterialBindSubsets()
    painter = np.zeros(len(sides), np.int64)
    for number, subset in enumerate(subsets, 1):
        painter[np.array(subset.GetIndicesAttr().Get() or (), np.int64)] = number
    every = fans(sides)[:, :: -1 if value(prim, "orientation") == "leftHanded" else 1]
    for number, bound in enumerate([prim, *(subset.GetPrim() for subset in subsets)]):
        if not (own := painter[owners] == number).any():
            continue
        corners = every[own]
        where = (indices[corners], corners, owners[own].repeat(3).reshape(-1, 3))
        material = UsdShade.MaterialBindingAPI(bound).ComputeBoundMaterial()[0]
        mesh = Mesh(points, indices[corners], material.GetPrim().GetName() if material else "")
        surface = material.ComputeSurfaceSource()[0] if material else None
        tint, image = _input(surface, "diffuseColor")
        image = image or _input(surface, "emissiveColor")[1]
        if (path := _input(image, "file")[0]) and (texture := stage.assets.get(path.path)):
            yield replace(mesh, texture=texture, uv=_uv(prim, image, where))
        elif tint is not None:
            yield replace(mesh, tint=srgb(tint))
        elif (colours := _colours(prim, *where)) is not None:
            yield by_corner(points, mesh.faces, colours.reshape(-1, 3), mesh.name)
        else:
            yield mesh


def _input(shader: Any, name: str) -> tuple[Any, Any]:
    """Its value, or else the shader that feeds it."""
    if not shader or not (input := shader.GetInput(name)) or not (sources := input.GetValueProducingAttributes()):
        return None, None
    if UsdShade.Output.IsOutput(sources[0]):
        return None, UsdShade.Shader(sources[0].GetPrim())
    return sources[0].Get(), None


def _uv(prim: Prim, image: Any, where: tuple[NDArray[Any], ...]) -> Floats | None:
    step = _input(image, "st")[1]
    reader = _input(step, "in")[1] or step  # past a transform, if there is one
    if (uv := _primvar(prim, str(_input(reader, "varname")[0] or "st"), *where)) is None:
        return None
    scale, turn, shift = (_input(step, name)[0] for name in ("scale", "rotation", "translation"))
    cos, sin = np.cos(np.radians(turn or 0)), np.sin(np.radians(turn or 0))
    mapped: Floats = (uv[..., :2] * np.array(scale or 1)) @ [[cos, sin], [-sin, cos]] + np.array(shift or 0)
    return mapped


def _colours(prim: Prim, *where: NDArray[Any]) -> Floats | None:
    return None if (linear := _primvar(prim, "displayColor", *where)) is None else srgb(linear)


def _primvar(prim: Prim, name: str, point: NDArray[Any], corner: NDArray[Any], face: NDArray[Any]) -> Floats | None:
    primvar = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance(name)
    if not primvar or not (values := primvar.ComputeFlattened(Usd.TimeCode.EarliestTime())):
        return None
    index = {"constant": 0 * point, "uniform": face, "faceVarying": corner}.get(primvar.GetInterpolation(), point)
    found: Floats = np.array(values, np.float64)[index]
    return found
