"""The model learnt from the user's study. It is kept as a source, so it is listed, exported and removed like one."""

from roomwise.kg import sources
from roomwise.kg.library import Library
from roomwise.kg.nodes import Stored
from roomwise.kg.store import Entry, Store

KIND, NAME = "study", "aesthetics"


class Study(Stored):
    report: str  # JSON
    weights: str  # safetensors, in base 64


def latest(store: Store) -> Entry | None:
    """There are several only after restoring an export beside one."""
    return max(store.entries(KIND), key=lambda entry: entry.version or "", default=None)


def keep(library: Library, study: Study, summary: str) -> str:
    """In place of the last one, and of what was drawn from that. Returns the source's name."""
    return library.keep(NAME, sources.Source(type=KIND, summary=summary, origin=KIND), study).name
