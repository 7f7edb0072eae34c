"""Search by words and meaning, over products, the objects of stored rooms and the passages of documents."""

from roomwise.tools.search import searching

__all__ = ["searching"]
