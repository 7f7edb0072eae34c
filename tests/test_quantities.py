import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwise.quantities import find

FT, IN = 0.3048, 0.0254


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4 x 3 m", (4, 3)),
        ("4mx3m", (4, 3)),
        ("3,5 × 4,25 metres", (3.5, 4.25)),
        ("2,400 mm", (2.4,)),
        ("2,400 m", (2.4,)),
        ("2.400 mm", (2.4,)),
        ("1m80", (1.8,)),
        ("2 m by 90 cm", (2, 0.9)),
        (".5 m", (0.5,)),
        ("-3 m by 4 m", (-3, 4)),
        ("12' by 10'6\"", (12 * FT, 10.5 * FT)),
        ("12’ x 10’ 6”", (12 * FT, 10.5 * FT)),
        ("12′-6″", (12.5 * FT,)),
        ("5 ft. 6 in.", (5.5 * FT,)),
        ("five foot six", (5.5 * FT,)),
        ("5 feet and 6 inches", (5.5 * FT,)),
        ("a 55-inch TV", (55 * IN,)),
        ("30 1/2 in", (30.5 * IN,)),
        ("2½ m", (2.5,)),
        ("two and a half metres", (2.5,)),
        ("a metre and a half", (1.5,)),
        ("half a metre", (0.5,)),
        ("a metre", (1,)),
        ("two point four meters", (2.4,)),
        ("a hundred and twenty-five cm", (1.25,)),
        ("twelve by ten feet", (12 * FT, 10 * FT)),
        ("a 12-by-10-foot room", (12 * FT, 10 * FT)),
        ("3 m square", (3, 3)),
    ],
)
def test_lengths(text, values):
    (found,) = find(text)
    assert (found.kind, found.values) == ("length", pytest.approx(values))
    assert found.system


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("12 m2", "area", 12),
        ("12,5m²", "area", 12.5),
        ("12sqm", "area", 12),
        ("1,200 sq. ft", "area", 1200 * FT**2),
        ("twenty square metres", "area", 20),
        ("1,100 lumens", "lumens", 1100),
        ("2700K", "kelvin", 2700),
        ("a couple of chairs", "number", 2),
        ("a pair of lamps", "number", 2),
        ("half a dozen plants", "number", 6),
        ("two tall lamps", "number", 2),
        ("2 in the corner", "number", 2),
        ("-2 chairs", "number", 2),
        ("4 x chairs", "number", 4),
    ],
)
def test_other_kinds(text, kind, value):
    (found,) = find(text)
    assert (found.kind, found.values) == (kind, pytest.approx((value,)))


@pytest.mark.parametrize(
    ("text", "axes"),
    [
        ("2 m wide and 90 cm deep", ("width", "depth")),
        ("a height of 2.4 m", ("height",)),
        ("W120 x D60 x H75 cm", ("width", "depth", "height")),
        ("width: 2 m, depth: 1 m", ("width", "depth")),
        ("4 m in length", ("length",)),
        ("4 m long and 3 wide with a desk", ("length", "width")),
        ("140 wide", ("width",)),
    ],
)
def test_axes(text, axes):
    assert [found.axes for found in find(text)] == [axes]


def test_a_size_with_no_unit_stays_as_typed():
    text = "a bed, 160x200, and a rug"
    (found,) = find(text)
    assert (text[found.start : found.end], found.values, found.system) == ("160x200", (160, 200), None)


def test_a_count_after_a_length_is_not_its_inches():
    assert [found.kind for found in find("12 x 10 ft 2 chairs")] == ["length", "number"]


@pytest.mark.parametrize("text", ["a sofa", "a foot stool", "half the wall", "walls #334455"])
def test_no_quantity(text):
    assert find(text) == []


@given(st.lists(st.sampled_from([*"12.,'\"x-/½² am", "ft", "half", "and", "wide", "sq", "point", "two"])).map("".join))
def test_any_text_gives_ordered_spans(text):
    edges = [edge for found in find(text) for edge in (found.start, found.end)]
    assert edges == sorted(edges)
