import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from pxr import Sdf

from benchmarks.readers import differences, twins
from roomwise.errors import BadInput
from roomwise.readers import read, read_path
from roomwise.readers.file import File
from roomwise.readers.scan.files import load


def usdz(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def cube(name, size, at, turn=0):
    return f"""def Cube "{name}" {{
        double size = 1
        double3 xformOp:translate = {at}
        double xformOp:rotateY = {turn}
        double3 xformOp:scale = {size}
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateY", "xformOp:scale"]
    }}"""


def group(name, *children, about=""):
    return "\n".join([f'def Xform "{name}" ({about}) {{', *children, "}"])


def storey(number=0):
    """4 by 3 metres, with the floor 1 m below the phone, as iOS 16 gives it: no floor, and walls as thin cubes."""
    y = 3 * number - 1
    walls = [((4, 2.5, 0), (2, y + 1.25, z), 0) for z in (0, -3)] + [
        ((3, 2.5, 0), (x, y + 1.25, -1.5), 90) for x in (0, 4)
    ]
    parts = [cube(f"Wall{4 * number + index}", *wall) for index, wall in enumerate(walls)]
    parts += [cube(f"Door{number}", (0.8, 2, 0), (1, y + 1, 0)), cube(f"Bed{number}", (1.4, 0.5, 2), (3, y + 0.25, -2))]
    return "\n".join(parts)


def layer(*prims, settings="metersPerUnit = 1"):
    return "\n".join([f"#usda 1.0\n(\n{settings}\n)", *prims])


def assert_is_the_bedroom(room):
    assert (room.floor_area, room.height) == (pytest.approx(12), 2.5)
    [bed], [door] = room.objects, room.openings
    assert (bed.label, bed.center, bed.size, bed.yaw) == ("bed", (3, 2, 0.25), (1.4, 2, 0.5), 180)
    assert (sorted([door.start, door.end]), door.sill, door.height) == ([(0.6, 0), (1.4, 0)], 0, 2)


def test_a_binary_layer_with_two_storeys_in_two_forms(tmp_path, ontology):
    forms = [group(form, group("Arch_grp", storey(0), storey(1))) for form in ("Mesh_grp", "Parametric_grp")]
    crate = Sdf.Layer.CreateAnonymous(".usda")
    crate.ImportFromString(layer(group("Home", *forms)))
    crate.Export(str(tmp_path / "home.usdc"))
    lower, upper = read(usdz({"home.usdc": (tmp_path / "home.usdc").read_bytes()}), "home.usdz", ontology)
    assert_is_the_bedroom(lower)
    assert_is_the_bedroom(upper)


def test_a_bare_layer_with_z_up_and_no_unit_is_in_centimetres(ontology):
    upright = """double xformOp:rotateX = 90
        double3 xformOp:scale = (100, 100, 100)
        uniform token[] xformOpOrder = ["xformOp:rotateX", "xformOp:scale"]"""
    text = layer(group("Room", upright, group("Parametric_grp", storey())), settings='upAxis = "Z"')
    assert_is_the_bedroom(*read(text.encode(), "room.usda", ontology))


@pytest.mark.parametrize("link", ["references", "payload", "subLayers"])
def test_a_layer_outside_the_archive_is_never_opened(link, tmp_path, ontology):
    (outside := tmp_path / "outside.usda").write_text(layer(group("Parametric_grp", storey())))
    text = layer(group("Parametric_grp", about=f"prepend {link} = @{outside}@</Parametric_grp>"))
    if link == "subLayers":
        text = layer(settings=f"subLayers = [@{outside}@]")
    with pytest.raises(BadInput, match="parts are in other files"):
        read(usdz({"room.usda": text}), "room.usdz", ontology)


@pytest.mark.parametrize("data", [b"PXR-USDC" + bytes(range(200)), layer(group("Arch_grp", storey())).encode()[:300]])
def test_a_damaged_file_gives_one_line_and_no_noise(data, ontology, capfd):
    with pytest.raises(BadInput, match=r"^room.usd: the USD file is damaged or cut short$"):
        read(data, "room.usd", ontology)
    assert capfd.readouterr() == ("", "")


SCAN = """def Mesh "Scan" (prepend apiSchemas = ["MaterialBindingAPI"]) {
    point3f[] points = [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0)]
    int[] faceVertexCounts = [4]
    int[] faceVertexIndices = [0, 1, 2, 3]
    texCoord2f[] primvars:st = [(0, 0), (1, 0), (1, 1), (0, 1)] (interpolation = "faceVarying")
    rel material:binding = </Paint>
}
def Material "Paint" {
    token outputs:surface.connect = </Paint/Surface.outputs:surface>
    def Shader "Surface" {
        uniform token info:id = "UsdPreviewSurface"
        color3f inputs:diffuseColor.connect = </Paint/Image.outputs:rgb>
        token outputs:surface
    }
    def Shader "Image" {
        uniform token info:id = "UsdUVTexture"
        asset inputs:file = @0/paint.png@
        float3 outputs:rgb
    }
}"""


def test_any_other_usdz_is_a_textured_surface():
    picture = io.BytesIO()
    Image.fromarray(np.array([[[255, 0, 0]], [[0, 0, 255]]], np.uint8)).save(picture, "PNG")
    surface = load(File(usdz({"scan.usda": layer(SCAN), "0/paint.png": picture.getvalue()}), "scan.usdz"))
    assert ((surface.colours[:, 0] == 255) == (surface.points[:, 1] > 1)).all()
    assert (surface.up, surface.metres, surface.names) == ("+y", 1, ("Scan / Paint",))


def test_real_scans_are_the_same_as_their_json(data, ontology):
    pairs = twins(data)[::3]  # the benchmark reads them all
    assert [differences(read_path(usdz, ontology), read_path(json, ontology)) for usdz, json in pairs] == [[]] * 4
