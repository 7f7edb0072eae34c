import pytest

from roomwise.errors import BadInput
from roomwise.readers.photos.gathering import gathered
from roomwise.rooms.merging import merge
from roomwise.rooms.model import Room
from tests.photos import photographed

GREY, RED, BLUE = "#808080", "#a01818", "#1830a0"


def labels(room):
    return sorted(item.label for item in room.objects)


def test_a_second_photo_doubles_nothing_and_adds_what_is_new(ontology):
    one = photographed("a", ("sofa", GREY), ("cushion", RED), ("cushion", RED))
    other = photographed("b", ("sofa", BLUE), ("cushion", RED), ("cushion", BLUE), ("plant", None))
    room = merge(one, other, ontology)
    assert labels(room) == ["cushion", "cushion", "cushion", "plant", "sofa"]
    assert [r.shows for r in room.photos[1].regions] == ["sofa-1", "cushion-1", "cushion-3", "plant-1"]
    assert merge(room, other, ontology) == room


@pytest.mark.parametrize("plan_first", [True, False])
def test_a_plan_beats_a_photo_whichever_came_first(ontology, plan_first):
    bed = {"label": "double bed", "center": [1, 1, 0.3], "size": [1.4, 2, 0.6]}
    plan = Room.of({"outline": [[0, 0], [4, 0], [4, 3], [0, 3]], "wall_color": "sage", "objects": [bed]})
    seen = photographed("a", ("bed", BLUE), ("sofa", GREY), ("table lamp", RED), wall_color=GREY, floor_color=RED)
    room = merge(*((plan, seen) if plan_first else (seen, plan)), ontology)
    assert labels(room) == ["double bed", "table lamp"]
    bed = room.objects[0]
    assert (bed.center, bed.color, bed.basis) == ((1, 1, 0.3), BLUE, {"color": "predicted"})
    assert room.photos[0].regions[0].shows == bed.id
    assert (room.wall_color, room.floor_color, room.basis) == ("sage", RED, {"floor_color": "predicted"})
    assert "furniture" in room.surveyed
    assert "lighting" not in room.surveyed


def test_what_is_known_to_be_absent_is_not_seen(ontology):
    room = merge(Room(absent=("rug",), surveyed=()), photographed("a", ("rug", RED), ("bed", RED)), ontology)
    assert labels(room) == ["bed"]


def test_two_plans_are_not_mixed(ontology, bedroom):
    with pytest.raises(BadInput, match="already has a plan"):
        merge(bedroom, bedroom, ontology)


def test_photos_of_plainly_different_rooms_stay_apart_and_find_their_plans(ontology, bedroom):
    types = {"a": "bedroom", "b": "kitchen", "c": "dining room", "d": "bathroom", "e": "bedroom"}
    rooms = gathered([bedroom], [photographed(name, type=type) for name, type in types.items()], ontology)
    assert [[photo.name for photo in room.photos] for room in rooms] == [["a", "e"], ["b", "c"], ["d"]]
    assert rooms[0].outline == bedroom.outline
