"""Turns a file that isn't a room into triples. To read a new sort, give its module a row here."""

from importlib import import_module

from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.readers import ifc, models3d
from roomwise.readers.file import File
from roomwise.readers.sources.base import Destination, Imported

__all__ = ["SORTS", "Destination", "Imported", "read", "sort_of"]

# Each has `matches(file, ontology) -> bool` and `read(file, destination) -> Imported`. The first that matches wins.
SORTS = ("rdf", "feedback", "catalogue", "document")


def sort_of(file: File, ontology: Ontology) -> str | None:
    if models3d.format_of(file) or ifc.matches(file):  # many are text, and may be named as if they were prose
        return None
    return next((sort for sort in SORTS if import_module(f"{__name__}.{sort}").matches(file, ontology)), None)


def read(file: File, sort: str, destination: Destination) -> Imported:
    if sort not in SORTS:
        raise BadInput(f"'{sort[:40]}' is no sort of file. Choose from: room, {', '.join(SORTS)}")
    imported: Imported = import_module(f"{__name__}.{sort}").read(file, destination)
    return imported
