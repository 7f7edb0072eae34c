def test_floor_is_covered_once_and_not_by_a_rug(judge):
    table = {"label": "table", "center": [2, 2, 0.4], "size": [2, 2, 0.8]}
    chair = {"label": "chair", "center": [2, 2, 0.4], "size": [0.5, 0.5, 0.8]}
    rug = {"label": "rug", "center": [2, 2, 0], "size": [3, 3, 0.01]}
    finding = judge("not-crowded", table, chair, rug)
    assert (finding.value, finding.assumptions) == (0.25, [])


def test_a_described_room_names_its_guesses(judge):
    finding = judge("not-crowded", "sofa", surveyed=[])
    assert finding.assumptions == ["a typical size for the sofa", "no furniture beyond what was mentioned"]
    assert judge("not-crowded", surveyed=[]).missing == "the furniture"


def test_roominess_depends_on_the_room_type(judge):
    assert judge("roomy-medium", type="bedroom", area=14).polarity == "positive"
    assert judge("roomy-large", type="living room", area=14).polarity == "negative"
    assert judge("roomy-any", type="bedroom") is None


def test_an_assumed_height_is_not_judged(judge):
    assert judge("high-ceiling", height=2.4, basis={"height": "assumed"}).missing == "the ceiling height"


def test_density_leaves_out_fittings(judge):
    assert judge("few-objects", "radiator", "stool", "stool", area=20).value == 1
