"""`Roomwise`, the one public class. Every front end calls it."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import ValidationError

from roomwise import kg, readers, settings
from roomwise.agents import llm
from roomwise.agents.agent import Agent
from roomwise.agents.answer import Answer, ChatSummary
from roomwise.agents.chat.rooms import choose
from roomwise.agents.chat.session import Session
from roomwise.agents.planner import Planner
from roomwise.errors import BadInput, Conflict, NotFound, Unavailable, explain
from roomwise.kg import chats, rooms
from roomwise.kg.library import KNOWLEDGE, Library
from roomwise.kg.store import Entry, Record
from roomwise.models.encoder import Encoder
from roomwise.models.intents import SHIPPED, IntentModel
from roomwise.ontology import Ontology, shipped
from roomwise.readers import room_file
from roomwise.readers.description import read_description
from roomwise.readers.knowledge import read_knowledge
from roomwise.rooms import changes, plan
from roomwise.rooms.changes import Change
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding
from roomwise.tools.measures import MEASURES
from roomwise.units import System, Units

_CHAT_NAME = re.compile(r"\w[\w .-]{0,63}")


class Id(str):
    """The id or name of something stored: never a path, nor the name for a new chat."""


class Upload(NamedTuple):
    """A file's contents, from somewhere other than the disk."""

    name: str
    data: bytes


Source = str | PathLike[str] | Upload | Room | Mapping[str, Any]


class Roomwise:
    """Answers questions about rooms, and keeps them in a graph store. Safe to share between threads.

    A `room` is a stored room's name or id, a project's name, a file, a `Room`, or a room file's contents.
    """

    def __init__(self, store: str | PathLike[str] | None = None) -> None:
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

    def ask(
        self,
        question: str,
        room: Source | None = None,
        chat: str | None = None,
        *,
        remember: bool = True,
        on_finding: Callable[[Finding], None] = lambda _: None,
    ) -> Answer:
        """Answers a message. Pass the answer's `chat` back to follow it up; a name of your own starts a chat too.

        Nothing is stored if `remember` is off, or if the room is not a stored one and no chat is named.
        """
        if chat is not None and not _CHAT_NAME.fullmatch(chat):
            raise BadInput("A chat's name is up to 64 letters, digits, spaces, dots, hyphens and underscores.")
        if isinstance(chat, Id):
            self._chat(chat)
        ontology = self.ontology
        for retries_left in (2, 1, 0):
            given = [] if room is None else self._given(room, ontology)
            keep = remember and (chat is not None or not any(isinstance(one, Room) for one in given))
            try:
                return Session(self._library, ontology, chat).reply(
                    self._agent(ontology), question, given, on_finding, keep
                )
            except Conflict:  # someone else wrote first, so the answer is worked out afresh
                if not retries_left:
                    raise
        raise AssertionError

    def run(self, tool: str, arguments: Mapping[str, Any], room: Source | None = None) -> list[Finding]:
        """Calls one tool of the registry. Tools change nothing."""
        if tool not in TOOLS:
            raise NotFound(f"There is no tool '{tool}'. Choose from: {', '.join(TOOLS)}.")
        scene = self._main(Room(surveyed=()) if room is None else room)
        return TOOLS[tool](Context(scene, Units(scene.room.units or "metric"), encoder=self._encoder), arguments)

    def chats(self) -> list[ChatSummary]:
        """The latest first."""
        records = (self._library.store.read(chats.CHAT, e.id) for e in self._library.store.entries(chats.CHAT))
        summaries = [ChatSummary(id=r.entry.name, **chats.Chat.of(r).model_dump()) for r in records if r]
        return sorted(summaries, key=lambda summary: summary.updated, reverse=True)

    def transcript(self, chat: str) -> list[tuple[str, Answer]]:
        turns = chats.turns(self._library.store, self._chat(chat))
        return [(turn.message, Answer.model_validate_json(turn.answer)) for turn in turns]

    def remove_chat(self, chat: str) -> None:
        """A room that was described or changed in the chat stays."""
        entry = self._chat(chat)
        self._library.store.write(remove=[entry, *self._library.store.entries(chats.TURN, citing=entry.id)])

    def read(self, room: Source) -> list[Room]:
        """The rooms that `room` stands for. Nothing is stored."""
        return [scene.room for scene in self._scenes(room)]

    def describe(self, text: str) -> Room:
        """The room that a typed description tells of. Nothing is stored."""
        return read_description(text, self.ontology)

    def plan(self, room: Source, units: System | None = None) -> str:
        """The floor plan, as SVG. Of a whole home, its main room."""
        scene = self._main(room)
        return plan.draw(scene, Units(units or scene.room.units or "metric"))

    def add(self, *sources: Source, name: str | None = None) -> list[Room]:
        """Stores all of them or none, and returns the rooms. A Turtle file adds to the ontology.

        `name` names a single room, or the project of several. A name that is taken gets a number.
        """
        knowledge = [source for source in sources if _is_turtle(source)]
        records, ontology = self._knowledge(knowledge, name) if knowledge else ([], self.ontology)
        new = [room for source in sources if source not in knowledge for room in _read(source, ontology)]
        if name is not None:
            naming = [{"name": name} if len(new) == 1 else {"project": name} for _ in new]
            new = [Room.of(room.model_dump() | fields) for room, fields in zip(new, naming, strict=True)]
        return self._library.add(new, records)

    def rooms(self) -> list[Room]:
        """Every stored room, by name."""
        ontology = self.ontology
        return [self._library.scene(entry, ontology).room for entry in self._library.store.entries(rooms.KIND)]

    def knowledge(self) -> list[str]:
        """The names of the Turtle files that were added."""
        return [entry.name for entry in self._library.store.entries(KNOWLEDGE)]

    def room(self, name: str) -> Room:
        return self._library.scene(self._library.entry(name)).room

    def change(self, name: str, edits: Iterable[Change | Mapping[str, Any]]) -> Room:
        """Makes all the changes to a stored room, or none."""
        try:
            checked = [Change.model_validate(edit) for edit in edits]
        except ValidationError as error:
            raise BadInput(explain(error)) from None
        return self._library.update(self._library.entry(name), lambda room: changes.apply(room, checked))[0]

    def save(self, name: str, room: Room | Mapping[str, Any]) -> Room:
        """Replaces a stored room. Facts that are unchanged keep their basis."""
        new = room if isinstance(room, Room) else room_file.parse(room)
        return self._library.update(self._library.entry(name), lambda old: changes.revise(old, new))[0]

    def remove(self, name: str) -> list[str]:
        """Removes a room, a project's rooms or a Turtle file, and returns their names. Its turns in chats go too."""
        store = self._library.store
        entries = self._library.entries(name) or [*filter(None, [store.find(KNOWLEDGE, name)])]
        if not entries:
            raise NotFound(f"Nothing is stored under the name '{name}'.")
        rewritten, forgotten = chats.forgetting(store, entries)
        store.write(rewritten, [*entries, *forgotten])
        return [entry.name for entry in entries]

    def train(self, model: Literal["intents"]) -> Path:
        """Rebuilds shipped weights in place, and returns their path."""
        try:
            from roomwise.training import intents
        except ModuleNotFoundError:
            raise Unavailable('Training needs an extra. In the clone, run: pip install ".[train]"') from None
        intents.fit(shipped(), self._encoder).save(SHIPPED)
        return SHIPPED

    def _new_agent(self, ontology: Ontology) -> Agent:
        return Agent(Planner(ontology, self._encoder, IntentModel.load()), llm.connect(self.settings))

    def _chat(self, name: str) -> Entry:
        if entry := self._library.store.find(chats.CHAT, name):
            return entry
        raise NotFound(f"There is no chat '{name[:64]}'.")

    def _given(self, room: Source, ontology: Ontology) -> Sequence[Entry | Room]:
        if isinstance(room, str):
            if entries := [self._library.entry(room)] if isinstance(room, Id) else self._library.entries(room):
                return entries
            if not os.path.lexists(room):
                raise NotFound(f"There is no stored room or file called '{room}'.")
        return _read(room, ontology)

    def _scenes(self, room: Source) -> list[Scene]:
        ontology = self.ontology
        given = self._given(room, ontology)
        return [Scene(one, ontology) if isinstance(one, Room) else self._library.scene(one, ontology) for one in given]

    def _main(self, room: Source) -> Scene:
        return choose("", self._scenes(room))

    def _knowledge(self, sources: Sequence[Source], name: str | None) -> tuple[list[Record], Ontology]:
        store = self._library.store
        known = [t for e in store.entries(KNOWLEDGE) if (r := store.read(KNOWLEDGE, e.id)) for t in r.triples]
        records = []
        for file in map(_file, sources):
            try:
                triples, ontology = read_knowledge(file.data, known)
                for criterion in ontology.criteria.values():
                    if criterion.measure not in MEASURES:
                        raise BadInput(f"'{criterion.id}': no measure is called '{criterion.measure}'")
            except BadInput as error:
                raise BadInput(f"{file.name}: {error}") from None
            known += triples
            records.append(Record(Entry(KNOWLEDGE, name or file.name), triples))
        return records, ontology


def _is_turtle(source: Source) -> bool:
    name = source.name if isinstance(source, Upload) else source if isinstance(source, str | PathLike) else ""
    return Path(name).suffix.lower() == ".ttl"


def _file(source: Any) -> Upload:
    return source if isinstance(source, Upload) else Upload(*readers.load(source))


def _read(source: Source, ontology: Ontology) -> list[Room]:
    if isinstance(source, Room):
        return [source]
    if isinstance(source, Mapping):
        return [room_file.parse(source)]
    file = _file(source)
    return readers.read(file.data, file.name, ontology)
