import pytest

from roomwise import Room, Roomwise
from roomwise.rooms.changes import Change, apply

SCAN = {
    "name": "model",
    "outline": [[0, 0], [4, 0], [4, 3], [0, 3]],
    "height": 2.5,
    "basis": {"outline": "predicted", "height": "assumed"},
    "guesses": [{"about": "unknown scale", "text": "Every size is a guess.", "assumes": "a guessed scale"}],
    "objects": [
        {
            "label": "bed",
            "center": [2, 2, 0.25],
            "size": [1, 2, 0.5],
            "basis": {"center": "predicted", "size": "predicted"},
        },
        {"label": "desk", "size": [1, 0.5, 0.75]},
    ],
}


def test_saying_the_height_scales_a_scan_that_has_no_scale_and_can_be_undone():
    with Roomwise() as roomwise:
        (added,) = roomwise.add(SCAN)
        chat = roomwise.ask("The ceiling is 3 m high.", "model").chat
        room = roomwise.room("model")
        assert (room.floor_area, room.height, room.guesses) == (pytest.approx(12 * 1.44), 3, ())
        assert [(item.size, item.basis_of("size")) for item in room.objects] == [
            ((1.2, 2.4, 0.6), "predicted"),
            ((1, 0.5, 0.75), "stated"),
        ]
        roomwise.ask("undo", chat=chat)
        assert roomwise.room("model") == added


def test_no_other_room_is_scaled():
    assert apply(Room.of(SCAN | {"guesses": []}), [Change(op="set", fields={"height": 3})]).floor_area == 12
