"""Keeps a conversation in the graph: loads it, and stores each turn and its changes in one write."""

from collections.abc import Sequence
from hashlib import sha256

from roomwise.agents.agent import Agent
from roomwise.agents.answer import Answer
from roomwise.agents.chat.conversation import Conversation
from roomwise.agents.chat.memory import Memory
from roomwise.agents.runner import OnFinding
from roomwise.kg import chats, rooms
from roomwise.kg.library import Library
from roomwise.kg.opinions import Notebook
from roomwise.kg.store import Entry, Record
from roomwise.ontology import Ontology
from roomwise.readers.description import SOURCE
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene


class Session:
    """One turn of the chat `name`, which is started if there is none. With no name, it gets a new one."""

    def __init__(self, library: Library, ontology: Ontology, name: str | None) -> None:
        self._library, self._ontology = library, ontology
        if name and (record := library.store.read(chats.CHAT, name)):
            self._entry, self._chat = record.entry, chats.Chat.of(record)
        else:
            id = Entry(chats.CHAT, "").id
            self._entry, self._chat = Entry(chats.CHAT, name or id, id), chats.Chat()
        self._memory = Memory.model_validate_json(self._chat.memory)
        if self._chat.room and not self._memory.rooms:  # removing another room wiped the memory
            self._memory.rooms = [self._chat.room]
        self._read: dict[str, tuple[Entry, Scene]] = {}  # each stored room, as this turn first saw it

    def reply(
        self, agent: Agent, message: str, given: Sequence[Entry | Room], on_finding: OnFinding, keep: bool
    ) -> Answer:
        """`given` is the room or home named with the message, if any. Without `keep`, nothing is written."""
        if given:
            self._turn_to(given)
        notebook = Notebook(self._library.store, self._entry.id, self._memory.loose)
        conversation = Conversation(agent, self._memory, self._home(), self._lookup, on_finding, notebook)
        answer = conversation.reply(message)
        answer.room = conversation.scene.room.id
        if keep:
            self._write(conversation, message, answer)
        elif answer.changes or notebook.is_changed:
            answer.text += "\nThat wasn't stored: add the room, or name a chat."
        return answer

    def _turn_to(self, given: Sequence[Entry | Room]) -> None:
        """With another room, only the user's terms carry over, and what can be undone in stored rooms."""
        old = self._memory
        ids = [one.id for one in given if isinstance(one, Entry)]
        own = [one.model_copy(update={"id": None}) for one in given if isinstance(one, Room)]
        origin = sha256("".join(room.model_dump_json() for room in own).encode()).hexdigest() if own else None
        if (ids, origin) != (old.rooms, old.origin):
            terms = old.constraints.model_copy(update={"keep": frozenset()})
            edits = [edit for edit in old.edits if edit.after.id]
            self._memory = Memory(rooms=ids, own=own, origin=origin, constraints=terms, edits=edits)
            banned = {ban for scene in self._home() for ban in scene.room.banned}
            said = {term: True for ban, term in (("works", "renting"), ("paint", "no_paint")) if ban in banned}
            self._memory.constraints = terms.model_copy(update=said)

    def _home(self) -> list[Scene]:
        stored = [scene for id in self._memory.rooms if (scene := self._lookup(id))]
        own = [Scene(room, self._ontology) for room in self._memory.own]
        return stored + own or [Scene(Room(source=SOURCE, surveyed=()), self._ontology)]

    def _lookup(self, name: str) -> Scene | None:
        if not (entry := self._library.store.find(rooms.KIND, name)):
            return None
        if entry.id not in self._read:
            self._read[entry.id] = entry, self._library.scene(entry, self._ontology)
        return self._read[entry.id][1]

    def _write(self, conversation: Conversation, message: str, answer: Answer) -> None:
        records = [
            rooms.to_record(room, self._ontology, self._read[id][0]) for id, room in conversation.edited.items() if id
        ]
        home, drawn_on = [scene.room for scene in conversation.home], set(self._read)
        drawn_on.update(id for finding in answer.findings for id in finding.cites)
        adopted = None
        if conversation.told and not answer.room and not self._memory.origin:
            record, room = self._adopt(conversation.scene)
            records.append(record)
            drawn_on.add(record.entry.id)
            home, answer.room, adopted = [room], room.id, room.id
        opinions, withdrawn = conversation.notebook.writes(adopted)
        self._remember(home)
        answer.chat = self._entry.name
        self._chat.room, self._chat.memory = answer.room, self._memory.model_dump_json(exclude_defaults=True)
        turn = chats.Turn(message=message, answer=answer.model_dump_json(exclude_defaults=True))
        records += [*opinions, *chats.next_turn(self._entry, self._chat, turn, drawn_on)]
        self._library.write(records, withdrawn, self._ontology)

    def _adopt(self, scene: Scene) -> tuple[Record, Room]:
        """Gives a name and an id to the room that the user has begun to describe."""
        name = self._library.free_name(rooms.KIND, scene.type.label if scene.type else scene.room.name, set())
        record = rooms.to_record(scene.room.model_copy(update={"name": name}), self._ontology)
        identity = {"id": record.entry.id, "name": name}
        for edit in self._memory.edits:
            if not edit.after.id:
                edit.after = edit.after.model_copy(update=identity)
        return record, scene.room.model_copy(update=identity)

    def _remember(self, home: Sequence[Room]) -> None:
        memory = self._memory
        memory.rooms = [room.id for room in home if room.id]
        memory.own = [room for room in home if not room.id]
        if not memory.own:  # or "undo" would make a file's old state the stored room's
            memory.origin, memory.edits = None, [edit for edit in memory.edits if edit.after.id]
