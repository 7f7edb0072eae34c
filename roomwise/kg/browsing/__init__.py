"""Finds nodes by their text, and gives a node's neighbours a page at a time. It is the same on either store."""

import re
from collections.abc import Iterable, Sequence

import inflection
from pydantic import BaseModel, Field
from pyoxigraph import NamedNode

from roomwise.errors import NotFound
from roomwise.kg import rooms
from roomwise.kg.browsing import lookups
from roomwise.kg.browsing.lookups import NAMING, Fact
from roomwise.kg.store import Store
from roomwise.ontology.triples import BOT, PROV, RDF, RDFS, RW, SKOS, local_name

_TYPE = RDF + "type"
_WORDS = {
    _TYPE: "is a",
    BOT + "Space": "room",
    BOT + "Element": "element",
    BOT + "containsElement": "contains",
    BOT + "adjacentElement": "has",
    RDFS + "subClassOf": "kind of",
    PROV + "wasDerivedFrom": "source",
    SKOS + "prefLabel": "label",
    SKOS + "altLabel": "also called",
}
_BOOKKEEPING = frozenset({RW + "fact", RW + "position"})
_IN_ROOM = re.compile(rf"urn:roomwise:{rooms.KIND}:(\w+)")
_LABEL_CHARS, _VALUE_CHARS, _PROPERTIES = 120, 2_000, 100


class Node(BaseModel):
    id: str = Field(description="Its IRI.")
    label: str
    type: str = Field(description="Such as room, element, kind, material, product or passage.")
    room: str | None = Field(description="The id of the room that it is, or is part of.")


class Link(BaseModel):
    relations: list[str]
    outgoing: bool = Field(description="True if it leads to `node`, and false if it comes from it.")
    node: Node


class Neighbourhood(BaseModel):
    node: Node
    properties: dict[str, str]
    links: list[Link]
    more: bool = Field(description="There are neighbours after these.")


class Browser:
    def __init__(self, store: Store) -> None:
        self._lookups = lookups.of(store)

    def search(self, text: str, most: int) -> list[Node]:
        """The closest names first. With no text, some rooms."""
        if not (text := " ".join(text.lower().split())):
            return _nodes(self._about(self._linking(BOT + "Space", most)))
        found = _nodes(self._about(iri for lookup in self._lookups for iri in lookup.named(text, most)))
        return sorted(found, key=lambda n: (text not in n.label.lower(), len(n.label), n.type != "room"))[:most]

    def neighbourhood(self, iri: str, start: int, stop: int) -> Neighbourhood:
        missing = NotFound("There is no such node in the graph.")
        try:
            NamedNode(iri)
        except ValueError:
            raise missing from None
        own = self._about([iri])[iri]
        leading = [fact for fact in own if fact.links and _drawn(fact)]
        ends = [*dict.fromkeys([*(fact.value for fact in leading), *self._linking(iri, stop + 1)])]
        if not own and not ends:
            raise missing
        about, links = self._about(ends[start:stop]), []
        for node in _nodes(about):
            there = [fact for fact in leading if fact.value == node.id]
            back = [fact for fact in about[node.id] if fact.links and fact.value == iri]
            if [f.predicate for f in back] == [f.predicate for f in there]:  # "goes with" holds both ways
                back = []
            for outgoing, facts in ((True, there), (False, back)):
                if facts:
                    links.append(Link(relations=[_words(f.predicate) for f in facts], outgoing=outgoing, node=node))
        return Neighbourhood(node=_node(iri, own), properties=_properties(own), links=links, more=len(ends) > stop)

    def _linking(self, iri: str, most: int) -> list[str]:
        return [found for lookup in self._lookups for found in lookup.linking(iri, most)]

    def _about(self, iris: Iterable[str]) -> dict[str, list[Fact]]:
        about: dict[str, list[Fact]] = {iri: [] for iri in iris}
        facts = {fact for lookup in self._lookups for fact in lookup.about([*about])}
        for fact in sorted(facts, key=_order):
            if fact.predicate not in _BOOKKEEPING and fact.subject in about:
                about[fact.subject].append(fact)
        return about


def _order(fact: Fact) -> tuple[int, str, int, str]:
    """Classes first, then a room's furniture. Shorter values lead, so that object 2 is before object 10."""
    rank = {_TYPE: 0, BOT + "containsElement": 1}.get(fact.predicate, 2)
    return rank, fact.predicate, len(str(fact.value)), str(fact.value)


def _drawn(fact: Fact) -> bool:
    """A broad class, such as Room or Product, is a node's type rather than its neighbour."""
    return fact.predicate != _TYPE or not fact.value.startswith((RW, BOT))


def _nodes(about: dict[str, list[Fact]]) -> list[Node]:
    return [_node(iri, facts) for iri, facts in about.items()]


def _node(iri: str, facts: Sequence[Fact]) -> Node:
    classes = sorted((fact for fact in facts if fact.predicate == _TYPE and fact.links), key=_drawn)
    type = _words(classes[0].value) if classes else "term"
    names = (str(fact.value) for predicate in NAMING for fact in facts if fact.predicate == predicate)
    narrow = _words(classes[-1].value if classes and local_name(iri).isdigit() else iri)
    room = _IN_ROOM.match(iri)
    return Node(id=iri, label=_cut(next(names, narrow), _LABEL_CHARS), type=type, room=room[1] if room else None)


def _properties(facts: Sequence[Fact]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for fact in facts:
        if not fact.links:
            text = f"{fact.value:.10g}" if isinstance(fact.value, float) else str(fact.value)
            values.setdefault(_words(fact.predicate), []).append(text.lower() if isinstance(fact.value, bool) else text)
    return {name: _cut(", ".join(values[name]), _VALUE_CHARS) for name in sorted(values)[:_PROPERTIES]}


def _words(iri: str) -> str:
    return _WORDS.get(iri) or inflection.underscore(local_name(iri.rstrip("/#"))).replace("_", " ") or iri


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
