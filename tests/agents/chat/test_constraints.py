import pytest

from roomwise.agents.chat import constraints
from roomwise.agents.chat.constraints import CHEAP
from roomwise.agents.planner import Planner
from roomwise.models.encoder import Encoder
from roomwise.models.intents import IntentModel
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Constraints
from tests.agents.chat.conftest import LOUNGE

IMPROVE = "What can I do to improve it?"
SOFA = {"keep": {"sofa-1"}}


@pytest.fixture(scope="module")
def read(ontology):
    parser, scene = Planner(ontology, Encoder(), IntentModel.load()).parser, Scene(Room.of(LOUNGE), ontology)

    def read(text, passing=False, **known):
        return constraints.read(text, Constraints(**known), parser, scene, passing).model_dump(exclude_defaults=True)

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We're renting.", {"renting": True}),
        ("It’s a rental", {"renting": True}),
        ("I live in a dorm", {"renting": True}),
        ("My landlord won't let me drill", {"renting": True}),
        ("How do I brighten my rented flat?", {"renting": True}),
        ("Ideas for my dorm", {"renting": True}),
        ("What can I do as a renter?", {"renting": True}),
        ("How do I add colour, since we can't paint?", {"no_paint": True}),
        ("How do I add colour when I can't paint?", {"no_paint": True}),
        ("Can't paint the walls", {"no_paint": True}),
        ("Painting isn't allowed", {"no_paint": True}),
        ("I only want to use what I already have", {"budget": 0}),
        ("I have no budget", {"budget": 0}),
        ("I'm broke, what can I do?", {"budget": 0}),
        ("Money is tight.", {"budget": CHEAP}),
        ("Please keep it cheap", {"budget": CHEAP}),
        ("I can't afford a new sofa", {"budget": CHEAP}),
        ("The sofa stays.", SOFA),
        ("Don't move the couch", SOFA),
        ("Leave the sofa alone", SOFA),
        ("I want to keep the sofa", SOFA),
        ("Make it cosier but keep the sofa", SOFA),
        ("rental, tight budget, sofa stays", {"renting": True, "budget": CHEAP, **SOFA}),
        ("I hate yellow", {"unwanted": {"yellow"}}),
    ],
)
def test_what_users_say_of_their_own_case_lasts(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "how do I hang a picture without holes?",
        "ideas for a dorm",
        "dorm decor",
        "is a cheap futon comfortable?",
        "Is my cheap sofa too big?",
        "cheap ways to make a room look expensive",
        "How can renters add colour without painting?",
        "I wonder how people decorate with no money",
        "Should I keep the rug?",
        "What if I couldn't paint?",
        "If we were renting, what would you do?",
        "My sister is renting and can't paint",
        "We used to rent",
        "The rug looks cheap",
        "I don't want it to look cheap",
        "I bought a cheap lamp",
        "I broke the table",
        "I keep my books on the table",
        "The walls aren't painted",
        "I love the look of velvet sofas",
        "Here's what I've got so far",
        "I just moved out of the dorms",
        "There are no holes in the wall",
    ],
)
def test_questions_and_remarks_leave_nothing_behind(read, text):
    assert read(text) == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("How do I add colour without painting?", {"no_paint": True}),
        ("Cheap ways to make it cosy?", {"budget": CHEAP}),
        ("How do I open it up without moving the sofa?", SOFA),
        ("Should I keep the sofa?", {}),
    ],
)
def test_the_terms_of_a_question_hold_for_its_answer(read, text, expected):
    assert read(text, passing=True) == expected


@pytest.mark.parametrize(
    ("known", "text"),
    [
        ({"renting": True}, "We're not renting any more"),
        ({"no_paint": True}, "Actually, we can paint"),
        ({"budget": 0}, "Money is no object"),
        ({"keep": {"sofa-1"}}, "I don't need to keep the sofa"),
    ],
)
def test_a_constraint_can_be_lifted(read, known, text):
    assert read(text, **known) == {}


def changes(answer):
    return [change for advice in answer.advice for change in advice.changes]


@pytest.mark.parametrize(
    ("statement", "question", "breaks"),
    [
        ("We're renting.", "How can I make it brighter?", lambda change: "wall_color" in change.fields),
        ("I have no budget.", "How can I make it cosier?", lambda change: change.op == "add"),
        ("The sofa stays.", IMPROVE, lambda change: change.target == "sofa-1"),
    ],
)
def test_a_constraint_holds_in_later_advice(say, statement, question, breaks):
    free = [say(question, room="lounge", chat="free"), say("Anything else?", chat="free")]
    assert any(breaks(change) for answer in free for change in changes(answer))
    bound = [say(statement, "How wide is the rug?", question, room="lounge"), say("Anything else?")]
    assert bound[0].status == "answered"
    assert not any(breaks(change) for answer in bound for change in changes(answer))


def test_a_question_binds_its_own_answer_and_no_later_one(say):
    plain = say("How can I make it cosier?", room="lounge", chat="plain")
    thrifty = say("How can I make it cosier without spending anything?", room="lounge")
    assert all(advice.cost == 0 for advice in thrifty.advice)
    assert any(advice.cost for advice in plain.advice)
    assert say("How can I make it cosier?").advice == plain.advice


@pytest.mark.parametrize("message", ["I hate plants", "No more rugs", "We can paint", "I don't like lamps"])
def test_a_wish_is_no_fact_about_the_room(workspace, say, message):
    before = workspace.room("lounge")
    say(message, room="lounge")
    assert workspace.room("lounge") == before


def test_the_budget_follows_the_user_to_another_room(say):
    say("I have no budget.", room="lounge")
    assert all(advice.cost == 0 for advice in say("How can I make it cosier?", room="bedroom").advice)
