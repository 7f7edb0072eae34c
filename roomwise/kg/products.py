"""The products of the catalogues in the store."""

from pyoxigraph import NamedNode

from roomwise.ontology.triples import RW

CATALOGUE = "catalogue"
COLUMN = "urn:roomwise:column:"
PRODUCT = NamedNode(RW + "Product")
