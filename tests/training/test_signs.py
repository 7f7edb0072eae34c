import base64
import io

import numpy as np
import pytest
from numpy.random import default_rng
from PIL import Image

from roomwise.errors import BadInput
from roomwise.models.vision.signs import boxes
from roomwise.models.vision.signs.detector import Detector, find_with
from roomwise.readers.file import File
from roomwise.training.signs import recipe
from roomwise.training.signs.design import read_design
from roomwise.training.signs.interiors import Camera, Interior, Panel
from roomwise.training.signs.learning import learn
from roomwise.training.signs.photos import read_photos
from roomwise.training.signs.scenes import Scene, Sign, compose
from roomwise.training.signs.stock import Stock

PLATE = '<rect width="100" height="100" fill="#fc0"/>'
RING = '<circle cx="50" cy="50" r="28" fill="none" stroke="#036" stroke-width="12"/>'
PEAK = '<path d="M15 80 50 15 85 80z" fill="#036"/>'


def svg(name, body):
    return File(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'.encode(), name)


def png(name, picture):
    data = io.BytesIO()
    picture.save(data, "PNG")
    return File(data.getvalue(), name)


def test_a_design_is_learnt_saved_and_found_in_a_new_corridor():
    design = read_design([svg("Meeting point.svg", PLATE + RING), svg("summit.svg", PLATE + PEAK)])
    detectors = learn(design, seeds=(0, 1), pictures=48)
    panels = [
        Panel(design.face(name), (x, 2, 4), 0.4, label=name) for name, x in (("meeting_point", -0.6), ("summit", 0.6))
    ]
    scene = Interior(default_rng(77)).view(Camera((0, 1.6, 1), size=(400, 240)), panels)
    saved = detectors[0].to_bytes()
    first, second, restored = find_with([*detectors, Detector.from_bytes(saved)], Image.fromarray(scene.pixels))
    for found in (first, second):
        named = {scene.labels[boxes.overlaps(sign.box, scene.boxes).argmax()]: sign.label for sign in found}
        assert named == {"meeting_point": "meeting_point", "summit": "summit"}
    assert restored == first != second
    assert len(saved) < 500_000


def test_artwork_keeps_its_colours_and_bare_ink_gets_a_white_plate():
    bare = svg("bare.svg", RING.replace("#036", "#ddd"))
    exported = png("exported.png", Image.fromarray(read_design([bare]).artwork["bare"]))
    design = read_design([svg("plated.svg", PLATE + RING), bare, exported])
    assert design.face("plated")[5, 5].tolist() == [255, 204, 0, 255]
    for label in ("bare", "exported"):
        assert design.face(label)[0, 0].tolist() == [255] * 4
        assert design.face(label).min() == pytest.approx(0xDD, abs=6)


def test_an_svgs_text_is_drawn():
    face = read_design([svg("way.svg", PLATE + '<text y="60" font-size="40" font-family="Nonesuch">Way</text>')]).face(
        "way"
    )
    assert (face[..., 0] < 50).mean() > 0.02


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([], "no artwork"),
        ([svg("a.svg", "")], "a.svg: nothing is drawn"),
        ([File(b"hello", "a.txt")], "give an SVG or a PNG"),
        ([File(b"<svg", "a.svg")], "not valid XML"),
        ([svg("a b.svg", RING), svg("A-B.svg", PEAK)], "already means 'a_b'"),
        ([svg("a.svg", '<image href="b.png" width="9" height="9"/>')], "links to a picture outside"),
        ([svg("a.svg", '<image href="data:../b.png" width="9" height="9"/>')], "links to a picture outside"),
        ([svg("a.svg", '<rect width="100" height="1"/>')], "times as long"),
    ],
)
def test_unusable_artwork_is_refused(files, message):
    with pytest.raises(BadInput, match=message):
        read_design(files)


def test_an_embedded_svg_cannot_show_a_file_either(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "private.png")
    inner = svg("", f'<image href="{tmp_path / "private.png"}" width="100" height="100"/>').data
    embedded = f'<image href="data:image/svg+xml;base64,{base64.b64encode(inner).decode()}" width="100" height="100"/>'
    assert read_design([svg("a.svg", PLATE + RING + embedded)]).face("a")[5, 5].tolist() == [255, 204, 0, 255]


@pytest.mark.parametrize(
    "notes",
    [
        [File(b"image,label,x0,y0,x1,y1\nphotos/hall.png,Way out,320,160,640,320\n", "boxes.csv")],
        [File(b"1 0.375 0.375 0.25 0.25\n", "hall.txt")],
        [File(b"0 0.375 0.375 0.25 0.25\n", "hall.txt"), File(b"way out\n", "classes.txt")],
    ],
)
def test_a_photos_boxes_are_scaled_with_it(notes):
    (photo,) = read_photos([png("hall.png", Image.new("RGB", (1280, 640))), *notes], ["lift", "way_out"])
    assert (photo.boxes, photo.labels) == ([(160, 80, 320, 160)], ["way_out"])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("hall.png,cafe,1,1,5,5", "no 'cafe'"),
        ("gone.png,lift,1,1,5,5", "no photo named gone"),
        ("hall.png,lift,1,1", "line 2 needs four numbers"),
        ("hall.png,lift,50,50,60,60", "outside the photo"),
    ],
)
def test_wrong_boxes_are_refused(row, message):
    files = [png("hall.png", Image.new("RGB", (9, 9))), File(f"image,label,x0,y0,x1,y1\n{row}".encode(), "boxes.csv")]
    with pytest.raises(BadInput, match=message):
        read_photos(files, ["lift"])


@pytest.mark.parametrize("seed", range(4))
def test_boxes_lie_on_pasted_and_photographed_signs(seed):
    photo = Scene(np.zeros((300, 400, 3), np.uint8), [(200, 100, 260, 160)], ["own"])
    photo.pixels[100:160, 200:260] = 255
    scene = compose(default_rng(seed), photo, [Sign(np.full((40, 40, 4), 255, np.uint8), "new")], 256, (30, 40))
    assert scene.labels == ["own", "new"]
    for x0, y0, x1, y1 in np.array(scene.boxes, int):
        assert np.median(scene.pixels[y0:y1, x0:x1]) > 80


def test_a_sign_grows_as_the_camera_nears_and_is_gone_once_passed():
    interior, panel = Interior(default_rng(0)), Panel(np.full((9, 9, 4), 255, np.uint8), (0, 1.6, 10), 0.5, label="a")
    far, near, passed = (interior.view(Camera((0, 1.6, z), field=90, size=(80, 60)), [panel]) for z in (6, 8, 11))
    assert far.boxes == [pytest.approx((37.5, 27.5, 42.5, 32.5))]
    assert near.boxes == [pytest.approx((35, 25, 45, 35))]
    assert passed.boxes == []


def test_the_recipe_runs_and_knows_the_shipped_labels(data):
    stock = Stock(data / "vision" / "pictograms")
    composites = recipe.Composites(stock, [Scene(np.zeros((99, 99, 3), np.uint8))], rooms=1, side=96)
    parts = recipe.fit(composites, steps=3, batch=2)
    parts["reader"] = recipe.fit_reader(parts, composites, 16)
    assert all(part.isfinite().all() for part in parts.parameters())
    assert tuple(stock.labels) == Detector.shipped().labels


@pytest.mark.parametrize("size", ['width="300mm" height="100mm" viewBox="0 0 3 1"', 'viewBox="0 0 3 1"'])
def test_a_long_sign_keeps_its_proportions(size):
    drawn = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect width="3" height="1" fill="red"/></svg>'
    height, width, _ = read_design([File(drawn.encode(), "a.svg")]).face("a").shape
    assert width / height == pytest.approx(3, abs=0.05)
