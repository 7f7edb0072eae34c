"""Works out a write to the labels. Each goes through `file`, which keeps only those that still hold."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from pyoxigraph import Triple

from roomwise.kg import rooms
from roomwise.kg.labels import nodes, records
from roomwise.kg.labels.graphs import Graph
from roomwise.kg.labels.model import Held, Node, Value
from roomwise.kg.labels.records import KIND, Shelf
from roomwise.kg.products import CATALOGUE
from roomwise.kg.store import Entry, Record, Store
from roomwise.ontology import Ontology
from roomwise.rooms.scene import Scene

GRAPH = "graph"
OWNERS = (CATALOGUE, GRAPH, rooms.KIND)  # the kinds of record whose nodes can be labelled


def owner_of(entry: Entry) -> str:
    """A source's triples are in a record that is named by the source's id."""
    return entry.id if entry.kind == rooms.KIND else entry.name


class Ledger:
    """Sees the store as it will be after `put` and `remove`, and adds to those two. Good for one write."""

    def __init__(
        self, store: Store, ontology: Ontology, put: Sequence[Record] = (), remove: Sequence[Entry] = ()
    ) -> None:
        self.store, self.ontology = store, ontology
        self.put, self.remove = [*put], [*remove]
        self._read = {record.entry.id: record for record in put}
        self._nodes, self._graph = cache(self._find_nodes), cache(self._walk)

    def entries(self, kind: str, citing: str | None = None) -> list[Entry]:
        gone = {entry.id for entry in self.remove}
        new = [record.entry for record in self.put if record.entry.kind == kind and not citing]
        return [e for e in {e.id: e for e in (*self.store.entries(kind, citing), *new)}.values() if e.id not in gone]

    def triples(self, entry: Entry) -> Sequence[Triple]:
        if entry.id not in self._read:
            self._read[entry.id] = self.store.read(entry.kind, entry.id) or Record(entry, ())
        return self._read[entry.id].triples

    def nodes(self, entry: Entry, predicate: str) -> Mapping[str, Node]:
        """Of a room, a catalogue or a graph, by IRI."""
        return self._nodes(entry, predicate)

    def body(self, owner: str) -> Entry | None:
        found = (self.store.find(kind, owner) for kind in OWNERS)
        return next((entry for entry in found if entry and owner_of(entry) == owner), None)

    def labels(self, shelf: Shelf) -> tuple[Held, ...]:
        return records.read(self.store, entry) if (entry := self.store.find(KIND, shelf.name)) else ()

    def stated(self, predicate: str, kinds: Sequence[str] = OWNERS) -> list[tuple[Node, Sequence[Value]]]:
        """Every node that could have the property, with its own values or else a person's correction."""
        shelves = (shelf for shelf in map(Shelf.of, self.entries(KIND)) if shelf[1:] == (predicate, True))
        corrected = {held.node: [held.guess.value] for shelf in shelves for held in self.labels(shelf)}
        found = (node for kind in kinds for body in self.entries(kind) for node in self.nodes(body, predicate).values())
        return [(node, node.values or corrected.get(node.iri, ())) for node in found]

    def file(self, body: Entry, shelf: Shelf, labels: Iterable[Held]) -> list[Held]:
        """Makes these the shelf's labels, less any for a node that has changed or that now has a stated value."""
        lacking = {iri: node for iri, node in self.nodes(body, shelf.predicate).items() if not node.values}
        by_iri = {held.node: held for held in labels if held.guesses}
        if shelf.corrected:
            kept = [Held.on(lacking[iri], held.guesses) for iri, held in by_iri.items() if iri in lacking]
        else:
            for held in self.labels(shelf._replace(corrected=True)):
                lacking.pop(held.node, None)
            by_id = {held.id: held for held in by_iri.values()}  # an object's IRI changes with its place in the list
            pairs = ((n, by_id.get(n.id) if n.family == "objects" else by_iri.get(n.iri)) for n in lacking.values())
            kept = [Held.on(node, held.guesses) for node, held in pairs if held and held.digest == node.digest]
        old = self.store.find(KIND, shelf.name)
        if old and not kept:
            self.remove.append(old)
        elif set(kept) != set(records.read(self.store, old) if old else ()):
            self.put.append(records.record(shelf, old, kept, lacking, self.ontology))
        return kept

    def sweep(self) -> None:
        """Drops the labels that this write makes stale. Graphs are read as one, so one's change touches them all."""
        bodies = [record.entry for record in self.put if record.entry.kind in OWNERS and record.entry.version]
        if any(entry.kind == GRAPH for entry in (*self.remove, *(record.entry for record in self.put))):
            bodies = [entry for entry in bodies if entry.kind != GRAPH] + self.entries(GRAPH)
        for body in bodies:
            for entry in self.entries(KIND, citing=owner_of(body)):
                self.file(body, Shelf.of(entry), records.read(self.store, entry))

    def write(self) -> list[Entry]:
        return self.store.write(self.put, self.remove) if self.put or self.remove else []

    def _find_nodes(self, entry: Entry, predicate: str) -> dict[str, Node]:
        found: Iterable[Node] = ()
        if entry.kind == GRAPH:
            found = self._graph(predicate)[entry.name]
        elif entry.kind == CATALOGUE:
            found = nodes.of_catalogue(entry.name, self.triples(entry), predicate, self.ontology)
        elif predicate in nodes.OF_ROOMS and (triples := self.triples(entry)):
            found = nodes.of_room(Scene(rooms.from_record(Record(entry, triples)), self.ontology), predicate)
        return {node.iri: node for node in found}

    def _walk(self, predicate: str) -> dict[str, list[Node]]:
        owned = defaultdict(list)
        for node in Graph({entry.name: self.triples(entry) for entry in self.entries(GRAPH)}, predicate).nodes():
            owned[node.owner].append(node)
        return owned
