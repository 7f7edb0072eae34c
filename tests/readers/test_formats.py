import io
import json
import zipfile

import pytest

from benchmarks.readers import files, mismatches
from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import read, read_path


def zipped(name, content="x"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


REFUSED = {
    "is empty": b" \n",
    "not valid JSON.*line 1": b'{"objects": [{"label": "bed"',
    "not valid JSON": b'"objects": [{"label": "bed"}]}',
    "nested too deeply": b"[" * 100_000,
    "given twice": b'{"area": 9, "area": 12}',
    "not a room": b'{"name": "left-pad", "version": "1.0"}',
    "no room in it": b"[]",
    "not valid XML": b"<home><room></home>",
    "entities": b'<!DOCTYPE home [<!ENTITY a "b">]><home name="&a;"/>',
    "XML other than": b"<svg/>",
    "damaged": zipped("Home.xml")[:40],
    "Home entry": zipped("Home", b"\xac\xed\x00\x05sr\x00"),
    "archive with no": zipped("notes.txt"),
    "Revit.*IFC": b"\xd0\xcf\x11\xe0" + "BasicFileInfo".encode("utf-16-le"),
    "ifcXML.*plain IFC": b"<ifcXML/>",
    "FBX.*GLB or OBJ": b"Kaydara FBX Binary  \0",
    "E57.*PLY": b"ASTM-E57\x01\0",
    "LAS.*PLY": b"LASF\0\0",
    "DXF.*IFC": b"  0\r\nSECTION\r\n  2\r\nHEADER",
    "DWG": b"AC1032\0\0",
    "SKP": b"\xff\xfe\xff\x0e" + "SketchUp Model".encode("utf-16-le"),
    "picture is damaged": b"\xff\xd8\xff\xe0\0\x10JFIF",
    "PDF": b"%PDF-1.7",
    "code block": b"```json\n{}\n```",
    "CSV": b"label,width,depth\nbed,1.6,2\n",
    "office document": zipped("[Content_Types].xml"),
    "unknown kind": b"\x7fELF\x02\x01\x01\0\0",
    "save the file as UTF-8": '{"name": "Café", "area": 9}'.encode("cp1252"),
    "more than 50 levels": b"[" * 51 + b"]" * 51,
    "a video": b"\0\0\0\x18ftypmp42",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_is_one_line_that_names_the_file_and_the_cause(cause, ontology):
    with pytest.raises(BadInput, match=f"^upload.txt: .*{cause}") as refusal:
        read(REFUSED[cause], r"C:\plans\upload.txt", ontology)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("name", ["den", "den.txt", "den.sh3d", "den.csv"])
def test_content_decides_the_format(name, ontology):
    [room] = read(b'{"area": 9}', name, ontology)
    assert (room.name, room.source, room.project, room.area) == ("den", name, None, 9)


def test_prose_is_a_description_unless_it_claims_to_be_json(ontology):
    text = b"[Draft] My bedroom has a bed and a desk."
    assert len(read(text, "mine.md", ontology)[0].objects) == 2
    with pytest.raises(BadInput, match="not a valid JSON"):
        read(text, "mine.json", ontology)


def test_the_rooms_of_one_file_get_distinct_names_and_one_project(ontology):
    bedroom = {"objects": [{"label": "bed"}]}
    rooms = [bedroom, {"name": "Bedroom #1"}, bedroom, {"name": "Den"}, {"name": "den"}, {"area": 4}]
    read_back = read(json.dumps(rooms).encode(), "flat.json", ontology)
    assert [room.name for room in read_back] == ["Bedroom 2", "Bedroom #1", "Bedroom 3", "Den", "den 2", "Room"]
    assert {room.project for room in read_back} == {"flat"}


def test_paths_that_cannot_be_read(tmp_path, ontology, monkeypatch):
    with pytest.raises(BadInput, match=r"^gone\.json: no such file"):
        read_path(tmp_path / "gone.json", ontology)
    with pytest.raises(BadInput, match="is a folder"):
        read_path(tmp_path, ontology)
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    (tmp_path / "big.json").write_text('{"area": 9}')
    with pytest.raises(TooLarge, match=r"^big\.json: "):
        read_path(tmp_path / "big.json", ontology)


def test_an_archive_is_unpacked_only_up_to_the_limit(ontology, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(TooLarge, match="unpacks to more than"):
        read(zipped("Home.xml", " " * 100_000), "home.sh3d", ontology)


def test_every_real_scan_and_plan_holds_what_it_was_counted_to_hold(data, ontology):
    wrong = {path.name: mismatches(read_path(path, ontology), expected) for path, expected in files(data)}
    assert len(wrong) >= 26
    assert {name: faults for name, faults in wrong.items() if faults} == {}
