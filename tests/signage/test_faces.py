"""Contrast, sizes and the rules on them."""

import pytest

from roomwise.errors import BadInput
from roomwise.kg.signs import Face
from roomwise.readers.file import File
from roomwise.signage.designs import Candidate
from roomwise.signage.sizes import read_sizes
from roomwise.tools.signage import rules


def svg(name, plate, ink):
    body = f'<rect width="9" height="9" fill="{plate}"/><path d="M2 7 4 2 7 7z" fill="{ink}"/>'
    return File(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'.encode(), f"{name}.svg")


def test_contrast_is_the_luminance_ratio_and_unknown_without_a_plate():
    faces = Candidate.read("x", [svg("a", "#fff", "#000"), svg("b", "#777", "#fff"), svg("c", "none", "#000")]).faces
    assert [face.contrast for face in faces] == [pytest.approx(21, abs=0.1), pytest.approx(4.48, abs=0.05), None]


def test_a_table_of_sizes_overrides_the_options():
    table = File(b"Meaning;Letter height (mm);mounting_height;tactile\nWay out;25;55 in;yes\n", "sizes.csv")
    assert read_sizes([table], ["lift", "way_out"], {"letter_height": "2in"}) == {
        "lift": {"letter_height": 0.0508},
        "way_out": {"letter_height": 0.025, "mounting_height": 1.397, "tactile": True},
    }


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("meaning,letter height\nlift,50", "line 2: the letter height '50' needs to be one length with its unit"),
        ("meaning,letter height\nlift,-5 mm", "one length"),
        ("meaning,letter height\ncafe,5 cm", "no artwork for 'cafe'"),
        ("meaning,width\nlift,5 cm", "the column 'width'"),
    ],
)
def test_sizes_are_never_guessed(table, message):
    with pytest.raises(BadInput, match=message):
        read_sizes([File(table.encode(), "sizes.csv")], ["lift"], {})


@pytest.mark.parametrize(
    ("sizes", "marks"),
    [
        ({}, ""),
        ({"letter_height": 0.05}, ""),  # which rule holds depends on how high it is
        ({"mounting_height": 0.9}, "-"),
        ({"letter_height": 0.015875, "mounting_height": 1.5, "viewing_distance": 1.8}, "++"),  # 5/8 in
        ({"letter_height": 0.06, "mounting_height": 2.2}, "+~"),
        ({"letter_height": 0.06, "mounting_height": 2.2, "viewing_distance": 6}, "+-"),  # it takes 66 mm
        ({"letter_height": 0.06, "mounting_height": 3.2}, "+-"),
        ({"letter_height": 0.06, "mounting_height": 1.2192, "tactile": True}, "+-"),  # 48 in
    ],
)
def test_the_rules_are_checked_only_where_sizes_are_known(ontology, sizes, marks):
    found = list(rules.check(Face(meaning="lift", **sizes), ontology))
    assert sorted({"positive": "+", "neutral": "~", "negative": "-"}[one.polarity] for one in found) == list(marks)
    assert all("ADA" in one.source for one in found)
