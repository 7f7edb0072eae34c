import pytest

from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.findings import Constraints, Context
from roomwise.units import Units


@pytest.fixture
def context(ontology):
    return lambda room, units="metric", **rules: Context(Scene(room, ontology), Units(units), Constraints(**rules))


@pytest.fixture
def advise(context):
    return lambda room, rules=None, **arguments: TOOLS["advise"](context(room, **(rules or {})), arguments)
