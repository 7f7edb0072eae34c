"""Reads typed terms out of RDF triples."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

import inflection
from pydantic import ValidationError
from pyoxigraph import Literal, NamedNode, Quad, Triple

from roomwise.errors import BadInput, explain
from roomwise.ontology.terms import Branch, Node, Term

RW = "urn:roomwise:schema:"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PROV = "http://www.w3.org/ns/prov#"
BOT = "https://w3id.org/bot#"

_BORROWED = {
    "label": SKOS + "prefLabel",
    "synonyms": SKOS + "altLabel",
    "definition": SKOS + "definition",
    "parents": RDFS + "subClassOf",
    "source": "http://purl.org/dc/terms/source",
    "antonyms": RW + "antonym",
}

T = TypeVar("T", bound=Term)


def local_name(iri: str) -> str:
    return iri.replace("#", ":").replace("/", ":").rpartition(":")[2]


@cache
def _fields(model: type[Node]) -> dict[str, tuple[str, bool, type[Node] | None]]:
    """For each predicate: the field that it fills, whether it repeats, and the model of a nested node."""
    fields = {}
    for name, field in model.model_fields.items():
        options = (field.annotation, *get_args(field.annotation))
        nested = next((o for o in options if isinstance(o, type) and issubclass(o, Node)), None)
        predicate = _BORROWED.get(name, RW + inflection.camelize(name, False))
        fields[predicate] = (name, get_origin(field.annotation) is tuple, nested)
    return fields


class Index:
    """Triples by subject. Where a property takes one value, the last one read wins, so an overlay can restate it."""

    def __init__(self, triples: Iterable[Triple | Quad]) -> None:
        self._about: dict[Any, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for triple in triples:
            self._about[triple.subject][triple.predicate.value].append(triple.object)

    def terms(self, model: type[T], *also: str) -> dict[str, T]:
        """Every instance of the class named like `model`, or of one of the classes in `also`."""
        classes = {NamedNode(RW + name) for name in (model.__name__, *also)}
        raw = {
            local_name(node.value): self._values(node, model)
            for node, about in self._about.items()
            if not classes.isdisjoint(about.get(RDF + "type", ()))
        }
        terms = {}
        for id, values in raw.items():
            if issubclass(model, Branch):
                values = _inherited(id, raw)
            try:
                terms[id] = model.model_validate({**values, "id": id})
            except ValidationError as error:
                raise BadInput(f"{model.__name__} '{id}': {explain(error)}") from None
        return terms

    def _values(self, node: Any, model: type[Node]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        fields = _fields(model)
        for predicate, objects in self._about.get(node, {}).items():
            if predicate in fields:
                name, repeats, nested = fields[predicate]
                read = [self._value(o, nested) for o in objects]
                values[name] = read if repeats else read[-1]
        return values

    def _value(self, node: Any, nested: type[Node] | None) -> Any:
        if isinstance(node, Literal):
            return {"label": node.value} if nested else node.value
        return self._values(node, nested) if nested else local_name(node.value)


def _inherited(id: str, raw: dict[str, dict[str, Any]]) -> dict[str, Any]:
    lineage = [id]
    for ancestor in lineage:
        lineage += [p for p in raw[ancestor].get("parents", ()) if p in raw and p not in lineage]
    own = Branch.model_fields
    values = {k: v for ancestor in reversed(lineage) for k, v in raw[ancestor].items() if k not in own}
    return {**values, **raw[id], "lineage": lineage}
