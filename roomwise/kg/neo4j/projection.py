"""Triples as a property graph: one node for each IRI, whichever records speak of it."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse, serialize

from roomwise.kg import names
from roomwise.kg.terms import plain
from roomwise.ontology.triples import RDF

_TYPE = RDF + "type"
_KEY_CHARS = 1_000  # an indexed value must fit 8 kB


class Node(NamedTuple):
    labels: list[str]
    properties: dict[str, Any]
    links: set[tuple[str, str]]  # a relationship, and the key of the node that it leads to


def key(term: object) -> str:
    text: str = plain(term)
    return text if len(text) <= _KEY_CHARS else f"{text[:_KEY_CHARS]}…{sha256(text.encode()).hexdigest()}"


def by_subject(triples: Iterable[Triple]) -> dict[str, list[Triple]]:
    about = defaultdict(list)
    for triple in dict.fromkeys(triples):
        about[key(triple.subject)].append(triple)
    return about


def written(triples: Iterable[Triple]) -> str:
    return (serialize(triples, format=RdfFormat.N_TRIPLES) or b"").decode()


def parsed(texts: Iterable[str]) -> list[Triple]:
    return [quad.triple for quad in parse("".join(texts), RdfFormat.N_TRIPLES, lenient=True)]


def node(iri: str, triples: Iterable[Triple]) -> Node:
    labels, links, values = {names.NODE}, set(), defaultdict(list)
    for triple in triples:
        predicate, term = triple.predicate.value, triple.object
        if isinstance(term, Literal):
            values[names.property(predicate)].append(plain(term))
        elif predicate == _TYPE and isinstance(term, NamedNode):
            labels.add(names.label(term.value))
        elif not isinstance(term, Triple):
            links.add((names.relationship(predicate), key(term)))
    return Node(sorted(labels), {name: _property(some) for name, some in values.items()} | {"iri": iri}, links)


def _property(values: list[Any]) -> Any:
    """Neo4j's integers have 64 bits, and a list holds values of one type."""
    values = [str(value) if isinstance(value, int) and abs(value) >= 2**63 else value for value in values]
    if len(values) > 1:
        if len(types := set(map(type, values))) > 1:
            values = [*map(float if types == {int, float} else str, values)]
        values = sorted(set(values))
    return values if len(values) > 1 else values[0]
