"""Questions, tools and chats."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from roomwise.agents.answer import Answer, ChatSummary
from roomwise.agents.chat.session import Session
from roomwise.errors import BadInput, NotFound
from roomwise.kg import chats
from roomwise.kg.store import Entry
from roomwise.rooms.model import Room
from roomwise.tools import TOOLS
from roomwise.tools.classify import guessing
from roomwise.tools.findings import Context, Finding
from roomwise.units import Units
from roomwise.workspace.base import Base, afresh
from roomwise.workspace.sources import Id, Source

_CHAT_NAME = re.compile(r"\w[\w .-]{0,63}")


class Asking(Base):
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
        if isinstance(chat, Id):
            self._chat(chat)
        elif chat is not None and not _CHAT_NAME.fullmatch(chat):
            raise BadInput("A chat's name is up to 64 letters, digits, spaces, dots, hyphens and underscores.")
        ontology = self.ontology
        question = question.encode(errors="replace").decode()  # half a character can't be embedded or stored

        def reply() -> Answer:
            given = [] if room is None else self._given(room, ontology)
            keep = remember and (chat is not None or not any(isinstance(one, Room) for one in given))
            session = Session(self._library, ontology, chat)
            return session.reply(self._agent(ontology), question, given, on_finding, keep)

        return afresh(reply)

    def warm_up(self) -> None:
        """Loads what the first question would wait for."""
        self.ask("A 3 by 4 m bedroom with a bed. Is it a place to linger? Can I get by?", remember=False)

    def run(self, tool: str, arguments: Mapping[str, Any], room: Source | None = None) -> list[Finding]:
        """Calls one tool of the registry. Tools change nothing."""
        if tool not in TOOLS:
            raise NotFound(f"There is no tool '{tool[:64]}'. Choose from: {', '.join(TOOLS)}.")
        scene = self._main(Room(surveyed=()) if room is None else room)
        context = Context(scene, Units(scene.room.units or "metric"), encoder=self._encoder, library=self._library)
        scene, guesses = guessing.filled(context)
        findings = TOOLS[tool](replace(context, scene=scene), arguments)
        guessing.admit(findings, scene, guesses)
        return findings

    def chats(self, start: int = 0, stop: int | None = None) -> list[ChatSummary]:
        """The latest first."""
        store = self._library.store
        entries = sorted(store.entries(chats.CHAT), key=lambda entry: entry.version or "", reverse=True)
        records = filter(None, (store.read(chats.CHAT, entry.id) for entry in entries[start:stop]))
        return [ChatSummary(id=record.entry.name, **chats.Chat.of(record).model_dump()) for record in records]

    def transcript(self, chat: str) -> list[tuple[str, Answer]]:
        turns = chats.turns(self._library.store, self._chat(chat))
        return [(turn.message, Answer.model_validate_json(turn.answer)) for turn in turns]

    def remove_chat(self, chat: str) -> None:
        """A room that was described or changed in the chat stays. The opinions given in it go."""
        store = self._library.store

        def remove() -> None:
            entry = self._chat(chat)
            store.write(remove=[entry, *store.entries(None, citing=entry.id)])

        afresh(remove)

    def _chat(self, name: str) -> Entry:
        if entry := self._library.store.find(chats.CHAT, name):
            return entry
        raise NotFound(f"There is no chat '{name[:64]}'.")
