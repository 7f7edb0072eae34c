"""What a reader of sources is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pyoxigraph import Triple

from roomwise import limits
from roomwise.kg.store import Record
from roomwise.models.encoder import Encoder
from roomwise.ontology import Ontology
from roomwise.rooms.model import Room


@dataclass(frozen=True)
class Destination:
    iri: str  # the start of the IRIs of the source's own nodes
    name: str
    ontology: Ontology
    encoder: Encoder
    knowledge: Callable[[], list[Triple]]  # what other sources lay over the ontology
    rooms: Callable[[], Sequence[Room]] = tuple  # those that are stored


@dataclass(frozen=True)
class Imported:
    type: str  # the kind of record to hold the triples
    triples: Sequence[Triple]
    summary: str  # "3,694 products"
    notes: Sequence[str] = ()  # each row that failed, by line, and each guess
    records: Sequence[Record] = ()  # of an export, in place of triples


def first_of(faults: Sequence[str]) -> list[str]:
    more = len(faults) - limits.IMPORT_NOTES
    return [*faults[: limits.IMPORT_NOTES], *[f"And {more:,} more faults."] * (more > 0)]
