"""Labels as triples. A record holds one room's or source's predictions for one property, or its corrections."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, Triple

from roomwise.kg import derived
from roomwise.kg.labels.model import CATEGORY, STYLE, TYPE, Guess, Held, Node, Value, digest
from roomwise.kg.nodes import Stored, to_triples
from roomwise.kg.store import Entry, Record, Store
from roomwise.kg.terms import plain
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Branch
from roomwise.ontology.triples import RW

KIND, RUN = "labels", "run"

_IRI = "urn:roomwise:label:"


class Run(Stored):
    """It cites the sources that its model learnt from, and its labels cite it: so they all go together."""

    learnt: str | None = None  # the property, unless the shipped models ran
    version: str | None = None
    report: str | None = None  # JSON
    time: str


class Shelf(NamedTuple):
    """Which record a label is in."""

    owner: str
    predicate: str
    corrected: bool = False

    @property
    def name(self) -> str:
        return f"{self.owner} {'stated' if self.corrected else 'predicted'} {self.predicate}"

    @classmethod
    def of(cls, entry: Entry) -> "Shelf":
        owner, basis, predicate = entry.name.split(" ", 2)
        return cls(owner, predicate, basis == "stated")


def meaning(ontology: Ontology, predicate: str, text: str) -> Branch | None:
    """The kind or the type of room that a label names."""
    if predicate == CATEGORY:
        return ontology.kind_of(text, False)
    return ontology.room_type_of(text) if predicate == TYPE else None


@lru_cache(maxsize=64)  # an entry holds its record's version, so a value is never stale
def read(store: Store, entry: Entry) -> tuple[Held, ...]:
    about: dict[str, dict[str, Any]] = defaultdict(dict)
    for triple in found.triples if (found := store.read(KIND, entry.id)) else ():
        if (iri := plain(triple.subject)).startswith(_IRI):
            about[iri][triple.predicate.value.removeprefix(RW)] = triple.object
    return tuple(sorted(map(_held, about.values()), key=lambda held: (held.name, held.node)))


def _held(terms: Mapping[str, Any]) -> Held:
    said: dict[str, Any] = defaultdict(lambda: None, {key: plain(term) for key, term in terms.items()})
    guess = Guess(Value.of(terms["value"]), *(said[key] for key in Guess._fields[1:]))
    earlier = (Guess(Value(*value), *rest) for value, *rest in json.loads(said["earlier"] or "[]"))
    return Held(said["about"], said["aboutName"], said["aboutId"], said["digest"], (guess, *earlier))


def record(
    shelf: Shelf, old: Entry | None, labels: Sequence[Held], nodes: Mapping[str, Node], ontology: Ontology
) -> Record:
    runs = {guess.run for held in labels for guess in held.guesses if guess.run}
    entry = replace(old or Entry(KIND, shelf.name, digest(shelf)), cites=frozenset({shelf.owner, *runs}))
    return Record(entry, [t for held in labels for t in _triples(held, nodes[held.node], shelf.predicate, ontology)])


def _triples(held: Held, node: Node, predicate: str, ontology: Ontology) -> Iterator[Triple]:
    """The fact itself, a node that says where it came from and, unless it is doubtful, what follows from it."""
    guess, iri = held.guess, _IRI + digest((held.node, predicate))
    yield Triple(NamedNode(held.node), NamedNode(predicate), guess.value.term)
    yield Triple(NamedNode(iri), NamedNode(RW + "value"), guess.value.term)
    yield from to_triples(
        iri,
        guess._asdict()
        | {"a": NamedNode(RW + "Label"), "value": None, "basis": "predicted" if guess.model else "stated"}
        | {"about": NamedNode(held.node), "about_name": held.name, "about_id": held.id, "digest": held.digest}
        | {"earlier": json.dumps(held.guesses[1:]) if held.guesses[1:] else None},
    )
    if not guess.review and node.family != "graph":
        term: Any = meaning(ontology, predicate, guess.value.text)
        facets = derived.facets(ontology, term, None, None, guess.value.text if predicate == STYLE else None)
        yield from to_triples(held.node, facets | ({"category_name": None} if node.known else {}))
