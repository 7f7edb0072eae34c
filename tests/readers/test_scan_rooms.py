"""From points to a room."""

import numpy as np
import pytest
import shapely
import trimesh
from scipy.spatial.transform import Rotation

from roomwise import Roomwise, hinted
from roomwise.errors import BadInput
from roomwise.ontology import shipped
from roomwise.readers import read
from roomwise.readers.hints import Hints
from roomwise.readers.scan import survey
from roomwise.readers.scan.surface import Surface
from roomwise.workspace import Upload
from tests import scans


def rooms_of(points, **hints):
    return read(scans.ply(points), "scan.ply", shipped(), Hints(**hints))


def guesses(room):
    return {guess.about: guess.text for guess in room.guesses}


@pytest.mark.parametrize(
    ("outline", "angles", "units", "named"),
    [
        (scans.OBLONG, (20, 180, 0), 100, "centimetres"),
        (scans.ELL, (50, 78, 9), 1 / 0.3048, "feet"),
        (scans.SLANTED, (130, 40, 115), 1000, "millimetres"),
    ],
)
def test_a_room_is_read_whichever_way_up_and_in_any_units(outline, angles, units, named):
    points = Rotation.from_euler("zxy", angles, degrees=True).apply(scans.room(outline)) * units + 50 * units
    (room,) = rooms_of(points)
    assert room.floor_area == pytest.approx(shapely.Polygon(outline).area, rel=0.02)
    assert len(room.outline) == len(outline) and room.height == pytest.approx(2.6, abs=0.03)
    sizes = {item.label: item.size for item in room.objects}
    assert sizes.keys() == {"bed", "wardrobe"}
    assert sizes["bed"][:2] == pytest.approx((1.6, 2), abs=0.12)
    assert named in room.guesses[0].text and "up" in guesses(room)
    assert "measured" not in {*room.basis.values(), *room.objects[0].basis.values()}


def test_a_phone_scan_with_holes_noise_and_no_ceiling():
    points, random = scans.room(scans.ELL, height=2.4, ceiling=False, noise=0.012), np.random.default_rng(1)
    for centre in points[random.integers(len(points), size=14)]:
        points = points[np.linalg.norm(points - centre, axis=1) > 0.4]
    (room,) = rooms_of(np.vstack([points, random.uniform(-4, 9, (600, 3))]))
    assert room.floor_area == pytest.approx(shapely.Polygon(scans.ELL).area, rel=0.03)
    assert room.basis_of("height") == "assumed" and "ceiling" in guesses(room)
    assert not room.openings and "bed" in {item.label for item in room.objects}


def test_doors_and_windows_are_holes_and_what_shows_through_them_is_left_out():
    points = scans.without(scans.room(), (4.5, 1, 0.04), (4.5, 1.8, 2))
    points = scans.without(points, (2.4, 3.5, 0.9), (3.6, 3.5, 2.1))
    beyond = np.add(scans.room(boxes=[]), (4.62, 0, 0))
    beyond = beyond[(np.abs(beyond[:, 1] - 1.4) < 0.4 + 0.3 * (beyond[:, 0] - 4.5)) & (beyond[:, 0] > 4.65)]
    (room,) = rooms_of(np.vstack([points, beyond[beyond[:, 2] < 2]]), scan_units="m")
    assert room.floor_area == pytest.approx(15.75, rel=0.02) and room.basis_of("outline") == "measured"
    assert {o.kind: o.span for o in room.openings} == pytest.approx({"door": 0.86, "window": 1.26}, abs=0.1)
    assert not {"door", "window", "lighting"} & {*room.surveyed}


def test_each_walled_room_of_a_home_is_read():
    points = np.vstack([scans.room(), scans.room([(4.62, 0), (7.12, 0), (7.12, 3.5), (4.62, 3.5)], [])])
    rooms = rooms_of(scans.without(points, (4.5, 1, 0.04), (4.62, 1.8, 2)))
    assert [room.floor_area for room in rooms] == pytest.approx([15.75, 8.75], rel=0.03)


def test_a_corner_of_a_room_has_no_known_size():
    points = scans.room(ceiling=False)
    (room,) = rooms_of(points[(points[:, 0] < 3.6) & (points[:, 1] < 2.9)])
    assert room.basis_of("area") == "assumed" and room.surveyed == () and "part of the room" in guesses(room)["outline"]


@pytest.mark.parametrize(
    "points",
    [
        np.random.default_rng(0).random((8000, 3)) * 3,
        np.random.default_rng(0).random((8000, 3)) * [4, 4, 0],
        np.ones((500, 3)),
        trimesh.sample.sample_surface(trimesh.creation.icosphere(), 8000, seed=0)[0],
        trimesh.sample.sample_surface(trimesh.creation.box((1.2, 0.5, 0.8)), 20_000, seed=0)[0],
    ],
    ids=["noise", "a plane", "a point", "a ball", "a chest"],
)
def test_what_is_no_room_is_refused(points):
    with pytest.raises(BadInput, match=r"scan\.ply: .*room"):
        rooms_of(points)


def test_a_models_own_names_and_units_are_used():
    points = scans.room()
    parts = ((points[:, 0] > 2.15) & (points[:, 0] < 3.45) & (points[:, 1] < 0.65) & (points[:, 2] < 2.05)).astype(int)
    (room,) = survey.rooms(
        Surface(points, parts=parts, names=("x", "Fridge.001"), up="+z", metres=1), Hints(), shipped()
    )
    assert "fridge" in {item.label for item in room.objects}
    assert room.basis_of("outline") == "measured" and guesses(room).keys() == {"names"}


def test_a_guessed_scale_is_kept_said_in_answers_and_can_be_corrected(tmp_path):
    file = Upload("model.ply", scans.ply(scans.room(density=600) * 11))
    with Roomwise(tmp_path) as roomwise:
        (added,) = roomwise.add(file)
        assert roomwise.room("model").guesses == added.guesses and guesses(added)["unknown scale"].endswith("?")
        assert "guessed scale" in roomwise.ask("How big is the room?", "model").text
        assert "no window in the scan" in roomwise.ask("Is there a window?", "model").text
        assert roomwise.ask("How high is the ceiling?", "model").status == "needs_input"
        answer = roomwise.ask("What is the floor area?", hinted(file, scan_height=2.6, up="+Z"))
        assert answer.value == pytest.approx(15.75, rel=0.02) and "Assumed" not in answer.text


@pytest.mark.parametrize(
    "hints", [{"up": "w"}, {"scan_units": "m", "scan_height": 2}, {"scan_height": -1}, {"size": 1}]
)
def test_a_bad_hint_is_refused(hints):
    with pytest.raises(BadInput):
        hinted(Upload("a.ply", b""), **hints)
