import pytest

from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.colour import scheme
from roomwise.tools.criteria import check
from roomwise.tools.findings import Context


@pytest.fixture
def judge(ontology):
    def judge(criterion, colours, **fields):
        objects = [{"label": label, "color": color} for label, color in colours.items()]
        scene = Scene(Room.of({"area": 16, "objects": objects, **fields}), ontology)
        [finding] = check(Context(scene), ontology.criteria[criterion])
        return finding

    return judge


def test_the_example_bedroom_is_analogous(bedroom, ontology):
    scene = Scene(bedroom, ontology)
    [finding] = check(Context(scene), ontology.criteria["hue-span"])
    assert 43 <= finding.value <= 44
    assert scheme(scene) == "analogous"
    assert "an analogous scheme" in finding.text
    assert [swatch.of for swatch in finding.palette] == ["bed", "wardrobe", "desk", "dresser", "chair"]
    assert finding.assumptions == []


def test_greys_have_no_hue(judge):
    finding = judge("hue-span", {"sofa": "#7f8084", "armchair": "#aa2222", "desk": "#000000"})
    assert (finding.value, [swatch.hue for swatch in finding.palette].count(None)) == (0, 2)
    assert "neutral scheme" in judge("hue-span", {"sofa": "grey", "desk": "white"}).text


def test_the_worst_pair_is_named(judge):
    finding = judge("hue-clash", {"rug": "red", "curtains": "teal", "sofa": "terracotta"})
    assert finding.polarity == "negative"
    assert all(words in finding.text for words in ("red rug", "teal curtains", "179° apart"))
    assert sorted(finding.objects) == ["curtains-1", "rug-1"]
    assert finding.assumptions == ["typical shades for the colours given by name"]


def test_a_small_dash_of_contrast_is_no_clash(judge):
    assert judge("hue-clash", {"sofa": "teal", "cushion": "red"}).polarity == "positive"


def test_wood_clashes_with_nothing(judge):
    assert judge("hue-clash", {"sofa": "blue", "desk": "pine"}, floor_color="oak").polarity == "positive"


def test_walls_outweigh_a_cushion(judge):
    assert judge("ou-heat", {"cushion": "blue"}, wall_color="terracotta").polarity == "positive"
    cool = judge("ou-heat", {"cushion": "terracotta"}, wall_color="blue")
    assert (cool.polarity, "the blue walls" in cool.text, "cushion" in cool.text) == ("negative", True, False)


@pytest.mark.parametrize("criterion", ["hue-span", "ou-heat", "ou-harmony", "hue-clash", "matsuda", "muted-colours"])
def test_one_small_colour_says_nothing_of_the_room(criterion, judge):
    assert judge(criterion, {"cushion": "red", "sofa": None}).missing == "the colours"


def test_reflectance_rules(judge):
    assert judge("lrv-contrast", {}, wall_color="white", floor_color="walnut").polarity == "positive"
    assert judge("lrv-contrast", {}, wall_color="white", floor_color="cream").polarity == "negative"
    assert judge("lrv-walls", {}, type="office", wall_color="navy").polarity == "negative"


def test_sixty_thirty_ten(judge):
    mixed = {"sofa": "navy", "rug": "navy", "curtains": "navy", "armchair": "mustard"}
    assert judge("60-30-10", mixed, wall_color="white").polarity == "positive"
    assert judge("60-30-10", dict.fromkeys(mixed, "white"), wall_color="white").polarity == "negative"
