"""Carries out a plan; and for a call for help that it leaves without advice, the other readings in turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from roomwise.agents import composer
from roomwise.agents.answer import Answer
from roomwise.agents.planner import advising, focusing
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding

OnFinding = Callable[[Finding], None]

_WITHOUT_A_ROOM = ("advice", "knowledge", "decorating", "search", "signage")  # families of tool


def run(plan: Plan, context: Context, question: str) -> Iterator[Finding]:
    for step in plan.steps:
        yield from TOOLS[step.tool](context, step.arguments, question)
    if plan.intent == "judge" and plan.quality:
        yield from TOOLS["testimony"](context, {"quality": plan.quality.id})


@dataclass(frozen=True)
class Runner:
    request: Request
    context: Context
    on_finding: OnFinding

    def answer(self, plan: Plan) -> Answer:
        """By this plan alone."""
        if not plan.steps:
            return composer.declined(plan.intent)
        if self.context.scene.is_blank and TOOLS[plan.steps[0].tool].family not in _WITHOUT_A_ROOM:
            return self._without_a_room(plan)
        findings = []
        for finding in run(plan, self.context, self.request.question):
            self.on_finding(finding)
            findings.append(finding)
        if remedy := advising.remedy(plan, findings):
            findings += (finding for finding in run(remedy, self.context, "What would help?") if finding.advice)
        return composer.compose(plan, findings, self.context.scene)

    def helpful(self, plan: Plan) -> tuple[Plan, Answer]:
        """Ideas on the subject named; else the plan's own answer; else advice on the whole room."""
        request, context = self.request, self.context
        if ideas := self._advice(focusing.plan(plan, request, context)):
            return ideas
        answer = self.answer(plan)
        if answer.advice:
            others = map(self.answer, focusing.rest(plan, request, context))
            return plan, composer.joined([answer, *(other for other in others if other.advice)])
        if any(finding.options for finding in answer.findings):  # it asks which thing was meant
            return plan, answer
        answered = answer.status == "answered"
        if not answered and (ideas := self._advice(focusing.plan(plan, request, context, answered=False))):
            return ideas
        if not (wider := self._advice(advising.fallback(plan, request, context, answered))):
            return plan, answer
        return (plan, composer.followed(answer, wider[1])) if answered and plan.traits.kept else wider

    def _advice(self, plan: Plan | None) -> tuple[Plan, Answer] | None:
        return (plan, answer) if plan and (answer := self.answer(plan)).advice else None

    def _without_a_room(self, plan: Plan) -> Answer:
        if not plan.traits.of_one_room:
            guideline = Plan("how-to", (Step("lookup", {"question": self.request.question, "sure": True}),))
            if (answer := self.answer(guideline)).status == "answered":
                return answer
        return composer.declined("no-room")
