"""Some properties of every node of a class, from either store, without reading whole records."""

from collections.abc import Sequence
from typing import Any

from pyoxigraph import NamedNode

from roomwise.kg import names
from roomwise.kg.nodes import predicate
from roomwise.kg.store import Store


def instances(
    store: Store, classes: Sequence[NamedNode], keys: Sequence[str], among: Sequence[str] | None = None
) -> dict[str, dict[str, Any]]:
    """By IRI, in order: the nodes that have all these classes. Of a property's several values, the least."""
    found: dict[str, dict[str, Any]] = {}
    query = _cypher if store.language == "cypher" else _sparql
    for row in store.select(query(classes, keys, among), {"among": among}):
        node = found.setdefault(row.pop("iri"), {})
        for key, value in row.items():
            if value is not None:
                values = [*(value if isinstance(value, list) else [value]), *([node[key]] if key in node else [])]
                node[key] = min(values, key=str)
    return dict(sorted(found.items()))


def _sparql(classes: Sequence[NamedNode], keys: Sequence[str], among: Sequence[str] | None) -> str:
    chosen = "" if among is None else f"VALUES ?iri {{ {' '.join(str(NamedNode(iri)) for iri in among)} }}"
    optional = " ".join(f"OPTIONAL {{ ?iri {predicate(key)} ?{key} }}" for key in keys)
    return f"SELECT * {{ {chosen} ?iri a {', '.join(map(str, classes))} . {optional} }}"


def _cypher(classes: Sequence[NamedNode], keys: Sequence[str], among: Sequence[str] | None) -> str:
    labels = "".join(f":`{names.label(one.value)}`" for one in classes)
    columns = "".join(f", n.`{names.property(predicate(key).value)}` AS `{key}`" for key in keys)
    chosen = "" if among is None else "WHERE n.iri IN $among"
    return f"MATCH (n:{names.NODE}{labels}) {chosen} RETURN n.iri AS iri{columns}"
