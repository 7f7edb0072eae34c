"""Answers "if I did this, …?": tries the change on a copy of the room, and asks the rest of the question there."""

import re
from dataclasses import replace

from roomwise.agents import composer, runner
from roomwise.agents.answer import Answer
from roomwise.agents.chat.state import State
from roomwise.agents.planner.plan import Request
from roomwise.agents.planner.slots import BUILDERS, units_of
from roomwise.agents.planner.slots.edits import supposition
from roomwise.agents.planner.traits import traits_of
from roomwise.ontology.terms import Quality
from roomwise.rooms import changes
from roomwise.rooms.scene import Scene
from roomwise.tools.editing import Edit
from roomwise.tools.findings import Advice
from roomwise.tools.scene.which import SURFACES

_OWN_IF = ("direction", "fit", "off-topic")  # "if I stand at the door…", "if I got a desk, would it fit?"
_GAP = re.compile(r"\b(?:how \w+|what) is the (?:gap|distance|clearance|space)(?: be| then)?\W*$", re.I)
# The planner knows questions about what is, so the conditional is taken out.
_INDICATIVE = (
    (r"\bstill ", ""),
    (r"\b(?:would|will) (?:that|this) (?:leave|give)(?: me| us)?\b", "is there"),
    (r"\b(?:would|will) (?:I|we) have\b", "do I have"),
    (r"\b(?:would|will) ((?:(?!fit\b)[\w'-]+ ){0,5}?)be\b", r"is \1"),
    (r"\b(?:would|will) (?=(?:it|the|this|my|our)\b(?!.*\bfit\b))", "does "),
)


def answer(state: State, request: Request) -> Answer | None:
    """None if the question supposes no change that can be made. Whatever it returns, the room is as it was."""
    parse, intent = state.parse(request.question), state.intent(request.question)
    supposed = supposition(parse)
    if not supposed or state.scene.is_blank or not (plan := BUILDERS["what-if"](parse)):
        return None
    (edits, rest), is_change = supposed, traits_of(intent).changes
    if (intent in _OWN_IF and edits[-1].op == "add") or (not rest and (is_change or intent == "advise")):
        return None
    context = replace(state.context, units=units_of(parse) or state.context.units)
    findings = list(runner.run(plan, context, request.question))
    if not findings[0].advice and not findings[0].options and not is_change:
        return None
    for finding in findings:
        state.on_finding(finding)
    trial = composer.compose(plan, findings, state.scene)
    if not trial.advice or not rest:
        return trial
    change = trial.advice[0]
    context = replace(context, scene=Scene(changes.apply(state.scene.room, change.changes), state.scene.ontology))
    qualities = state.parse(rest).terms(Quality)
    judges = bool(qualities) and not re.match(r"how (?:can|could|do|should)|what", rest, re.I)
    question = f"Is the room {qualities[0].label}?" if judges else _indicative(rest, change, edits[-1], context.scene)
    asked, there = state.agent.answer(replace(request, question=question, message=question), context, state.on_finding)
    if asked.traits.changes or asked.traits.unread or there.status != "answered":
        return trial
    if judges:
        return trial.model_copy(update={"verdict": there.verdict, "quality": there.quality})
    return _combined(trial, there, change)


def _indicative(question: str, change: Advice, edit: Edit, scene: Scene) -> str:
    for pattern, replacement in _INDICATIVE:
        question = re.sub(pattern, replacement, question, count=1, flags=re.I)
    question = " ".join(question.split()).replace(" ?", "?")
    moved = next((one.target for one in change.changes if one.target in scene.things), None)
    if moved and _GAP.search(question):  # a gap with no ends is one beside what was moved
        if edit.to and edit.to.name not in SURFACES:
            return f"How far is the {moved} from the {edit.to.noun(scene)}?"
        return f"Is there enough room to walk around the {moved}?"
    return question


def _combined(trial: Answer, there: Answer, change: Advice) -> Answer:
    """The answer on the copy, with a warning if the change itself is a bad one."""
    point = trial.findings[0]
    lines = [f"If you {change.text}:", there.text]
    if point.polarity == "negative":
        lines.append(" ".join(["But mind the change itself.", *(finding.text for finding in trial.findings[:2])]))
    lines.append("Nothing has changed yet" + ("." if there.advice else ': say "do it" to keep it.'))
    # Advice that was checked on the copy holds only together with the change.
    advice = [one.model_copy(update={"changes": [*change.changes, *one.changes]}) for one in there.advice]
    findings = [*there.findings, *trial.findings]
    return there.model_copy(update={"text": "\n".join(lines), "findings": findings, "advice": advice or [change]})
