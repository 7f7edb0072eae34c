"""Nested plain data to triples and back.

A key becomes a property. A list of values repeats the property, so it comes back sorted; a list of dicts
becomes child nodes, which keep their order.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Self

import inflection
from pydantic import BaseModel
from pyoxigraph import Literal, NamedNode, Triple

from roomwise.kg.store import Entry, Record
from roomwise.kg.terms import plain
from roomwise.ontology.triples import BOT, PROV, RDF, RDFS, RW

_BORROWED = {
    "a": RDF + "type",
    "label": RDFS + "label",
    "source": PROV + "wasDerivedFrom",
    "objects": BOT + "containsElement",
    "openings": BOT + "adjacentElement",
}
_KEYS = {iri: key for key, iri in _BORROWED.items()}


@cache
def predicate(key: str) -> NamedNode:
    return NamedNode(_BORROWED.get(key) or RW + inflection.camelize(key, False))


@cache
def _key(iri: str) -> str:
    return _KEYS.get(iri) or inflection.underscore(iri.removeprefix(RW))


def to_triples(iri: str, data: dict[str, Any]) -> Iterator[Triple]:
    subject = NamedNode(iri)
    for key, values in data.items():
        for position, value in enumerate(values if isinstance(values, list) else [values]):
            if isinstance(value, dict):
                child = f"{iri}:{key}:{position}"
                yield Triple(subject, predicate(key), NamedNode(child))
                yield from to_triples(child, {"position": position, **value})
            elif value is not None:
                yield Triple(subject, predicate(key), value if isinstance(value, NamedNode) else Literal(value))


def from_triples(iri: str, triples: Iterable[Triple], repeated: Iterable[str] = ()) -> dict[str, Any]:
    """`repeated` names the keys that hold lists of values. Links to anything but child nodes are left out."""
    about: dict[str, list[Any]] = defaultdict(list)
    for triple in triples:
        if isinstance(triple.subject, NamedNode):
            about[triple.subject.value].append((_key(triple.predicate.value), triple.object))

    def node(iri: str) -> dict[str, Any]:
        data: dict[str, Any] = {}
        children: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for key, term in about[iri]:
            if isinstance(term, Literal):
                value = plain(term)
                data[key] = sorted([*data.get(key, ()), value]) if key in repeated else value
            elif term.value.startswith(iri + ":"):
                children[key].append(node(term.value))
        return data | {key: sorted(nodes, key=lambda child: child.pop("position")) for key, nodes in children.items()}

    return node(iri)


class Stored(BaseModel):
    """A record that is one node, whose class is named like the model."""

    def record(self, entry: Entry) -> Record:
        data = self.model_dump() | {"a": NamedNode(RW + type(self).__name__)}
        return Record(entry, list(to_triples(f"urn:roomwise:{entry.kind}:{entry.id}", data)))

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls.model_validate(from_triples(f"urn:roomwise:{record.entry.kind}:{record.entry.id}", record.triples))
