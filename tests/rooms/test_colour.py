import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomwise.ontology.terms import Colour
from roomwise.rooms import colour

codes = st.binary(min_size=3, max_size=3).map(lambda rgb: "#" + rgb.hex())


@pytest.mark.parametrize("text", ["#8E1D1F", "8e1d1f", " #8e1d1f "])
def test_a_hex_is_read_however_it_is_written(text, ontology):
    assert colour.hex_of(text, ontology) == "#8e1d1f"


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("Gray", "grey"),
        ("off white", "off-white"),
        ("navy blue", "navy"),
        ("teracotta", "terracotta"),
        ("#fff", "ffffff"),
    ],
)
def test_spellings_of_one_colour_agree(text, same, ontology):
    assert colour.hex_of(text, ontology) == colour.hex_of(same, ontology) is not None


@pytest.mark.parametrize("base", ["sage", "oak", "pink", "grey"])
def test_modifiers_move_a_colour_the_way_they_say(base, ontology):
    def lab(text):
        return colour.lab(colour.hex_of(text, ontology))

    order = [lab(f"{modifier} {base}").lightness for modifier in ("very dark", "dark", "", "pale")]
    assert order == sorted(order)
    assert lab(f"warm {base}").b > lab(base).b > lab(f"cool {base}").b


@pytest.mark.parametrize("text", ["", "dark", "patterned", "wall", "#12"])
def test_what_is_no_colour_has_no_hex(text, ontology):
    assert colour.hex_of(text, ontology) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("#8e1d1f", "dark red"),
        ("#5b5443", "olive brown"),
        ("#d9c7a9", "beige"),
        ("#d0d0d0", "light grey"),
        ("#008080", "teal"),
        ("#000000", "black"),
        ("duck egg", "duck egg"),
    ],
)
def test_plain_names(text, name, ontology):
    assert colour.name_of(text, ontology) == name


@pytest.mark.parametrize(
    ("text", "word", "called"),
    [
        ("navy", "blue", True),
        ("#1f3a93", "blue", True),
        ("#8e1d1f", "red", True),
        ("#8e1d1f", "dark red", True),
        ("#202c4c", "navy", True),
        ("charcoal", "gray", True),
        ("walnut", "brown", True),
        ("sage green", "sage", True),
        ("tartan", "Tartan", True),
        ("sky blue", "navy", False),
        ("#8e1d1f", "blue", False),
        ("white", "black", False),
        ("#808080", "green", False),
    ],
)
def test_is_called(text, word, called, ontology):
    assert colour.is_called(text, word, ontology) is called


@given(codes)
def test_lab_round_trips(code):
    assert colour.from_lab(*colour.lab(code)) == code


@given(code=codes)
def test_a_colour_answers_to_its_own_name(code, ontology):
    assert colour.is_called(code, colour.name_of(code, ontology), ontology)


def test_conversions_match_reference_values():
    assert colour.lch("#ff0000") == pytest.approx((53.24, 104.55, 40.0), abs=0.05)
    assert colour.hsv("#5b5443").hue == pytest.approx(42.5)
    assert colour.reflectance("#777777") == pytest.approx(0.184, abs=0.001)
    assert colour.hue("#808283") is None


def test_reflectance_follows_a_paint_makers_figures(data):
    with (data / "text" / "colour-names" / "paints-dulux.csv").open(encoding="utf-8") as file:
        paints = list(csv.DictReader(file))[::20]
    errors = [abs(100 * colour.reflectance(paint["hex"]) - float(paint["lrv"])) for paint in paints]
    assert sum(errors) / len(errors) < 4


def test_every_colour_belongs_to_a_basic_family(ontology):
    basic = {term.id for term in ontology.colours.values() if term.basic}
    assert len(basic) == 12
    assert all(term.family and set(term.family) <= basic for term in ontology.colours.values())


@pytest.mark.parametrize("word", ["dark", "light", "wall", "drab", "leather", "coffee", "fern", "vomit"])
def test_everyday_and_crude_words_are_not_colours(word, ontology):
    assert ontology.lexicon.lookup(word, Colour) is None
