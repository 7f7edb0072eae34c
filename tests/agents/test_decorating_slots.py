import pytest

from roomwise.agents.planner.parser import Parser
from roomwise.agents.planner.slots import BUILDERS
from roomwise.tools.decorating.brief import Given

GREY_WALLS = [Given(thing="wall", colour="grey")]


@pytest.fixture(scope="module")
def parser(ontology):
    return Parser(ontology, frozenset())


@pytest.mark.parametrize(
    ("question", "tool", "expected"),
    [
        ("what curtains go with grey walls?", "pick_colour", {"thing": "curtains", "beside": GREY_WALLS}),
        ("my walls are grey, what colour rug?", "pick_colour", {"thing": "rug", "beside": GREY_WALLS}),
        ("pick a dramatic feature wall colour", "pick_colour", {"thing": "accent wall", "moods": ["bold"]}),
        ("a shade of grey for a nursery", "pick_colour", {"thing": "wall", "family": "grey", "room_type": "nursery"}),
        ("what wood goes with walnut?", "pick_colour", {"family": "wood", "beside": [Given(colour="walnut")]}),
        ("sage or rust for the cushions?", "weigh_colours", {"thing": "cushion", "colours": ["sage", "rust"]}),
        ("would dark green walls work?", "weigh_colours", {"thing": "wall", "colours": ["dark green"]}),
        ("does mustard go with teal?", "weigh_colours", {"colours": ["mustard"], "beside": [Given(colour="teal")]}),
        ("suggest a palette for a calm bedroom", "suggest_palette", {"moods": ["calm"]}),
        ("which metal goes with oak?", "pair_materials", {"material": "oak", "family": "metal"}),
    ],
)
def test_a_colour_question_fills_its_slots(parser, question, tool, expected):
    (step,) = BUILDERS["pick-colour"](parser.parse(question)).steps
    assert step.tool == tool
    assert {name: step.arguments[name] for name in expected} == expected


def test_restyling_needs_a_style(parser):
    assert BUILDERS["restyle"](parser.parse("make it nicer")) is None
    (step,) = BUILDERS["restyle"](parser.parse("is this room mid-century?")).steps
    assert step.arguments["style"] == "mid-century-modern" and step.arguments["whether"]
