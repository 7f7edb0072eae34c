import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwise.tools.colour import activity, heat, pair_harmony, palette_score, weight
from roomwise.tools.colour.perception import ou_luo, universal

codes = st.binary(min_size=3, max_size=3).map(lambda rgb: "#" + rgb.hex())


def test_black_and_white_score_as_the_formulas_give_by_hand():
    assert ou_luo("#000000", "#ffffff") == pytest.approx(0.392 - 0.127 + 0.29, abs=0.02)
    assert universal("#000000", "#ffffff") == pytest.approx(0.423 + 0.240 + 0.4 - 0.231, abs=0.002)


@given(codes, codes)
def test_pair_harmony_is_symmetric_and_bounded(one, other):
    assert pair_harmony(one, other) == pytest.approx(pair_harmony(other, one))
    assert -1.6 < pair_harmony(one, other) < 1.6


def test_shades_of_one_hue_beat_strong_opposites():
    assert palette_score(["#dce8f2", "#8fb0cc", "#3f6a9e"]) > 0 > palette_score(["#cc0000", "#008000", "#6600aa"])


def test_the_three_factors_order_colours_as_people_do():
    assert heat("#cc4400") > 0 > heat("#808080") == pytest.approx(-0.5)
    assert heat("#808080") > heat("#3388cc")
    assert weight("#111111") > 0 > weight("#eeeeee")
    assert activity("#ff0000") > 0 > activity("#77706a")
