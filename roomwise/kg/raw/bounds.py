"""The limits that a query runs within, in either language."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from roomwise import limits
from roomwise.errors import BadInput, TooLarge, Unavailable

_slots = threading.BoundedSemaphore(limits.QUERIES_AT_ONCE)


@dataclass(frozen=True)
class Query:
    text: str
    rows: int = limits.QUERY_ROWS
    seconds: float = limits.QUERY_SECONDS

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise BadInput("The query is empty.")
        if len(self.text) > limits.QUERY_CHARS:
            raise TooLarge(f"The query is too long: the limit is {limits.QUERY_CHARS:,} characters.")
        if any("\ud800" <= character <= "\udfff" for character in self.text):
            raise BadInput("The query isn't valid UTF-8.")
        if not 1 <= self.rows <= limits.QUERY_ROWS:
            raise BadInput(f"The row limit must be from 1 to {limits.QUERY_ROWS:,}.")
        if not 0 < self.seconds <= limits.QUERY_SECONDS:
            raise BadInput(f"The time limit must be above 0, and at most {limits.QUERY_SECONDS} s.")

    def overdue(self) -> BadInput:
        return BadInput(f"The query was stopped at the time limit of {self.seconds:g} s. Narrow it, or add a LIMIT.")


@contextmanager
def slot(query: Query) -> Iterator[None]:
    """Only a few run at once, which leaves memory and processors for other work."""
    if not _slots.acquire(timeout=query.seconds):
        raise Unavailable("Too many queries are running. Try again shortly.")
    try:
        yield
    finally:
        _slots.release()
