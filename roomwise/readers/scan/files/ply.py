"""PLY: a mesh, a point cloud or Gaussian splats, as text or binary."""

import io
import struct
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomwise.errors import BadInput
from roomwise.readers.file import File
from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.files import columns
from roomwise.readers.scan.surface import Mesh, Surface, by_corner, check_size
from roomwise.readers.solids import fans

_TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "float": "f4"}
_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_HEADER_LINES = 2_000
_HARMONIC = 0.28209479  # the constant term of a splat's spherical harmonics
_FAINT = 0.3  # a splat less opaque than this is haze, not surface
_SIDES = " count"  # after a list's name: the column of its lengths


@dataclass
class _Element:
    count: int
    what: str
    properties: list[tuple[str, str, str | None]] = field(default_factory=list)  # name, type, a list's length's type


def read(bundle: Bundle) -> Surface:
    stream = io.BytesIO(bundle.main.data)
    order, elements, textures = _header(stream)
    check_size(elements["vertex"].count, elements["face"].count if "face" in elements else 0)
    tables: dict[str, columns.Columns] = {}
    for name, element in elements.items():
        if element.count and not {"vertex", "face"} & elements.keys() <= tables.keys():
            tables[name] = _table(stream, element, order)
    vertex = tables.get("vertex", {"x": np.empty(0), "y": np.empty(0), "z": np.empty(0)})
    if "packed_position" in vertex:
        vertex = _unpacked(vertex, tables["chunk"])
    if "face" in tables:
        return Surface.of_meshes(_meshes(vertex, tables["face"], [*map(bundle.beside, textures)]))
    points = columns.positions(vertex)
    if (harmonics := columns.stacked(vertex, "f_dc_0 f_dc_1 f_dc_2")) is None:
        return Surface.of_points(points, columns.colours(vertex), columns.normals(vertex))
    solid = 1 / (1 + np.exp(-vertex.get("opacity", np.full(len(points), np.inf)))) >= _FAINT
    return Surface.of_points(points[solid], 0.5 + _HARMONIC * harmonics[solid])


def _header(stream: io.BytesIO) -> tuple[str, dict[str, _Element], list[str]]:
    order, textures = "", []
    elements: dict[str, _Element] = {}
    element = _Element(0, "")
    for _ in range(_HEADER_LINES):
        match stream.readline().decode("latin-1").split():
            case ["format", encoding, *_]:
                order = _ORDERS[encoding]
            case ["comment", "TextureFile", *words]:
                textures.append(" ".join(words))
            case ["element", name, count]:
                element = elements[name] = _Element(max(int(count), 0), "faces" if name == "face" else "points")
            case ["property", "list", length, type, name]:
                element.properties.append((name, order + _type(type), order + _type(length)))
            case ["property", type, name]:
                element.properties.append((name, order + _type(type), None))
            case ["end_header"]:
                return order, elements, textures
    raise ValueError


def _type(name: str) -> str:
    return _TYPES.get(name) or np.dtype(name).str[1:]


def _table(stream: io.BytesIO, element: _Element, order: str) -> columns.Columns:
    """A list's column holds all its items, end to end. Rows are read at once where all are shaped like the first."""
    start = stream.tell()
    first = _rows(stream, replace(element, count=1), order)
    stream.seek(start)
    shape: list[tuple[str, str, tuple[int]]] = []
    for name, type, length in element.properties:
        shape += [(name + _SIDES, length, (1,))] if length else []
        shape.append((name, type, (len(first[name]),)))
    lists = [name for name, *_ in shape if name.endswith(_SIDES)]
    try:
        if order:
            table = columns.binary(stream, np.dtype(shape), element.count, element.what)
        else:
            ends = np.cumsum([size for *_, (size,) in shape])
            parts = np.split(columns.text(stream, element.count, element.what), ends, axis=1)
            table = {name: part for (name, *_), part in zip(shape, parts, strict=False)}
        if all((table[name] == first[name]).all() for name in lists):
            return {name: values.ravel() for name, values in table.items()}
    except (ValueError, BadInput):
        if not lists:
            raise
    stream.seek(start)
    return _rows(stream, element, order)


def _rows(stream: io.BytesIO, element: _Element, order: str) -> columns.Columns:
    table: dict[str, list[float]] = defaultdict(list)
    words: list[bytes] = []

    def take(name: str, type: str, count: int) -> None:
        if order:
            layout = f"{order}{count}{np.dtype(type).char}".replace("l", "q").replace("L", "Q")
            table[name] += struct.unpack(layout, stream.read(struct.calcsize(layout)))
        else:
            table[name] += [float(words.pop()) for _ in range(count)]

    try:
        for _ in range(element.count):
            words = [] if order else stream.readline().split()[::-1]
            for name, type, length in element.properties:
                if length:
                    take(name + _SIDES, length, 1)
                take(name, type, int(table[name + _SIDES][-1]) if length else 1)
    except (IndexError, struct.error):
        raise columns.cut_short(element.count, element.what) from None
    return {name: np.array(values) for name, values in table.items()}


def _meshes(vertex: columns.Columns, face: columns.Columns, textures: list[File | None]) -> list[Mesh]:
    key = "vertex_indices" if "vertex_indices" in face else "vertex_index"
    sides = face[key + _SIDES].astype(np.int64)
    corners, owners = fans(sides), np.repeat(np.arange(len(sides)), np.maximum(sides - 2, 0))
    mesh = Mesh(columns.positions(vertex), face[key].astype(np.int64)[corners], colours=columns.colours(vertex))
    uv: NDArray[Any] | None = None
    if "texcoord" in face and any(textures):
        uv = face["texcoord"].reshape(-1, 2)[corners]
    elif (each := columns.stacked(vertex, "s t", "u v", "texture_u texture_v")) is not None and any(textures):
        uv = each[mesh.faces]
    if uv is not None:
        numbers = face.get("texnumber", np.zeros(len(sides)))[owners]
        return [
            Mesh(mesh.vertices, mesh.faces[numbers == number], texture=texture, uv=uv[numbers == number])
            for number, texture in enumerate(textures)
        ]
    if mesh.colours is None and (flat := columns.colours(face)) is not None:
        return [by_corner(mesh.vertices, mesh.faces, np.repeat(flat[owners], 3, axis=0))]
    return [mesh]


def _unpacked(vertex: columns.Columns, chunk: columns.Columns) -> columns.Columns:
    """PlayCanvas's compressed splats: each is a few bits of the range that its chunk of 256 spans."""
    owners = np.arange(len(vertex["packed_position"])) // 256

    def value(column: str, shift: int, bits: int, axis: str) -> NDArray[Any]:
        share: NDArray[Any] = (vertex[column].astype(np.uint32) >> shift & 2**bits - 1) / (2**bits - 1)
        if f"min_{axis}" in chunk:
            share = chunk[f"min_{axis}"][owners] * (1 - share) + chunk[f"max_{axis}"][owners] * share
        return share

    solid = value("packed_color", 0, 8, "opacity") >= _FAINT
    places = {"x": (21, 11), "y": (11, 10), "z": (0, 11)}
    table = {axis: value("packed_position", *bits, axis) for axis, bits in places.items()}
    table |= {axis: value("packed_color", 24 - 8 * at, 8, axis).clip(0, 1) for at, axis in enumerate("rgb")}
    return {name: values[solid] for name, values in table.items()}
