"""The products of the catalogues in the store."""

from collections.abc import Sequence

from pydantic import BaseModel, Field
from pyoxigraph import NamedNode

from roomwise.kg import sources
from roomwise.kg.derived import KINDS
from roomwise.kg.instances import instances
from roomwise.kg.store import Store
from roomwise.ontology.triples import RW

CATALOGUE = "catalogue"
COLUMN = "urn:roomwise:column:"
PRODUCT = NamedNode(RW + "Product")


class Product(BaseModel):
    """Sizes are in metres."""

    iri: str
    label: str
    id: str | None = None
    description: str | None = None
    category_name: str | None = Field(None, description="Its kind, as the ontology calls it.")
    price: float | None = None
    currency: str | None = None
    width: float | None = None
    depth: float | None = None
    height: float | None = None
    size_basis: str | None = Field(None, description="`assumed` where a size's unit or axis was a guess.")
    color: str | None = None
    colour_family: str | None = None
    material: str | None = None
    url: str | None = None
    source: str = Field(description="The catalogue's name.")
    line: int | None = None


def of_kind(store: Store, kind: str) -> list[Product]:
    return _products(store, [NamedNode(KINDS + kind), PRODUCT], None)


def by_iri(store: Store, iris: Sequence[str]) -> dict[str, Product]:
    return {product.iri: product for product in _products(store, [PRODUCT], iris)} if iris else {}


def _products(store: Store, classes: Sequence[NamedNode], among: Sequence[str] | None) -> list[Product]:
    nodes = instances(store, classes, [key for key in Product.model_fields if key != "iri"], among)
    return [Product(iri=iri, **node) for iri, node in nodes.items() if sources.id_in(iri)]
