"""What is offered, for whom, and how it is told."""

import json

import pytest

from benchmarks.layout_limits import broken
from roomwise.errors import BadInput, TooLarge
from roomwise.rooms.changes import apply
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.criteria import check
from roomwise.tools.findings import Constraints, Context
from roomwise.tools.layout import furnishing
from roomwise.tools.layout.briefing import Order
from roomwise.tools.layout.offering import offer
from roomwise.tools.layout.profiles import profile_called
from roomwise.tools.registry import Unanswerable
from tests.conftest import ROOT
from tests.strategies import moved


def empty(type, width, depth, *objects):
    return {
        "type": type,
        "outline": [[0, 0], [width, 0], [width, depth], [0, depth]],
        "openings": [
            {"kind": "door", "start": [0.3, 0], "end": [1.25, 0]},
            {"kind": "window", "start": [width, 1], "end": [width, 2.4]},
        ],
        "objects": list(objects),
    }


@pytest.fixture
def offered(ontology):
    def offered(room, who=None, keep=(), **order):
        context = Context(Scene(Room.of(room), ontology), constraints=Constraints(keep=frozenset(keep)))
        return offer(context, Order(who and profile_called(who, ontology), **order))

    return offered


def polarities(ontology, room, *criteria):
    context = Context(Scene(Room.of(room), ontology))
    return {id: check(context, ontology.criteria[id])[0].polarity for id in criteria}


def test_every_set_names_known_furniture(ontology):
    scene = Scene(Room(), ontology)
    assert all(furnishing.read([one.items], scene) for one in ontology.terms(furnishing.FurnitureSet).values())


def test_items_are_read_with_their_counts_and_sizes(ontology):
    scene = Scene(Room.of({"objects": [{"label": "desk"}]}), ontology)
    *chairs, desk = furnishing.read(["2 armchairs,a 140 cm desk"], scene)
    assert [chair.label for chair in chairs] == ["armchair"] * 2
    assert (desk.id, desk.size[0]) == ("desk-2", 1.4)
    with pytest.raises(BadInput, match="'xyzzy' or 'door'"):
        furnishing.read(["bed, xyzzy, door"], scene)
    with pytest.raises(TooLarge):
        furnishing.read(["300 chairs"], scene)


def test_the_changes_make_the_layout_and_what_is_kept_stays(offered, bedroom):
    room = Room.of(bedroom) if isinstance(bedroom, dict) else bedroom
    options = offered(room, keep=["bed-1"]).options
    assert len({option.advice.text for option in options}) == len(options) > 1
    for option in options:
        assert apply(room, option.advice.changes).arrangement == option.layout.room.arrangement
        assert all(change.target != "bed-1" for change in option.advice.changes)
        assert option.advice.pros
        assert option.advice.effects[0].before is not None


def test_what_does_not_fit_is_named_and_still_owned(offered):
    room = Room.of(
        empty(
            "bedroom", 3, 3, {"label": "single bed"}, {"label": "cushion"}, {"label": "wardrobe", "size": [3.5, 0.6, 2]}
        )
    )
    found = offered(room)
    assert found.notes[0].startswith("Didn't fit: the wardrobe")
    after = apply(room, found.options[0].advice.changes)
    assert {item.label: bool(item.center) for item in after.objects} == {
        "single bed": True,
        "wardrobe": False,
        "cushion": False,
    }


def test_what_is_assumed_is_said_and_marked(offered):
    found = offered({"type": "office", "area": 12})
    room = found.options[0].layout.room
    assert room.basis_of("outline") == room.openings[0].basis_of("start") == "assumed"
    assert ["rectangle" in found.assumptions[0], "door" in found.assumptions[1]] == [True, True]
    with pytest.raises(Unanswerable):
        offered({"type": "office"})


@pytest.mark.parametrize(
    ("who", "room", "criteria"),
    [
        ("wheelchair", empty("bedroom", 4.6, 4.4), ["ada-route", "ada-turn", "ada-space", "ada-door-floor"]),
        ("child", empty("bedroom", 3.6, 3.6), ["child-window"]),
        (
            "autism",
            empty("classroom", 7, 6),
            [
                *("aspectss-zones", "aspectss-sensory", "aspectss-escape-far", "aspectss-escape-corner"),
                *("aspectss-work-door", "aspectss-work-window", "aspectss-transition-door", "teacher-sight"),
            ],
        ),
    ],
)
def test_the_best_layout_meets_its_profile(ontology, offered, who, room, criteria):
    found = offered(room, who)
    assert "negative" not in polarities(ontology, found.options[0].layout.room, *criteria).values()
    assert found.notes[-1] == ontology.qualities[profile_called(who, ontology).quality].caveat


def test_a_muddled_classroom_fails_the_zone_criteria(ontology):
    def put(label, x, y, *size):
        return {"label": label, "center": [x, y, size[2] / 2], "size": size, "yaw": 0}

    room = empty(
        *("classroom", 7, 6),
        put("sensory tent", 2.5, 2, 1.2, 1.2, 1.3),
        put("toy box", 3.6, 2, 0.7, 0.4, 0.5),
        put("pupil desk", 6.5, 1.5, 0.7, 0.5, 0.7),
        put("pupil desk", 0.8, 1.2, 0.7, 0.5, 0.7),
        put("bench", 6, 5.7, 1.2, 0.4, 0.45),
        put("teacher's desk", 1, 5.5, 1.4, 0.7, 0.74),
        put("bookcase", 1.5, 4.5, 2, 0.3, 1.9),
    )
    criteria = [id for id, c in ontology.criteria.items() if id.startswith("aspectss") and c.measure != "how-many"]
    found = polarities(ontology, room, "teacher-sight", *(id for id in criteria if id != "aspectss-acoustics"))
    assert set(found.values()) == {"negative"}


@pytest.mark.parametrize("name", ["bedroom", "living-room", "scanned-lounge"])
def test_a_furnished_room_keeps_every_piece_in_layouts_that_are_valid(offered, name):
    room = moved(Room.of(json.loads((ROOT / "examples" / f"{name}.json").read_text())), 9 - 4j, 33, mirror=True)
    found = offered(room.to_file())
    assert found.options and not found.unplaced
    assert any("slides" in one for one in found.assumptions) == (name == "scanned-lounge")  # its door is 3.67 m wide
    for option in found.options:
        after = apply(room, option.advice.changes)
        assert len(after.objects) == len(room.objects)
        assert not broken(
            after, {item.id for item in after.objects if item.center not in (o.center for o in room.objects)}
        )
