import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw

from roomwise.models.vision import gaze
from roomwise.training.gaze import osie, scores


@pytest.mark.parametrize("size", [(1, 1), (37, 90), (3000, 2)])
def test_a_density_has_the_pictures_size_and_sums_to_one(size):
    [density] = gaze.predict([Image.new("RGB", size, "white")], quick=True)
    assert density.shape == size[::-1]
    assert density.min() >= 0
    assert density.sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("size", "place", "quick"),
    [((640, 480), (480, 130), False), ((360, 640), (110, 500), True), ((1500, 300), (300, 150), False)],
)
def test_the_peak_is_on_a_lone_sign_away_from_the_centre(size, place, quick):
    picture = Image.new("RGB", size, (205, 200, 190))
    ImageDraw.Draw(picture).text(place, "EXIT", "darkred", anchor="mm", font_size=40)
    [density] = gaze.predict([picture], quick)
    assert np.unravel_index(density.argmax(), density.shape) == pytest.approx(place[::-1], abs=40)


def test_the_shipped_weights_follow_peoples_fixations(data):
    pictures, fixations = (part[:3] for part in osie.load(data, "val"))
    maps = torch.from_numpy(np.stack(gaze.predict(pictures)))
    assert scores.cc(maps, gaze.blurred(fixations, osie.SIGMA)).mean() > 0.8
