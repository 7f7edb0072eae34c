"""Turns a file into rooms, whatever its format. formats.py has the table of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from roomwise import limits
from roomwise.errors import BadInput, TooLarge, within
from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.readers.formats import FORMATS
from roomwise.readers.hints import NO_HINTS, Hints
from roomwise.readers.naming import named
from roomwise.rooms.model import Room
from roomwise.wording import one_line

__all__ = ["load", "opening", "read", "read_path"]


@contextmanager
def opening(data: bytes, filename: str, hints: Hints = NO_HINTS) -> Iterator[File]:
    """Refuses an empty or oversized file, and starts each BadInput of the block with the file's name."""
    file = File(data, _base_name(filename), hints)
    with within(file.name):
        if len(data) > limits.FILE_BYTES:
            raise TooLarge(f"the file is larger than {limits.FILE_BYTES // 2**20} MB")
        if not file.head and not file.text.strip():
            raise BadInput("the file is empty")
        yield file


def read(data: bytes, filename: str, ontology: Ontology, hints: Hints = NO_HINTS) -> list[Room]:
    """Every room in the file, each with its own name."""
    with opening(data, filename, hints) as file:
        rooms = next(format for format in FORMATS if format.matches(file)).read(file, ontology)
        if not rooms:
            raise BadInput("there is no room in it")
        return named(rooms, file, ontology)


def read_path(path: Path | str, ontology: Ontology) -> list[Room]:
    name, data = load(path)
    return read(data, name, ontology)


def load(path: Path | str) -> tuple[str, bytes]:
    """A file's name and contents."""
    path = Path(path)
    name = _base_name(str(path))
    try:
        if path.is_dir():
            raise BadInput(f"{name}: this is a folder; name the files in it")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise BadInput(f"{name}: no such file") from None
    except OSError as error:
        raise BadInput(f"{name}: {(error.strerror or 'unreadable').lower()}") from None
    return name, data


def _base_name(filename: str) -> str:
    """On one line, and without the folders that some browsers send."""
    name = PureWindowsPath(filename).name or filename
    return one_line(name)[-limits.LABEL_CHARS :] or "room"
