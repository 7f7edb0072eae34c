import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load, save

from roomwise.errors import BadInput
from roomwise.models.vision.signs import boxes, network
from roomwise.models.vision.signs.careful import find_carefully
from roomwise.models.vision.signs.detector import Detector, Found, surest
from roomwise.training.signs import graphics as g
from roomwise.training.signs.interiors import Camera, Interior, Panel

CAMERA = Camera((0, 1.6, 1), size=(400, 240))


def worded(text, paint=(60, 255, 120), ground=g.BLACK):
    return g.painted(g.padded(g.resized(g.lettering(text), 180, 80), 20, 16), paint, ground)


@pytest.fixture(scope="module")
def corridor():
    return Interior(np.random.default_rng(5), length=8)


@pytest.mark.parametrize("roll", [0, 40, 90])
def test_an_exit_sign_is_found_however_the_camera_is_held(corridor, roll):
    camera = Camera(CAMERA.position, roll=roll, size=CAMERA.size)
    scene = corridor.view(camera, [Panel(worded("EXIT"), (0.3, 2.2, 4), 0.25, label="exit")])
    sign = Detector.shipped().find([Image.fromarray(scene.pixels)])[0][0]
    assert sign.label == "exit"
    assert boxes.overlaps(sign.box, scene.boxes) > 0.6
    assert sign.confidence <= sign.chances["exit"] <= 1


def test_boxes_are_in_a_large_pictures_own_pixels(corridor):
    scene = corridor.view(CAMERA, [Panel(worded("EXIT"), (0.3, 2.2, 4), 0.25, label="exit")])
    ((sign,),) = Detector.shipped().find([Image.fromarray(scene.pixels).resize((2000, 1200))])
    assert boxes.overlaps(sign.box, np.multiply(scene.boxes, 5)) > 0.6


def test_pictures_with_no_sign_give_none(corridor):
    pictures = [Image.fromarray(corridor.view(CAMERA).pixels), Image.new("RGB", (1, 1)), Image.new("RGB", (3000, 2))]
    assert Detector.shipped().find(pictures) == [[], [], []]


def test_a_careful_look_reads_a_close_up_and_passes_an_empty_corridor(corridor):
    close = Image.fromarray(worded("SAÍDA", g.WHITE, (0, 130, 60))[..., :3])
    assert [sign.label for sign in find_carefully(close)] == ["exit"]
    assert find_carefully(Image.fromarray(corridor.view(CAMERA).pixels)) == []


def test_only_whole_detectors_for_this_trunk_are_loaded():
    saved = Detector.shipped().to_bytes()
    assert Detector.from_bytes(saved).labels == Detector.shipped().labels
    with pytest.raises(BadInput, match="damaged"):
        Detector.from_bytes(saved[:-9])
    with pytest.raises(BadInput, match="another version"):
        Detector.from_bytes(save(load(saved) | {"made_for": torch.tensor([48], dtype=torch.uint8)}))


def test_shapes_and_boxes_undo_each_other():
    cells = network.cells(40, 70)
    box = torch.tensor([[3.0, 5, 50, 21]]).expand(len(cells), 4)
    assert len(cells) == 5 * 9 + 3 * 5 + 2 * 3
    assert torch.allclose(network.to_boxes(network.to_shapes(box, cells), cells), box, atol=1e-4)


def test_twins_and_parts_give_way_to_the_surest_box():
    sign, twin, part, neighbour = (0, 0, 100, 40), (4, 2, 104, 42), (70, 5, 95, 35), (101, 0, 140, 40)
    assert boxes.distinct([twin, part, sign, neighbour], [0.8, 0.7, 0.9, 0.6]) == [2, 3]


def test_a_whole_sign_beats_its_parts_unless_it_is_doubtful():
    arrow = Found("arrow_left", 0.99, (70, 5, 95, 35), {})
    whole, doubtful = (Found("exit", confidence, (0, 0, 100, 40), {}) for confidence in (0.8, 0.3))
    assert surest([arrow, whole]) == [whole]
    assert surest([arrow, doubtful]) == [arrow]
