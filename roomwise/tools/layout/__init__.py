"""Lays a room out: valid arrangements of its furniture, found by search and judged by the ontology's rules."""

from roomwise.tools.layout import offering

__all__ = ["offering"]
