import pytest

from roomwise.rooms.changes import Change, apply
from roomwise.tools.constraints import allowed
from roomwise.tools.trial import Trial


def move(id, *center):
    return Change(op="set", target=id, fields={"center": center})


@pytest.fixture
def trial(context, bedroom, ontology):
    return Trial(context(bedroom), {ontology.criteria["route"]: 1.0})


def test_a_good_move_gains_and_owns_up_to_its_cost(trial):
    outcome = trial.attempt([move("bed-1", 2.03, 2.4, 0.3)])
    assert outcome.safe
    assert outcome.gain > 0
    assert (outcome.effects[0].criterion, outcome.effects[0].before, outcome.effects[0].after) == ("route", 0.38, 0.63)
    assert [finding.criterion for finding in outcome.worse] == ["desk-back"]


@pytest.mark.parametrize("center", [(1.2, 0.3, 0.4), (1.8, 2.4, 0.4), (2.9, -0.2, 0.4)], ids=["door", "bed", "wall"])
def test_a_fault_outside_the_target_is_unsafe(trial, center):
    assert not trial.attempt([move("dresser-1", *center)]).safe


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        (move("bed-1", 2, 2, 0.3), {"keep": {"bed-1"}}),
        (Change(op="set", fields={"wall_color": "#ffffff"}), {"no_paint": True}),
        (Change(op="set", fields={"floor_color": "#ffffff"}), {"renting": True}),
        (Change(op="add", fields={"label": "wall light"}), {"renting": True}),
        (Change(op="add", fields={"label": "sofa"}), {"budget": 2}),
        (Change(op="add", fields={"label": "runner"}), {"unwanted": {"rug"}}),
        (Change(op="set", target="bed-1", fields={"color": "#1b2a55"}), {"unwanted": {"blue"}}),
    ],
)
def test_constraints_forbid(context, bedroom, change, rules):
    assert allowed([change], context(bedroom))
    assert not allowed([change], context(bedroom, **rules))


def test_pinned_and_fixed_things_stay(context, bedroom):
    pin = Change(op="set", target="bed-1", fields={"pinned": True})
    room = apply(bedroom, [pin, Change(op="add", fields={"label": "radiator"})])
    assert not allowed([move("bed-1", 2, 2, 0.3)], context(room))
    assert not allowed([Change(op="remove", target="radiator-1")], context(room))
