"""The graph: a store protocol, its two back ends, and the mapping between records and triples."""

import re
from pathlib import Path

from roomwise.errors import BadInput
from roomwise.kg.oxigraph import OxigraphStore
from roomwise.kg.store import Store


def connect(address: str) -> Store:
    if re.match(r"(neo4j|bolt)(\+s|\+ssc)?://", address, re.IGNORECASE):
        from roomwise.kg.neo4j import Neo4jStore  # the driver's import is slow

        return Neo4jStore(address)
    if "://" in address:
        raise BadInput("The store must be a folder, or an address that starts with neo4j:// or bolt://.")
    return OxigraphStore(Path(address).expanduser().absolute())
