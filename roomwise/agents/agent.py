"""Answers one question that stands on its own: with the model if one is named, else plan, run, compose."""

from collections.abc import Callable
from dataclasses import replace

from roomwise.agents import composer, runner
from roomwise.agents.answer import Answer
from roomwise.agents.llm import Assistant, GaveUp
from roomwise.agents.planner import Planner, advising
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding

OnFinding = Callable[[Finding], None]

_WITHOUT_A_ROOM = ("advice", "knowledge", "decorating")  # families of tool


class Agent:
    def __init__(self, planner: Planner, assistant: Assistant | None = None) -> None:
        self.planner, self._assistant = planner, assistant

    def answer(self, request: Request, context: Context, on_finding: OnFinding) -> tuple[Plan, Answer]:
        plan = self.planner.plan(request, context)
        context = replace(context, units=plan.units or context.units)
        if not self._assistant or plan.intent == "edit":  # what gets stored is never the model's to decide
            return plan, self._carry_out(plan, request, context, on_finding)
        try:
            reply = self._assistant.answer(request.question, context, request.history, on_finding)
        except GaveUp as reason:
            answer = self._carry_out(plan, request, context, on_finding)
            answer.text += f"\n(Answered without the language model: {str(reason).rstrip('.')}.)"
            return plan, answer
        verdict = runner.weigh(reply.findings)
        findings, advice = composer.lifted(reply.findings)
        said = {name: getattr(reply, name) for name in ("text", "status", "value", "unit", "quality")}
        return Plan("model"), Answer(**said, verdict=verdict, findings=findings, advice=advice)

    def _carry_out(self, plan: Plan, request: Request, context: Context, on_finding: OnFinding) -> Answer:
        if not plan.steps:
            return composer.declined(plan.intent)
        if context.scene.is_blank and TOOLS[plan.steps[0].tool].family not in _WITHOUT_A_ROOM:
            guideline = Plan("how-to", (Step("lookup", {"question": request.question, "sure": True}),))
            answer = self._carry_out(guideline, request, context, on_finding)
            return answer if answer.status == "answered" else composer.declined("no-room")
        findings = []
        for finding in runner.run(plan, context, request.question):
            on_finding(finding)
            findings.append(finding)
        if remedy := advising.remedy(plan, findings):
            findings += (finding for finding in runner.run(remedy, context, "What would help?") if finding.advice)
        return composer.compose(plan, findings, context.scene)
