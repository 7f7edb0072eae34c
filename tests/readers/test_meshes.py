import base64
import io
import json
import struct
import zipfile

import DracoPy
import lzf
import meshopt
import numpy as np
import pytest
import trimesh
from PIL import Image

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import sources
from roomwise.readers.file import File
from roomwise.readers.scan.files import load
from roomwise.readers.scan.surface import Surface, by_corner

SQUARE = np.array([[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0]], "<f4")
FACES = np.array([[0, 1, 2], [0, 2, 3]], "<u4")
RED, BLUE = [255, 0, 0], [0, 0, 255]
XYZ = "property float x\nproperty float y\nproperty float z\n"


@pytest.fixture(autouse=True)
def _few_samples(monkeypatch):
    monkeypatch.setattr("roomwise.readers.scan.surface.SAMPLES", 4000)


def opened(data):
    return load(File(data.encode() if isinstance(data, str) else data, "scan"))


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def picture(format="PNG"):
    """Red above, blue below."""
    buffer = io.BytesIO()
    Image.fromarray(np.array([[RED], [BLUE]], np.uint8)).save(buffer, format, lossless=True)
    return buffer.getvalue()


def assert_red_beyond(surface, y=1):
    assert (surface.colours == np.where(surface.points[:, [1]] > y, RED, BLUE)).all(axis=1).mean() > 0.99


def ply(encoding, header, body):
    return f"ply\nformat {encoding} 1.0\n{header}end_header\n".encode() + body


def test_a_mesh_is_sampled_evenly_by_area_and_the_same_each_time():
    box = trimesh.creation.box((1, 1, 4))
    colours = np.where(np.abs(box.face_normals[:, [2]]) > 0.5, RED, BLUE).repeat(3, axis=0) / 255
    mesh = by_corner(np.asarray(box.vertices), np.asarray(box.faces), colours)
    surface = Surface.of_meshes([mesh], 9000)
    ends = np.abs(surface.normals[:, 2]) > 0.5
    assert ends.mean() == pytest.approx(2 / 18, abs=0.002)
    assert (surface.colours[ends] == RED).all()
    assert (Surface.of_meshes([mesh], 9000).points == surface.points).all()


@pytest.mark.parametrize("encoding", ["ascii", "binary_little_endian", "binary_big_endian"])
def test_a_ply_mesh_may_mix_triangles_and_quads(encoding):
    points, faces = [*SQUARE.tolist(), [4, 0, 0]], [[3, 1, 4, 2], [4, 0, 1, 2, 3]]
    order = ">" if "big" in encoding else "<"
    body = np.array(points, f"{order}f4").tobytes() + b"".join(struct.pack(f"{order}B{f[0]}i", *f) for f in faces)
    if encoding == "ascii":
        body = "".join(" ".join(map(str, row)) + "\r\n" for row in points + faces).encode()
    header = f"element vertex 5\n{XYZ}element face 2\nproperty list uchar int vertex_indices\n"
    surface = opened(ply(encoding, header, body))
    assert (surface.points[:, 0] > 2).mean() == pytest.approx(1 / 3, abs=0.01)
    assert (surface.sampled, surface.colours) == (True, None)


def test_ply_points_keep_their_precision_far_from_the_origin():
    header = f"element vertex 3\n{XYZ.replace('float', 'double')}"
    header += "property uchar red\nproperty uchar green\nproperty uchar blue\n"
    surface = opened(ply("ascii", header, b"5400000.001 0 0 255 0 0\nnan 0 0 9 9 9\n5400000.002 0 0 0 0 255"))
    assert surface.points[:, 0].tolist() == [5400000.001, 5400000.002]
    assert surface.colours.tolist() == [RED, BLUE]


def test_faint_splats_are_dropped():
    header = f"element vertex 3\n{XYZ}" + "".join(
        f"property float {n}\n" for n in ("f_dc_0", "f_dc_1", "f_dc_2", "opacity")
    )
    rows = np.array([[0, 0, 0, 2, -2, -2, 3], [1, 0, 0, 0, 0, 0, -3], [2, 0, 0, -2, -2, 2, 3]], "<f4")
    assert opened(ply("binary_little_endian", header, rows.tobytes())).colours.tolist() == [RED, BLUE]


def test_compressed_splats():
    ranges = "".join(f"property float {end}_{axis}\n" for end in ("min", "max") for axis in "xyz")
    header = f"element chunk 1\n{ranges}element vertex 3\nproperty uint packed_position\nproperty uint packed_color\n"
    body = struct.pack("<6f6I", 1, 2, 3, 4, 5, 6, 0x7FF << 21, 0xFF0000FF, 0, 0x00FF0001, 0x7FF, 0x0000FFFF)
    surface = opened(ply("binary_little_endian", header, body))
    assert (surface.points.tolist(), surface.colours.tolist()) == ([[4, 2, 3], [1, 2, 6]], [RED, BLUE])


def test_a_zipped_ply_is_painted_by_its_texture():
    header = f"comment TextureFile wool.png\nelement vertex 4\n{XYZ}element face 1\n"
    header += "property list uchar int vertex_indices\nproperty list uchar float texcoord\n"
    body = SQUARE.tobytes() + struct.pack("<B4iB8f", 4, 0, 1, 2, 3, 8, *SQUARE[:, :2].ravel() / 2)
    assert_red_beyond(opened(zipped({"a.ply": ply("binary_little_endian", header, body), "wool.png": picture()})))


def pcd(encoding):
    rows = np.array([(1, 2, 3, 0xFF0000), (np.nan, 0, 0, 0), (4, 5, 6, 0xFF)], "<f4,<f4,<f4,<u4")
    planes = b"".join(rows[name].tobytes() for name in rows.dtype.names)
    packed = lzf.compress(planes, 100)
    body = {
        "ascii": b"1 2 3 2.3418052e-38\nnan nan nan 0\n4 5 6 3.57e-43\n",
        "binary": rows.tobytes(),
        "binary_compressed": struct.pack("<II", len(packed), len(planes)) + packed,
    }[encoding]
    header = "# .PCD v0.7\nVERSION 0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nCOUNT 1 1 1 1\nPOINTS 3\n"
    return f"{header}DATA {encoding}\n".encode() + body


@pytest.mark.parametrize("encoding", ["ascii", "binary", "binary_compressed"])
def test_pcd_with_packed_colours_and_holes(encoding):
    surface = opened(pcd(encoding))
    assert (surface.points.tolist(), surface.colours.tolist()) == ([[1, 2, 3], [4, 5, 6]], [RED, BLUE])


def obj(library="room.mtl"):
    lines = [f"mtllib {library}", "o rug", *(f"v {x} {y} {z}" for x, y, z in SQUARE)]
    return "\r\n".join([*lines, "vt 0 0", "vt 1 0", "vt 1 1", "vt 0 1", "usemtl wool", "f -4/1 -3/2 -2/3 -1/-1"])


def test_a_zipped_obj_is_painted_by_its_textures():
    material = "newmtl wool\nKd 0 0 0\nmap_Kd -s 1 1 1 C:\\scans\\My Wool.PNG\n"
    entries = {"a/room.obj": obj(), "__MACOSX/a/._room.obj": "x", "a/room.mtl": material, "a/t/my wool.png": picture()}
    surface = opened(zipped(entries))
    assert_red_beyond(surface)
    assert surface.names == ("rug / wool",)


def gltf(change=lambda document: None, extra=b""):
    uv = (SQUARE[:, :2] * (0.5, -0.5) + (0, 1)).astype("<f4")
    chunks = [SQUARE.tobytes(), uv.tobytes(), FACES.tobytes(), picture("WEBP"), extra]
    starts = np.cumsum([0, *map(len, chunks)]).tolist()
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"name": "rug", "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
        "images": [{"bufferView": 3}],
        "accessors": [
            {"bufferView": view, "componentType": component, "count": count, "type": type}
            for view, (component, count, type) in enumerate([(5126, 4, "VEC3"), (5126, 4, "VEC2"), (5125, 6, "SCALAR")])
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": at, "byteLength": len(c)} for at, c in zip(starts, chunks, strict=False)
        ],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(b"".join(chunks)).decode()}],
    }
    change(document)
    return json.dumps(document)


def test_gltf_is_placed_named_and_painted():
    surface = opened(gltf(lambda d: d["nodes"][0].update(translation=[4e6, 0, 0], scale=[-0.001, 1, 1])))
    assert_red_beyond(surface)
    assert np.ptp(surface.points[:, 0]) == pytest.approx(0.002, rel=0.02)
    assert (surface.names, surface.up, surface.metres, surface.normals[0].tolist()) == (("rug",), "+y", 1, [0, 0, 1])


def test_gltf_texture_transform():
    def squeeze(document):
        transform = {"KHR_texture_transform": {"scale": [1, 0.8], "offset": [0, 0.2]}}
        document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = transform

    assert_red_beyond(opened(gltf(squeeze)), 1.25)


def test_gltf_quantised_and_packed_by_meshopt():
    def pack(document):
        packing = document["bufferViews"][4] | {"count": 4, "byteStride": 8, "mode": "ATTRIBUTES"}
        document["bufferViews"][0] = {"buffer": 1, "byteStride": 8, "extensions": {"EXT_meshopt_compression": packing}}
        document["accessors"][0].update(componentType=5123, normalized=True)
        document["nodes"][1]["scale"] = [2, 2, 2]

    quantised = np.pad(SQUARE / 2 * 65535, ((0, 0), (0, 1))).astype("<u2")
    assert_red_beyond(opened(gltf(pack, meshopt.encode_gltf_buffer(quantised, "ATTRIBUTES"))))


def test_gltf_packed_by_draco():
    def pack(document):
        draco = {"KHR_draco_mesh_compression": {"bufferView": 4, "attributes": {"POSITION": 0}}}
        document["meshes"][0]["primitives"] = [{"attributes": {"POSITION": 0}, "extensions": draco}]

    packed = DracoPy.encode(SQUARE * 2, FACES)
    assert opened(gltf(pack, packed)).points.max(axis=0) == pytest.approx([4, 4, 0], abs=0.01)
    with pytest.raises(BadInput, match="damaged"):
        opened(gltf(pack, packed[:30]))


@pytest.mark.parametrize("type", ["stl", "stl_ascii", "glb", "obj", "ply"])
def test_what_another_program_exports(type):
    surface = opened(trimesh.creation.box((1, 2, 3)).export(file_type=type))
    assert np.ptp(surface.points, axis=0) == pytest.approx([1, 2, 3])
    assert ((surface.normals * surface.points).sum(axis=1) > 0).all()


def test_no_other_file_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wool.png").write_bytes(picture())
    (tmp_path / "room.mtl").write_text("newmtl wool\nmap_Kd wool.png")
    (tmp_path / "room.bin").write_bytes(bytes(999))
    assert opened(obj(tmp_path / "room.mtl")).colours is None
    assert opened(zipped({"r.obj": obj(), "room.mtl": f"newmtl wool\nmap_Kd {tmp_path}/wool.png"})).colours is None
    assert opened(gltf(lambda d: d.update(images=[{"uri": (tmp_path / "wool.png").as_uri()}]))).colours is None
    with pytest.raises(BadInput, match="in another file; export it as GLB"):
        opened(gltf(lambda d: d.update(buffers=[{"uri": "room.bin"}])))


REFUSED = {
    "promises 9,000,000 points": ply("binary_little_endian", f"element vertex 9000000\n{XYZ}", bytes(24)),
    "promises 3 points": pcd("ascii")[:-20],
    "more than 20,000,000 points": ply("ascii", f"element vertex {10**12}\n{XYZ}", b"0 0 0"),
    "cut short": pcd("binary_compressed")[:-3],
    "promises .* bytes": trimesh.creation.box().export(file_type="glb")[:-40],
    "no points": ply("ascii", f"element vertex 0\n{XYZ}", b""),
    "a point that isn't there": "v 0 0 0\nv 1 0 0\nf 1 2 3\n",
    "no surfaces": "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n",
    "contains itself": gltf(lambda d: d.update(scenes=[{"nodes": [0]}], nodes=[{"children": [0]}])),
    "damaged": gltf(lambda d: d["accessors"][0].update(count=4000)),
    "holds 2 models": zipped({"a.ply": "ply", "b.ply": "ply"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause):
    with pytest.raises(BadInput, match=cause):
        opened(REFUSED[cause])


def test_copies_of_a_mesh_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "SCAN_TRIANGLES", 10)
    with pytest.raises(TooLarge, match="more than 10 triangles"):
        opened(gltf(lambda d: d.update(nodes=[{"mesh": 0}] * 6)))


def test_mangled_files_give_only_our_own_errors():
    box, random = trimesh.creation.box(), np.random.default_rng(0)
    exported = [box.export(file_type=type) for type in ("ply", "glb", "stl_ascii")]
    refused = 0
    for data in (
        *exported,
        box.export(file_type="ply", encoding="ascii"),
        obj(),
        gltf(),
        *map(pcd, ("ascii", "binary")),
    ):
        for _ in range(40):
            mangled = bytearray(data.encode() if isinstance(data, str) else data)
            mangled[random.integers(len(mangled))] = random.choice(list(b"\xff\0 -9\n"))
            try:
                assert np.isfinite(opened(bytes(mangled[: random.integers(2 * len(mangled))])).points).all()
            except BadInput:
                refused += 1
    assert refused > 100


@pytest.mark.parametrize("name", ["scan.txt", "scan.csv", "scan.md"])
def test_a_model_is_no_document_or_table(name, ontology):
    for data in (obj().encode(), pcd("ascii"), b"ISO-10303-21;\nHEADER;"):
        assert sources.sort_of(File(data, name), ontology) is None


@pytest.mark.parametrize("folder", ["glb", "scans"])
def test_real_files_have_the_extent_that_was_measured(folder, data):
    for name, facts in json.loads((data / "rooms" / folder / "expected.json").read_bytes()).items():
        surface = opened((data / "rooms" / folder / name).read_bytes())
        bounds = np.array([surface.points.min(axis=0), surface.points.max(axis=0)])
        assert bounds == pytest.approx(np.array(facts["bounds"]), abs=0.03 * np.ptp(bounds, axis=0).max()), name
        assert (surface.colours is not None) == facts.get("colour", True)
