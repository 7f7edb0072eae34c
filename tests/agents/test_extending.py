"""A new tool is reached from an intent of the same name, with nothing else to write."""

import pytest

from roomwise.agents.composer.refusals import REFUSALS
from roomwise.agents.planner import CONVERSATIONAL, Planner
from roomwise.agents.planner.plan import Request
from roomwise.agents.planner.slots import builder
from roomwise.agents.runner import Runner
from roomwise.models.encoder import Encoder
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Tool
from roomwise.tools.scene.which import Which
from roomwise.training import intents


def skirting_board(context: Context):
    yield Finding(text="All the way round.", value=round(context.scene.floor.length, 1), unit="m")


def swappable(context: Context, one: Which, other: Which):
    yield Finding(text="They could be.", value=[one.name, other.name])


def echoes(context: Context):
    return []


EXAMPLES = {
    "skirting-board": ["How much skirting do I need?", "What length of skirting should I buy?"],
    "swappable": ["Could the sofa and the desk trade places?", "Can the lamp trade places with the plant?"],
    "echoes": ["Does it echo in here?", "Will my voice echo?"],
}


@pytest.fixture(scope="module")
def planner(ontology):
    rows, encoder = [(intent, text) for intent, texts in EXAMPLES.items() for text in texts], Encoder()
    return Planner(ontology, encoder, intents.fit(ontology, encoder, rows))


@pytest.mark.parametrize(
    ("question", "status", "value"),
    [
        ("How much skirting should I buy?", "answered", 15.2),
        ("Could the bed and the desk trade places?", "answered", ["bed", "desk"]),
        ("Does my voice echo in here?", "needs_input", None),
    ],
)
def test_a_tool_needs_no_builder(question, status, value, planner, bedroom, ontology, monkeypatch):
    for function in (skirting_board, swappable, echoes):
        monkeypatch.setitem(TOOLS, function.__name__, Tool(function.__name__, "scene", function, quotes=False))
    request, context = Request(question, question), Context(Scene(bedroom, ontology))
    answer = Runner(request, context, lambda _: None).answer(planner.plan(request, context))
    assert (answer.status, answer.value) == (status, value)


def test_every_intent_leads_somewhere(ontology):
    dealt_with = {*CONVERSATIONAL, *REFUSALS, "advise", "judge", "check"}
    assert not [intent for intent in ontology.intents.keys() - dealt_with if not builder(intent)]
