import math

import pytest

from roomwise.errors import BadInput
from roomwise.rooms.changes import Change, apply
from roomwise.rooms.geometry import heading
from roomwise.rooms.model import Room
from roomwise.rooms.relations import holds
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.editing import Edit, changes_for
from roomwise.tools.findings import Context


@pytest.fixture
def after(ontology):
    def edit(room, *edits):
        changes, _ = changes_for(Context(Scene(room, ontology)), [Edit(**fields) for fields in edits])
        return Scene(apply(room, changes), ontology)

    return edit


@pytest.fixture
def what_if(ontology, bedroom):
    return lambda edit, **more: TOOLS["what_if"](Context(Scene(bedroom, ontology)), {"edits": [edit], **more})


def test_a_slide_is_measured_before_and_after(what_if):
    first, *rest = what_if({"op": "move", "thing": "bed", "direction": "towards", "to": "window", "distance": 0.3})
    assert first.advice.text == "move the bed 30 cm towards the window"
    assert first.advice.changes[0].fields["center"] == [2.08, 2.4, 0.3]
    assert any("38 cm before, 68 cm after" in f.text and f.polarity == "positive" for f in rest)


def test_a_blocked_door_leads_and_nothing_is_praised(what_if):
    first, *rest = what_if({"op": "move", "thing": "dresser", "relation": "in_front_of", "to": "door"})
    assert first.text == "That would block the door."
    assert rest[0].severity == "serious" and {f.polarity for f in rest} == {"negative"}


def test_a_named_quality_is_the_yardstick(what_if):
    assert what_if({"op": "add", "thing": "rug"}, quality="cosy")[0].polarity == "positive"
    with pytest.raises(BadInput, match="no quality"):
        what_if({"op": "add", "thing": "rug"}, quality="zingy")


def test_a_slide_stops_at_the_wall(what_if):
    (finding,) = what_if({"op": "move", "thing": "bed", "direction": "right", "distance": 3})
    assert finding.missing and "only 1.62 m" in finding.text


def test_left_is_as_on_the_plan_in_a_scan_that_lies_askew(after):
    cos, sin = heading(20)
    outline = [(x * cos - y * sin, x * sin + y * cos) for x, y in ((-2, -2), (2, -2), (2, 2), (-2, 2))]
    room = Room.of({"outline": outline, "objects": [{"label": "stool", "center": [0, 0, 0.2], "yaw": 20}]})
    stool = after(room, {"op": "move", "thing": "stool", "direction": "left", "distance": 1}).objects[0]
    assert stool.box.xy == pytest.approx((-cos, -sin), abs=0.002)


def test_a_desk_takes_its_lamp_and_chair_and_leaves_them_when_it_goes(after, bedroom):
    lamp = {"label": "desk lamp", "center": [3.9, 2.1, 0.95], "size": [0.2, 0.2, 0.4]}
    room = apply(bedroom, [Change(op="add", target="lamp", fields=lamp)])
    scene = after(room, {"op": "swap", "thing": "desk", "to": "dresser"})
    desk = scene.things["desk-1"]
    assert desk.box.xy == pytest.approx((2.9, 0.3), abs=0.01)
    assert holds(scene, scene.things["lamp"], "on", desk)
    assert math.dist(scene.things["chair-1"].box.xy, desk.box.xy) == pytest.approx(0.57, abs=0.01)
    assert after(room, {"op": "remove", "thing": "desk"}).things["lamp"].box is None


def test_only_the_sides_that_were_given_count_as_stated(after, bedroom):
    rug = after(bedroom, {"op": "add", "thing": "rug", "size": {"width": 1.6, "depth": 2.3}}).of("rug")[0]
    assert sorted(rug.size[:2]) == [1.6, 2.3] and rug.assumed == {"height"}


def test_a_replacement_keeps_its_back_to_the_wall(after, bedroom):
    (bed,) = after(bedroom, {"op": "replace", "thing": "bed", "new": "single"}).of("bed")
    assert bed.is_a("single-bed") and bed.box.footprint.bounds[3] == pytest.approx(3.4, abs=0.01)


def test_centring_leaves_equal_gaps(after, bedroom):
    assert after(bedroom, {"op": "move", "thing": "bed", "direction": "centre"}).of("bed")[0].box.xy == (2.1, 2.4)


def test_no_position_is_invented_for_a_typed_room(after):
    room = Room.of({"outline": [[0, 0], [4, 0], [4, 3], [0, 3]], "objects": [{"label": "bed"}, {"label": "desk"}]})
    scene = after(room, {"op": "move", "thing": "desk", "relation": "near", "to": "bed"}, {"op": "add", "thing": "rug"})
    assert holds(scene, scene.things["desk-1"], "beside", scene.things["bed-1"])
    assert [item.center for item in scene.room.objects] == [None] * 3


def test_one_of_several_is_asked_about(ontology):
    room = Room.of({"objects": [{"label": "chair", "color": "red"}, {"label": "chair", "color": "blue"}]})
    (finding,) = TOOLS["what_if"](Context(Scene(room, ontology)), {"edits": [{"op": "remove", "thing": "chair"}]})
    assert finding.text == "Which chair do you mean: the red chair or the blue chair?"
