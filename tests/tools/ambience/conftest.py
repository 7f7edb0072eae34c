import pytest

import roomwise.tools.ambience  # noqa: F401 (registers the measures)
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.criteria import check
from roomwise.tools.findings import Context


@pytest.fixture
def judge(ontology):
    """The finding, if any, for a room of 16 m² with these objects."""

    def judge(criterion, *objects, **fields):
        items = [{"label": item} if isinstance(item, str) else item for item in objects]
        scene = Scene(Room.of({"area": 16, "objects": items, **fields}), ontology)
        return next(iter(check(Context(scene), ontology.criteria[criterion])), None)

    return judge
