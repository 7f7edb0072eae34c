"""The names that only the store knows: of rooms, projects, products, and catalogues' own columns and values."""

import re
from collections import defaultdict
from functools import lru_cache

from roomwise import limits
from roomwise.kg import names
from roomwise.kg.labels import records
from roomwise.kg.products import CATALOGUE, COLUMN
from roomwise.kg.query.fields import FIELDS, SOURCE
from roomwise.kg.query.pattern import ROOMS
from roomwise.kg.store import Entry, Store
from roomwise.ontology.triples import BOT, RDFS, RW, local_name

_RENAMED = {"label": "name", "wasDerivedFrom": "catalogue"}
_NOT_COLUMNS = {"iri", "url", "line", "categoryName", "colourFamily", "materialFamily", "styleFamily"}
_NOT_COLUMNS |= {local_name(predicate) for field in FIELDS["products"].values() for predicate in field.stated}
_NOT_COLUMNS -= {"category", *_RENAMED}
_ROOMS = {
    "sparql": f"SELECT ?name ?project {{ ?room a <{BOT}Space> ; <{RW}name> ?name "
    f"OPTIONAL {{ ?room <{RW}project> ?project }} }}",
    "cypher": f"MATCH (room:Room:{names.NODE}) WHERE room.iri STARTS WITH '{ROOMS}' "
    "RETURN room.name AS name, room.project AS project",
}
_COLUMNS = {
    "sparql": f"SELECT DISTINCT ?key ?value {{ ?product a <{RW}Product> ; ?key ?value "
    f'FILTER(STRSTARTS(STR(?key), "{COLUMN}") || ?key IN (<{RDFS}label>, <{RW}category>, <{SOURCE}>)) }}',
    "cypher": f"MATCH (product:Product:{names.NODE}) UNWIND [key IN keys(product) WHERE NOT key IN $own] AS key "
    "UNWIND [] + product[key] AS value RETURN DISTINCT key, value",
}


def of_rooms(store: Store) -> dict[str, list[str]]:
    """The values of the fields `room` and `project`."""
    rows = store.select(_ROOMS[store.language])
    return {
        field: sorted({row[key] for row in rows if row[key]}) for field, key in (("project",) * 2, ("room", "name"))
    }


def of_products(store: Store) -> dict[str, list[str]]:
    """The texts in the fields `name`, `category` and `catalogue`, and in each column; a column of numbers has none."""
    catalogues = tuple(store.entries(CATALOGUE))
    labels = tuple(store.entries(records.KIND)) if catalogues else ()
    return _columns(store, catalogues + labels) if catalogues else {}


@lru_cache(maxsize=2)  # an entry holds its record's version, so a value is never stale
def _columns(store: Store, _: tuple[Entry, ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for row in store.select(_COLUMNS[store.language], {"own": sorted(_NOT_COLUMNS)}):
        column, value = local_name(row["key"]), row["value"]
        if re.fullmatch(r"[a-z][A-Za-z0-9]{0,63}", column):
            is_name = isinstance(value, str) and 0 < len(value) <= limits.LABEL_CHARS
            found[_RENAMED.get(column, column)] += [value] * is_name
    return {column: sorted(values) for column, values in sorted(found.items())}
