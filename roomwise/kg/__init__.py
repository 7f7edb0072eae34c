"""The graph: a store protocol, its back end, and the mapping between records and triples."""

from pathlib import Path

from roomwise.errors import BadInput
from roomwise.kg.oxigraph import OxigraphStore
from roomwise.kg.store import Store


def connect(address: str) -> Store:
    if "://" in address:
        raise BadInput(f"The store must be a folder; {address.partition('://')[0]}:// addresses aren't supported yet.")
    return OxigraphStore(Path(address).expanduser().absolute())
