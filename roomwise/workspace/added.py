"""What `add` gives back."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from pydantic import BaseModel, Field

from roomwise.kg.sources import Source
from roomwise.kg.store import Entry
from roomwise.rooms.model import Room


class SourceSummary(BaseModel):
    """A file that was added and isn't a room."""

    id: str
    name: str
    type: str
    summary: str
    replaced: bool = Field(False, description="On adding: it took the place of an earlier version of the file.")
    notes: list[str] = Field([], description="On adding: each row that failed, by line, and each guess.")

    @classmethod
    def of(cls, entry: Entry, source: Source, **more: Any) -> Self:
        return cls(id=entry.id, name=entry.name, type=source.type, summary=source.summary, **more)


class Added(list[Room]):
    """The rooms that were stored, with the other files in `sources`."""

    def __init__(self, new: Iterable[Room], sources: Sequence[SourceSummary]) -> None:
        super().__init__(new)
        self.sources = sources
