"""A catalogue of products, or any other table with named rows."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from roomwise import progress, wording
from roomwise.errors import BadInput, within
from roomwise.kg.derived import facets
from roomwise.kg.nodes import to_triples
from roomwise.kg.products import CATALOGUE, COLUMN, PRODUCT
from roomwise.ontology import Ontology
from roomwise.readers import tables
from roomwise.readers.file import File
from roomwise.readers.sources.base import Destination, Imported, first_of
from roomwise.readers.sources.catalogue import kinds
from roomwise.readers.sources.catalogue.rows import Listing, Sheet

_IDENTITY = ("label", "description", "color", "material", "width", "depth", "height")  # a new price is no new product


def matches(file: File, ontology: Ontology) -> bool:
    return tables.matches(file)


def read(file: File, destination: Destination) -> Imported:
    listings, notes, faults = [], [], []
    for table in (found := tables.read(file)):
        prefix = f"Sheet '{table.sheet}': " if table.sheet else ""
        if len(table.header) == 1 and any(len(other.header) > 1 for other in found):
            notes.append(f"{prefix}left out, as it isn't a table.")
            continue
        with within(table.sheet and f"Sheet '{table.sheet}'"):
            sheet = Sheet(table, destination.ontology)
            listings += sheet.listings()
        notes += [prefix + note for note in sheet.notes]
        faults += [f"{table.place(line)}: {fault}" for line, fault in sorted(sheet.faults)]
    if not listings:
        raise BadInput(f"none of its rows can be read ({faults[0]})" if faults else "it has no rows")
    products = _gathered(listings, faults)
    if repeats := len(listings) - len(products):
        notes.append(f"{repeats:,} of the rows repeated a product, and were merged with it.")
    summary = wording.tally(len(products), "product")
    return Imported(CATALOGUE, list(_triples(products, destination)), summary, notes + first_of(faults))


def _gathered(listings: Sequence[Listing], faults: list[str]) -> dict[str, list[Listing]]:
    """By a key that survives edits to the file. A product may be listed once in each of its categories."""
    products: dict[str, list[Listing]] = {}
    variants: dict[str, int] = {}
    for listing in listings:
        id = listing.facts.get("id")
        digest = _digest([listing.facts.get(name) for name in _IDENTITY])
        key = quote(id, safe="") if id else digest
        if key in products and not _is_same(products[key][0], listing):
            first, key = products[key][0], f"{key}~{digest}"
            if key in products and not _is_same(products[key][0], listing):
                variants[key] = variants.get(key, 1) + 1
                key += f"~{variants[key]}"
            if id:
                faults.append(
                    f"{listing.place}: id '{id[:40]}' is also on {first.place}, with other details; kept both"
                )
        products.setdefault(key, []).append(listing)
    return products


def _digest(values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:12]


def _is_same(one: Listing, other: Listing) -> bool:
    alike = one.facts | {"category": None} == other.facts | {"category": None}
    return alike and ("id" in one.facts or one.others == other.others)


def _triples(products: dict[str, list[Listing]], destination: Destination) -> Iterator[Triple]:
    ontology, column = destination.ontology, cache(lambda key: NamedNode(COLUMN + quote(key)))
    derived = cache(lambda *facts: facets(ontology, *facts))
    for key, listings in progress.track(products.items(), "Linking products"):
        first, iri = listings[0], f"{destination.iri}:{key}"
        facts = first.facts
        colour, material = (
            kinds.looks(ontology, facts["label"], facts.get("description")) if first.kind else (None,) * 2
        )
        more = derived(first.kind, facts.get("color", colour), facts.get("material", material), facts.get("style"))
        categories = list(dict.fromkeys(listing.facts.get("category") for listing in listings))
        own = {"a": [PRODUCT, *more.get("a", ())], "category": categories, "line": first.line}
        yield from to_triples(iri, more | facts | own | {"source": destination.name})
        others = dict.fromkeys(pair for listing in listings for pair in listing.others.items())
        yield from (Triple(NamedNode(iri), column(name), Literal(value)) for name, value in others)
