"""What people like and dislike: in a text, across their feedback, and as evidence on a room."""

from roomwise.tools.sentiment import evidence, polling, reading

__all__ = ["evidence", "polling", "reading"]
