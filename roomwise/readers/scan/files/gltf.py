"""glTF and GLB: the scene's meshes, placed and painted. gltf_data.py unpacks their numbers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.files.gltf_data import Document, Json
from roomwise.readers.scan.surface import Floats, Mesh, Surface, check_size, srgb

_POINTS, _TRIANGLES, _STRIP, _FAN = 0, 4, 5, 6
_INVISIBLE = 0.1  # the opacity of a shaft of light, or of a plane that only catches shadows


def read(bundle: Bundle) -> Surface:
    document = Document(bundle)
    shapes: dict[int, list[Mesh]] = {}
    meshes, points, triangles = [], 0, 0
    for index, name, matrix in [*_placed(document)]:  # so that too many are refused before any is unpacked
        if index not in shapes:
            primitives = document.json["meshes"][index]["primitives"]
            shapes[index] = [mesh for primitive in primitives if (mesh := _mesh(document, primitive))]
        for shape in shapes[index]:
            check_size(points := points + len(shape.vertices), triangles := triangles + len(shape.faces))
            meshes.append(shape.placed(matrix, name))
    return replace(Surface.of_meshes(meshes), up="+y", metres=1.0)


def _placed(document: Document) -> Iterator[tuple[int, str, Floats]]:
    """Each use of a mesh, with its name and its transform to the world."""
    json = document.json
    nodes = json.get("nodes", [])
    scenes = json.get("scenes") or [{"nodes": sorted({*range(len(nodes))} - _children(nodes))}]
    waiting = [(index, "", np.eye(4)) for index in scenes[json.get("scene", 0)].get("nodes", [])][::-1]
    visited, uses = set(), 0
    while waiting:
        index, inherited, parent = waiting.pop()
        if index in visited:
            raise BadInput("one of its nodes has two parents, or contains itself")
        visited.add(index)
        node = nodes[index]
        name, matrix = str(node.get("name") or inherited), parent @ _matrix(node)
        waiting += [(child, name, matrix) for child in node.get("children", [])][::-1]
        if "mesh" in node:
            instancing = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
            each = {key.lower(): document.accessor(at) for key, at in instancing.items()}
            for values in zip(*each.values(), strict=True) if each else [()]:
                if (uses := uses + (len(json["meshes"][node["mesh"]]["primitives"]) or 1)) > limits.MODEL_PARTS:
                    raise TooLarge(f"it has more than {limits.MODEL_PARTS:,} parts")
                own = name or str(json["meshes"][node["mesh"]].get("name", ""))
                yield node["mesh"], own, matrix @ _matrix(dict(zip(each, values, strict=True)))


def _children(nodes: list[Json]) -> set[int]:
    return {child for node in nodes for child in node.get("children", [])}


def _matrix(node: Json) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], np.float64).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]], np.float64)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def _mesh(document: Document, primitive: Json) -> Mesh | None:
    mode = primitive.get("mode", _TRIANGLES)
    material = document.json["materials"][primitive["material"]] if "material" in primitive else {}
    older = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
    pbr = material.get("pbrMetallicRoughness", {})
    *tint, alpha = pbr.get("baseColorFactor") or older.get("diffuseFactor") or (1, 1, 1, 1)
    unseen = material.get("alphaMode") == "BLEND" and alpha < _INVISIBLE
    if unseen or mode not in (_POINTS, _TRIANGLES, _STRIP, _FAN) or "POSITION" not in primitive["attributes"]:
        return None
    attributes, indices = document.geometry(primitive)
    faces = _faces(indices, mode)
    colours = srgb(attributes["COLOR_0"][:, :3]) if "COLOR_0" in attributes else None
    mesh = Mesh(attributes["POSITION"], faces, str(material.get("name", "")), srgb(tint) if material else None, colours)
    if not (mapping := pbr.get("baseColorTexture") or older.get("diffuseTexture")):
        if any(tint) or not (mapping := material.get("emissiveTexture")):  # how an unlit scan is sometimes painted
            return mesh
        mesh = replace(mesh, tint=None)
    mapping = mapping | mapping.get("extensions", {}).get("KHR_texture_transform", {})
    if (uv := attributes.get(f"TEXCOORD_{mapping.get('texCoord', 0)}")) is None:
        return mesh
    cos, sin = np.cos(mapping.get("rotation", 0)), np.sin(mapping.get("rotation", 0))
    uv = (uv * mapping.get("scale", 1)) @ [[cos, -sin], [sin, cos]] + mapping.get("offset", 0)
    return replace(mesh, texture=document.texture(mapping["index"]), uv=(uv * (1, -1))[faces])  # glTF's v runs down


def _faces(indices: Any, mode: int) -> Any:
    if mode == _TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    steps = np.arange(0 if mode == _POINTS else max(len(indices) - 2, 0))
    if mode == _FAN:
        return indices[np.column_stack([0 * steps, steps + 1, steps + 2])]
    return indices[np.column_stack([steps, steps + 1 + steps % 2, steps + 2 - steps % 2])]
