"""Keeps a conversation in the graph: loads it, and stores each turn and its changes in one write."""

from collections.abc import Sequence
from hashlib import sha256

from roomwise.agents.agent import Agent, OnFinding
from roomwise.agents.answer import Answer
from roomwise.agents.chat.conversation import Conversation
from roomwise.agents.chat.memory import Memory
from roomwise.kg import chats, rooms
from roomwise.kg.library import Library
from roomwise.kg.store import Entry, Record
from roomwise.ontology import Ontology
from roomwise.readers.description import SOURCE
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene


class Session:
    """One turn of the chat `name`, which is started if there is none. With no name, it gets a new one."""

    def __init__(self, library: Library, ontology: Ontology, name: str | None) -> None:
        self._library, self._ontology = library, ontology
        record = library.store.read(chats.CHAT, name) if name else None
        fresh = Entry(chats.CHAT, "")
        self._entry = record.entry if record else Entry(chats.CHAT, name or fresh.id, fresh.id)
        self._chat = chats.Chat.of(record) if record else chats.Chat()
        self._memory = Memory.model_validate_json(self._chat.memory)
        self._read: dict[str, tuple[Entry, Scene]] = {}  # each stored room, as this turn first saw it

    def reply(
        self, agent: Agent, message: str, given: Sequence[Entry | Room], on_finding: OnFinding, keep: bool
    ) -> Answer:
        """`given` is the room or home named with the message, if any. Without `keep`, nothing is written."""
        home = self._home(given)
        conversation = Conversation(agent, self._memory, home, self._lookup, on_finding)
        answer = conversation.reply(message)
        if not keep:
            answer.room = conversation.scene.room.id if conversation.scene.room.id in self._read else None
            answer.text += "\nThat wasn't stored: add the room, or name a chat." * bool(answer.changes)
            return answer
        put, room = self._room_records(conversation)
        memory, home = (
            self._memory,
            [room if scene is conversation.scene else scene.room for scene in conversation.home],
        )
        memory.rooms = [one.id for one in home if one.id]
        memory.own = [one for one in home if not one.id]
        answer.room, answer.chat = room.id, self._entry.name
        turn = chats.Turn(message=message, answer=answer.model_dump_json(exclude_defaults=True))
        cited = list(dict.fromkeys([*filter(None, [room.id]), *self._read]))
        self._library.store.write(
            put + chats.next_turn(self._entry, self._chat, turn, memory.model_dump_json(exclude_defaults=True), cited)
        )
        return answer

    def _home(self, given: Sequence[Entry | Room]) -> list[Scene]:
        memory = self._memory
        ids = [one.id for one in given if isinstance(one, Entry)]
        own = [one.model_copy(update={"id": None}) for one in given if isinstance(one, Room)]
        origin = sha256("".join(room.model_dump_json() for room in own).encode()).hexdigest() if own else None
        if given and (ids != memory.rooms or origin != memory.origin):  # another room: only the user's terms carry over
            terms = memory.constraints.model_copy(update={"keep": frozenset()})
            memory = self._memory = Memory(
                rooms=ids, own=own, origin=origin, constraints=terms, edits=[e for e in memory.edits if e.after.id]
            )
        entries = [one for one in given if isinstance(one, Entry)] or [
            self._library.store.find(rooms.KIND, id) for id in memory.rooms
        ]
        scenes = [self._scene(entry) for entry in entries if entry] + [
            Scene(room, self._ontology) for room in memory.own
        ]
        return scenes or [Scene(Room(source=SOURCE, surveyed=()), self._ontology)]

    def _scene(self, entry: Entry) -> Scene:
        return self._read.setdefault(entry.id, (entry, self._library.scene(entry, self._ontology)))[1]

    def _lookup(self, name: str) -> Scene | None:
        entry = self._library.store.find(rooms.KIND, name)
        return self._scene(entry) if entry else None

    def _room_records(self, conversation: Conversation) -> tuple[list[Record], Room]:
        """A changed room is stored again, and one that the user has begun to describe is stored for the first time."""
        scene = conversation.scene
        room = scene.room
        if room.id:
            entry, before = self._read[room.id]
            return ([] if before.room == room else [rooms.to_record(room, self._ontology, entry)]), room
        if self._memory.origin or not conversation.told:
            return [], room
        name = self._library.free_name(rooms.KIND, scene.type.label if scene.type else room.name, set())
        record = rooms.to_record(room.model_copy(update={"name": name}), self._ontology)
        identity = {"id": record.entry.id, "name": name}
        for edit in self._memory.edits:
            edit.after = edit.after if edit.after.id else edit.after.model_copy(update=identity)
        return [record], room.model_copy(update=identity)
