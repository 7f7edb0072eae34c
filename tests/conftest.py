import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from roomwise.ontology import shipped
from roomwise.rooms.model import Room

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def absent(reason):
    """Skips a test that lacks something outside the project, except in CI, which must have it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def _own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("ROOMWISE_STORE", str(tmp_path / "store"))


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("ROOMWISE_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        absent("the real data sets aren't here: set ROOMWISE_DATA")
    return folder


@pytest.fixture(scope="session")
def neo4j_server():
    from benchmarks import neo4j  # the driver's import is slow

    if reason := neo4j.missing():
        absent(reason)
    with neo4j.running() as server:
        yield server


@pytest.fixture
def neo4j(neo4j_server):
    """A real server, emptied."""
    neo4j_server.clear()
    return neo4j_server


@pytest.fixture(params=["embedded", "neo4j"])
def address(request, tmp_path):
    """An empty store of each sort in turn. `-k "not neo4j"` leaves out the server."""
    return request.getfixturevalue("neo4j").address if request.param == "neo4j" else str(tmp_path / "embedded")


@pytest.fixture(scope="session")
def ontology():
    return shipped()


@pytest.fixture
def bedroom():
    return Room.of(json.loads((ROOT / "examples" / "bedroom.json").read_text()))
