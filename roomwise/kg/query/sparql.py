"""Spells a pattern in SPARQL. Users' words go in only as literals that Oxigraph has escaped."""

import re
from collections.abc import Iterable
from itertools import count

from pyoxigraph import Literal, NamedNode

from roomwise.kg import derived
from roomwise.kg.products import COLUMN
from roomwise.kg.query.pattern import (
    ROOM,
    ROOMS,
    Compare,
    Contents,
    Count,
    Group,
    Not,
    Pattern,
    Property,
    Test,
    Typed,
)
from roomwise.ontology.triples import BOT, RDFS, RW

_PREFIXES = {"rw": RW, "bot": BOT, "rdfs": RDFS, "k": derived.KINDS, "t": derived.ROOM_TYPES, "column": COLUMN}


class Sparql:
    """Good for one pattern."""

    def __init__(self) -> None:
        self.parameters: dict[str, float | str] = {}
        self._used: dict[str, None] = {}
        self._variables = count(1)
        self._counts: list[str] = []  # subqueries, which go at the top level: engines differ on one inside EXISTS

    def spell(self, pattern: Pattern) -> str:
        node = f"?{pattern.node}"
        root = f"{node} a {self._name(RW + 'Product')} ." if pattern.node == "product" else ""
        body = [root or f"?{ROOM} a {self._name(BOT + 'Space')} ."]
        body += [self._link(pattern.links, pattern.node)] if pattern.links else []
        tests = self._all(pattern.tests)
        if isinstance(pattern.value, Contents):
            tests.append(f"BIND({self._count(pattern.value)} AS ?value)")
        elif pattern.value:
            tests += [self._triple(pattern.value, "?value"), "FILTER(isNumeric(?value))"]
        body += [line for line in tests if line.startswith("?")] + self._counts
        body += [line for line in tests if not line.startswith("?")]
        body += [] if root else [f'FILTER(STRSTARTS(STR(?{ROOM}), "{ROOMS}"))']
        value = " ?value" * bool(pattern.value)
        first = {"lowest": "?value ", "highest": "DESC(?value) ", None: ""}[pattern.order]
        if pattern.aggregate:
            group = " ?name" * bool(pattern.group)
            body += [self._triple(pattern.group, "?key"), "BIND(STR(?key) AS ?name)"] if pattern.group else []
            total = "COUNT(*)" if pattern.aggregate == "count" else f"{_function(pattern.aggregate)}(?value)"
            inner = f"SELECT DISTINCT {node}{group}{value * (pattern.aggregate != 'count')} WHERE {{"
            lines = [f"SELECT{group} ({total} AS ?total) (COUNT(*) AS ?size) WHERE {{ {inner}", *_indented(body), "} }"]
            if group:
                lines.append(f"GROUP BY ?name ORDER BY {first.replace('value', 'total')}?name LIMIT {pattern.limit}")
        else:
            body += [f"OPTIONAL {{ {self._triple(of, '?' + name)} }}" for name, of in pattern.shown.items()]
            head = f"SELECT DISTINCT ({node} AS ?iri) {' '.join('?' + name for name in pattern.shown)}{value} WHERE {{"
            place = "LCASE(?place) " * ("place" in pattern.shown)
            lines = [head, *_indented(body), f"}} ORDER BY {first}{place}LCASE(?name) {node} LIMIT {pattern.limit}"]
        return "\n".join([" ".join(f"PREFIX {p}: <{_PREFIXES[p]}>" for p in self._used), *lines])

    def _all(self, tests: Iterable[Test]) -> list[str]:
        return [line for test in tests for line in self._lines(test)]

    def _lines(self, test: Test) -> list[str]:
        match test:
            case Typed():
                return [f"?{test.node} a {self._name(test.iri)} ."]
            case Compare(op="is", value=str(id), folded=False):
                return [self._triple(test.of, str(Literal(id)))]
            case Compare():
                variable = f"?v{next(self._variables)}"
                checks = [] if test.op == "known" else [f"FILTER({_comparison(variable, test)})"]
                return [self._triple(test.of, variable), *checks]
            case Group(either=False):
                return self._all(test.tests)
        return [f"FILTER({self._truth(test)})"]

    def _truth(self, test: Test) -> str:
        match test:
            case Not():
                inner = self._truth(test.test)
                return f"NOT {inner}" if inner.startswith("EXISTS") else f"!{inner}"
            case Group():
                return f"({(' || ' if test.either else ' && ').join(map(self._truth, test.tests))})"
            case Count():
                return f"({self._count(test.of)} {test.op.replace('is', '=')} {test.value:g})"
            case Contents():
                return f"EXISTS {{ {self._contents(test)} }}"
        return f"EXISTS {{ {' '.join(self._lines(test))} }}"

    def _contents(self, contents: Contents) -> str:
        return " ".join([self._link(contents.links, contents.node), *self._all(contents.tests)])

    def _count(self, contents: Contents) -> str:
        node = f"?{contents.node}"
        self._counts.append(
            f"OPTIONAL {{ SELECT ?{ROOM} (COUNT(DISTINCT {node}) AS {node}s) "
            f"WHERE {{ {self._contents(contents)} }} GROUP BY ?{ROOM} }}"
        )
        return f"COALESCE({node}s, 0)"

    def _link(self, links: Iterable[str], node: str) -> str:
        return f"?{ROOM} {'|'.join(map(self._name, links))} ?{node} ."

    def _triple(self, of: Property, value: str) -> str:
        return f"?{of.node} {self._name(of.predicate)} {value} ."

    def _name(self, iri: str) -> str:
        for prefix, start in _PREFIXES.items():
            if iri.startswith(start) and re.fullmatch(r"[A-Za-z][\w-]*", local := iri.removeprefix(start), re.ASCII):
                self._used[prefix] = None
                return f"{prefix}:{local}"
        return str(NamedNode(iri))


def _comparison(variable: str, test: Compare) -> str:
    if not isinstance(test.value, str):
        return f"{variable} {test.op.replace('is', '=')} {repr(test.value).removesuffix('.0')}"
    text, words = f"LCASE(STR({variable}))", Literal(test.value)
    return f"CONTAINS({text}, {words})" if test.op == "contains" else f"{text} = {words}"


def _function(aggregate: str) -> str:
    return "AVG" if aggregate == "average" else aggregate.upper()


def _indented(lines: Iterable[str]) -> list[str]:
    return ["  " + line for line in lines]
