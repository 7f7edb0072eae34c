"""The ways in which a caller can name a room or a file."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, NamedTuple

from roomwise import readers
from roomwise.ontology import Ontology
from roomwise.readers import room_file
from roomwise.readers.hints import NO_HINTS, Hints
from roomwise.rooms.model import Room


class Id(str):
    """The id or name of something stored: never a path, nor the name for a new chat."""

    @staticmethod
    def of(text: str | None) -> "Id | None":
        return None if text is None else Id(text)


class Upload(NamedTuple):
    """A file's contents, from somewhere other than the disk."""

    name: str
    data: bytes
    hints: Hints = NO_HINTS


Source = str | PathLike[str] | Upload | Room | Mapping[str, Any]


def opened(source: str | PathLike[str] | Upload) -> Upload:
    return source if isinstance(source, Upload) else Upload(*readers.load(str(source)))


def hinted(file: str | PathLike[str] | Upload, **hints: str | float | None) -> str | PathLike[str] | Upload:
    """A point cloud or mesh with its `up`, `scan_units` or `scan_height`, to give wherever a file is taken."""
    given = Hints.of(hints)
    return file if given == NO_HINTS else opened(file)._replace(hints=given)


def rooms_in(source: Source, ontology: Ontology) -> list[Room]:
    if isinstance(source, Room):
        return [source]
    if isinstance(source, Mapping):
        return [room_file.parse(source)]
    file = opened(source)
    return readers.read(file.data, file.name, ontology, file.hints)
