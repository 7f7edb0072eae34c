"""The table of formats. To read a new one, write its `read` function and give it a row here."""

import re
from collections.abc import Callable
from typing import NamedTuple

from roomwise import extras
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.readers import ifc, isolated, models3d, photos, room_file, roomplan, sweethome, usd
from roomwise.readers.file import File
from roomwise.rooms.model import Room

Reader = Callable[[File, Ontology], list[Room]]

_ACCEPTED = (
    "a room file, a RoomPlan scan (JSON or USDZ), a mesh or point cloud, an IFC model, a Sweet Home 3D home, a photo "
    "or a description in plain text"
)
_REDRAW = "trace it in Sweet Home 3D and give the .sh3d, or describe the room in words"
_AS_IFC = "export it as IFC, with its rooms"
_AS_MESH = "export it as GLB or OBJ"
_AS_POINTS = "export it as PLY"


class Format(NamedTuple):
    matches: Callable[[File], bool]
    read: Reader


def _refuse(what: str, instead: str = f"give {_ACCEPTED}") -> Reader:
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


def _usd(file: File, ontology: Ontology) -> list[Room]:
    capture = isolated.run(usd.capture, file, "USD")
    return roomplan.rooms_in(capture, file.stem, ontology) if capture else _scan(file, ontology)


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


def _is_revit(file: File) -> bool:
    return file.begins(b"\xd0\xcf\x11\xe0") and "BasicFileInfo".encode("utf-16-le") in file.data


def _holds(file: File, *endings: str) -> bool:
    return any(entry.lower().endswith(endings) for entry in file.entries)


# The first row that matches wins. Content decides; a name counts only where the content says nothing.
FORMATS = (
    Format(lambda f: bool({"Home.xml", "Home"} & {*f.entries}), sweethome.read_archive),
    Format(lambda f: _is_xml(f) and f.xml.tag == "home", sweethome.read_xml),
    Format(lambda f: _is_json(f) and roomplan.is_scan(f.json), roomplan.read),
    Format(ifc.matches, ifc.read),
    Format(usd.matches, _usd),
    Format(models3d.is_model, _scan),
    Format(_is_json, room_file.read),
    Format(
        lambda f: f.begins(r"(999\s++.*+\s++)*+0\s+SECTION\s|AutoCAD Binary DXF"),
        _refuse("a DXF drawing", f"export its 3D model as IFC, {_REDRAW}"),
    ),
    Format(lambda f: f.begins(rb"AC10\d\d"), _refuse("a DWG drawing", f"export its 3D model as IFC, {_REDRAW}")),
    Format(
        lambda f: b"SketchUp Model" in f.data[:64].replace(b"\0", b"") and b"\0" in f.data[:64],
        _refuse("a SketchUp (SKP) model", "export it as GLB, OBJ or IFC"),
    ),
    Format(_is_revit, _refuse("a Revit (RVT) model", _AS_IFC)),
    Format(lambda f: f.suffix in (".pln", ".pla"), _refuse("an Archicad model", _AS_IFC)),
    Format(
        lambda f: _holds(f, ".ifcxml") or (_is_xml(f) and f.xml.tag.lower().endswith(("ifcxml", "iso_10303_28"))),
        _refuse("an ifcXML model", "export it as plain IFC"),
    ),
    Format(lambda f: f.begins("Kaydara FBX|; FBX ") or _holds(f, ".fbx"), _refuse("an FBX model", _AS_MESH)),
    Format(lambda f: _is_xml(f) and f.xml.tag.endswith("COLLADA"), _refuse("a COLLADA (DAE) model", _AS_MESH)),
    Format(lambda f: f.begins(rb"BLENDER[-_\d]") or f.suffix == ".blend", _refuse("a Blender file", _AS_MESH)),
    Format(lambda f: f.begins(b"3D Geometry File Format"), _refuse("a Rhino (3DM) model", _AS_MESH)),
    Format(lambda f: f.begins(b"ASTM-E57"), _refuse("an E57 point cloud", _AS_POINTS)),
    Format(lambda f: f.begins(b"LASF"), _refuse("a LAS or LAZ point cloud", _AS_POINTS)),
    Format(lambda f: f.suffix in (".xyz", ".pts", ".ptx"), _refuse("a list of bare points", _AS_POINTS)),
    Format(lambda f: f.suffix in (".spz", ".splat", ".ksplat", ".sog"), _refuse("a file of packed splats", _AS_POINTS)),
    Format(lambda f: f.is_picture, photos.read),
    Format(lambda f: f.is_video, _refuse("a video", "give photos of the room, or rate the video")),
    Format(lambda f: f.begins(b"%PDF-"), _refuse("a PDF", _REDRAW)),
    Format(
        lambda f: _holds(f, "[content_types].xml", "mimetype") or f.begins(rb"\{\\rtf|\xd0\xcf\x11\xe0"),
        _refuse("an office document", "save a description as plain text"),
    ),
    Format(lambda f: f.begins(b"PK\x03\x04|\x1f\x8b"), _refuse("an archive with no home or model in it", "unpack it")),
    Format(lambda f: f.begins(r"```\w*\s*[\[{<]"), _refuse("a Markdown code block", "remove the ``` lines")),
    Format(_is_xml, _refuse("XML other than a Sweet Home 3D home")),
    Format(_is_table, _refuse("a CSV table", "add it as a catalogue, or list the furniture in a room file (JSON)")),
    Format(lambda f: f.suffix in (".json", ".xml", ".sh3d", ".ifc", *models3d.ENDINGS), _broken),
    Format(lambda f: bool(re.search(r"[\x00-\x08\x0e-\x19]", f.head)), _refuse("an unknown kind of file")),
    Format(lambda f: True, _description),
)
