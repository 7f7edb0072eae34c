import pytest

from roomwise.tools.colour import wheel


@pytest.mark.parametrize("rotation", [0, 100, 345])
@pytest.mark.parametrize(
    ("hues", "span", "scheme"),
    [
        ([], 0, "neutral"),
        ([0, 10], 10, "monochromatic"),
        ([0, 20, 44], 44, "analogous"),
        ([0, 10, 185], 185, "complementary"),
        ([0, 150, 210], 210, "split-complementary"),
        ([0, 120, 240], 240, "triadic"),
        ([0, 90, 180, 270], 270, "square"),
        ([0, 60, 120], 120, "mixed"),
    ],
)
def test_span_and_scheme_ignore_where_the_circle_starts(hues, span, scheme, rotation):
    turned = [(hue + rotation) % 360 for hue in hues]
    assert wheel.scheme_of(turned) == scheme
    assert wheel.span(turned) == pytest.approx(span)


@pytest.mark.parametrize(("hues", "name"), [([355, 5], "i"), ([20, 200], "I"), ([0, 40, 80], "V"), ([0, 80, 220], "Y")])
def test_the_narrowest_template_that_fits_is_chosen(hues, name):
    template, misfit = wheel.best_template(hues, [1] * len(hues))
    assert (template.name, misfit) == (name, 0)


def test_hues_all_round_the_wheel_fit_no_template():
    assert wheel.best_template(range(0, 360, 45), [1] * 8)[1] > 5
