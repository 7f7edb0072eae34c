"""Questions across all the stored rooms and catalogues."""

from roomwise.tools.graph import fitting, querying

__all__ = ["fitting", "querying"]
