"""Asking, and the chats that it leaves."""

from flask import Response
from pydantic import BaseModel, Field

from roomwise import limits
from roomwise.agents.answer import Answer, ChatSummary
from roomwise.server import spec, streaming
from roomwise.server.spec import ById, workspace
from roomwise.workspace import Id

api = spec.blueprint("chats", "Questions, and the conversations that they are part of.")


class Question(spec.Body):
    question: str = Field(max_length=limits.QUESTION_CHARS, examples=["Does this room feel cosy?"])
    room: str | None = Field(None, description="A stored room's id or name. A chat remembers it.", examples=[None])
    chat: str | None = Field(None, description="An earlier answer's `chat`, to follow it up.", examples=[None])
    remember: bool = Field(True, description="If false, nothing is stored: no chat, and no change.")


class ChatPage(spec.Page):
    chats: list[ChatSummary]


class Turn(BaseModel):
    message: str
    answer: Answer


class Transcript(BaseModel):
    turns: list[Turn]


MODELS = (Answer,)


@api.post("/ask", responses={200: streaming.described(Answer, "`finding` for each step, ")})
def ask(body: Question) -> Response:
    """Ask a question, or say something in a chat
    A message may also describe the room, correct it, or take a piece of advice with "do it"."""
    roomwise = workspace()
    room, chat = Id.of(body.room), Id.of(body.chat)
    return streaming.respond(
        lambda emit: roomwise.ask(
            body.question, room, chat, remember=body.remember, on_finding=lambda finding: emit("finding", finding)
        )
    )


@api.get("/chats", responses={200: ChatPage})
def list_chats(query: spec.Paging) -> Response:
    """List the chats, latest first"""
    chats, following = query.of(workspace().chats)
    return spec.reply(ChatPage(chats=list(chats), next=following))


@api.get("/chats/<id>", responses={200: Transcript})
def get_chat(path: ById) -> Response:
    """Read a chat"""
    turns = [Turn(message=message, answer=answer) for message, answer in workspace().transcript(path.id)]
    return spec.reply(Transcript(turns=turns))


@api.delete("/chats/<id>", responses={204: None})
def remove_chat(path: ById) -> Response:
    """Remove a chat
    A room that was described or changed in it stays."""
    workspace().remove_chat(path.id)
    return Response(status=204)
