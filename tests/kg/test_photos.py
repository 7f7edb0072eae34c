import pytest

from roomwise import Roomwise
from roomwise.rooms.model import Room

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
