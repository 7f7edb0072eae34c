"""The Point Cloud Library's format: as text, binary or compressed."""

import io
import struct

import numpy as np

from roomwise import limits
from roomwise.errors import TooLarge
from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.files import columns
from roomwise.readers.scan.surface import Surface, check_size

_HEADER_LINES = 200


def read(bundle: Bundle) -> Surface:
    stream = io.BytesIO(bundle.main.data)
    header: dict[str, list[str]] = {}
    for _ in range(_HEADER_LINES):
        key, *values = stream.readline().decode("latin-1").split() or [""]
        header[key] = values
        if key == "DATA":
            break
    count = int(header["POINTS"][0]) if "POINTS" in header else int(header["WIDTH"][0]) * int(header["HEIGHT"][0])
    check_size(points=count)
    counts = header.get("COUNT") or ["1"] * len(header["FIELDS"])
    fields = zip(header["FIELDS"], header["TYPE"], header["SIZE"], counts, strict=True)
    row = np.dtype(
        [
            (f"_{index}" if name == "_" else name, f"<{type.lower()}{size}", (int(each),) if each != "1" else ())
            for index, (name, type, size, each) in enumerate(fields)
        ]
    )
    table = {"ascii": _text, "binary": columns.binary, "binary_compressed": _compressed}[header["DATA"][0]](
        stream, row, max(count, 0)
    )
    colours = columns.colours(table)
    if (packed := table.get("rgb", table.get("rgba"))) is not None:
        colours = np.ascontiguousarray(packed).view(np.uint8).reshape(-1, 4)[:, 2::-1] / 255
    return Surface.of_points(columns.positions(table), colours, columns.normals(table))


def _text(stream: io.BytesIO, row: np.dtype[np.void], count: int) -> columns.Columns:
    numbers = columns.text(stream, count)
    table, at = {}, 0
    for name in row.names or ():
        table[name] = values = numbers[:, at]
        at += int(np.prod(row[name].shape))
        if name in ("rgb", "rgba"):  # written as the float or as the integer with the same bits, whatever TYPE says
            whole = ((values == values.round()) & (values >= 0) & (values < 2**32)).all()
            table[name] = values.astype("<u4" if whole else "<f4")
    return table


def _compressed(stream: io.BytesIO, row: np.dtype[np.void], count: int) -> columns.Columns:
    """LZF data that holds every x, then every y, and so on."""
    import lzf

    packed, size = struct.unpack("<II", stream.read(8))
    if size > limits.MODEL_BYTES:
        raise TooLarge(f"it unpacks to more than {limits.MODEL_BYTES // 2**20} MB")
    if len(data := stream.read(packed)) < packed or size < count * row.itemsize:
        raise columns.cut_short(count, "points")
    unpacked = lzf.decompress(data, size) if size else b""
    return {
        name: np.frombuffer(unpacked, type, count, at * count) for name, (type, at, *_) in (row.fields or {}).items()
    }
