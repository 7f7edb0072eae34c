"""What can be searched, as text. It is read from the graph, so nothing outlives its source."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pyoxigraph import NamedNode

from roomwise.kg import rooms, sources
from roomwise.kg.instances import instances
from roomwise.kg.products import CATALOGUE, PRODUCT
from roomwise.kg.store import Entry, Store
from roomwise.ontology.triples import RW

Scope = Literal["products", "objects", "passages"]

_RECORDS: dict[Scope, str] = {"products": CATALOGUE, "objects": rooms.KIND, "passages": "document"}
_OBJECT = re.compile(r"urn:roomwise:room:([^:]+):objects:\d+")
_GIST_CHARS = 160  # of a product's description, which is all that is embedded


class Item(NamedTuple):
    scope: Scope
    iri: str
    text: str  # to match words in, in lower case
    gist: str  # to embed
    group: str | None  # a kind or a category: one embedding speaks for all its items
    cites: str  # the id of its room or file
    facts: dict[str, Any]


def items(store: Store, scope: Scope) -> list[Item]:
    entries = tuple(store.entries(_RECORDS[scope]))
    return _read(store, scope, entries) if entries else []


@lru_cache(maxsize=len(_RECORDS))
def _read(store: Store, scope: Scope, versions: tuple[Entry, ...]) -> list[Item]:
    return list({"products": _products, "objects": _objects, "passages": _passages}[scope](store))


def _joined(node: dict[str, Any], *keys: str) -> str:
    return ", ".join(dict.fromkeys(str(node[key]) for key in keys if key in node))


def _products(store: Store) -> Iterator[Item]:
    short = ("label", "category_name", "color", "material", "style")
    for iri, node in instances(store, [PRODUCT], [*short, "description", "category", "id", "price"]).items():
        if id := sources.id_in(iri):
            gist = f"{_joined(node, *short)}. {node.get('description', '')[:_GIST_CHARS]}"
            text = _joined(node, *short, "description", "category", "id").casefold()
            yield Item("products", iri, text, gist, node.get("category_name") or node.get("category"), id, node)


def _objects(store: Store) -> Iterator[Item]:
    keys = ("label", "category_name", "color", "material", "id")
    for iri, node in instances(store, [NamedNode("https://w3id.org/bot#Element")], [*keys, "colour_family"]).items():
        if room := _OBJECT.fullmatch(iri):
            gist = _joined(node, "label", "category_name", "colour_family", "material")
            text = f"{gist} {node.get('color', '')}".casefold()
            yield Item("objects", iri, text, gist, node.get("category_name"), room[1], node)


def _passages(store: Store) -> Iterator[Item]:
    for iri, node in instances(store, [NamedNode(RW + "Passage")], ["text", "page", "line"]).items():
        if (id := sources.id_in(iri)) and len((text := str(node.get("text", ""))).split()) > 2:  # not a heading
            yield Item("passages", iri, text.casefold(), text, None, id, node)
