from itertools import combinations

import pytest

from roomwise.errors import BadInput
from roomwise.rooms import colour
from roomwise.rooms.changes import apply
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.constraints import allowed
from roomwise.tools.decorating.lore import Mood, Pairing, Use
from roomwise.tools.findings import Constraints, Context
from roomwise.tools.trial import Trial


@pytest.fixture
def call(ontology):
    def call(tool, room=None, rules=None, **arguments):
        scene = Scene(room or Room(surveyed=()), ontology)
        lead, *rest = TOOLS[tool](Context(scene, constraints=Constraints(**rules or {})), arguments)
        return lead, [finding.advice for finding in rest if finding.advice]

    return call


def test_the_conventions_name_only_known_terms(ontology):
    for pairing in ontology.terms(Pairing).values():
        assert {*pairing.colour, *pairing.classic, *pairing.partner} <= ontology.colours.keys()
    for use in ontology.terms(Use).values():
        assert all(ontology.colours[id].decor for id in use.colour)
        assert {*use.kind, *use.beside, *use.instead} <= ontology.kinds.keys()
        assert {*use.material, *use.made} <= ontology.materials.keys()
    for mood in ontology.terms(Mood).values():
        assert set(mood.quality) <= ontology.qualities.keys() and set(mood.colour) <= ontology.colours.keys()


@pytest.mark.parametrize("given", ["grey", "navy", "brown", "sage", "mustard", "white", "#aa3355"])
def test_three_options_really_differ(call, given):
    lead, advice = call("pick_colour", thing="cushion", beside=[{"colour": given}])
    assert lead.value == [swatch.name for swatch in lead.palette] and len(advice) == 3
    assert all(colour.difference(a.hex, b.hex) > 15 for a, b in combinations(lead.palette, 2))
    assert all(one.palette[0].hex in one.text and not one.changes for one in advice)


def test_a_mood_steers_the_choice(call):
    def lightness(mood):
        return colour.lab(call("pick_colour", thing="wall", moods=[mood])[0].palette[0].hex).lightness

    assert lightness("bright") > 85 and lightness("bold") < 45


def test_a_family_narrows_the_field(call, ontology):
    greys, _ = call("pick_colour", thing="wall", family="grey", room_type="nursery")
    assert all("grey" in swatch.name and colour.lab(swatch.hex).lightness > 60 for swatch in greys.palette)
    woods, _ = call("pick_colour", family="wood", beside=[{"colour": "walnut"}])
    assert all(ontology.material_of(name).is_a("wood") for name in woods.value) and "brass" in woods.text


@pytest.mark.parametrize(
    ("one", "other", "works"),
    [("mustard", "teal", True), ("blue", "green", True), ("brown", "grey", True), ("red", "lime", False)],
)
def test_whether_two_colours_go(call, one, other, works):
    assert call("weigh_colours", colours=[one], beside=[{"colour": other}])[0].value is works


def test_with_nothing_to_match_there_is_no_verdict(call):
    assert call("weigh_colours", colours=["navy"], thing="wall")[0].value is None
    assert call("pick_colour", beside=[{"thing": "sofa"}])[0].missing


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("pick_colour", {"thing": "wall"}), ("suggest_palette", {}), ("restyle", {"style": "art deco"})],
)
@pytest.mark.parametrize("rules", [{}, {"renting": True}, {"budget": 1}, {"keep": {"bed-1"}, "unwanted": {"green"}}])
def test_advice_is_safe_and_allowed(call, bedroom, ontology, tool, arguments, rules):
    context = Context(Scene(bedroom, ontology), constraints=Constraints(**rules))
    _, advice = call(tool, bedroom, rules, **arguments)
    assert any(one.changes for one in advice)
    for one in advice:
        assert allowed(one.changes, context) and Trial(context, {}).attempt(one.changes).safe
        assert one.cost <= rules.get("budget", 4)


def test_a_tenant_is_offered_a_textile(call, bedroom):
    lead, advice = call("pick_colour", bedroom, {"renting": True}, thing="wall")
    assert "can't paint" in lead.text and "curtains" in lead.text
    assert all(apply(bedroom, one.changes).wall_color == bedroom.wall_color for one in advice)


def test_no_budget_buys_nothing(call, bedroom):
    lead, advice = call("pick_colour", bedroom, {"budget": 0}, thing="rug")
    assert len(lead.value) == 3 and not advice


def test_a_palette_keeps_what_it_is_built_around(call):
    lead, advice = call("suggest_palette", beside=[{"thing": "sofa", "colour": "pink"}])
    assert [swatch.share for swatch in lead.palette] == [0.6, 0.3, 0.1]
    assert lead.value[1] == "pink" and len(advice) == 2


def test_a_style_is_judged_only_on_what_is_known(call, bedroom):
    pieces = [("armchair", "beige", "wool"), ("rug", "cream", "sheepskin"), ("throw", "sage", "linen")]
    objects = [dict(zip(("label", "color", "material"), piece, strict=True)) for piece in pieces]
    nordic = Room.of({"wall_color": "white", "floor_material": "birch", "objects": objects})
    assert call("restyle", nordic, style="scandi", whether=True)[0].value is True
    assert call("restyle", nordic, style="art deco", whether=True)[0].value is False
    unknown, _ = call("restyle", Room.of({"objects": [{"label": "sofa"}]}), style="scandi", whether=True)
    assert unknown.value is None and unknown.missing


def test_unknown_names_are_bad_input(call):
    with pytest.raises(BadInput, match="not a style"):
        call("restyle", style="zorblax")
    with pytest.raises(BadInput, match="not a colour"):
        call("weigh_colours", colours=["zorblax"])
