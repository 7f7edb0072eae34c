"""Answers from the ontology itself, which need no room: definitions, typical sizes, guidelines and tips."""

from roomwise.tools.knowledge.definitions import define, typical_size
from roomwise.tools.knowledge.know_how import lookup, tip_for

__all__ = ["define", "lookup", "tip_for", "typical_size"]
