"""Listing labels, and accepting or correcting them."""

from collections import Counter
from collections.abc import Iterator

from pydantic import TypeAdapter, ValidationError

from roomwise import limits
from roomwise.errors import BadInput, NotFound, explain
from roomwise.kg import rooms
from roomwise.kg.labels import records
from roomwise.kg.labels.ledger import Ledger
from roomwise.kg.labels.model import Guess, Held, Label, Value
from roomwise.kg.labels.records import KIND, Shelf
from roomwise.ontology.triples import local_name
from roomwise.rooms import changes
from roomwise.rooms.model import Text
from roomwise.tools.classify import properties
from roomwise.tools.classify.guessing import FIELDS
from roomwise.workspace.base import Base, afresh


class Reviewing(Base):
    def labels(self, property: str | None = None, *, review: bool = False) -> list[Label]:
        """The predictions and corrections, the least confident first. With `review`, only the doubtful."""
        found = (held.label for _, held in self._labels(property) if held.guess.review or not review)
        return sorted(found, key=lambda label: (label.confidence, label.name, label.node))

    def correct(self, node: str, property: str, value: str | None = None) -> Label:
        """States a label's value, or with none accepts it. `node` is the name, id or IRI of what it labels.

        No run replaces it or takes it back, and the next one learns from it.
        """

        def correct() -> Label:
            shelf, held = self._label(node, property)
            ledger = Ledger(self._library.store, self.ontology)
            if not (body := ledger.body(shelf.owner)):
                raise NotFound(f"'{held.name}' has just been removed.")
            stated = held.guess.value if value is None else _value(value, held.guess.value, shelf.predicate, ledger)
            new = held._replace(guesses=(Guess(stated, held.guess.property),))
            if body.kind == rooms.KIND:  # a room can be edited, which a file can't
                fields = {FIELDS[shelf.predicate]: stated.text}
                change = changes.Change(op="set", target=held.id or "room", fields=fields)
                self._library.update(body, lambda room: changes.apply(room, [change]))
            else:
                for one in (shelf._replace(corrected=False), shelf._replace(corrected=True)):
                    others = [other for other in ledger.labels(one) if other.node != held.node]
                    ledger.file(body, one, others + [new] * one.corrected)
                ledger.write()
            return new.label

        return afresh(correct)

    def _labels(self, property: str | None) -> Iterator[tuple[Shelf, Held]]:
        store = self._library.store
        shelves = {Shelf.of(entry): entry for entry in store.entries(KIND)}
        predicates = Counter(shelf.predicate for shelf in shelves)
        wanted = predicates if property is None else properties.matching(property, predicates)
        for shelf, entry in shelves.items():
            yield from ((shelf, held) for held in records.read(store, entry) if shelf.predicate in wanted)

    def _label(self, node: str, property: str) -> tuple[Shelf, Held]:
        key, labels = node.casefold(), [*self._labels(property)]
        found = [pair for pair in labels if node in (pair[1].node, pair[1].id)]
        found = found or [p for p in labels if key in (p[1].name.casefold(), local_name(p[1].node).casefold())]
        name, property = node[: limits.LABEL_CHARS], property[: limits.LABEL_CHARS]
        if not found:
            raise NotFound(f"Nothing called '{name}' has a predicted '{property}'. `roomwise labels` lists what has.")
        if len({held.node for _, held in found}) > 1:
            raise BadInput(f"Several are called '{name}'. Give one's IRI: {', '.join(h.node for _, h in found[:4])}")
        return found[0]


def _value(text: str, like: Value, predicate: str, ledger: Ledger) -> Value:
    """A value that is in use, however it is spelt; else a new one, of the same form as the prediction."""
    try:
        text = TypeAdapter(Text).validate_python(text)
    except ValidationError as error:
        raise BadInput(f"The value can't be used: {explain(error)}.") from None
    if used := _in_use(text, predicate, ledger):
        return used
    try:
        return Value.of(like._replace(text=text).term)
    except ValueError:
        raise BadInput(f"'{text}' is none of the values in use, nor an IRI.") from None


def _in_use(text: str, predicate: str, ledger: Ledger) -> Value | None:
    for value in sorted({value for _, values in ledger.stated(predicate) for value in values}):
        if text.casefold() in (value.text.casefold(), value.form or local_name(value.text).casefold()):
            return value
    return None
