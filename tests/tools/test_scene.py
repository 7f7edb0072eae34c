import pytest

from roomwise.ontology import shipped
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context

HALL = {
    "outline": [[0, 0], [20, 0], [20, 10], [0, 10]],
    "height": 2.5,
    "openings": [{"kind": "door", "start": [1, 0], "end": [2, 0]}],
    "objects": [
        {"label": "sofa", "center": [1.5, 2, 0.4], "size": [2, 1, 0.8], "yaw": 0},
        {"label": "bookcase", "center": [9, 0.2, 1.7], "size": [2, 0.4, 1], "yaw": 0},
    ],
}


@pytest.fixture
def run(ontology):
    def run(tool, room=HALL, **arguments):
        return TOOLS[tool](Context(Scene(Room.of(room), ontology)), arguments)[0]

    return run


def test_several_are_held_to_the_ceiling_and_never_refused_for_want_of_counting(run):
    assert run("fit", thing="wardrobe", height=3, count=2).value is False
    assert run("fit", thing="stool", count=150).text.startswith("At least 100")


def test_the_floor_before_a_door(run):
    assert run("clearance", thing="door").value == 1.5


def test_a_ceiling_has_an_area_as_well_as_a_height(run):
    assert [run("size", things="ceiling", attribute=what).value for what in ("area", "height")] == [200, 2.5]


def test_a_question_and_a_rule_agree_that_a_hung_shelf_covers_no_floor(run):
    rule = next(rule for rule in shipped().criteria.values() if rule.measure == "floor-covered" and not rule.room_type)
    assert run("size", things="room", attribute="covered").value == run("check", criterion=rule.id).value == 0.01


def test_an_assumed_outline_is_owned_up_to(run):
    guessed = HALL | {"basis": {"outline": "assumed"}}
    assert run("size", guessed, things="room", attribute="length").assumptions == ["where the walls are"]
