import json

import pytest

from benchmarks.advice import verdict
from roomwise.errors import BadInput
from roomwise.rooms.changes import Change, apply
from roomwise.rooms.model import Room
from roomwise.tools.advice.remedies import remedies_for
from roomwise.tools.constraints import allowed

TYPED = {"type": "living room", "surveyed": [], "wall_color": "grey", "objects": [{"label": "sofa", "color": "navy"}]}


def pieces(findings):
    return [finding.advice for finding in findings if finding.advice]


def changes(findings):
    return [change for piece in pieces(findings) for change in piece.changes]


def test_the_tight_walkway_is_widened_and_the_cost_is_named(advise, bedroom):
    findings = advise(bedroom, quality="calm")
    first = pieces(findings)[0]
    assert "25 cm towards the window: the walkway goes from 38 cm to 63 cm" in first.text
    assert "nothing else gets worse" not in first.text
    assert "77 cm" in first.text
    assert {change.target for change in first.changes} == {"bed-1", "nightstand-1"}
    assert any(finding.value == 0.38 for finding in findings)
    assert [finding.text for finding in findings if finding.missing] == ["What lamps do you have?"]


def test_advice_holds_alone_and_together_for_every_quality(advise, bedroom, ontology):
    for quality in ontology.qualities:
        findings = [finding for finding in advise(bedroom, quality=quality) if finding.advice]
        costs = [finding.advice.cost for finding in findings]
        assert costs == sorted(costs)
        assert not any("{" in finding.text for finding in findings)
        checked = [finding for finding in findings if finding.advice.changes]
        for group in [*([finding] for finding in checked), checked]:
            sent = [Change.model_validate(json.loads(json.dumps(change.model_dump()))) for change in changes(group)]
            assert verdict(bedroom, sent, [f.criterion for f in group], quality) == (True, True), quality


@pytest.mark.parametrize(
    "rules", [{"budget": 0}, {"renting": True}, {"keep": {"bed-1"}}, {"unwanted": {"rug", "lamp", "green"}}]
)
@pytest.mark.parametrize("quality", ["well-designed", "bright"])
def test_constraints_are_obeyed(advise, context, bedroom, rules, quality):
    findings = advise(bedroom, rules, quality=quality)
    assert pieces(findings)
    assert allowed(changes(findings), context(bedroom, **rules))
    assert all(piece.cost <= rules.get("budget", 4) for piece in pieces(findings))


def test_it_says_when_the_constraints_leave_nothing(advise, bedroom):
    findings = advise(bedroom, {"keep": {"bed-1", "wardrobe-1"}}, criteria=["route"], ops=["move"])
    assert [finding.text for finding in findings] == ["I found nothing that helps within what you've ruled out."]


def test_a_rug_gets_a_size_a_colour_and_a_place_in_the_readers_units(advise, bedroom):
    (rug,) = pieces(advise(bedroom, {"units": "imperial"}, adding=["rug"]))
    assert "5 × 8 ft" in rug.text
    assert "under the foot of the bed" in rug.text
    assert rug.palette[0].hex == rug.changes[0].fields["color"]
    assert rug.palette[0].hex in rug.text


def test_a_rug_that_is_too_small_is_resized_not_doubled(advise, bedroom):
    mat = Change(op="add", fields={"label": "rug", "center": [1.78, 1.1, 0.005], "size": [0.9, 0.6, 0.01], "yaw": 0})
    assert [(c.op, c.target) for c in changes(advise(apply(bedroom, [mat]), adding=["rug"]))] == [("set", "rug-1")]


def test_what_stands_on_a_piece_moves_with_it(advise, bedroom):
    lamp = Change(op="add", fields={"label": "table lamp", "center": [3.1, 3.2, 0.75], "size": [0.3, 0.3, 0.5]})
    moved = {c.target: c.fields["center"] for c in changes(advise(apply(bedroom, [lamp]), criteria=["route"], most=1))}
    assert moved["table-lamp-1"][:2] == moved["nightstand-1"][:2] == [3.35, 3.2]


def test_an_empty_room_gets_its_essentials_placed(advise, context, bedroom):
    empty = bedroom.model_copy(update={"objects": ()})
    scene = context(apply(empty, changes(advise(empty)))).scene
    assert scene.of("bed")
    assert scene.of("clothes-storage")
    assert all(thing.box for thing in scene.objects)


def test_a_typed_room_gets_conditional_advice_with_no_invented_places(advise):
    findings = advise(Room.of(TYPED), quality="cosy")
    assert len(pieces(findings)) == 3
    assert any(piece.text.startswith("If ") for piece in pieces(findings))
    assert not any("center" in change.fields for change in changes(findings))


def test_wanted_things_come_first(advise, bedroom):
    wishing = bedroom.model_copy(update={"wanted": ("mirror",)})
    assert [change.fields["label"] for change in changes(advise(wishing, most=1))] == ["mirror"]


def test_about_limits_the_advice(advise, bedroom):
    assert all("desk" in finding.text for finding in advise(bedroom, about=["desk"]) if not finding.missing)


def test_anchoring_is_advice_with_no_changes(advise, bedroom):
    (piece,) = pieces(advise(bedroom, criteria=["child-tip"], most=1))
    assert piece.text.startswith("Anchor the wardrobe and the dresser")
    assert piece.changes == []


def test_every_criterion_has_a_remedy(ontology):
    assert [id for id, criterion in ontology.criteria.items() if not remedies_for(ontology, criterion)] == []


@pytest.mark.parametrize("arguments", [{"quality": "zany"}, {"criteria": ["nope"]}, {"most": 0}, {"ops": ["burn"]}])
def test_bad_arguments_are_refused(advise, bedroom, arguments):
    with pytest.raises(BadInput):
        advise(bedroom, **arguments)
