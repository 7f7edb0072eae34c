"""What Roomwise replies."""

from typing import Literal

from pydantic import BaseModel, Field

from roomwise.rooms.changes import Change
from roomwise.tools.findings import Advice, Finding, Value

Status = Literal["answered", "needs_input", "out_of_scope"]


class Verdict(BaseModel):
    """The shares of the weighed findings. They add up to 1."""

    positive: float
    neutral: float
    negative: float


class Answer(BaseModel):
    text: str
    status: Status = "answered"
    value: Value = Field(None, description="The direct answer, in SI units.")
    unit: str | None = None
    verdict: Verdict | None = Field(None, description="For a question that asks for a judgement.")
    quality: str | None = Field(None, description="The id of the quality that the verdict is on.")
    findings: list[Finding] = []
    advice: list[Advice] = []
    changes: list[Change] = Field([], description="What this message changed in the room.")
    room: str | None = Field(None, description="The id of the stored room that the answer is about.")
    chat: str | None = None


class ChatSummary(BaseModel):
    id: str
    title: str = Field(description="The start of its first message.")
    room: str | None
    updated: str
