"""The numbers and pictures in a glTF file, however they are packed: quantised, sparse, Draco or meshopt."""

import base64
import struct
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File
from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.surface import Floats, check_size

Json = dict[str, Any]

_COMPONENTS = {5120: "<i1", 5121: "<u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_USED = ("POSITION", "COLOR_0", "TEXCOORD_")


class Document:
    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self._binary, self._unpacked = bundle, memoryview(b""), 0
        file = bundle.main
        if file.begins(b"glTF"):
            length, size = struct.unpack_from("<II", file.data, 8)
            if length > len(file.data):
                raise BadInput(f"its header promises {length:,} bytes, but the file is cut short")
            self._binary = memoryview(file.data)[28 + size : length]
            file = File(file.data[20 : 20 + size].rstrip(b"\0"), file.name)
        self.json: Json = file.json
        if not str(self.json["asset"].get("version", "2")).startswith("2"):
            raise BadInput("only glTF 2 is read; export the model again")
        self._buffer, self._view, self._image = (
            cache(self._read_buffer),
            cache(self._read_view),
            cache(self._read_image),
        )

    def geometry(self, primitive: Json) -> tuple[dict[str, Floats], NDArray[np.int64]]:
        """A primitive's attributes by name, and its indices."""
        wanted = {name: index for name, index in primitive["attributes"].items() if name.startswith(_USED)}
        if draco := primitive.get("extensions", {}).get("KHR_draco_mesh_compression"):
            return self._draco(draco, wanted)
        attributes = {name: self.accessor(index) for name, index in wanted.items()}
        if "indices" in primitive:
            return attributes, self.accessor(primitive["indices"]).ravel().astype(np.int64)
        return attributes, np.arange(len(attributes["POSITION"]))

    def accessor(self, index: int) -> Floats:
        accessor = self.json["accessors"][index]
        count, width = accessor["count"], _WIDTHS[accessor["type"]]
        check_size(**{"triangles": count // 3} if width == 1 else {"points": count})
        self._spend(count * width * 4)
        values = self._rows(accessor, count, width) if "bufferView" in accessor else np.zeros((count, width))
        values = _scaled(values, accessor)
        if sparse := accessor.get("sparse"):
            changed = self._rows(
                {"componentType": accessor["componentType"]} | sparse["values"], sparse["count"], width
            )
            values[self._rows(sparse["indices"], sparse["count"], 1).ravel()] = _scaled(changed, accessor)
        return values

    def texture(self, index: int) -> File | None:
        texture = self.json["textures"][index]
        sources = [one["source"] for one in (texture, *texture.get("extensions", {}).values()) if "source" in one]
        return self._image(sources[0]) if sources else None

    def _rows(self, where: Json, count: int, width: int) -> NDArray[Any]:
        type = np.dtype(_COMPONENTS[where["componentType"]])
        stride = self.json["bufferViews"][where["bufferView"]].get("byteStride") or type.itemsize * width
        view, offset = self._view(where["bufferView"]), where.get("byteOffset", 0)
        if min(stride, offset) < 0 or offset + (count - 1) * stride + type.itemsize * width > len(view):
            raise ValueError
        return np.ndarray((count, width), type, view, offset, (stride, type.itemsize))

    def _draco(self, draco: Json, wanted: dict[str, int]) -> tuple[dict[str, Floats], NDArray[np.int64]]:
        import DracoPy

        check_size(points=self.json["accessors"][wanted["POSITION"]]["count"])
        try:
            decoded = DracoPy.decode(bytes(self._view(draco["bufferView"])))
        except (DracoPy.FileTypeException, MemoryError):
            raise ValueError from None
        attributes = {
            name: _scaled(decoded.get_attribute_by_unique_id(at)["data"], self.json["accessors"][wanted[name]])
            for name, at in draco["attributes"].items()
            if name in wanted
        }
        return attributes, np.asarray(getattr(decoded, "faces", ()), np.int64).ravel()

    def _read_view(self, index: int) -> memoryview:
        view = self.json["bufferViews"][index]
        packed = next((one for name, one in view.get("extensions", {}).items() if "_meshopt_" in name), None)
        where = packed or view
        data = self._buffer(where["buffer"])[where.get("byteOffset", 0) :][: where["byteLength"]]
        if not packed:
            return data
        import meshopt

        count, stride = packed["count"], packed["byteStride"]
        self._spend(count * stride)
        rows = meshopt.decode_gltf_buffer(bytes(data), count, stride, packed["mode"], packed.get("filter"))
        return memoryview(rows.tobytes())

    def _read_buffer(self, index: int) -> memoryview:
        if (uri := self.json["buffers"][index].get("uri")) is None:
            return self._binary
        if not (file := self._linked(uri)):
            raise BadInput("its shapes are in another file; export it as GLB, or zip it with its .bin and textures")
        return memoryview(file.data)

    def _read_image(self, index: int) -> File | None:
        image = self.json["images"][index]
        return self._linked(image["uri"]) if "uri" in image else File(bytes(self._view(image["bufferView"])), "")

    def _linked(self, uri: str) -> File | None:
        return (
            File(base64.b64decode(uri.partition(",")[2]), "") if uri.startswith("data:") else self._bundle.beside(uri)
        )

    def _spend(self, size: int) -> None:
        self._unpacked += abs(size)
        if self._unpacked > limits.MODEL_BYTES:
            raise TooLarge(f"it unpacks to more than {limits.MODEL_BYTES // 2**20} MB")


def _scaled(values: NDArray[Any], accessor: Json) -> Floats:
    if accessor.get("normalized") and values.dtype.kind in "iu":
        values = np.maximum(values / np.iinfo(values.dtype).max, -1.0)
    return values.astype(np.float64)
