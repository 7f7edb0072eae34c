"""A query in the graph's own terms. Its meaning is settled here, once; each language only spells it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from roomwise import limits
from roomwise.kg import derived, rooms
from roomwise.kg.query.fields import field
from roomwise.kg.query.model import Aggregate, Filter, Op, Query, Subject, walk
from roomwise.ontology import Ontology, shipped
from roomwise.ontology.terms import Kind, RoomType, Term
from roomwise.ontology.triples import BOT, RW

ROOM = "room"
ROOMS = rooms.iri("")  # an added graph may have its own bot:Space nodes, which aren't rooms
_OF_A_PRODUCT = ("price", "currency", "width", "depth", "height", "description")
_NODES: dict[Subject, str] = {"rooms": ROOM, "objects": "object", "products": "product"}


@dataclass(frozen=True)
class Property:
    node: str
    predicate: str


@dataclass(frozen=True)
class Typed:
    node: str
    iri: str


@dataclass(frozen=True)
class Compare:
    """True if any of the property's values passes. With `folded`, the value is text in lower case."""

    of: Property
    op: Op
    value: float | str | None = None
    folded: bool = False


@dataclass(frozen=True)
class Contents:
    """The room's objects that pass. Doors and windows count only when they are asked for."""

    node: str
    links: tuple[str, ...]
    tests: tuple["Test", ...]


@dataclass(frozen=True)
class Count:
    of: Contents
    op: Op
    value: float


@dataclass(frozen=True)
class Not:
    test: "Test"


@dataclass(frozen=True)
class Group:
    either: bool
    tests: tuple["Test", ...]


Test = Typed | Compare | Contents | Count | Not | Group


@dataclass(frozen=True)
class Pattern:
    node: str
    links: tuple[str, ...]  # from the room, for an object
    tests: tuple[Test, ...]
    value: Property | Contents | None
    group: Property | None
    aggregate: Aggregate | None
    shown: dict[str, Property]  # the columns of a listing; each has one value at most
    order: str | None
    limit: int


class Lowering:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology, self._parts = ontology, count(1)

    def pattern(self, query: Query, most: int = limits.GRAPH_ROWS) -> Pattern:
        subject, node = query.subject, _NODES[query.subject]
        value: Property | Contents | None = None
        if query.counting is not None:
            value = self._contents(query.counting)
        elif query.measure:
            value = _property(subject, node, query.measure)
        shown = {"name": _property(subject, node, "name")}
        if subject == "products":
            shown |= {name: Property(node, RW + name) for name in _OF_A_PRODUCT}
        elif subject == "objects":
            shown["place"] = Property(ROOM, RW + "name")
        return Pattern(
            node,
            self._links(query.where) if subject == "objects" else (),
            tuple(self._test(one, subject, node) for one in query.where),
            value,
            _property(subject, node, query.group_by, grouped=True) if query.group_by else None,
            query.aggregate or ("count" if query.group_by else None),
            shown,
            query.order,
            most + 1,  # one more shows that the list was cut; the caller's own limit waits for ties
        )

    def _test(self, one: Filter, subject: Subject, node: str) -> Test:
        test: Test
        if one.has is not None:
            test = self._contents(one.has)
            if isinstance(one.value, float):
                test = Count(test, one.op, one.value)
        elif not one.field:
            test = Group(bool(one.any), tuple(self._test(inner, subject, node) for inner in one.any or one.all))
        else:
            test = self._field(one, one.field, subject, node)
            if one.negated and one.op != "known" and field(subject, one.field).term not in (Kind, RoomType):
                # A sofa of unknown colour isn't known not to be blue.
                return Group(False, (Compare(_property(subject, node, one.field), "known"), Not(test)))
        return Not(test) if one.negated else test

    def _field(self, one: Filter, name: str, subject: Subject, node: str) -> Test:
        about, own = field(subject, name), _property(subject, node, name)
        if one.op == "known" or not isinstance(one.value, str):
            return Compare(own, "is" if one.op == "contains" else one.op, one.value)
        if about.term and one.op == "is" and (term := self._term(one.value, about.term)):
            if about.family:
                return Compare(Property(own.node, about.family), "is", term.id)
            typed = Typed(own.node, (derived.KINDS if about.term is Kind else derived.ROOM_TYPES) + term.id)
            # Rooms are derived again when knowledge is added; a catalogue that came first is searched by its words.
            added = self._added_names(term.id) if subject == "products" else []
            texts = (Compare(Property(node, p), "contains", name, folded=True) for name in added for p in about.stated)
            return Group(True, (typed, *texts)) if added else typed
        op: Op = "contains" if about.term or name == "text" else one.op
        tests = tuple(Compare(Property(own.node, p), op, one.value.lower(), folded=True) for p in about.stated)
        return Group(True, tests) if tests[1:] else tests[0]

    def _term(self, words: str, model: type[Term]) -> Term | None:
        return self._ontology.kind_called(words) if model is Kind else self._ontology.lexicon.lookup(words, model)

    def _added_names(self, id: str) -> list[str]:
        kinds = (kind for kind in self._ontology.kinds.values() if kind.is_a(id))
        names = (name.lower() for kind in kinds for name in (kind.label, *kind.synonyms))
        return sorted(name for name in names if not shipped().kind_called(name))[: limits.GRAPH_FILTERS]

    def _contents(self, filters: Sequence[Filter]) -> Contents:
        node = f"part{next(self._parts)}"
        return Contents(node, self._links(filters), tuple(self._test(one, "objects", node) for one in filters))

    def _links(self, filters: Sequence[Filter]) -> tuple[str, ...]:
        kinds = (self._ontology.kind_called(str(f.value)) for f in walk(filters) if f.field == "kind" and not f.negated)
        openings = any(kind and kind.is_a("door", "window", "opening") for kind in kinds)
        return (BOT + "containsElement", BOT + "adjacentElement")[: 1 + openings]


def _property(subject: Subject, node: str, name: str, grouped: bool = False) -> Property:
    about = field(subject, name)
    return Property(ROOM if about.of_room else node, about.grouped if grouped else about.stated[0])
