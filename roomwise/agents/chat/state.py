"""The rooms and memory that one turn works on. They are its own copies; the session stores them afterwards."""

from collections.abc import Callable
from dataclasses import dataclass, field

from roomwise.agents.agent import Agent
from roomwise.agents.answer import Answer
from roomwise.agents.chat.memory import UNDO_DEPTH, Edit, Memory
from roomwise.agents.planner import Planner
from roomwise.agents.planner.parse import Parse
from roomwise.agents.runner import OnFinding
from roomwise.kg.opinions import Notebook
from roomwise.rooms import changes
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.units import Units

Lookup = Callable[[str], Scene | None]  # a stored room, by name


@dataclass
class State:
    agent: Agent
    memory: Memory
    home: list[Scene]  # the room under discussion, or all the rooms of a home
    scene: Scene
    lookup: Lookup
    on_finding: OnFinding
    notebook: Notebook
    told: bool = False  # whether the user stated facts, as against presupposing them
    edited: dict[str | None, Room] = field(default_factory=dict)  # by id; a turn may leave a room that it changed

    @property
    def planner(self) -> Planner:
        return self.agent.planner

    @property
    def context(self) -> Context:
        units = Units(self.scene.room.units or "metric")
        encoder, library = self.planner.encoder, self.agent.library
        return Context(self.scene, units, self.memory.constraints, encoder, library, self.notebook)

    def parse(self, text: str) -> Parse:
        return self.planner.parser.parse(text, self.scene)

    def intent(self, text: str) -> str:
        return self.planner.intent(text, self.scene)[0]

    def become(self, room: Room) -> None:
        self.home[self.home.index(self.scene)] = self.scene = Scene(room, self.scene.ontology)

    def change(self, room: Room, text: str, what: str | None) -> Answer:
        """`what` names the change when it is undone; with none, it can't be."""
        old = self.scene.room
        if what is not None:
            self.memory.edits = [*self.memory.edits, Edit(what=what, before=old, after=room)][-UNDO_DEPTH:]
        self.edited[room.id] = room
        self.become(room)
        return Answer(text=text, changes=changes.between(old, room))
