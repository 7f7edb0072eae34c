"""The nodes of plain RDF graphs: each one's own literals, and what lies within two links of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

from pyoxigraph import Literal, NamedNode, Triple

from roomwise import limits, progress
from roomwise.kg.labels.model import Clue, Node, Value
from roomwise.kg.labels.nodes import LABEL, literal_clue, words
from roomwise.ontology.triples import RDF, SKOS, local_name

_TYPE = RDF + "type"
_NAMING = ("label", "prefLabel", "name", "title")
_ANYTHING = ("Thing", "NamedIndividual", "Resource")  # classes that say nothing of a node's sort
_HUB = 100  # links; past a node with more, such as a class, all nodes are neighbours
_CLUES = 1_000


class Graph:
    """Several sources as one, with `predicate` taken out."""

    def __init__(self, sources: Mapping[str, Sequence[Triple]], predicate: str) -> None:
        self._values: dict[Any, set[Value]] = defaultdict(set)
        self._literals: dict[Any, list[tuple[str, Literal]]] = defaultdict(list)
        self._links: dict[Any, list[tuple[str, bool, Any]]] = defaultdict(list)  # a predicate, backwards?, a node
        self._owners: dict[Any, Counter[str]] = defaultdict(Counter)
        everything = {triple: owner for owner, triples in sorted(sources.items()) for triple in triples}
        for triple in sorted(everything, key=str):
            subject, key, term = triple.subject, triple.predicate.value, triple.object
            self._owners[subject][everything[triple]] += key != predicate
            if key == predicate:
                if isinstance(term, Literal | NamedNode):
                    self._values[subject].add(Value.of(term))
            elif isinstance(term, Literal):
                self._literals[subject].append((key, term))
            else:
                self._links[subject].append((key, False, term))
                self._links[term].append((key, True, subject))
        self._title, self._words = cache(self._find_title), cache(words)

    def nodes(self) -> Iterator[Node]:
        """Those that have the property, and those of the same sort. A blank node can't be given a label."""
        holders = {node for node in self._values if isinstance(node, NamedNode)}
        classes = {one for node in holders for one in self._classes(node)}
        shapes = {self._shape(node) for node in holders}
        is_alike = cache(lambda shape: any(2 * len(shape & one) >= len(shape | one) > 0 for one in shapes))

        def is_same_sort(node: NamedNode) -> bool:
            own = self._classes(node)
            return not classes.isdisjoint(own) if own and classes else is_alike(self._shape(node))

        named = (node for node in self._owners if isinstance(node, NamedNode))
        for node in progress.track([one for one in named if one in holders or is_same_sort(one)], "Walking the graph"):
            labels = (term.value for key, term in self._literals[node] if key in (LABEL, SKOS + "prefLabel"))
            name, title = next(labels, node.value)[: limits.LABEL_CHARS], self._title(node) or ""
            owner = self._owners[node].most_common(1)[0][0]
            yield Node(node.value, name, owner, "graph", title, self._clues(node), sorted(self._values.get(node, ())))

    def _classes(self, node: Any) -> set[Any]:
        classes = (other for key, back, other in self._links[node] if key == _TYPE and not back)
        return {one for one in classes if local_name(one.value) not in _ANYTHING}

    def _shape(self, node: Any) -> frozenset[str]:
        outward = (key for key, back, _ in self._links[node] if not back)
        return frozenset((*outward, *(key for key, _ in self._literals[node])))

    def _find_title(self, node: Any) -> str | None:
        names = {local_name(key): term.value for key, term in reversed(self._literals[node])}
        return next((names[key] for key in _NAMING if key in names), None)

    def _clue(self, path: tuple[str, ...], back: bool, node: Any) -> Clue:
        iri = node.value if isinstance(node, NamedNode) else None
        name = self._title(node) or (self._words(iri) if iri else "")
        return Clue(path, f"{self._words(path[-1])}{' of' * back} {name[: limits.LABEL_CHARS]}", iri)

    def _clues(self, node: Any) -> list[Clue]:
        """Nearest first. Of the links, the rarest predicates lead; of what lies beyond, the most often reached."""
        own = [literal_clue(key, term) for key, term in self._literals[node] if term.value != self._title(node)]
        often = Counter(key for key, _, _ in self._links[node])
        links = sorted(self._links[node], key=lambda link: often[link[0]])[:_CLUES]
        near = [self._clue((key,), back, other) for key, back, other in links]
        beyond = Counter(islice((clue for key, _, other in links for clue in self._past(node, key, other)), 5 * _CLUES))
        ranked = beyond.most_common()
        repeats = (clue for clue, count in ranked for _ in range(min(count - 1, 8)))
        return [*own, *near, *(clue for clue, _ in ranked[: _CLUES // 2]), *repeats][:_CLUES]

    def _past(self, start: Any, first: str, node: Any) -> Iterator[Clue]:
        for key, term in self._literals[node]:
            if term.value != self._title(node):
                yield Clue((first, key), literal_clue(key, term).text.strip()[: limits.LABEL_CHARS])
        if first != _TYPE and len(links := self._links[node]) <= _HUB:
            yield from (self._clue((first, key), back, other) for key, back, other in links if other != start)
