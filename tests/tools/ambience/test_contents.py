import pytest


@pytest.mark.parametrize(
    ("criterion", "missing"),
    [("pools-of-light", "the lamps"), ("has-rug", "the soft furnishings"), ("has-plants", "the plants and pictures")],
)
def test_a_group_that_was_never_listed_is_unknown(criterion, missing, judge):
    assert judge(criterion, "sofa").missing == missing


def test_a_gap_counts_only_in_a_full_list_or_when_stated(judge):
    assert judge("has-rug", "sofa", "cushion").polarity == "negative"
    assert judge("has-rug", "sofa", "cushion", surveyed=[]).missing
    assert judge("has-rug", "sofa", surveyed=[], absent=["rug"]).polarity == "negative"


def test_a_partial_list_can_still_settle_a_count(judge):
    assert judge("pools-of-light", "floor lamp", "candle", surveyed=[]).polarity == "positive"
    assert judge("pools-of-light", "floor lamp", surveyed=[]).missing == "the lamps"
    assert judge("no-screens", "bed", "tv", surveyed=[]).polarity == "negative"
    assert judge("no-screens", "bed", surveyed=[]).missing


def test_a_scans_bare_table_may_be_the_desk(judge):
    assert judge("has-desk", "table").missing == "the kind of table"
    assert judge("has-desk", "coffee table").polarity == "negative"


def test_a_described_plural_is_given_no_number(judge):
    cushion = {"label": "cushion", "basis": {"count": "assumed"}}
    finding = judge("soft-textiles", cushion, cushion, "curtains", "throw", "throw")
    assert finding.text == "The room is softened by cushions, curtains and 2 throws."
    assert finding.assumptions == ["the number of cushions"]


def test_what_a_room_has_no_need_of_is_not_held_against_it(judge):
    assert judge("has-rug", "cushion", floor_material="carpet") is None
    assert judge("hearth", "sofa") is None
    assert judge("bedside-table", "sofa") is None


def test_seats_are_counted_by_person(judge):
    assert judge("company-seats", "sofa", "armchair").value == 4


def test_essentials(judge):
    assert "no fridge" in judge("essentials", "cooker", "kitchen sink", type="kitchen").text
    assert judge("essentials", "bed", "cabinet").missing == "the kind of cabinet"
    assert judge("essentials", "cooker", type="kitchen", surveyed=[]).missing
    assert judge("essentials", "cooker", "sink", "fridge", type="kitchen").polarity == "positive"


def test_materials_are_weighed_by_area(judge):
    def share(big, small):
        return judge("natural-materials", {"label": "wardrobe", "material": big}, {"label": "stool", "material": small})

    assert share("oak", "plastic").value > 0.8 > 0.2 > share("plastic", "oak").value
    assert judge("natural-materials", "wardrobe", {"label": "vase", "material": "oak"}).missing == "the materials"
