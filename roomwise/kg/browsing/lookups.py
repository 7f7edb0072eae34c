"""Three bounded look-ups, each written for SPARQL, for Cypher and for the shipped ontology, which no store holds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse

from roomwise.kg import names
from roomwise.kg.store import Store
from roomwise.kg.terms import plain
from roomwise.ontology.accessor import shipped_triples
from roomwise.ontology.triples import RDFS, RW, SKOS

# What a node is called, best first.
NAMING = (SKOS + "prefLabel", RDFS + "label", RW + "name", RW + "sentence", RW + "text", SKOS + "altLabel")
_OURS = "urn:roomwise:store:"  # records' headers


class Fact(NamedTuple):
    subject: str
    predicate: str
    value: Any
    links: bool  # the value is an IRI


class Lookups(Protocol):
    def named(self, text: str, most: int) -> list[str]:
        """The nodes with this lower-case text in a name, shortest name first."""

    def linking(self, iri: str, most: int) -> list[str]:
        """The nodes that link to this one, in order."""

    def about(self, iris: Sequence[str]) -> list[Fact]:
        """Blank nodes are left out: they have no name to be asked for by."""


def of(store: Store) -> list[Lookups]:
    return [_Sparql(store) if store.language == "sparql" else _Cypher(store), _shipped()]


class _Sparql:
    """Values enter a query only as pyoxigraph writes them, which escapes them."""

    def __init__(self, store: Store) -> None:
        self._select = store.select

    def named(self, text: str, most: int) -> list[str]:
        named = " UNION ".join(f"{{ ?s {NamedNode(predicate)} ?name }}" for predicate in NAMING)
        query = f"""SELECT ?s {{ {named} FILTER(isIRI(?s) && CONTAINS(LCASE(STR(?name)), {Literal(text)})) }}
            GROUP BY ?s ORDER BY MIN(STRLEN(STR(?name))) ?s LIMIT {most}"""
        return [row["s"] for row in self._select(query)]

    def linking(self, iri: str, most: int) -> list[str]:
        query = f"SELECT DISTINCT ?s {{ ?s ?p {NamedNode(iri)} FILTER isIRI(?s) }} ORDER BY ?s LIMIT {most}"
        return [row["s"] for row in self._select(query)]

    def about(self, iris: Sequence[str]) -> list[Fact]:
        query = f"""SELECT ?s ?p ?o (isIRI(?o) AS ?links) {{
            VALUES ?s {{ {" ".join(str(NamedNode(iri)) for iri in iris)} }}
            LATERAL {{ ?s ?p ?o }} FILTER(isIRI(?o) || isLiteral(?o)) }}"""
        return [Fact(*row.values()) for row in self._select(query) if not row["p"].startswith(_OURS)]


class _Cypher:
    _NAMED = """
    MATCH (n:Roomwise) WHERE NOT n.iri STARTS WITH '_:'
    UNWIND $keys AS key UNWIND n[key] AS name WITH n, toString(name) AS name WHERE toLower(name) CONTAINS $text
    WITH n.iri AS s, min(size(name)) AS length RETURN s ORDER BY length, s LIMIT $most"""
    _LINKING = """
    CALL () {
        MATCH (n:Roomwise)-->(:Roomwise {iri: $iri}) RETURN n.iri AS s
        UNION MATCH (n:Roomwise) WHERE $label IN labels(n)
        AND EXISTS { ()-[d:DESCRIBES]->(n) WHERE d.triples CONTAINS '<' + $iri + '> .' } RETURN n.iri AS s
    }
    WITH s WHERE NOT s STARTS WITH '_:' RETURN s ORDER BY s LIMIT $most"""
    _ABOUT = "UNWIND $iris AS iri MATCH (:RoomwiseRecord)-[d:DESCRIBES]->(:Roomwise {iri: iri}) RETURN d.triples AS t"

    def __init__(self, store: Store) -> None:
        self._select = store.select

    def named(self, text: str, most: int) -> list[str]:
        keys = [*map(names.property, NAMING)]
        return [row["s"] for row in self._select(self._NAMED, {"keys": keys, "text": text, "most": most})]

    def linking(self, iri: str, most: int) -> list[str]:
        return [row["s"] for row in self._select(self._LINKING, {"iri": iri, "label": names.label(iri), "most": most})]

    def about(self, iris: Sequence[str]) -> list[Fact]:
        text = "".join(row["t"] for row in self._select(self._ABOUT, {"iris": [*iris]}))
        return _facts(quad.triple for quad in parse(text, RdfFormat.N_TRIPLES, lenient=True))


class _Shipped:
    """Only terms with a label are offered: the rest is the planner's own machinery."""

    def __init__(self) -> None:
        facts = _facts(shipped_triples())
        self._about: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            self._about[fact.subject].append(fact)
        labelled = {fact.subject for fact in facts if fact.predicate == NAMING[0]}
        machinery = {fact.subject for fact in facts if fact.links and fact.value in (RW + "Cue", RW + "Intent")}
        self._offered = [fact for fact in facts if fact.subject in labelled and fact.subject not in machinery]

    def named(self, text: str, most: int) -> list[str]:
        found = [f for f in self._offered if f.predicate in NAMING and text in str(f.value).lower()]
        return [*dict.fromkeys(f.subject for f in sorted(found, key=lambda f: (len(str(f.value)), f.subject)))][:most]

    def linking(self, iri: str, most: int) -> list[str]:
        return sorted({fact.subject for fact in self._offered if fact.links and fact.value == iri})[:most]

    def about(self, iris: Sequence[str]) -> list[Fact]:
        return [fact for iri in iris for fact in self._about.get(iri, ())]


_shipped = cache(_Shipped)


def _facts(triples: Iterable[Triple]) -> list[Fact]:
    return [
        Fact(t.subject.value, t.predicate.value, plain(t.object), isinstance(t.object, NamedNode))
        for t in triples
        if isinstance(t.subject, NamedNode) and isinstance(t.object, NamedNode | Literal)
    ]
