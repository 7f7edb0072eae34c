"""Every error that Roomwise raises on purpose. Each message is one line, written for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from roomwise.wording import one_line


class RoomwiseError(Exception):
    """The base of them all."""

    def __str__(self) -> str:
        return one_line(super().__str__())  # it may quote anything


class BadInput(RoomwiseError):
    """A file, text or argument that can't be used."""


class TooLarge(BadInput):
    """Input past one of the stated limits."""


class NotFound(RoomwiseError):
    """No such room, chat or object."""


class Conflict(RoomwiseError):
    """Someone else changed the record, or took the name, first."""


class Stale(Conflict):
    """The room is no longer as the caller last read it."""


class Unavailable(RoomwiseError):
    """The store or a model can't be reached just now."""


@contextmanager
def within(place: str | None) -> Iterator[None]:
    """Starts each BadInput of the block with where it is, such as a file's name or a line."""
    try:
        yield
    except BadInput as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def refusal(error: ValidationError) -> BadInput:
    """A list or text past its limit is too large; a point with a number too many is only wrong."""
    first = error.errors()[0]
    oversize = first["type"].endswith("too_long") and first["ctx"]["max_length"] > 3
    return (TooLarge if oversize else BadInput)(explain(error))


def explain(error: ValidationError) -> str:
    """The first thing that is wrong, with its place: `objects[2].size[0]: …`."""
    first = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]).lstrip(".")
    cause = "not a known field" if first["type"] == "extra_forbidden" else first["msg"].removeprefix("Value error, ")
    cause = cause.replace("valid tuple", "list").replace("Tuple should", "should").replace(" after validation", "")
    return one_line(f"{place}: {cause}" if place else cause)
