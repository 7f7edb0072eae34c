"""`gaze` and `rate`, through the command, HTTP and Python."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from roomwise import Roomwise
from roomwise.cli import app
from roomwise.errors import BadInput
from roomwise.media import encoding
from roomwise.readers.file import File
from roomwise.readers.videos import open_video
from roomwise.server import create_app


def wall(shade=200):
    picture = Image.new("RGB", (300, 200), (shade,) * 3)
    ImageDraw.Draw(picture).ellipse((210, 30, 260, 80), "red")
    return picture


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def photo(tmp_path):
    """Saved on its side, as a phone does."""
    exif = Image.Exif()
    exif[0x0112] = 6
    wall().rotate(90, expand=True).resize((1400, 2100)).save(path := tmp_path / "wall.jpg", exif=exif)
    return path


@pytest.fixture
def dusk(tmp_path):
    (path := tmp_path / "dusk.mp4").write_bytes(encoding.mp4([wall(230), wall(130), wall(40)], 2))
    return path


def test_the_density_is_upright_at_the_pictures_size_and_peaks_on_what_stands_out(photo, tmp_path):
    (told,) = json.loads(run("gaze", photo, "-o", tmp_path / "out", "--npy", "--json"))
    density = np.load(told["output"])
    assert density.shape == (1400, 2100)
    assert density.sum() == pytest.approx(1, abs=1e-3)
    y, x = np.unravel_index(density.argmax(), density.shape)
    assert (x / 2100, y / 1400) == pytest.approx((235 / 300, 55 / 200), abs=0.1)


def test_a_picture_gives_a_picture_and_a_video_a_video(photo, dusk, tmp_path):
    assert "top right" in run("gaze", photo, dusk, "-o", tmp_path / "out")
    with Image.open(tmp_path / "out" / "wall.png") as drawn:
        assert drawn.size == (2100, 1400)
    assert len(list(open_video(File((tmp_path / "out" / "dusk.mp4").read_bytes(), "dusk")))) == 3


def test_a_heat_map_never_replaces_its_picture_and_a_bad_file_leaves_nothing(tmp_path):
    wall().save(picture := tmp_path / "wall.png")
    before = picture.read_bytes()
    (cut := tmp_path / "cut.png").write_bytes(before[:200])
    with pytest.raises(BadInput, match="would replace"):
        run("gaze", picture, "-o", tmp_path)
    with pytest.raises(BadInput, match=r"cut\.png: the picture is damaged"):
        run("gaze", picture, cut, "-o", tmp_path / "out")
    assert picture.read_bytes() == before
    assert not list((tmp_path / "out").iterdir())


def test_ratings_follow_a_walk(dusk, tmp_path):
    rated = json.loads(run("rate", dusk, "--json", "-o", tmp_path))
    light = next(one for one in rated["ratings"] if one["dimension"] == "light")
    assert rated["seconds"] == [0, 0.5, 1]
    assert light["along"][0] > 0.7 > light["along"][1] > 0.3 > light["along"][2]
    assert sum("not validated" in one["method"] for one in rated["ratings"]) == 11
    assert (tmp_path / "dusk-ratings.png").read_bytes().startswith(b"\x89PNG")


def test_over_http(photo):
    with Roomwise() as roomwise:
        client = create_app(roomwise).test_client()

        def post(path, data):
            return client.post(f"/api/v1/{path}", data={"file": (io.BytesIO(data), "wall.jpg")})

        seen = post("gaze", photo.read_bytes()).json
        assert (seen["width"], seen["height"]) == (1280, 853)
        assert seen["heat_map"].startswith("data:image/png;base64,")
        assert post("rate", photo.read_bytes()).json == roomwise.rate(photo).model_dump()
        assert post("rate", b"a bedroom").status_code == 422
