"""Keeps a request for layouts and its terms together, within a message and from one message to the next."""

import re

from roomwise.agents.chat.segments import Segment
from roomwise.agents.chat.state import State
from roomwise.agents.planner import laying
from roomwise.agents.planner.phrasing import COLOUR, seeks, sentences
from roomwise.errors import BadInput
from roomwise.rooms.model import Room
from roomwise.tools.findings import Advice

_HAS = re.compile(r"\b(have|has|got|is|are)\b", re.I)


def refined(state: State, message: str) -> str | None:
    """The last request with more terms, if that is all that the message gives: "with the bed by the window"."""
    memory = state.memory
    if not (memory.question and memory.laying_out) or laying.is_request(message):
        return None
    terms = [laying.is_term(state.parse(sentence), state.scene) for sentence in sentences(message)]
    return laying.joined([memory.question, message]) if all(terms) else None


def gathered(state: State, message: str, parts: list[Segment]) -> list[Segment]:
    """Beside a request, "I want the bed by the window" is neither a fact nor an order, and a plea adds nothing."""
    if not (request := laying.request_in(message)):
        is_reply = state.memory.laying_out and state.memory.waiting and any(part.role == "tell" for part in parts)
        return [Segment(p.text, "tell") if is_reply and p.role == "ask" and "?" not in p.text else p for p in parts]
    asks = [part for part in parts if part.role == "ask"]
    if any(COLOUR.search(part.text) for part in asks):  # that answer ends with the layouts
        return parts
    facts = [Segment(request, "tell")] if not state.scene.area and state.parse(request).numbers else []
    for part in parts:
        words = part.text.rstrip(".")
        is_own = request.rstrip(".") in words or words in request
        is_idle = part.role != "tell" and ("?" not in words or seeks(words))
        is_news = part.role == "tell" and words in request and not facts and _HAS.search(words)
        if is_news or not (is_own or is_idle or laying.is_term(state.parse(part.text), state.scene)):
            facts.append(part)
        elif is_own and part.role == "tell" and (rest := words.replace(request.rstrip("."), "").strip(" .")):
            facts += [Segment(f"{rest}.", "tell")] * (words not in request)
    return [*facts, Segment(request, "ask")]


def restated(state: State, question: str, message: str) -> str:
    """The question with all that the rest of its message adds, to be asked again."""
    others = (state.parse(sentence) for sentence in sentences(message) if sentence not in question)
    return laying.joined(
        [question, *(p.text for p in others if laying.is_term(p, state.scene) or laying.profile_in(p))]
    )


def replaced(state: State, layout: Advice) -> Room:
    """The room that a layout was worked out for: this one, or as it was before a rival layout was applied."""
    room, rivals = state.scene.room, {advice.text for advice in state.memory.advice}
    for edit in reversed(state.memory.edits):
        if room.arrangement == layout.replaces or edit.what not in rivals or edit.after.arrangement != room.arrangement:
            break
        room = room.model_copy(update={name: getattr(edit.before, name) for name in ("outline", "openings", "objects")})
    if room.arrangement != layout.replaces:
        raise BadInput("The room has changed since.")
    return room
