"""The same facts, as Windows, spreadsheets and drawings write them."""

import unicodedata

import pytest

from benchmarks import samples
from roomwise import Roomwise, quantities
from roomwise.errors import BadInput
from roomwise.readers import figures, read, sentences, sources, tables
from roomwise.readers.file import File
from roomwise.signage.sizes import read_sizes
from roomwise.training.signs.photos import read_photos


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_description_is_read_however_it_was_saved(encoding, ontology):
    (room,) = read("A 4×3 m bedroom. There’s a bed.".encode(encoding), "a.txt", ontology)
    assert (room.floor_area, [item.label for item in room.objects]) == (12, ["bed"])


def test_accents_are_composed_and_one_remark_needs_no_list(ontology):
    (room,) = read(b'{"area": 9, "remarks": "Too dark."}', unicodedata.normalize("NFD", "café.json"), ontology)
    assert (room.name, room.remarks) == ("café", ("Too dark.",))


@pytest.mark.parametrize(
    ("text", "values"),
    [("1 200 mm wide", [(1.2,)]), ("4\xa0200 x 3 400 mm", [(4.2, 3.4)]), ("2 600 mm base cabinets", [(2,), (0.6,)])],
)
def test_millimetres_may_have_a_space_after_the_thousands(text, values):
    assert [found.values for found in quantities.find(text)] == [pytest.approx(each) for each in values]


@pytest.mark.parametrize(
    ("cell", "value"), [("3.999E+01", 39.99), ("3,999E+01", 39.99), ("1e-05", 1e-5), ("12E4", None)]
)
def test_exponents(cell, value):
    assert figures.number(cell, None) == value


def test_a_price_with_three_decimals_follows_its_column(ontology):
    file = File(b"name,price\nSofa,1299.000\nDesk,149.500\n", "a.csv")
    triples = sources.read(file, "catalogue", sources.Destination("urn:a", "a", ontology, None, list)).triples
    assert [float(t.object.value) for t in triples if t.predicate.value.endswith("price")] == [1299, 149.5]


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("name,price,width,weight,stock\n,€,in,kg,-\nSofa,5,80,40,2\n", "name,price (€),width (in),weight (kg),stock"),
        ("name,unit,currency\nRope,m,EUR\nCord,cm,EUR\n", "name,unit,currency"),
    ],
)
def test_a_row_of_units_joins_the_header(text, header):
    (table,) = tables.read(File(text.encode(), "a.csv"))
    assert table.header == header.split(",")


def test_sizes_of_signs_may_have_units_below_and_notes_beside():
    table = "Meaning;Letter height;Mounting height;Notes\n;mm;mm;\nlift;5,05E+01;2 100;by the stairs\n"
    sizes = read_sizes([File(table.encode(), "sizes.csv")], ["lift"], {})
    assert sizes == {"lift": {"letter_height": 0.0505, "mounting_height": 2.1}}


def test_boxes_of_signs_come_from_any_table():
    def boxes(rows):
        table = File(f"My boxes\n\nImage;Label;X0;Y0;X1;Y1\n{rows};;;;;\n".encode("utf-16"), "boxes.csv")
        return read_photos([File(samples.picture("PNG"), "hall.png"), table], ["lift"])[0].boxes

    assert boxes("hall.png;Lift;2,5;3;8;9\n") == [pytest.approx((2.5, 3, 8, 9))]
    with pytest.raises(BadInput, match=r"line 4: 1\.100 can be read in two ways"):
        boxes("hall.png;Lift;2;3;1.100;9\n")


@pytest.mark.parametrize(
    "text", ["999 " * 60, "ply\n" + "comment " * 60, "A" * 3_000, "a" + "\n" * 15_000 + "b"], ids=lambda text: text[:3]
)
def test_a_long_run_of_one_thing_is_no_room(text, ontology):
    """Each of these would keep a backtracking pattern busy for hours."""
    assert sources.sort_of(File(text.encode(), "a.txt"), ontology) is None
    with pytest.raises(BadInput, match="says nothing about a room"):
        read(text.encode(), "a.txt", ontology)


def test_a_long_run_of_stops_is_one_sentence():
    assert len(sentences.split("." * 500_000 + "x")) == 1


def test_half_a_character_in_a_question_does_no_harm(bedroom):
    with Roomwise() as roomwise:
        assert roomwise.ask("How many chairs are there? \udcc2", bedroom, chat="half").model_dump_json()
