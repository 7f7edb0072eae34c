import pytest
from hypothesis import given

from roomwise.errors import BadInput
from roomwise.rooms.changes import Change, apply, between, revise
from roomwise.rooms.model import Room
from tests import strategies

SCAN = Room.of({"objects": [{"label": "storage", "kind": "cabinet", "size": [1, 1, 1], "basis": {"size": "measured"}}]})


def test_set_add_and_remove(bedroom):
    edits = [
        Change(op="set", target="room", fields={"wall_color": "sage"}),
        Change(op="set", target="bed-1", fields={"material": None}),
        Change(op="add", fields={"label": "chair"}),
        Change(op="add", fields={"kind": "window", "start": [0, 1], "end": [0, 2]}),
        Change(op="remove", target="desk-1"),
    ]
    room = apply(bedroom, edits, "chat")
    assert (room.wall_color, room.sources, room.objects[0].material) == ("sage", {"wall_color": "chat"}, None)
    assert [part.id for part in room.parts][2:] == [
        "dresser-1",
        "chair-1",
        "nightstand-1",
        "chair-2",
        "door-1",
        "window-1",
        "window-2",
    ]


def test_a_correction_is_stated_and_the_rest_keeps_its_basis():
    (item,) = apply(
        SCAN, [Change(op="set", target="storage-1", fields={"size": [2, 1, 1], "label": "wardrobe"})]
    ).objects
    assert [item.basis_of(side) for side in ("width", "depth", "height")] == ["stated", "measured", "measured"]
    assert item.kind is None


@given(strategies.rooms)
def test_saving_what_was_read_changes_nothing(room):
    assert revise(room, Room.of(room.to_file())) == room


def test_between_gives_the_changes_that_lead_there(bedroom):
    edits = [Change(op="remove", target="desk-1"), Change(op="add", target="rug-1", fields={"label": "rug"})]
    after = apply(bedroom, [*edits, Change(op="set", target="bed-1", fields={"yaw": 90})])
    assert apply(bedroom, between(bedroom, after)) == after


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"op": "remove", "target": "piano-1"}, "piano-1"),
        ({"op": "set", "target": "bed-1", "fields": {"size": [-1, 1, 1]}}, "negative"),
        ({"op": "set", "target": "bed-1", "fields": {"colr": "red"}}, "colr"),
        ({"op": "set", "fields": {"outline": [[0, 0], [2, 2], [2, 0], [0, 2]]}}, "crosses itself"),
        ({"op": "add", "target": "bed-1", "fields": {"label": "bed"}}, "used twice"),
    ],
)
def test_a_bad_change_names_its_cause(bedroom, change, cause):
    with pytest.raises(BadInput, match=cause):
        apply(bedroom, [Change(**change)])
