"""Learning, finding and comparing, through the command and HTTP, with the smallest effort that works."""

import io
import json
import shutil

import pytest
from PIL import Image
from typer.testing import CliRunner

from roomwise import Roomwise
from roomwise.cli import app
from roomwise.errors import BadInput
from roomwise.media import encoding
from roomwise.models.vision.signs import boxes
from roomwise.server import create_app
from roomwise.signage import designs
from roomwise.signage.corridors import Corridors
from roomwise.workspace import Upload
from tests.conftest import ROOT

EXAMPLES = ROOT / "examples" / "signs"
NAME = "<i>$a^$"


def run(*arguments):
    return CliRunner().invoke(app, ["signs", *map(str, arguments)], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def learnt(tmp_path_factory):
    """An export that holds a design of two signs, and the last steps of a walk towards them."""
    folder = tmp_path_factory.mktemp("design")
    with pytest.MonkeyPatch.context() as patch, Roomwise(folder / "store") as roomwise:
        patch.setattr(designs, "QUICK", designs.Effort((0,), 32, 6, 1, 0.6))
        files = [("file", (io.BytesIO((EXAMPLES / "bold" / n).read_bytes()), n)) for n in ("exit.svg", "lift.svg")]
        form = {"name": NAME, "quick": "true", "mounting_height": "80 cm", "file": [file for _, file in files]}
        reply = create_app(roomwise).test_client().post("/api/v1/signs/designs", data=form)
        assert reply.status_code == 201
        assert [check["polarity"] for check in reply.json["checks"]] == ["negative"] * 2
        corridor = Corridors(roomwise._sign_design(NAME)[1].design, 2, 4)
        yield roomwise.export(), [frame.picture for frame in corridor][-4:], corridor.paths()


@pytest.fixture
def roomwise(learnt):
    with Roomwise() as roomwise:
        roomwise.add(Upload("all.trig", learnt[0]))
        yield roomwise


def test_boxes_are_in_the_upright_originals_pixels(roomwise, learnt, tmp_path):
    _, frames, paths = learnt
    exif = Image.Exif()
    exif[0x0112] = 6
    frames[-1].resize((1536, 864)).rotate(90, expand=True).save(tmp_path / "photo.jpg", exif=exif)
    (tmp_path / "walk.mp4").write_bytes(encoding.mp4([frame.resize((1536, 864)) for frame in frames], 4))
    told = json.loads(
        run("find", tmp_path / "photo.jpg", tmp_path / "walk.mp4", "--design", NAME, "-o", tmp_path, "--json")
    )
    assert [list(one) for one in told] == [["file", "signs"]] * 2
    for path in paths:
        true = [[3 * side for side in box] for box in list(path.boxes.values())[-4:]]
        for one in told:
            assert boxes.overlaps([s["box"] for s in one["signs"] if s["label"] == path.meaning], true).max() > 0.5
    assert (tmp_path / "photo-signs.png").exists() and (tmp_path / "walk-signs.mp4").exists()


def test_a_kept_walkthrough_answers_questions_and_goes_with_its_design(roomwise, learnt):
    assert roomwise.find_signs(Upload("hall.mp4", encoding.mp4(learnt[1], 4)), NAME, keep=True).kept
    assert "hall.mp4, the exit sign is" in roomwise.ask("Is the exit easy to spot?").text
    roomwise.remove(NAME)
    assert roomwise.sources() == []


def test_a_design_is_no_better_than_itself_and_its_name_stays_text(roomwise, tmp_path):
    assert run("compare", NAME, NAME, "--quick", "-o", tmp_path).startswith("No clear difference")
    report = (tmp_path / "report.html").read_text()
    assert "<i>" not in report and "&lt;i&gt;" in report and "stand-in for people" in report
    assert report.count("data:image/png") == 3 and report.count("data:video/mp4") == 2
    rows = roomwise.query(
        "SELECT DISTINCT ?m WHERE { ?r rw:trials/rw:signs [ rw:meaning ?m ; rw:detectionTime ?t ] }"
    ).rows
    assert len(rows) == 2


def test_what_cannot_be_compared_gets_one_line(roomwise, tmp_path):
    shutil.copytree(EXAMPLES / "bold", tmp_path / "six")
    blank = Upload("wall.mp4", encoding.mp4([Image.new("RGB", (64, 64), "grey")] * 4, 4))
    for second, videos, message in [
        (tmp_path / "six", [], "different meanings: only 'six' has cafe, stairs"),
        (NAME, [blank], "wall.mp4: no sign of"),
        (NAME, [Upload("cut.mp4", blank.data[:300])], "cut.mp4: the video is damaged"),
        (NAME, [Upload("notes.mp4", b"hello")], "notes.mp4: this is no video"),
    ]:
        with pytest.raises(BadInput, match=message):
            roomwise.compare_signs(NAME, second, videos)
    assert roomwise.find_signs(blank, keep=True).signs == []
    assert len(roomwise.sources()) == 1


def test_over_http_a_design_is_never_a_path(roomwise):
    client = create_app(roomwise).test_client()
    assert client.get("/api/v1/signs/designs").json == {"designs": [NAME]}
    assert client.post("/api/v1/signs/compare", data={"a": NAME, "b": str(EXAMPLES / "bold")}).status_code == 404
