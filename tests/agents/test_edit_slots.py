import pytest

from roomwise.agents.planner.parser import Parser
from roomwise.agents.planner.slots import BUILDERS
from roomwise.agents.planner.slots.edits import supposition
from roomwise.errors import BadInput
from roomwise.models.intents import IntentModel
from roomwise.rooms.scene import Scene
from roomwise.tools.editing import changes_for
from roomwise.tools.findings import Context


@pytest.fixture(scope="module")
def parse(ontology):
    return Parser(ontology, frozenset(IntentModel.load().everyday)).parse


@pytest.mark.parametrize(
    ("text", "intent", "phrase"),
    [
        ("suppose the walls were navy", "what-if", "paint the walls navy"),
        ("how about swapping the desk and the dresser?", "what-if", "swap the desk and the dresser"),
        ("would removing the chair help?", "what-if", "remove the chair"),
        ("could I pull the bed forward 6 inches?", "what-if", "move the bed 15 cm forward"),
        ("what if the desk was 20 cm wider", "what-if", "make the desk 1.4 m × 60 cm"),
        ("what if the bed faced the window", "what-if", "turn the bed to face the window"),
        ("shift the bed a foot to the right", "edit", "move the bed 30 cm to the right (as on the plan)"),
        ("can you take the chair out?", "edit", "remove the chair"),
        ("I moved the desk next to the door", "edit", "move the desk next to the door"),
        ("rotate the chair 45° clockwise", "edit", "turn the chair 45° clockwise"),
        ("remove the desk and add an armchair", "edit", "remove the desk and add an armchair"),
        ("buy a mirror and hang it above the dresser", "edit", "add a mirror above the dresser"),
        ("swap the chair for a green velvet one", "edit", "replace the chair with a green velvet one"),
        (
            "paint the walls light grey and the ceiling white",
            "edit",
            "paint the walls light grey and the ceiling white",
        ),
    ],
)
def test_words_become_changes(parse, ontology, bedroom, text, intent, phrase):
    plan = BUILDERS["edit"](parse(text))
    assert plan.intent == intent
    assert changes_for(Context(Scene(bedroom, ontology)), plan.steps[0].arguments["edits"])[1] == phrase


@pytest.mark.parametrize(
    ("text", "op", "rest"),
    [
        (
            "if I moved the bed 30 cm left, how far would it be from the desk?",
            "move",
            "how far would the bed be from the desk?",
        ),
        ("would it feel cosier if I added a rug?", "add", "would it feel cosier?"),
        ("how much floor would be free without the desk?", "remove", "how much floor would be free?"),
        ("what happens if I get rid of the desk", "remove", ""),
    ],
)
def test_a_supposition_leaves_its_question(parse, text, op, rest):
    (edit,), remainder = supposition(parse(text))
    assert (edit.op, remainder) == (op, rest)


@pytest.mark.parametrize(
    "text",
    [
        "don't move the bed",
        "where should I put the desk?",
        "tell me if the bed is blue",
        "if I stand at the door, what is on my left?",
        "would a blue sofa go with a red rug?",
        "should I paint the walls white or grey?",
        "make the room cosier",
    ],
)
def test_other_sentences_change_nothing(parse, text):
    assert supposition(parse(text)) is None and BUILDERS["edit"](parse(text)) is None


def test_an_absurd_count_is_bad_input(parse):
    with pytest.raises(BadInput, match="count"):
        BUILDERS["edit"](parse("add 500 chairs"))
