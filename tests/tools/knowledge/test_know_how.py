import re

import pytest

from roomwise.tools import TOOLS
from roomwise.tools.findings import Constraints
from roomwise.tools.knowledge.terms import Tip
from roomwise.units import Units


def look_up(context, question):
    return TOOLS["lookup"](context, {"question": question})[0]


def tips(context, request, general=False):
    return [finding.text for finding in TOOLS["tip_for"](context, {"request": request, "general": general})]


def test_a_guideline_comes_with_its_range_and_source(within):
    finding = look_up(within(), "how high do I hang a picture?")
    assert (finding.value, finding.unit) == ([1.42, 1.52], "m")
    assert finding.source_url


def test_the_readers_units_come_first(within):
    assert "36 in (91 cm)" in look_up(within(units=Units("imperial")), "how wide should a main walkway be?").text


def test_wheelchair_rules_wait_to_be_asked_for(within):
    assert "wheelchair" not in look_up(within(), "how wide should a door be?").text
    assert "wheelchair" in look_up(within(), "how wide should a door be for a wheelchair?").text


@pytest.mark.parametrize("question", ["how do I bake bread?", "how do I clean a leather couch?", "", "???"])
def test_nothing_near_is_admitted(within, question):
    assert look_up(within(), question).missing


@pytest.mark.parametrize("rules", [Constraints(no_paint=True), Constraints(renting=True), Constraints(budget=0)])
def test_constraints_rule_tips_out(within, rules):
    question = "which wall should be the accent wall?"
    assert "accent colour on the wall" in look_up(within(), question).text
    assert "accent colour on the wall" not in look_up(within(constraints=rules), question).text


def test_the_rooms_type_settles_an_open_question(within):
    for type, word in (("bedroom", "bed"), ("living room", "seat")):
        assert word in tips(within({"name": "room", "type": type}), "what size rug should I get?", general=True)[0]


@pytest.mark.parametrize(
    ("request_", "word"),
    [
        ("what can I use instead of a headboard?", "In place of a headboard"),
        ("where could my bicycle live in the lounge?", "bike"),
        ("the suspended ceiling is grim, ideas?", "lay-in panels"),
        ("stumped by this mantelpiece", "mantel"),
    ],
)
def test_a_subject_that_is_named_calls_up_its_tip(within, request_, word):
    assert word in tips(within({"name": "room"}), request_)[0]


def test_metric_and_imperial_figures_agree(ontology):
    metres = {"cm": 0.01, "m": 1, "in": 0.0254, "ft": 0.3048}
    text = " ".join(tip.text for tip in ontology.terms(Tip).values())
    pairs = re.findall(r"([\d.]+) (c?m) \([^)]*?([\d.]+) (in|ft)\)", text)
    assert len(pairs) > 40
    for metric, unit, imperial, other in pairs:
        assert float(metric) * metres[unit] == pytest.approx(float(imperial) * metres[other], rel=0.1)


def test_a_tip_for_a_particular_case_waits_for_that_case(within):
    plain, long = (tips(within(), f"how would you arrange my {room}?") for room in ("lounge", "long lounge"))
    assert "long room" in long[0]
    assert not any("long room" in text for text in plain)
