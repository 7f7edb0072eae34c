"""Answers one question in the light of those before it, and remembers it for those to come."""

import re
from dataclasses import replace

from roomwise.agents import composer
from roomwise.agents.answer import Answer
from roomwise.agents.chat import (
    acts,
    arranging,
    comparing,
    constraints,
    ellipsis,
    references,
    rooms,
    supposing,
    telling,
)
from roomwise.agents.chat.memory import Pending
from roomwise.agents.chat.state import State
from roomwise.agents.planner import laying
from roomwise.agents.planner.phrasing import WEIGHS_PAINT, is_open
from roomwise.agents.planner.plan import Request
from roomwise.agents.planner.traits import traits_of

_FINDINGS_KEPT = 8
_SEATS = re.compile(
    r"(?i)\bis (\w+ (?:\w+ )?(?:table|sofa|couch)) (?:big|large|long) enough for "
    r"(\d+|two|three|four|five|six|seven|eight)(?=\W*$| people)"
)


def ask(state: State, text: str, message: str, most: int = 3) -> Answer:
    """`message` is all that the user wrote, and `most` the number of pieces of advice."""
    memory, named = state.memory, rooms.meant(state, text)
    if len(named) == 1 and rooms.only_turns_to(text, named[0][1]):
        rooms.enter(state, named[0][0])
        memory.comparing = False
        return Answer(text=f"Now on '{state.scene.room.name}'. What would you like to know?")
    if memory.comparing and memory.question and named and _only_names(state, text, named):
        text, named = memory.question, [(scene, "") for scene in rooms.last_compared(state)] + named
    if compared := rooms.compared(state, text, named):
        if memory.comparing and memory.question and state.parse(text).has("difference") and len(text.split()) < 5:
            text = memory.question  # "by how much?"
        memory.compared, memory.comparing = [scene.room.name for scene in compared][:8], True
        ranking = comparing.across(state.parse(text), compared, state.context, state.planner)
        _remember(state, text, ranking, "rooms")
        return ranking
    if named:
        rooms.enter(state, named[0][0])
    lays_out = laying.is_request(text) and " them" not in text  # its "it" is the room
    if memory.question and not lays_out and ellipsis.is_fragment(state, text, named):
        text = ellipsis.expanded(state, text, memory.question, named)
    elif not lays_out:
        text = references.resolved(state, text)
    text = _SEATS.sub(r"can \1 seat \2", text)
    request = Request(text, message, memory.quality, most, memory.history)
    if not is_open(text) and not WEIGHS_PAINT.search(text) and (answer := supposing.answer(state, request)):
        intent = "what-if"
    else:
        if not (lays_out and state.scene.area):  # or the pieces that it asks for would be taken as owned
            telling.presuppose(state, text)
        terms = constraints.read(message, memory.constraints, state.planner.parser, state.scene, passing=True)
        plan, answer = state.agent.answer(request, replace(state.context, constraints=terms), state.on_finding)
        intent = plan.intent
    if intent == "edit" and answer.advice:
        return _carried_out(state, answer)
    _remember(state, arranging.restated(state, text, message) if intent == laying.INTENT else text, answer, intent)
    return answer


def more(state: State, _: str) -> Answer:
    """Other advice than was last given."""
    memory = state.memory
    seen, layouts = [advice.text for advice in memory.advice] + memory.passed, memory.advice * memory.laying_out
    asked = (
        memory.question if memory.question and (layouts or len(memory.advice) > 1) else "What can I do to improve it?"
    )
    answer = ask(state, asked, asked, most=min(len(seen) + 3, 9))
    fresh = [advice for advice in answer.advice if advice.text not in seen][:3]
    memory.passed, memory.advice = seen[-9:], fresh or layouts
    lines = ["Some other things to try:", *composer.numbered(fresh)] if fresh else ["That is all I can find for now."]
    return answer.model_copy(update={"text": "\n".join(lines), "advice": fresh})


def _only_names(state: State, text: str, named: rooms.Named) -> bool:
    """As "and the nursery?" does, which brings one more room into a comparison."""
    new = all(scene.room.name not in state.memory.compared for scene, _ in named)
    return new and not state.parse(text).nouns and ellipsis.is_fragment(state, text, named)


def _carried_out(state: State, trial: Answer) -> Answer:
    """An order is tried as a what-if is, and then kept: so its "That would…" gives way to what was done."""
    state.memory.advice = trial.advice
    done = acts.do(state, "")
    forecast, *effects = trial.findings
    findings = [forecast.model_copy(update={"question": "What changed?", "text": done.text}), *effects]
    state.memory.findings = effects[:_FINDINGS_KEPT]
    text = trial.text.replace(forecast.text, done.text, 1)
    return trial.model_copy(update={"text": text, "findings": findings, "changes": done.changes, "advice": []})


def _remember(state: State, question: str, answer: Answer, intent: str) -> None:
    memory = state.memory
    if not answer.findings and not answer.advice:
        if intent == "unknown":
            _follow(state, question, answer, intent)
        return
    memory.question, memory.quality = question, answer.quality or memory.quality
    if answer.verdict and answer.verdict.positive == 1:  # so "how can I improve it?" is about something else
        memory.quality = None
    memory.comparing, memory.laying_out = intent == "rooms", intent == laying.INTENT
    memory.findings = [f.model_copy(update={"palette": []}) for f in answer.findings[:_FINDINGS_KEPT]]
    if answer.advice or traits_of(intent).proposes:
        memory.advice = answer.advice
    memory.waiting = intent != "edit" and (
        answer.status == "needs_input" or (intent == "advise" and any(f.missing for f in answer.findings))
    )
    first = answer.findings[0] if answer.findings else None
    if first and first.options:
        memory.pending = Pending(message=question, options=first.options)
    _follow(state, question, answer, intent)


def _follow(state: State, question: str, answer: Answer, intent: str) -> None:
    """Settles what "it" will mean: the things in a factual answer, or else the first that the question names."""
    memory, parse, it = state.memory, state.parse(question), traits_of(intent).it
    subjects = references.subjects(parse, state.scene)
    facts = [] if answer.advice else [f for f in answer.findings if f.objects and not f.criterion]
    named = [p for p in parse.things() if p.is_object] or (parse.nouns if it == "all" else [])
    if intent == "rooms":
        memory.turn_to([])
    elif facts and it == "all":
        memory.turn_to(list(dict.fromkeys(id for fact in facts for id in fact.objects)))
    elif facts and it != "asked":
        memory.turn_to(facts[0].objects[:1], beside=subjects if it == "pair" else [])
    elif named and intent == "fit" and not parse.is_definite(named[0]):
        memory.turn_to([f"a {parse.text[named[0].start : named[0].end]}"])
    else:
        memory.turn_to(subjects[:1] or [f"the {parse.text[p.start : p.end]}" for p in named[:1]])
