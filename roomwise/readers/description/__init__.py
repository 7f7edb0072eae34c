"""Reads a room from a description in plain English. docs/descriptions.md says what is understood."""

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.ontology import Ontology
from roomwise.readers.description.bans import bans
from roomwise.readers.description.draft import SOURCE, Draft
from roomwise.readers.description.grammar import parse
from roomwise.readers.description.merge import Merge
from roomwise.readers.description.reference import Ambiguous
from roomwise.readers.opinions import remarks
from roomwise.rooms.model import Room

__all__ = ["SOURCE", "Ambiguous", "describe", "read_description"]


def describe(text: str, room: Room, ontology: Ontology) -> Room:
    """The room with what the text says merged in; the same room if it says nothing.

    Raises Ambiguous if the text changes one of several objects without saying which, and BadInput for a size that
    is absurd or whose unit can't be told.
    """
    if len(text) > limits.DESCRIPTION_CHARS:
        raise TooLarge(f"A description can be at most {limits.DESCRIPTION_CHARS:,} characters long.")
    draft = Draft(room, ontology)
    Merge(draft, parse(text, ontology)).run()
    return draft.finish()


def read_description(text: str, ontology: Ontology) -> Room:
    """The room that the text describes. Raises BadInput if it describes none."""
    if not text.strip():
        raise BadInput("The description is empty.")
    blank = Room(source=SOURCE, surveyed=())
    room = describe(text, blank, ontology)
    if room is blank:
        raise BadInput("The text says nothing about a room; give its type, its size or what is in it.")
    type = ontology.room_type_of(room.type)
    said = {"banned": bans(text), "remarks": tuple(sorted(set(remarks(text, ontology))))}
    return room.model_copy(update={"name": type.label if type else room.name, **said})
