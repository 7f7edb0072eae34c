import pytest

from roomwise.agents.planner.parser import Parser
from roomwise.agents.planner.slots import BUILDERS
from roomwise.tools import TOOLS
from roomwise.units import Units


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("Japandi", "Scandinavian"),
        ("credenza", "low cabinet"),
        ("analogous", "neighbours"),
        ("boucle", "looped"),
        ("nursery", "needs a cot"),
        ("cramped", "opposite of spacious"),
        ("birch", "kind of wood"),
    ],
)
def test_each_sort_of_term_is_explained(within, term, words):
    [finding] = TOOLS["define"](within(), {"terms": [term]})
    assert words in finding.text
    assert "model-written" in finding.source


def test_a_word_can_be_taken_as_a_colour(within):
    [wood] = TOOLS["define"](within(), {"terms": ["walnut"]})
    [shade] = TOOLS["define"](within(), {"terms": ["walnut"], "as_colour": True})
    assert "hardwood" in wood.text
    assert shade.value == shade.palette[0].hex


def test_an_unknown_word_is_admitted(within):
    [finding] = TOOLS["define"](within(), {"terms": ["table saw"]})
    assert finding.missing


def test_mattresses_are_told_apart_by_country(within):
    british, american, _ = TOOLS["typical_size"](within(units=Units("imperial")), {"kind": "king-size bed"})
    assert (british.value, american.value) == ([1.52, 1.98], [1.93, 2.03])
    assert "UK" in british.text
    assert "76 in wide" in american.text


def test_a_typical_size_is_not_the_rooms_own(within):
    room = {"name": "study", "objects": [{"label": "desk", "size": [1, 0.5, 1.1]}]}
    [finding] = TOOLS["typical_size"](within(room), {"kind": "desk", "dimension": "height"})
    assert finding.value == 0.74
    assert "typically" in finding.text


def test_the_bed_is_left_to_the_room(ontology):
    parser = Parser(ontology, frozenset())
    assert BUILDERS["define"](parser.parse("how wide is the bed?")) is None
    [step] = BUILDERS["define"](parser.parse("how wide is the average bed?")).steps
    assert step.arguments == {"kind": "bed", "dimension": "width"}
