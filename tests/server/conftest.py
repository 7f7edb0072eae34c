import pytest

from roomwise import Roomwise
from roomwise.server import create_app


@pytest.fixture
def connect(monkeypatch):
    """Makes a test client of an app with these settings."""
    opened = []

    def connect(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"ROOMWISE_{name.upper()}", value)
        opened.append(Roomwise())
        return create_app(opened[-1]).test_client()

    yield connect
    for roomwise in opened:
        roomwise.close()


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def room_id(client, bedroom):
    return client.post("/api/v1/rooms", json=bedroom.to_file()).json["rooms"][0]["id"]
