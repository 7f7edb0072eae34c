import pytest


def test_the_lumen_method(judge):
    finding = judge("lux-home-bedroom", "bed", {"label": "ceiling light", "lumens": 3200})
    assert (finding.value, finding.polarity) == (100, "positive")
    assert "typical bulbs in the lamps" not in finding.assumptions
    assert "typical bulbs in the lamps" in judge("lux-home-bedroom", "bed", "ceiling light").assumptions


def test_unlisted_lights_are_not_darkness(judge):
    assert judge("lux-home-bedroom", "bed").missing == "the lamps"
    assert judge("lux-home-bedroom", "bed", "table lamp", surveyed=[]).missing == "the ceiling light"
    assert judge("lux-home-bedroom", "bed", "table lamp").polarity == "negative"


def test_a_lamp_lights_the_desk_only_when_it_is_near(judge):
    def light(x):
        lamp = {"label": "desk lamp", "center": [x, 1, 0.95], "size": [0.2, 0.2, 0.4]}
        return judge("lux-work", {"label": "desk", "center": [1, 1, 0.375], "size": [1.2, 0.6, 0.75]}, lamp)

    assert (light(1.4).polarity, light(3.5).polarity) == ("positive", "negative")


def test_colour_temperature_is_weighted_by_output(judge):
    lamps = [{"label": "lamp", "kelvin": 6000, "lumens": 900}, {"label": "lamp", "kelvin": 2000, "lumens": 100}]
    assert judge("pas-warm-light", *lamps).value == 5600
    assert judge("pas-warm-light", "lamp").missing == "the colour of the bulbs"


def test_daylight(judge):
    window = {"kind": "window", "width": 2, "height": 1}
    assert judge("daylight", openings=[window]).value == pytest.approx(0.125)
    assert judge("daylight", openings=[{"kind": "door", "width": 1, "height": 2, "glazed": True}]).value == 0.125
    assert judge("daylight", openings=[{"kind": "door"}]).polarity == "negative"
    assert judge("daylight", openings=[{"kind": "window"}]).assumptions == ["a typical size for the windows"]
    assert judge("daylight").missing == "the windows"
    assert judge("daylight", openings=[window], area=None).missing == "the room's size"
    assert judge("daylight", openings=[window], type="bathroom") is None
