"""A designer's questions on a whole library: judging many rooms, photos, shares, feedback and big catalogues."""

import pytest

from roomwise import Roomwise, limits
from roomwise.agents.planner.graph.judging import judging
from roomwise.ontology import shipped
from roomwise.workspace import Upload

FEEDBACK = b"""Room,Client,Comment
loft,Ann,I hate the rug. The lighting is awful.
loft,Ravi,The bed is uncomfortable.
den,Mei,I love the sofa.
"""


def room(name, type, project, width, *objects, complexity=None):
    photo = {"id": name.encode().hex().zfill(16), "name": "a.jpg", "width": 9, "height": 9}
    return {
        "name": name,
        "type": type,
        "project": project,
        "outline": [[0, 0], [width, 0], [width, 4], [0, 4]],
        "openings": [{"kind": "door", "start": [0.1, 0], "end": [0.9, 0]}],
        "objects": [{"label": label, "center": [x, y, 0.3], "size": [w, d, 0.6]} for label, x, y, w, d in objects],
        "photos": [photo | {"ratings": [{"dimension": "complexity", "score": complexity}]}] if complexity else [],
    }


@pytest.fixture(scope="module")
def roomwise(tmp_path_factory):
    with Roomwise(tmp_path_factory.mktemp("library")) as roomwise:
        roomwise.add(
            room("loft", "bedroom", "Alder", 5, ("bed", 3, 2, 1.4, 2), complexity=0.8),
            room("nook", "bedroom", "Birch", 2, ("cabinet", 0.85, 1.5, 1.7, 0.5), ("desk", 1, 3, 1, 0.5)),
            room("den", "living room", "Alder", 6, ("sofa", 3, 2, 2, 0.9), complexity=0.3),
            room("wash", "bathroom", "Alder", 3),
            Upload("feedback.csv", FEEDBACK),
        )
        yield roomwise


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Which rooms have photos?", ["den", "loft"]),
        ("Which bedrooms don't have a photo yet?", ["nook"]),
        ("Which room looks busiest?", "loft"),
        ("Which room looks the least busy?", "den"),
        ("Which rooms have narrow walkways?", ["nook"]),
        ("How many bedrooms have problems with walkways?", 1),
        ("Which bedroom feels most cramped?", "nook"),
        ("Which rooms are empty?", ["wash"]),
        ("Which projects have no bathroom?", ["Birch"]),
        ("What percentage of bedrooms have a desk?", 0.5),
        ("What is the range of floor areas in my rooms?", [8, 24]),
        ("How many rooms of each type are there?", ["bathroom", "bedroom", "living room"]),
        ("Which room do clients like least?", ["loft"]),
        ("Which client is the least happy?", ["Ann", "Ravi"]),
        ("Who complained about the lighting?", ["Ann"]),
    ],
)
def test_a_designers_question(roomwise, question, value):
    assert roomwise.ask(question, remember=False).value == value


@pytest.mark.parametrize(
    "question",
    [
        "What makes bedrooms feel cosy?",
        "Which rooms have a bright rug?",
        "Which rooms have a rug?",
        "Which rooms have a lamp that is bright?",
        "Which room is biggest?",
        "Is the bedroom cosy?",
    ],
)
def test_other_questions_judge_no_rooms(question):
    assert not judging(question, shipped())


@pytest.mark.parametrize(
    ("words", "lacking"),
    [("glare on the screen", True), ("no glare", False), ("a focal point", False), ("no focal point", True)],
)
def test_to_have_a_fault_is_to_fail_its_rule(words, lacking):
    assert judging(f"Which rooms have {words}?", shipped()).lacking is lacking


def test_a_follow_up_narrows_the_rooms_that_were_picked(roomwise):
    chat = roomwise.ask("Which rooms have narrow walkways?").chat
    assert roomwise.ask("Which of those have a bed?", chat=chat).value == []


def test_products_past_the_listed_rows_are_tried_for_fit_and_for_their_currency(monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_ROWS", 3)
    rows = [f"A{n} table,£{100 + n},{600 + n},600" for n in range(5)] + ["Zed table,$90,60,60"]
    with Roomwise() as roomwise:
        roomwise.add(room("study", "office", None, 3, ("chair", 2, 3, 0.5, 0.5)))
        roomwise.add(Upload("tables.csv", "\n".join(["name,price,width_cm,depth_cm", *rows]).encode()))
        assert roomwise.ask("Which tables would fit in the study?").value == ["Zed table"]
        assert "different currencies" in roomwise.ask("average price of tables in the catalogue").text
