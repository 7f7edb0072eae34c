"""The table of formats. To read a new one, write its `read` function and give it a row here."""

import re
from collections.abc import Callable
from typing import NamedTuple

from roomwise import extras
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.readers import models3d, room_file, roomplan, sweethome
from roomwise.readers.file import File
from roomwise.rooms.model import Room

Reader = Callable[[File, Ontology], list[Room]]

ACCEPTED = "a room file, a RoomPlan scan (JSON), a Sweet Home 3D home or a description in plain text"
_REDRAW = "trace it in Sweet Home 3D and give the .sh3d, or describe the room in words"


class Format(NamedTuple):
    matches: Callable[[File], bool]
    read: Reader


def _refuse(what: str, instead: str = f"give {ACCEPTED}") -> Reader:
    def read(file: File, ontology: Ontology) -> list[Room]:
        raise BadInput(f"this is {what}, which Roomwise doesn't read as a room; {instead}")

    return read


def _description(file: File, ontology: Ontology) -> list[Room]:
    from roomwise.readers.description import read_description  # no other format needs its grammar

    return [read_description(file.text, ontology)]


def _scan(file: File, ontology: Ontology) -> list[Room]:
    with extras.needed("vision"):
        from roomwise.readers import scan

        return scan.read(file, ontology)


def _broken(file: File, ontology: Ontology) -> list[Room]:
    raise BadInput(f"not a valid {file.suffix[1:].upper()} file; if it describes a room in words, name it .txt")


def _is_json(file: File) -> bool:
    return file.begins(r'\{(?!\\rtf)|\[\s*([\[\]{"]|[-\d.]+\s*[,\]]\s*([-\d]|$)|$)|"\w+"\s*:|(//.*\n\s*)+[\[{]')


def _is_xml(file: File) -> bool:
    return file.begins(r"<[?!a-zA-Z]")


def _is_table(file: File) -> bool:
    """By its name, or by a header of bare column names that has a size or a position among them."""
    header = r'(?i)(?=.*\b(width|depth|x)"?[,;\t])("?[a-z_]+"?[,;\t]){2,}"?[a-z_]+"?\r?\n'
    return file.suffix in (".csv", ".tsv") or file.begins(header)


def _holds(file: File, *endings: str) -> bool:
    return any(entry.lower().endswith(endings) for entry in file.entries)


# The first row that matches wins. Content decides; a name counts only where the content says nothing.
FORMATS = (
    Format(lambda f: bool({"Home.xml", "Home"} & {*f.entries}), sweethome.read_archive),
    Format(lambda f: _is_xml(f) and f.xml.tag == "home", sweethome.read_xml),
    Format(lambda f: _is_json(f) and roomplan.is_scan(f.json), roomplan.read),
    Format(models3d.is_model, _scan),
    Format(_is_json, room_file.read),
    Format(lambda f: f.begins("ISO-10303-21") or _holds(f, ".ifc"), _refuse("an IFC model", _REDRAW)),
    Format(lambda f: f.begins(r"(999\s.*\s+)*0\s+SECTION\s|AutoCAD Binary DXF"), _refuse("a DXF drawing", _REDRAW)),
    Format(lambda f: f.begins(rb"AC10\d\d"), _refuse("a DWG drawing", _REDRAW)),
    Format(
        lambda f: b"SketchUp Model" in f.data[:64].replace(b"\0", b"") and b"\0" in f.data[:64],
        _refuse("a SketchUp (SKP) model", _REDRAW),
    ),
    Format(lambda f: f.is_picture, _refuse("a photo or picture", "describe the room in words, or give a scan")),
    Format(lambda f: f.begins(b"%PDF-"), _refuse("a PDF", _REDRAW)),
    Format(
        lambda f: _holds(f, "[content_types].xml", "mimetype") or f.begins(rb"\{\\rtf|\xd0\xcf\x11\xe0"),
        _refuse("an office document", "save a description as plain text"),
    ),
    Format(lambda f: f.begins(b"PK\x03\x04|\x1f\x8b"), _refuse("an archive with no Sweet Home 3D home", "unpack it")),
    Format(lambda f: f.begins(r"```\w*\s*[\[{<]"), _refuse("a Markdown code block", "remove the ``` lines")),
    Format(_is_xml, _refuse("XML other than a Sweet Home 3D home")),
    Format(_is_table, _refuse("a CSV table", "add it as a catalogue, or list the furniture in a room file (JSON)")),
    Format(lambda f: f.suffix in (".json", ".xml", ".sh3d"), _broken),
    Format(lambda f: bool(re.search(r"[\x00-\x08\x0e-\x19]", f.head)), _refuse("an unknown kind of file")),
    Format(lambda f: True, _description),
)
