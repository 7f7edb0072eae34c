"""What every group of methods shares: the settings, the store and the encoder."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Self, TypeVar

from roomwise import kg, settings
from roomwise.agents import llm
from roomwise.agents.agent import Agent
from roomwise.agents.chat.rooms import choose
from roomwise.agents.planner import Planner
from roomwise.errors import Conflict, NotFound, Stale
from roomwise.kg.library import Library
from roomwise.kg.store import Entry
from roomwise.models.encoder import Encoder
from roomwise.models.intents import IntentModel
from roomwise.ontology import Ontology
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.workspace.sources import Id, Source, rooms_in

T = TypeVar("T")

_TRIES = 20  # each round has a winner, so this many writers can contend for one record


def afresh(work: Callable[[], T]) -> T:
    """Does a read and a write again if someone else wrote in between."""
    for _ in range(_TRIES - 1):
        try:
            return work()
        except Stale:
            raise
        except Conflict:
            continue
    return work()


def expected(room: Room, digest: str | None) -> Room:
    if digest not in (None, room.digest):
        raise Stale(f"Someone else has changed '{room.name}' since you read it. Read it again, then retry.")
    return room


class Base:
    def __init__(self, store: str | os.PathLike[str] | None = None) -> None:
        self.settings = settings.load()
        self._library = Library(kg.connect(str(store or self.settings.store)))
        self._encoder = Encoder(self.settings.encoder)
        self._agent = lru_cache(maxsize=2)(self._new_agent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._library.store.close()

    @property
    def ontology(self) -> Ontology:
        return self._library.ontology()

    def _new_agent(self, ontology: Ontology) -> Agent:
        return Agent(Planner(ontology, self._encoder, IntentModel.load()), self._library, llm.connect(self.settings))

    def _given(self, room: Source, ontology: Ontology) -> Sequence[Entry | Room]:
        if isinstance(room, str):
            if entries := [self._library.entry(room)] if isinstance(room, Id) else self._library.entries(room):
                return entries
            if not os.path.lexists(room):
                raise NotFound(f"There is no stored room or file called '{room}'.")
        return rooms_in(room, ontology)

    def _scenes(self, room: Source) -> list[Scene]:
        ontology = self.ontology
        given = self._given(room, ontology)
        return [Scene(one, ontology) if isinstance(one, Room) else self._library.scene(one, ontology) for one in given]

    def _main(self, room: Source) -> Scene:
        return choose("", self._scenes(room))
