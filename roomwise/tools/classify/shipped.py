"""The models that ship, and which nodes each is for."""

from collections.abc import Sequence

from roomwise.kg.labels import records
from roomwise.kg.labels.model import CATEGORY, STYLE, SURE, TYPE, Guess, Node, Value
from roomwise.kg.labels.nodes import COLOUR, DESCRIPTION, MATERIAL
from roomwise.models.classifier import Classifier, Example, Task
from roomwise.models.encoder import Encoder
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Branch, Kind, RoomType, Style, Term
from roomwise.ontology.triples import local_name
from roomwise.readers.sources.catalogue import kinds
from roomwise.tools.classify.examples import example

TASKS: dict[str, Task] = {CATEGORY: "category", TYPE: "room-type", STYLE: "style"}
_TERMS: dict[str, type[Term]] = {CATEGORY: Kind, TYPE: RoomType, STYLE: Style}


def is_for(node: Node, predicate: str) -> bool:
    """A room with nothing in it gives nothing to go by."""
    is_apt = predicate != TYPE or node.family == "rooms"
    return is_apt and bool(node.title or node.clues) and not node.values


def seen(node: Node) -> Example:
    """They know nothing of a catalogue's own columns."""
    keys = {clue.path[0] for clue in node.clues if node.family == "products" and not clue.text.startswith("\n")}
    return example(node, keys - {DESCRIPTION, COLOUR, MATERIAL})


def guesses(nodes: Sequence[Node], predicate: str, ontology: Ontology, encoder: Encoder) -> list[Guess]:
    """One that contradicts the node's own words is doubtful, however confident."""
    if not nodes:
        return []
    task = TASKS[predicate]
    model, found = Classifier.shipped(task), []
    terms = ontology.terms(_TERMS[predicate])
    for node, (id, confidence) in zip(nodes, model.predict([*map(seen, nodes)], encoder), strict=True):
        value = Value(terms[id].label)
        doubtful = confidence < SURE or _contradicts(node, records.meaning(ontology, predicate, value.text), ontology)
        found.append(Guess(value, local_name(predicate), round(confidence, 3), doubtful, task, model.version))
    return found


def _contradicts(node: Node, term: Branch | None, ontology: Ontology) -> bool:
    """A sofa's cover is no sofa, though the model has no other word for it."""
    if term and node.known:
        return not (node.known.is_a(term.id) or term.is_a(node.known.id))
    name, _, description = seen(node).text.partition("\n")
    return bool(term) and any(kinds.is_part(ontology, text) for text in kinds.captions(name, description))


def weighed(room: Node, type: Branch, ontology: Ontology, encoder: Encoder) -> Guess:
    """How likely it is that the room is of this type, or of one under it."""
    model = Classifier.shipped("room-type")
    odds = zip(model.labels, model.probabilities([seen(room)], encoder)[0].tolist(), strict=True)
    confidence = sum(odd for id, odd in odds if ontology.room_types[id].is_a(type.id))
    return Guess(Value(type.label), "type", round(confidence, 3), confidence < SURE, "room-type", model.version)
