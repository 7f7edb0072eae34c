"""Small valid input of every kind that we parse. The texts in data/samples/ are model-written."""

import base64
import csv
import io
import json
import struct
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

_FOLDERS = (Path(__file__).parent / "data" / "samples", Path(__file__).parents[1] / "examples")
_SQUARE = np.array([[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 1]], "<f4")
_SQUARE_TEXT = "".join(f"{x} {y} {z}\n" for x, y, z in _SQUARE).encode()


def saved(name: str) -> bytes:
    return next(path for folder in _FOLDERS if (path := folder / name).exists()).read_bytes()


def zipped(entries: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def workbook() -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    for row in csv.reader(saved("catalogue.csv").decode().splitlines()):
        book.active.append([float(cell) if cell.replace(".", "").isdigit() else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def pdf(pages: int = 1) -> bytes:
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    writer, content = PdfWriter(), DecodedStreamObject()
    page, *_ = [writer.add_blank_page(600, 800) for _ in range(pages)]
    content.set_data(b"BT /F 12 Tf 50 700 Td (Walnut goes well with brass.) Tj ET")
    font = DictionaryObject({NameObject("/Subtype"): NameObject("/Type1")})
    page[NameObject("/Resources")][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
    page.replace_contents(content)
    writer.write(data := io.BytesIO())
    return data.getvalue()


def roomplan() -> bytes:
    def entity(category: str, x: float, y: float, z: float, size: list[float], turned: int = 0) -> dict:
        transform = [1 - turned, 0, turned, 0, 0, 1, 0, 0, -turned, 0, 1 - turned, 0, x, y, z, 1]
        return {"category": {category: {}}, "dimensions": size, "transform": transform, "story": 0}

    walls = [entity("wall", 2, 1.2, z, [4, 2.4, 0]) for z in (0, 3)]
    walls += [entity("wall", x, 1.2, 1.5, [3, 2.4, 0], 1) for x in (0, 2, 4)]
    corners = [[0, 0, 0], [4, 0, 0], [4, 0, 3], [0, 0, 3]]
    scan = {
        "walls": walls,
        "floors": [entity("floor", 0, 0, 0, [4, 3, 0]) | {"polygonCorners": corners}],
        "doors": [entity("door", 1, 1, 0, [0.8, 2, 0])],
        "objects": [entity("table", 1, 0.2, 1, [1, 0.4, 0.5]) | {"attributes": {"TableType": "coffee"}}],
        "sections": [{"label": "bedroom", "center": [x, 1, 1]} for x in (1, 3)],
    }
    return json.dumps({"rooms": [scan, scan | {"floors": [], "walls": walls[1:]}]}).encode()


def ply(encoding: str, points: int = 4, faces: int = 1) -> bytes:
    header = f"ply\nformat {encoding} 1.0\ncomment a square\nelement vertex {points}\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz")
    header += f"element face {faces}\nproperty list uchar int vertex_indices\nend_header\n"
    if encoding == "ascii":
        return header.encode() + _SQUARE_TEXT + b"4 0 1 2 3\n"
    return header.encode() + _SQUARE.tobytes() + struct.pack("<B4i", 4, 0, 1, 2, 3)


def pcd(encoding: str) -> bytes:
    header = f"VERSION .7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\nWIDTH 4\nHEIGHT 1\nDATA {encoding}\n"
    return header.encode() + (_SQUARE_TEXT if encoding == "ascii" else _SQUARE.tobytes())


def gltf(**changes: object) -> bytes:
    numbers = base64.b64encode(_SQUARE.tobytes() + bytes([0, 1, 2, 0, 2, 3])).decode()
    model = {
        "asset": {"version": "2.0"},
        "nodes": [{"children": [1], "scale": [1, 2, 1]}, {"mesh": 0, "rotation": [0, 0, 0, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0, "mode": 4}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 54}],
        "buffers": [{"uri": f"data:application/octet-stream;base64,{numbers}"}],
    }
    return json.dumps(model | changes).encode()


def glb() -> bytes:
    return b"glTF" + struct.pack("<III", 2, 20 + len(model := gltf()), len(model)) + b"JSON" + model


def picture(format: str) -> bytes:
    """On its side, and with a colour profile, as a phone's photos are."""
    from PIL import Image, ImageCms

    (exif := Image.Exif())[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    drawn = Image.linear_gradient("L").resize((24, 16)).convert("RGB")
    drawn.save(data := io.BytesIO(), format, exif=exif, icc_profile=profile)
    return data.getvalue()


def video(container: str = "mp4", codec: str = "mpeg4", size: tuple[int, int] = (32, 16), seconds: int = 2) -> bytes:
    """Three frames, spread over that time."""
    import av

    with av.open(data := io.BytesIO(), "w", container) as film:
        stream = film.add_stream(
            codec, 1, width=size[0], height=size[1], pix_fmt="gray" if codec == "png" else "yuv420p"
        )
        for second in (0, seconds // 2, seconds):
            frame = av.VideoFrame.from_ndarray(np.full(size[::-1], second % 200, np.uint8), "gray")
            frame.pts = second
            film.mux(stream.encode(frame))
        film.mux(stream.encode())
    return data.getvalue()
