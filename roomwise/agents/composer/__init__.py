"""Words the answer. It leads with the point, and takes every number from a finding."""

from collections.abc import Callable

from roomwise.agents.answer import Answer
from roomwise.agents.composer import facts, judgements, proposals
from roomwise.agents.composer.joining import followed, grounded, joined, with_layout
from roomwise.agents.composer.lines import assumed, lifted, marked, numbered
from roomwise.agents.composer.refusals import declined
from roomwise.agents.composer.weighing import weigh
from roomwise.agents.planner.plan import Plan
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Finding
from roomwise.tools.registry import Unanswerable

__all__ = [
    "assumed", "compose", "declined", "followed", "grounded", "joined", "lifted", "marked", "numbered", "weigh",
    "with_layout",
]  # fmt: skip

_FORMS: dict[str, Callable[[Plan, list[Finding], Scene], Answer]] = {
    "advise": proposals.advised,
    "check": judgements.judged,
    "ideas": proposals.ideas,
    "judge": judgements.judged,
    "layout": proposals.layouts,
    "match": judgements.judged,
    "search": facts.results,
}


def compose(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    if not findings and plan.intent not in _FORMS:
        return declined("unknown")
    try:
        return _FORMS.get(plan.intent, proposals.plain)(plan, findings, scene)
    except Unanswerable as absent:  # "is the piano the biggest thing?", in a room with none
        finding = absent.finding.model_copy(update={"tool": "scene", "question": findings[0].question})
        return Answer(text=finding.text, status="needs_input", findings=[finding])
