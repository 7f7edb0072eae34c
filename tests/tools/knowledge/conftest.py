import pytest

from roomwise.models.encoder import Encoder
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context


@pytest.fixture(scope="session")
def within(ontology):
    """Makes a context for a room's fields."""
    encoder = Encoder()
    return lambda room=None, **rest: Context(
        Scene(Room.of(room or {"name": "room"}), ontology), encoder=encoder, **rest
    )
