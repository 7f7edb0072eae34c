"""Two promises: a plain question reaches every tool, and a broad one draws on all that apply."""

import json

import pytest

from roomwise import Roomwise
from roomwise.tools import TOOLS
from roomwise.tools.registry import Tool
from roomwise.workspace import Upload
from tests.conftest import ROOT

QUESTIONS = {
    "advise": "How can I make it cosier?",
    "arrange": "It's a photo of my lounge: how should I arrange the furniture?",
    "attention": "What do people notice first?",
    "between": "What's between the bed and the wardrobe?",
    "check": "Is there enough room beside the bed?",
    "clearance": "How much space is there around the bed?",
    "compare": "Which is taller, the desk or the wardrobe?",
    "define": "What is an ottoman?",
    "direction": "Standing at the door and facing the bed, is the desk on my left or right?",
    "distance": "How far is the desk from the bed?",
    "find": "How many chairs are there?",
    "fit": "Would a 1.2 m sofa fit?",
    "ideas_for": "What can I do with the bare wall?",
    "identify": "What style is this?",
    "impressions": "How does it come across in the photo?",
    "judge": "What should I change?",
    "lay_out": "Where should the desk go?",
    "locate": "Where is the desk?",
    "look": "What colour is the bed?",
    "lookup": "How high should a picture hang?",
    "match": "Does the bed go with the walls?",
    "nearest": "What is closest to the bed?",
    "opinions": "What do guests complain about most?",
    "outline": "What shape is the room?",
    "pair_materials": "Which metal goes with oak?",
    "palette": "What is the colour scheme?",
    "pick_colour": "What colour should I paint the walls?",
    "products_for_advice": "How can I make it cosier?",
    "products_that_fit": "Which desks in my catalogue would fit in this room?",
    "query_graph": "Which rooms have a desk?",
    "relation": "Is the chair next to the desk?",
    "restyle": "Is this Scandinavian?",
    "search": "Search my catalogue for something to keep books in",
    "seats": "How many people can sit here?",
    "sentiment": 'Is this review positive? "The bed was lovely, but the lighting was grim."',
    "signs": "Which signs get confused?",
    "size": "How wide is the bed?",
    "stated": "What goes with oak?",
    "suggest_palette": "Suggest a colour palette",
    "testimony": "Is it cosy?",
    "tip_for": "How can I make it cosier?",
    "typical_size": "How big is a typical sofa?",
    "weigh_colours": "Would green cushions work?",
    "what_if": "What if I removed the desk?",
}
PHOTO = {
    "id": "0" * 16,
    "name": "a.jpg",
    "width": 4,
    "height": 3,
    "regions": [{"label": "bed", "box": [0, 0, 0.5, 0.5], "confidence": 0.9, "shows": "bed-1", "attention": 0.1}],
    "spots": [{"x": 0.3, "y": 0.3, "attention": 0.1, "region": 0}],
    "ratings": [{"dimension": "complexity", "score": 0.8}, {"dimension": "hominess", "score": 0.2}],
}


@pytest.fixture(scope="module")
def roomwise(tmp_path_factory):
    bedroom = json.loads((ROOT / "examples" / "bedroom.json").read_text())
    unplanned = {"name": "lounge", "type": "living room", "objects": [{"label": "sofa"}, {"label": "tv"}]}
    with Roomwise(tmp_path_factory.mktemp("store")) as roomwise:
        roomwise.add(bedroom | {"photos": [PHOTO]}, unplanned)
        roomwise.add(ROOT / "examples" / "catalogue.csv", Upload("notes.md", b"Oak goes well with linen."))
        roomwise.ask("I love the desk, but I hate the lighting.", "bedroom")
        yield roomwise


def test_every_tool_has_a_question():
    assert QUESTIONS.keys() == TOOLS.keys()


@pytest.mark.parametrize("tool", QUESTIONS)
def test_a_plain_question_reaches_it(roomwise, monkeypatch, tool):
    called, call = [], Tool.__call__
    monkeypatch.setattr(Tool, "__call__", lambda self, *rest: called.append(self.name) or call(self, *rest))
    roomwise.ask(QUESTIONS[tool], "lounge" if tool == "arrange" else "bedroom", remember=False)
    assert tool in called


@pytest.mark.parametrize(
    ("question", "more"),
    [
        ("Why doesn't it feel cosy?", set()),
        ("What do you think of my room?", {"layout"}),
        ("What should I change?", {"layout"}),
    ],
)
def test_a_broad_question_draws_on_all_that_apply(roomwise, question, more):
    answer = roomwise.ask(question, "bedroom", remember=False)
    read = {finding.tool for finding in answer.findings if finding.text in answer.text}
    assert read >= {"rules", "harmony", "sentiment", "gaze", "aesthetics"} | more
    assert answer.advice


def test_the_layout_is_applied_only_when_it_is_chosen(roomwise, bedroom):
    *moves, layout = roomwise.ask("What do you think of my room?", bedroom, chat="all").advice
    assert layout.replaces
    assert moves[0].text in (done := roomwise.ask("Do all of them", chat="all").text) and layout.text not in done
    roomwise.ask("What do you think of my room?", bedroom, chat="last")
    assert layout.text in roomwise.ask("Do the last one", chat="last").text


def test_quoted_words_are_read_and_not_kept(roomwise):
    answer = roomwise.ask("What's the sentiment of this: the rug is gorgeous but the wardrobe is hideous", "lounge")
    assert {finding.value: finding.polarity for finding in answer.findings} == {
        "rug": "positive",
        "wardrobe": "negative",
    }
    assert not answer.changes
