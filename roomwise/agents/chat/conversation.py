"""One message in, one answer out. It changes only its own copies; the workspace stores them afterwards."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from roomwise import limits, wording
from roomwise.agents import composer
from roomwise.agents.agent import Agent
from roomwise.agents.answer import Answer
from roomwise.agents.chat import constraints, explaining, references, rooms, segments
from roomwise.agents.chat.memory import HISTORY_DEPTH, UNDO_DEPTH, Edit, Memory, Pending
from roomwise.agents.planner.plan import Request
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.description import Ambiguous, describe
from roomwise.rooms import changes
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Advice, Context, Finding
from roomwise.tools.scene.naming import refer
from roomwise.units import Units

SOURCE = "chat"
_FINDINGS_KEPT = 8


class Conversation:
    """`home` is the room under discussion, or all the rooms of a home, and is updated in place."""

    def __init__(
        self,
        agent: Agent,
        memory: Memory,
        home: list[Scene],
        lookup: rooms.Lookup,
        on_finding: Callable[[Finding], None],
    ) -> None:
        self.memory, self.home = memory, home
        self.told = False  # whether the user stated facts, as against presupposing them
        self._agent, self._planner, self._lookup, self._on_finding = agent, agent.planner, lookup, on_finding
        self.scene, self._across = home[0], False

    def reply(self, message: str) -> Answer:
        if len(message) > limits.QUESTION_CHARS:
            raise TooLarge(f"The question is longer than {limits.QUESTION_CHARS:,} characters.")
        if not message.strip():
            raise BadInput("The question is empty.")
        memory = self.memory
        self.scene = rooms.choose(message, self.home, memory.focus)
        answer = composer.joined(self._answers(self._resumed(message)))
        if len(self.home) > 1 and memory.focus != self.scene.room.name and not self._across:
            others = [other.room.name for other in self.home if other is not self.scene and other.objects][:6]
            answer.text += f"\nThis is about '{self.scene.room.name}', one of {len(self.home)} rooms."
            answer.text += f" You can name another: {wording.listing(others, 'or')}." if others else ""
        memory.focus = self.scene.room.name
        memory.history = [*memory.history, (message, answer.text)][-HISTORY_DEPTH:]
        return answer

    @property
    def _context(self) -> Context:
        units = Units(self.scene.room.units or "metric")
        return Context(self.scene, units, self.memory.constraints, self._planner.encoder)

    def _resumed(self, message: str) -> str:
        """The message that was left waiting, if this one says which thing it meant."""
        pending, self.memory.pending = self.memory.pending, None
        options = [self.scene.things[id] for id in pending.options if id in self.scene.things] if pending else []
        if pending and len(options) > 1 and (thing := references.chosen(message, options, self._planner, self.scene)):
            words = thing.id if pending.message.endswith("?") else refer(self.scene, thing)
            return references.specified(pending.message, options, words, self._planner, self.scene)
        return message

    def _answers(self, message: str) -> list[Answer]:
        memory, before = self.memory, self.memory.constraints
        parts = segments.split(message, self._planner, self.scene)
        statements = " ".join(part.text for part in parts if part.role == "tell")
        answers = self._tell(statements) if statements else []
        if memory.pending or any(answer.status != "answered" for answer in answers):
            return answers
        memory.constraints = constraints.read(message, before, self._planner.parser, self.scene)
        if promises := constraints.acknowledge(before, memory.constraints, self.scene):
            answers.append(Answer(text=f"I'll {wording.listing(promises)}."))
        asked = [part for part in parts if part.role != "tell"]
        if not asked:
            return answers + self._after_statement(message, changed=bool(answers), constrained=bool(promises))
        acts: dict[str, Callable[[str], Answer]] = {
            "do-it": self._do,
            "undo": self._undo,
            "why": self._why,
            "more": self._more,
        }
        for part in asked:
            act = acts.get(part.role)
            answers.append(
                act(part.text)
                if act
                else self._ask(part.text, message)
                if part.role == "ask"
                else composer.declined(part.role)
            )
        return answers

    def _tell(self, text: str) -> list[Answer]:
        old = self.scene.room
        topic = references.phrase_for(self.memory.topic, self.scene)
        if topic.startswith("the ") and not self._planner.parser.parse(text.partition(".")[0], self.scene).nouns:
            text = re.sub(r"\b(it|they)(?:['’](s|re)|\s+(is|are))\b", f"{topic} is", text, count=1, flags=re.I)
        try:
            room = describe(text, old, self.scene.ontology)
        except Ambiguous as ambiguous:
            self.memory.pending = Pending(message=text, options=list(ambiguous.ids))
            options = wording.listing((refer(self.scene, self.scene.things[id]) for id in ambiguous.ids), "or")
            return [Answer(text=f"Which do you mean: {options}?", status="needs_input")]
        except TooLarge:
            raise
        except BadInput as error:
            return [Answer(text=str(error), status="needs_input")]
        if room is old:
            return []
        self.told = True
        what = explaining.summary(
            old, Scene(room, self.scene.ontology), replace(self._context, units=Units(room.units or "metric"))
        )
        answer = self._store(room, what, f"Noted: {what}.")
        touched = [change.target for change in answer.changes if change.target in self.scene.things]
        self.memory.topic = touched if len(touched) == 1 else []
        return [answer]

    def _after_statement(self, message: str, changed: bool, constrained: bool) -> list[Answer]:
        """A statement that answers our question, or narrows our advice, gets the last question answered again."""
        memory = self.memory
        if memory.question and ((changed and memory.waiting) or (constrained and memory.advice)):
            return [self._ask(memory.question, memory.question)]
        if changed or constrained:
            return []
        answer = self._ask(message, message)
        return [answer if answer.findings else composer.declined("nothing-new")]

    def _store(self, room: Room, what: str, text: str, undoable: bool = True) -> Answer:
        old = self.scene.room
        if undoable:
            self.memory.edits = [*self.memory.edits, Edit(what=what, before=old, after=room)][-UNDO_DEPTH:]
        self._become(Scene(room, self.scene.ontology))
        return Answer(text=text, changes=changes.between(old, room))

    def _become(self, scene: Scene) -> None:
        self.home[self.home.index(self.scene)] = self.scene = scene

    def _ask(self, text: str, message: str, most: int = 3) -> Answer:
        memory, planner = self.memory, self._planner
        others = [
            (s, name) for s, name in rooms.named_in(text, self.home, self._lookup) if self._may_mean(s, name, text)
        ]
        topic = references.phrase_for(memory.topic, self.scene)
        parse = planner.parser.parse(text, self.scene)
        intent = planner.intents(parse)[0][0]
        compared = [scene for scene, _ in others]
        compares = intent == "rooms" or (parse.has("than") and not parse.nouns)
        if len(compared) == 1 and compares and compared[0] is not self.scene and not self.scene.is_blank:
            compared.insert(0, self.scene)
        if len(compared) < 2 and intent == "rooms":
            compared = self.home if len(self.home) > 1 else [s for name in memory.compared if (s := self._lookup(name))]
        if len(compared) > 1:
            self._across, memory.compared = True, [scene.room.name for scene in compared][:8]
            return self._remembered(text, rooms.across(parse, compared, self._context, planner))
        if others and others[0][0] not in self.home:
            self.home[:] = [others[0][0]]
            self.scene, memory.topic, memory.advice, topic = others[0][0], [], [], ""
        if intent == "ellipsis" and memory.question:
            text = (
                memory.question
                if others and not parse.nouns
                else references.expanded(text, memory.question, topic, planner, self.scene)
            )
            for _, name in rooms.named_in(text, self.home, self._lookup) if others else ():
                text = text.replace(name, "room")
        else:
            text = references.without_pronouns(text, topic, planner, self.scene)
        self._presuppose(text)
        request = Request(text, message, memory.quality, most, memory.history)
        plan, answer = self._agent.answer(request, self._context, self._on_finding)
        if plan.intent == "edit" and answer.advice:
            memory.advice = answer.advice
            done = self._do("")
            return answer.model_copy(
                update={
                    "text": "\n".join([done.text, *answer.text.splitlines()[1:]]),
                    "changes": done.changes,
                    "advice": [],
                }
            )
        return self._remembered(text, answer, plan.intent)

    def _may_mean(self, scene: Scene, name: str, text: str) -> bool:
        """The words "my bedroom" mean the one being talked about, not whichever is stored under that name."""
        if scene in self.home:
            return True
        type = scene.ontology.room_type_of(name)
        same = bool(
            type and self.scene.type and type == self.scene.type and len(name.split()) == len(type.label.split())
        )
        part = scene.ontology.kind_of(name) or re.search(rf"\b{re.escape(name)}\s+(table|chair|sink|door|window)", text)
        generic = type and self.scene.is_blank and not re.search(rf"\bthe {re.escape(name)}", text, re.I)
        return not (self.told or same or part or generic)

    def _presuppose(self, text: str) -> None:
        """With no room yet, "my grey sofa" is the start of one."""
        room = self.scene.room
        if room.id is None and room.surveyed == () and len(self.home) == 1:
            try:
                self._become(Scene(describe(text, room, self.scene.ontology), self.scene.ontology))
            except BadInput:
                return

    def _remembered(self, question: str, answer: Answer, intent: str = "") -> Answer:
        memory = self.memory
        if not answer.findings and not answer.advice:
            return answer
        memory.question, memory.quality = question, answer.quality or memory.quality
        memory.findings = [f.model_copy(update={"palette": []}) for f in answer.findings[:_FINDINGS_KEPT]]
        if answer.advice or intent in ("advise", "judge", "what-if"):
            memory.advice = answer.advice
        first = answer.findings[0] if answer.findings else None
        memory.waiting = answer.status == "needs_input" or (
            intent == "advise" and any(f.missing for f in answer.findings)
        )
        if first and first.options:
            memory.pending = Pending(message=question.rstrip("?. ") + "?", options=first.options)
        parse = self._planner.parser.parse(question, self.scene)
        named = [parse.text[phrase.start : phrase.end] for phrase in parse.things() if phrase.is_object]
        if first and first.objects and not first.criterion and not answer.advice and intent != "fit":
            memory.topic = first.objects if intent in ("find", "look", "size") else first.objects[:1]
        else:
            memory.topic = [f"{'a' if intent == 'fit' else 'the'} {named[0]}"] if named else []
        return answer

    def _do(self, text: str) -> Answer:
        picked = self._picked(text)
        doable = [advice for advice in picked if advice.changes]
        if not doable:
            said = (
                "That one is up to you: it changes nothing on the plan."
                if picked
                else "There is nothing to apply. Ask me what you could improve."
            )
            return Answer(text=said, status="answered" if picked else "needs_input")
        try:
            room = changes.apply(self.scene.room, [change for advice in doable for change in advice.changes], SOURCE)
        except BadInput:
            return Answer(text="The room has changed since I suggested that. Ask me again.", status="needs_input")
        if room == self.scene.room:
            return Answer(text="That is already done.")
        self.memory.advice = [a.model_copy(update={"changes": []}) if a in doable else a for a in self.memory.advice]
        self.memory.topic = [c.target for c in doable[0].changes if c.target in {p.id for p in room.parts}][:1]
        what = " ".join(wording.capital(advice.text).rstrip(".") + "." for advice in doable)
        kept = "" if room.id else " This chat keeps the change; your file is as it was." * (room.surveyed != ())
        return self._store(room, what, f'Done. {what}{kept} Say "undo" to take it back.')

    def _picked(self, text: str) -> Sequence[Advice]:
        """By number, by a word that only one of them has, or else the first that can be applied."""
        advice, parse = self.memory.advice, self._planner.parser.parse(text, self.scene)
        choice = parse.cue("choice")
        if choice and choice.means == "all" and not any(a.palette and not a.effects for a in advice):
            return advice
        numbers = [int(cue.means) for _, cue in parse.cues("order")] + [
            int(q.values[0]) for q in parse.numbers if q.kind == "number"
        ]
        if numbers or (choice and choice.means == "last"):
            return [advice[n - 1] for n in numbers or [len(advice)] if 0 < n <= len(advice)]
        words = [m.text.lower() for m in self.scene.ontology.lexicon.link(text)]
        matching = [one for one in advice if any(word in one.text.lower() for word in words)]
        return matching[:1] or [one for one in advice if one.changes][:1] or advice[:1]

    def _undo(self, _: str) -> Answer:
        room = self.scene.room
        edit = next((e for e in reversed(self.memory.edits) if e.after.id in (room.id, None)), None)
        if not edit:
            return Answer(text="There is nothing to undo.", status="needs_input")
        self.memory.edits.remove(edit)
        identity = {"id": room.id, "name": room.name}
        restored = edit.before.model_copy(update=identity)
        if edit.after.model_copy(update=identity) != room:  # someone has edited it since, and their work stays
            try:
                restored = changes.apply(room, changes.between(edit.after, edit.before), SOURCE)
            except BadInput:
                return Answer(text="The room has changed too much since then to undo that.", status="needs_input")
        self.memory.advice = []
        return self._store(restored, "", f"Undone: {edit.what.rstrip('.')}.", undoable=False)

    def _why(self, text: str) -> Answer:
        numbered = self._planner.parser.parse(text, self.scene).cues("order")
        return explaining.why(
            self.memory.findings, self._picked(text) if numbered else self.memory.advice, self._context
        )

    def _more(self, text: str) -> Answer:
        memory = self.memory
        seen = [advice.text for advice in memory.advice] + memory.passed
        asked = memory.question if memory.question and len(memory.advice) > 1 else "What can I do to improve it?"
        answer = self._ask(asked, asked, most=min(len(seen) + 3, 9))
        fresh = [advice for advice in answer.advice if advice.text not in seen][:3]
        memory.passed, memory.advice = seen[-9:], fresh
        lines = composer.numbered(fresh)
        text = "\n".join(["Some other things to try:", *lines]) if fresh else "That is all I can find for now."
        return answer.model_copy(update={"text": text, "advice": fresh})
