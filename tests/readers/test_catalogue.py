import io

import pytest
from openpyxl import Workbook

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.kg.terms import plain
from roomwise.ontology import shipped
from roomwise.ontology.triples import local_name
from roomwise.readers import figures, tables
from roomwise.readers.file import File
from roomwise.readers.sources import Destination, catalogue


def read(data, name="shop.csv"):
    file = File(data.encode() if isinstance(data, str) else data, name)
    imported = catalogue.read(file, Destination("urn:shop", name, shipped(), None, list))
    nodes = {}
    for triple in imported.triples:
        node = nodes.setdefault(triple.subject.value, {"iri": triple.subject.value})
        node[local_name(triple.predicate.value)] = plain(triple.object)
    return list(nodes.values()), imported.notes


def size(product):
    return [product.get(axis) for axis in ("width", "depth", "height")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [";", "\t", "|"])
def test_a_table_is_read_however_it_was_saved(encoding, separator):
    text = "Spring list;;;\r\n\r\nSKU;NAME ;Price;Width (cm)\r\n;;;\r\n007; Café table ;1.299,50 €;80,5\r\n"
    (product,), notes = read(text.replace(";", separator).encode(encoding))
    said = [product[key] for key in ("id", "label", "price", "currency", "width", "line")]
    assert (said, notes) == (["007", "Café table", 1299.5, "EUR", 0.805, 5], [])


@pytest.mark.parametrize(
    ("cell", "price"),
    [("$1,299", 1299), ("1 299,50 kr", 1299.5), ("49,-", 49), ("CHF 1'200.00", 1200), ("10-20", None), ("POA", None)],
)
def test_prices(cell, price):
    assert figures.price(cell) == price


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Width (in);depth_cm;HeightMM", "50;60;1.100", [1.27, 0.6, 1.1]),
        ("width;depth;height", '31 1/2";60 cm;0,75 m', [0.8001, 0.6, 0.75]),
        ("Size", "120x60x75 cm", [1.2, 0.6, 0.75]),
        ("Dimensions (H x W x D, cm)", "75 x 120 x 60", [1.2, 0.6, 0.75]),
        ("length;width;height;unit", "1200;600;750;mm", [1.2, 0.6, 0.75]),
        ("Diameter in cm", "90", [0.9, 0.9, None]),
    ],
)
def test_units_come_from_headings_or_cells(header, cells, expected):
    (product,), notes = read(f"name;{header}\nOak desk;{cells}\n")
    assert (size(product), notes, product.get("sizeBasis")) == (expected, [], None)


def test_a_missing_unit_is_a_stated_guess_or_a_refusal():
    (sofa, _), (note,) = read("name,width,height\nSofa,80,34\nDesk,48,30\n")
    assert (sofa["width"], sofa["sizeBasis"]) == (2.032, "assumed") and "inches" in note
    with pytest.raises(BadInput, match="no unit"):
        read("name,width\nSofa,80\nDesk,1200\n")


def test_faults_are_reported_by_line():
    products, notes = read("id,name,price\n1,Sofa,5\n2,,5\n3,Desk,ask\n4,Bed,1,2\n1,Sofa,5\n1,Stool,5\n")
    assert [product["label"] for product in products] == ["Sofa", "Desk", "Stool"]
    assert [note.split(":")[0] for note in notes[1:]] == ["line 3", "line 4", "line 5", "line 7"]


def test_any_table_imports_and_keeps_its_columns():
    (first, _), _ = read("Supplier,Lead time,Zip\nAcme,12,01234\nBolt,3,99999\n")
    assert (first["label"], first["leadTime"], first["zip"]) == ("Acme", 12, "01234")


def test_a_part_is_not_the_thing_itself():
    products, _ = read("name,category\nCover for sofa,Sofas\nChest of 3 drawers,\nNORD,Sofas & armchairs\n")
    kinds = [None, shipped().kind_of("chest of drawers").label, "seating"]
    assert [product.get("categoryName") for product in products] == kinds


def test_an_iri_survives_a_new_price_and_order():
    (sofa, _), (_, again) = read("name,price\nSofa,5\nBed,6\n")[0], read("name,price\nBed,6\nSofa,9\n")[0]
    assert sofa["iri"] == again["iri"]


def test_every_sheet_is_read_with_what_its_formats_show():
    book, data = Workbook(), io.BytesIO()
    for sheet, name in ((book.active, "Sofa"), (book.create_sheet("Beds"), "Bed")):
        sheet.append(["id", "name", "price", "width (m)"])
        sheet.append([len(name), name, 99.5, 1.625])
        sheet["A2"].number_format, sheet["C2"].number_format = "0000", '"£"#,##0.00'
    book.save(data)
    products, _ = read(data.getvalue(), "shop.xlsx")
    assert [(p["id"], p["currency"], p["width"]) for p in products] == [("0004", "GBP", 1.625), ("0003", "GBP", 1.625)]
    with pytest.raises(BadInput):
        read(data.getvalue()[:900], "shop.xlsx")


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 2)
    with pytest.raises(TooLarge):
        tables.read(File(b"name\na\nb\nc\n", "a.csv"))
