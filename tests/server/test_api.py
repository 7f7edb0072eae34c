import pytest

from roomwise import Roomwise
from roomwise.server import create_app
from tests.conftest import ROOT


@pytest.fixture
def client():
    with Roomwise() as roomwise:
        yield create_app(roomwise).test_client()


def test_a_described_room_is_stored_asked_about_and_removed(client):
    reply = client.post("/api/v1/rooms", json={"description": "A 4 x 3 m bedroom with two lamps."})
    id = reply.json["rooms"][0]["id"]
    assert reply.status_code == 201
    assert client.post("/api/v1/ask", json={"question": "How many lamps?", "room": id}).json["value"] == 2
    assert client.delete(f"/api/v1/rooms/{id}").status_code == 204
    assert client.get(f"/api/v1/rooms/{id}").status_code == 404


def test_a_room_is_never_a_path(client):
    reply = client.post("/api/v1/ask", json={"question": "How big is it?", "room": str(ROOT / "examples/bedroom.json")})
    assert (reply.status_code, reply.mimetype) == (404, "application/problem+json")
