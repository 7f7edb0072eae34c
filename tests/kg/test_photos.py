import pytest

from roomwise import Roomwise
from roomwise.rooms.model import Room
from roomwise.workspace import Upload

REGION = {"label": "sofa", "box": [0, 0.25, 0.5, 1], "confidence": 0.9, "color": "#334455", "shows": "sofa-1"}
PHOTO = {"id": "0123456789abcdef", "name": "a.jpg", "width": 40, "height": 30, "regions": [REGION]}


@pytest.fixture
def room():
    bare = PHOTO | {"id": "1" * 16, "regions": []}
    return Room.of({"name": "den", "objects": [{"label": "rug"}, {"label": "sofa"}], "photos": [PHOTO, bare]})


def test_photos_come_back_from_either_store_exactly(address, room):
    with Roomwise(address) as roomwise:
        roomwise.add(room.to_file())
        assert roomwise.rooms()[0].photos == room.photos


def test_a_region_links_to_the_object_that_it_shows(tmp_path, room):
    with Roomwise(tmp_path) as roomwise:
        roomwise.add(room)
        rows = roomwise._library.store.select(
            "PREFIX rw: <urn:roomwise:schema:> SELECT ?id { ?region a rw:Region ; rw:depicts/rw:id ?id }"
        )
    assert rows == [{"id": "sofa-1"}]


def test_a_picture_goes_with_its_room_through_copies_exports_and_removal(address, tmp_path, room, ontology):
    with Roomwise(address) as roomwise, Roomwise(tmp_path / "other") as other:
        roomwise._library.add([room], [], ontology, {PHOTO["id"]: b"pixels"})
        file = roomwise.save("den", roomwise.room("den").to_file()).to_file()
        roomwise.add(file, name="copy")
        roomwise.remove("den")
        other.add(Upload("all.trig", roomwise.export("trig")))
        assert roomwise.photo("copy", PHOTO["id"]) == other.photo("copy", PHOTO["id"]) == b"pixels"
        assert len(roomwise.remove_photo("copy", PHOTO["id"]).photos) == 1
        assert not roomwise._library.store.entries("picture")


def test_restoring_brings_back_no_picture_that_was_taken_from_a_room(tmp_path, room, ontology):
    with Roomwise(tmp_path) as roomwise:
        roomwise._library.add([room], [], ontology, {PHOTO["id"]: b"pixels"})
        exported = roomwise.export()
        roomwise.remove_photo("den", PHOTO["id"])
        roomwise.add(Upload("all.trig", exported))
        assert not roomwise._library.store.entries("picture")
