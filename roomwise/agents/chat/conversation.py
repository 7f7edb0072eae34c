"""One message in, one answer out: hands each part of the message to what deals with it."""

from collections.abc import Callable

from roomwise import limits, wording
from roomwise.agents import composer
from roomwise.agents.agent import Agent
from roomwise.agents.answer import Answer
from roomwise.agents.chat import (
    acts,
    arranging,
    asking,
    choices,
    constraints,
    norms,
    opining,
    polling,
    quoting,
    rooms,
    searching,
    segments,
    telling,
)
from roomwise.agents.chat.memory import HISTORY_DEPTH, Memory
from roomwise.agents.chat.state import Lookup, State
from roomwise.agents.planner.phrasing import seeks, without_asides
from roomwise.agents.runner import OnFinding
from roomwise.errors import BadInput, TooLarge
from roomwise.kg.opinions import Notebook
from roomwise.rooms.scene import Scene

# Questions that are known by their words. Each route gives None for any but its own, and the first to answer wins.
_ROUTES: tuple[Callable[[State, str], Answer | None], ...] = (
    acts.recall,
    quoting.answer,
    polling.answer,
    norms.answer,
    searching.answer,
)
_ACTS: dict[str, Callable[[State, str], Answer]] = {
    "do-it": acts.do,
    "undo": acts.undo,
    "why": acts.why,
    "more": asking.more,
}


class Conversation(State):
    """`memory` and `home` are updated in place."""

    def __init__(
        self, agent: Agent, memory: Memory, home: list[Scene], lookup: Lookup, on_finding: OnFinding, notebook: Notebook
    ) -> None:
        super().__init__(agent, memory, home, home[0], lookup, on_finding, notebook)

    def reply(self, message: str) -> Answer:
        if len(message) > limits.QUESTION_CHARS:
            raise TooLarge(f"The question is longer than {limits.QUESTION_CHARS:,} characters.")
        if not message.strip():
            raise BadInput("The question is empty.")
        memory = self.memory
        self.scene = rooms.choose(message, self.home, memory.focus)
        answer = composer.joined(self._rescued(message, self._answers(choices.resumed(self, without_asides(message)))))
        if len(self.home) > 1 and memory.focus != self.scene.room.name and not (memory.comparing or memory.search):
            others = [other.room.name for other in self.home if other is not self.scene and other.objects][:6]
            answer.text += f"\nThis is about '{self.scene.room.name}', one of {len(self.home)} rooms."
            answer.text += f" You can name another: {wording.listing(others, 'or')}." if others else ""
        memory.focus, memory.opined = self.scene.room.name, self.notebook.is_changed
        memory.history = [*memory.history, (message, answer.text)][-HISTORY_DEPTH:]
        return answer

    def _rescued(self, message: str, answers: list[Answer]) -> list[Answer]:
        """A call for help that was only noted, or not understood, gets advice after all."""
        helped = any(one.advice or (one.status == "answered" and one.findings and not one.changes) for one in answers)
        noted = [one for one in answers if one.changes]
        helped |= self.memory.laying_out and self.memory.waiting
        if helped or self.memory.pending or self.scene.is_blank or not segments.calls_for_help(message, bool(noted)):
            return answers
        advice = asking.ask(self, "What can I do to improve it?", message)
        return [*noted, advice] if advice.advice else answers

    def _answers(self, message: str) -> list[Answer]:
        if refined := arranging.refined(self, message):
            return [asking.ask(self, refined, refined)]
        if segments.is_one_question(message) and (found := self._routed(message)):
            return [found]  # before it is split: "rooms with a desk" reads much like a description
        message = opining.resolved(self, message)
        memory, before = self.memory, self.memory.constraints
        heard = opining.hear(self, message)
        parts = opining.recast(self, segments.split(message, self.planner, self.scene), heard)
        parts = arranging.gathered(self, message, parts)
        told = (part.text for part in parts if part.role == "tell")
        statements = " ".join(text for text in told if not constraints.is_wish(text, self.planner.parser))
        answers = telling.tell(self, statements) if statements else []
        if memory.pending or any(answer.status != "answered" for answer in answers):
            return answers
        memory.constraints = constraints.read(message, before, self.planner.parser, self.scene)
        if heard:
            answers += opining.note(self, heard, told=bool(answers))
            memory.constraints = opining.without_likes(memory.constraints, before, message, self)
        if promises := constraints.acknowledge(before, memory.constraints, self.scene):
            answers.append(Answer(text=f"I'll {wording.listing(promises)}."))
        asked = [part for part in parts if part.role != "tell"]
        if not asked:
            return answers + self._after_statement(message, changed=bool(answers), constrained=bool(promises))
        replies = [self._answer(part, message) for part in asked]
        is_plea = seeks(message) or len(asked) > 2
        if is_plea and any(one.advice for one in replies):  # what wasn't understood was only its wording
            replies = [one for one in replies if one.advice or (one.status == "answered" and not one.verdict)]
        return answers + [one for n, one in enumerate(replies) if all(one.text != said.text for said in replies[:n])]

    def _routed(self, text: str) -> Answer | None:
        return next(filter(None, (route(self, text) for route in _ROUTES)), None)

    def _answer(self, part: segments.Segment, message: str) -> Answer:
        if part.text != message and (found := self._routed(part.text)):
            return found
        if part.role == "ask":
            return asking.ask(self, part.text, message)
        return _ACTS[part.role](self, part.text) if part.role in _ACTS else composer.declined(part.role)

    def _after_statement(self, message: str, changed: bool, constrained: bool) -> list[Answer]:
        """A statement that answers our question, or narrows our advice, gets the last question answered again."""
        memory = self.memory
        if (
            memory.question
            and ((changed and memory.waiting) or (constrained and memory.advice))
            and not memory.comparing
        ):
            told_of, given = memory.topic, [advice.text for advice in memory.advice]
            again = asking.ask(self, memory.question, memory.question)
            memory.turn_to(told_of or memory.topic)
            same = bool(given) and [advice.text for advice in again.advice] == given
            return [again.model_copy(update={"text": "My advice stays the same."}) if same else again]
        if changed or constrained:
            return []
        answer = asking.ask(self, message, message)
        return [answer if answer.findings else composer.declined("nothing-new")]
