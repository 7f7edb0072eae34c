"""What a chat remembers from one message to the next. It is stored as JSON, so a new field needs a default."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from roomwise.kg.query import Query
from roomwise.rooms.model import Room
from roomwise.tools.findings import Advice, Constraints, Finding

UNDO_DEPTH = 20
HISTORY_DEPTH = 6


class Pending(BaseModel):
    """A message that is waiting to hear which of several things was meant."""

    message: str
    options: list[str]
    tells: bool = False  # a statement, not a question or an order


class Edit(BaseModel):
    what: str
    before: Room
    after: Room
    opinions: list[str] = []  # the ids of those that were noted with it


class Memory(BaseModel):
    rooms: list[str] = []  # the ids of the stored room or home under discussion
    own: list[Room] = []  # or rooms that only this chat has: a file's, or one that has merely been hinted at
    origin: str | None = None  # a digest of `own` as it was given
    focus: str | None = None  # the name of the room last spoken of
    constraints: Constraints = Constraints()
    question: str | None = None  # the last one, with its gaps filled
    topic: list[str] = []  # what "it" would mean
    earlier: list[str] = []  # the topic before that
    quality: str | None = None
    laying_out: bool = False  # the last question asked for layouts
    waiting: bool = False  # the last answer asked for facts
    findings: list[Finding] = []
    advice: list[Advice] = []
    passed: list[str] = []  # advice that was given before that
    compared: list[str] = []  # the names of the rooms last compared
    comparing: bool = False  # that was the last answer
    search: Query | None = None  # the last answer's, if it was across the graph
    poll: dict[str, Any] | None = None  # the last answer's arguments, if it ranked opinions
    opined: bool = False  # the last message gave an opinion
    loose: dict[str, str] = {}  # see Notebook
    pending: Pending | None = None
    edits: list[Edit] = []
    history: list[tuple[str, str]] = []

    def turn_to(self, topic: list[str], beside: Sequence[str] = ()) -> None:
        """`beside`: what was named along with the new topic."""
        if others := [id for id in beside if id not in topic]:
            self.earlier = others[:1]
        elif topic != self.topic:
            self.earlier = self.topic
        self.topic = topic
