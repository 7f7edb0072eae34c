"""Answers "is that normal?" after a measurement, by the typical size of the thing's kind."""

import re

from roomwise.agents import composer, runner
from roomwise.agents.answer import Answer
from roomwise.agents.chat.state import State
from roomwise.agents.planner.plan import Plan, Step

_ASKS = re.compile(
    r"\W*(?:(?:and|so|ok),? )?is (?:that|this|it)(?: an?| about| the)? (?:normal|typical|standard|usual|average)"
    r"(?: \w+)?(?: for [\w ]+)?\W*",
    re.I,
)
_DIMENSIONS = ("width", "depth", "height", "length")
_USUAL = 0.15  # the share by which a size may differ and still be normal


def answer(state: State, message: str) -> Answer | None:
    memory, scene = state.memory, state.scene
    last = next(iter(memory.findings), None)
    if not (_ASKS.fullmatch(message) and memory.question and last and last.unit == "m" and last.value):
        return None
    kinds = [thing.kind for id in last.objects if (thing := scene.things.get(id))]
    cue = state.parse(memory.question).cue("attribute")
    dimension = cue.means if cue and cue.means in _DIMENSIONS else "size"
    if len(kinds) == 1 and kinds[0] and cue:
        plan = Plan("define", (Step("typical_size", {"kind": kinds[0].id, "dimension": dimension}),))
    else:  # a gap or a ceiling has a guideline, if anything
        plan = Plan("how-to", (Step("lookup", {"question": memory.question, "most": 1}),))
    reply = composer.compose(plan, list(runner.run(plan, state.context, message)), scene)
    typical = reply.findings[0].value if plan.intent == "define" else None
    if not (isinstance(last.value, float) and isinstance(typical, float)):
        return reply.model_copy(update={"text": f"{last.text} {reply.text}", "value": None, "unit": None})
    is_normal = abs(last.value - typical) <= _USUAL * typical
    verdict = "Yes." if is_normal else f"No, that is {'more' if last.value > typical else 'less'} than usual."
    return reply.model_copy(update={"text": f"{verdict} {last.text} {reply.text}", "value": is_normal, "unit": None})
