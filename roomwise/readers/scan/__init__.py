"""Reads rooms from a point cloud or a mesh. docs/scans.md says how."""

from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.rooms.model import Room


def read(file: File, ontology: Ontology) -> list[Room]:
    from roomwise.readers.scan import files, survey  # these need the vision extra

    return survey.rooms(files.load(file), file.hints, ontology)
