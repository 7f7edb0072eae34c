"""Products from the user's catalogues."""

from roomwise.tools.products import offering

__all__ = ["offering"]
