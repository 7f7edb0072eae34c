import numpy as np
import pytest
from PIL import Image, ImageEnhance

from roomwise.models.vision import siglip
from roomwise.readers.impressions import attention, rating
from roomwise.rooms.model import Region


def blobs(*peaks, size=(300, 400)):
    y, x = np.mgrid[: size[0], : size[1]]
    density = sum(w * np.exp(-((x - px * size[1]) ** 2 + (y - py * size[0]) ** 2) / 200) for px, py, w in peaks)
    return (density / density.sum()).astype(np.float32)


SOFA = Region(label="sofa", box=(0.1, 0.4, 0.9, 0.9), confidence=1)
CUSHION = Region(label="cushion", box=(0.15, 0.5, 0.35, 0.8), confidence=1)


def test_spots_are_the_peaks_strongest_first_each_on_its_smallest_region():
    spots = attention.spots(blobs((0.75, 0.65, 1), (0.25, 0.65, 3), (0.5, 0.15, 2)), [CUSHION, SOFA])
    assert [(spot.place, spot.region) for spot in spots] == [("left", 0), ("top", None), ("right", 1)]
    assert [spot.attention for spot in spots] == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=0.01)


@pytest.mark.parametrize("regions", [[SOFA, CUSHION], [CUSHION, SOFA]])
def test_gaze_on_a_cushion_is_not_the_sofas_too(regions):
    shares = {r.label: r.attention for r in attention.attended(blobs((0.25, 0.65, 3), (0.7, 0.65, 1)), regions)}
    assert shares == pytest.approx({"cushion": 0.75, "sofa": 0.25}, abs=0.01)


def test_an_even_map_has_no_spot():
    assert attention.spots(np.full((30, 40), 1 / 1200, np.float32)) == ()
    assert attention.attended(blobs((0.5, 0.5, 1)), []) == ()


def test_scores_follow_the_picture_and_not_its_resolution(ontology, data):
    room = Image.open(min((data / "vision" / "photos-objects" / "robot-home").iterdir())).convert("RGB")
    pictures = [room, room.resize((2048, 1536)), ImageEnhance.Brightness(room).enhance(0.4), Image.new("RGB", (9, 9))]
    vectors = siglip.embed_pictures(pictures)
    plain, large, dark, blank = (rating.scores(*pair, ontology) for pair in zip(pictures, vectors, strict=True))
    assert len(plain) == 15
    assert large == pytest.approx(plain, abs=0.05)
    assert dark["light"] < plain["light"] - 0.15
    assert blank["complexity"] < plain["complexity"] - 0.2
