"""Wavefront OBJ, with its MTL materials and their textures where an archive holds them."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.files import columns
from roomwise.readers.scan.surface import Floats, Mesh, Surface, check_size
from roomwise.readers.solids import fans

_MAP_OPTIONS = re.compile(r"^(-(imfchan|type) \w+\s+|-\w+(\s+(on|off|[-+\d.]+)(?=\s))+\s+)*")


def read(bundle: Bundle) -> Surface:
    text = b"\n" + bundle.main.data.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"").replace(b"\\\n", b" ")
    text = re.sub(rb"\n +", b"\n", text.replace(b"\t", b" "))
    check_size(text.count(b"\nv "), text.count(b"\nf "))
    table, uv = _numbers(text, b"v", 3), _numbers(text, b"vt", 2)[:, :2]
    vertices, colours = table[:, :3], columns.fractions(table[:, 3:6]) if table.shape[1] >= 6 else None
    if b"\nf " not in text:
        return Surface.of_points(vertices, colours)
    materials = _materials(bundle, re.findall(rb"\nmtllib +(.+)", text))
    meshes = []
    names = {b"o": "", b"g": "", b"usemtl": ""}
    seen = np.zeros(2, np.int64)  # vertices and texture points so far, from which negative indices count back
    runs = [b"o", b"", *re.split(rb"\n(o|g|usemtl)( .*)?(?=\n)", text)]
    for key, value, run in zip(runs[::3], runs[1::3], runs[2::3], strict=True):
        names[key] = (value or b"").decode(errors="replace").strip()
        if b"\nf " in run:
            corners = _corners(run, seen)
            look = materials.get(names[b"usemtl"], {})
            mapped = uv[corners[..., 1]] if "texture" in look and (corners[..., 1] >= 0).all() else None
            name = " / ".join(dict.fromkeys(filter(None, names.values())))
            if mapped is not None:  # exporters leave Kd at a default beside a texture
                meshes.append(Mesh(vertices, corners[..., 0], name, texture=look["texture"], uv=mapped))
            else:
                tint = look.get("tint") if colours is None else None
                meshes.append(Mesh(vertices, corners[..., 0], name, tint, colours))
        seen += run.count(b"\nv "), run.count(b"\nvt ")
    return Surface.of_meshes(meshes)


def _numbers(text: bytes, key: bytes, least: int) -> Floats:
    if not (lines := re.findall(rb"\n%b (.+)" % key, text)):
        return np.empty((0, least))
    try:
        return np.loadtxt(lines, ndmin=2)
    except ValueError:  # only some have a colour or a weight
        return np.loadtxt(lines, ndmin=2, usecols=range(least))


def _corners(run: bytes, seen: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each corner of each triangle, the index of its vertex and that of its texture point, or -1."""
    lines = re.findall(rb"\nf ([^#\n]*)", run)
    sides = np.array([len(line.split()) for line in lines])
    joined = b" ".join(lines).replace(b"//", b"/0/")
    width = lines[0].split()[0].count(b"/") + 1
    if joined.count(b"/") != sides.sum() * (width - 1):
        joined, width = re.sub(rb"/\S*", b"", joined), 1
    numbers = np.fromstring(joined.replace(b"/", b" "), np.int64, sep=" ").reshape(sides.sum(), width)
    pairs = np.pad(numbers, ((0, 0), (0, 1)))[:, :2]
    if (pairs < 0).any():
        keys = np.array(re.findall(rb"\n(v|vt|f) ", run))
        before = seen + np.column_stack([(keys == key).cumsum()[keys == b"f"] for key in (b"v", b"vt")])
        pairs = np.where(pairs < 0, pairs + np.repeat(before, sides, axis=0) + 1, pairs)
    corners: NDArray[np.int64] = pairs[fans(sides)] - 1
    return corners


def _materials(bundle: Bundle, libraries: list[bytes]) -> dict[str, dict[str, Any]]:
    materials: dict[str, dict[str, Any]] = {}
    look: dict[str, Any] = {}
    for library in filter(
        None, (bundle.beside(name.decode(errors="replace").strip()) for name in dict.fromkeys(libraries))
    ):
        for key, value in re.findall(r"(?im)^[ \t]*(\w+)[ \t]+(.*\S)", library.data.decode(errors="replace")):
            match key.lower():
                case "newmtl":
                    look = materials[value] = {}
                case "kd" if len(numbers := re.findall(r"[\d.]+(?:e-?\d+)?", value)) == 3:
                    look["tint"] = np.array(numbers, np.float64)
                case "map_kd" if texture := bundle.beside(_MAP_OPTIONS.sub("", value).strip('"'), library):
                    look["texture"] = texture
    return materials
