"""Sweet Home 3D homes: a .sh3d archive, or the Home.xml from inside one."""

from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.readers.storey import rooms_of
from roomwise.readers.sweethome.java import to_xml
from roomwise.readers.sweethome.levels import storeys
from roomwise.rooms.model import Room


def read_xml(file: File, ontology: Ontology) -> list[Room]:
    return rooms_of(storeys(file.xml, ontology), file.stem)


def read_archive(file: File, ontology: Ontology) -> list[Room]:
    home = file.entry("Home.xml").xml if "Home.xml" in file.entries else to_xml(file.entry("Home").data)
    return rooms_of(storeys(home, ontology), file.stem)
