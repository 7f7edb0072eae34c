"""Gives each room of a file its source, and a name that a person would know it by."""

from collections import Counter
from itertools import count

from roomwise import limits
from roomwise.ontology import Ontology
from roomwise.readers.file import File
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.wording import capital


def named(rooms: list[Room], file: File, ontology: Ontology) -> list[Room]:
    """What a room already says of itself stays. The rooms of one file are one project."""
    several = len(rooms) > 1
    wanted = [room.name if _has_name(room) else _by_use(room, ontology) if several else file.stem for room in rooms]
    uses = Counter(_key(name) for name in wanted)
    taken: set[str] = set()
    names: dict[int, str] = {}
    for index in sorted(range(len(rooms)), key=lambda index: not _has_name(rooms[index])):
        name = wanted[index]
        if _key(name) in taken or (uses[_key(name)] > 1 and not _has_name(rooms[index])):
            form = "{} ({})" if name[-1].isdigit() else "{} {}"
            numbered = (form.format(name[: limits.LABEL_CHARS - 6], n) for n in count(1 + (_key(name) in taken)))
            name = next(other for other in numbered if _key(other) not in taken | uses.keys())
        taken.add(_key(name))
        names[index] = name
    project = file.stem if several else None
    return [
        room.model_copy(
            update={"name": names[index], "source": room.source or file.name, "project": room.project or project}
        )
        for index, room in enumerate(rooms)
    ]


def _has_name(room: Room) -> bool:
    return "name" in room.model_fields_set


def _by_use(room: Room, ontology: Ontology) -> str:
    use = Scene(room, ontology).type
    return capital(use.label if use else "room")


def _key(name: str) -> str:
    """Nobody would tell "Bedroom #1" from "bedroom 1"."""
    return name.casefold().replace("#", "")
