"""Says when a query's answer rests on predicted labels."""

from collections.abc import Iterator, Sequence

from roomwise import limits
from roomwise.kg import rooms
from roomwise.kg.labels import records
from roomwise.kg.labels.model import CATEGORY, Guess
from roomwise.kg.query import Query, Row
from roomwise.kg.query.fields import FIELDS, field
from roomwise.kg.query.model import Subject, walk
from roomwise.kg.store import Store
from roomwise.ontology.terms import Kind


def notes(query: Query, rows: Sequence[Row], store: Store) -> Iterator[str]:
    asked = {*_predicates(query, query.subject), *(_predicates(query, "objects") if query.subject == "rooms" else ())}
    owners = {iri: iri.split(":")[3] for row in rows if (iri := row["iri"]).startswith("urn:roomwise:")}
    entries = [e for e in store.entries(records.KIND) if records.Shelf.of(e)[1:] in {(p, False) for p in asked}]
    nodes, guesses = {*owners, *map(rooms.iri, owners.values())}, list[Guess]()
    for entry in (entry for entry in entries if not entry.cites.isdisjoint(owners.values())):
        whole = query.subject == "rooms"  # their objects count too
        guesses += (held.guess for held in records.read(store, entry) if whole or held.node in nodes)
    if len(rows) >= limits.GRAPH_ROWS and entries:
        yield "Predicted labels are counted along with the stated ones."
    elif guesses:
        doubtful = sum(guess.review for guess in guesses)
        yield f"Predicted labels among these: {len(guesses)}{f', of which {doubtful} for review' * bool(doubtful)}."


def _predicates(query: Query, subject: Subject) -> Iterator[str]:
    filters = walk((*query.where, *(query.counting or ())))
    for name in filter(None, (query.group_by, *(one.field for one in filters))):
        if subject == "products" or name.replace("color", "colour") in FIELDS[subject]:
            about = field(subject, name)
            yield CATEGORY if about.term is Kind else about.stated[0]
