"""What documents say: each fact as a plain triple, and an rw:Statement for every sentence that supports it.

Every document keeps its own copy of a fact, so the fact stays in the graph while any of them does.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pyoxigraph import Literal, NamedNode, Triple

from roomwise import wording
from roomwise.kg import sources
from roomwise.kg.library import Library
from roomwise.kg.nodes import to_triples
from roomwise.kg.store import Entry, Store
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Colour, Kind, Material, RoomType, Style, Term
from roomwise.ontology.triples import RDF, RW, local_name

DOCUMENT = "document"
# Each is a property in rw:, with the words that join its subject to its object.
RELATIONS = {
    "partOf": "is part of",
    "madeOf": "is made of",
    "typicalOf": "is typical of",
    "goesWith": "goes with",
    "usedIn": "is used in",
}
SYMMETRIC = frozenset({"goesWith"})
# A name that several terms share means the first of these: "walnut" is a wood before it is a colour.
NAMESPACES: dict[type[Term], str] = {
    Material: "material",
    Style: "style",
    RoomType: "room-type",
    Kind: "kind",
    Colour: "colour",
}


@dataclass(frozen=True, order=True)
class Entity:
    iri: str
    label: str

    @classmethod
    def of(cls, term: Term) -> "Entity":
        return cls(f"urn:roomwise:{NAMESPACES[type(term)]}:{term.id}", term.label)

    @classmethod
    def named(cls, name: str, ontology: Ontology) -> "Entity":
        """The ontology's term, or else a keyword, whose IRI is the same whatever its case, spacing or number."""
        term = next(filter(None, (ontology.lexicon.lookup(name, model) for model in NAMESPACES)), None)
        return cls.of(term) if term else cls(f"urn:roomwise:keyword:{key(name)}", name.casefold())


@dataclass(frozen=True)
class Statement:
    subject: Entity
    relation: str
    object: Entity
    confidence: float
    sentence: str
    place: str  # "page 3", "line 12"
    source: str = ""  # the document's name
    source_id: str = ""

    def __str__(self) -> str:
        verb = RELATIONS[self.relation]
        verb = verb.replace("is ", "are ").replace("goes", "go") if wording.is_plural(self.subject.label) else verb
        return f"{self.subject.label} {verb} {self.object.label}"

    def triples(self, iri: str, passage: str, model: str) -> Iterator[Triple]:
        subject, object = NamedNode(self.subject.iri), NamedNode(self.object.iri)
        yield Triple(subject, NamedNode(RW + self.relation), object)
        if self.relation in SYMMETRIC:
            yield Triple(object, NamedNode(RW + self.relation), subject)
        node = {
            "a": NamedNode(RW + "Statement"),
            "subject": subject,
            "subject_name": self.subject.label,
            "relation": self.relation,
            "object": object,
            "object_name": self.object.label,
            "basis": "predicted",
            "model": model,
            "confidence": self.confidence,
            "sentence": self.sentence,
            "place": self.place,
            "source": NamedNode(passage),
        }
        yield from to_triples(iri, node)


@dataclass(frozen=True)
class Document:
    id: str
    name: str
    statements: tuple[Statement, ...]
    passages: tuple[tuple[str, str], ...]  # (text, place)


def documents(library: Library) -> list[Document]:
    store = library.store
    bodies = store.entries(DOCUMENT)
    names = {entry.id: entry.name for entry in store.entries(sources.KIND)} if bodies else {}
    return [_document(store, body, names[body.name]) for body in bodies if body.name in names]


def about(library: Library, term: Term | str, relation: str | None = None) -> list[Statement]:
    """The statements with this term, name or IRI at either end, surest first."""
    if isinstance(term, str):
        iri = term if term.startswith("urn:") else Entity.named(term, library.ontology()).iri
    else:
        iri = Entity.of(term).iri if type(term) in NAMESPACES else Entity.named(term.label, library.ontology()).iri
    every = (statement for document in documents(library) for statement in document.statements)
    found = [s for s in every if iri in (s.subject.iri, s.object.iri) and relation in (None, s.relation)]
    return sorted(found, key=lambda s: (-s.confidence, s.source, s.subject, s.object))


@lru_cache(maxsize=256)  # an entry holds its record's version, so a value is never stale
def _document(store: Store, body: Entry, name: str) -> Document:
    record = store.read(DOCUMENT, body.id)
    nodes: dict[str, dict[str, Any]] = defaultdict(dict)
    for triple in record.triples if record else ():
        if isinstance(triple.subject, NamedNode) and isinstance(triple.object, NamedNode | Literal):
            nodes[triple.subject.value][local_name(triple.predicate.value)] = triple.object.value

    def all_of(kind: str) -> list[dict[str, Any]]:
        found = [iri for iri, node in nodes.items() if node.get(local_name(RDF + "type")) == RW + kind]
        return [nodes[iri] for iri in sorted(found, key=lambda iri: (len(iri), iri))]  # their IRIs end in a count

    statements = (
        Statement(
            Entity(node["subject"], node["subjectName"]),
            node["relation"],
            Entity(node["object"], node["objectName"]),
            float(node["confidence"]),
            node["sentence"],
            node["place"],
            name,
            body.name,
        )
        for node in all_of("Statement")
    )
    passages = ((n["text"], f"page {n['page']}" if "page" in n else f"line {n['line']}") for n in all_of("Passage"))
    return Document(body.name, name, tuple(statements), tuple(passages))
