"""Answers one question that stands on its own: with the model if one is named, else plan, run, compose."""

from collections.abc import Callable
from dataclasses import replace

from roomwise import wording
from roomwise.agents import citing, composer, hedging, heeding, offers, runner
from roomwise.agents.answer import Answer
from roomwise.agents.llm import Assistant, GaveUp
from roomwise.agents.planner import Planner, advising, focusing, laying
from roomwise.agents.planner.plan import Plan, Request, Step
from roomwise.kg.library import Library
from roomwise.tools import TOOLS
from roomwise.tools.classify import guessing
from roomwise.tools.findings import Context, Finding

OnFinding = Callable[[Finding], None]

_WITHOUT_A_ROOM = ("advice", "knowledge", "decorating", "signage")  # families of tool
_OF_ONE_ROOM = ("judge", "identify")  # intents that no guideline answers
_WORTH_KEEPING = ("advise", "judge", "check", "how-to", "fit", "match", "restyle")  # intents


class Agent:
    def __init__(self, planner: Planner, library: Library, assistant: Assistant | None = None) -> None:
        self.planner, self.library, self._assistant = planner, library, assistant

    def answer(self, request: Request, context: Context, on_finding: OnFinding) -> tuple[Plan, Answer]:
        scene, guesses = guessing.filled(context)
        plan = self.planner.plan(request, context := replace(context, scene=scene))
        context = replace(context, units=plan.units or context.units)
        if plan.intent == "search":  # it quotes files, which a model must not be shown
            return plan, composer.results(list(runner.run(plan, context, request.question)))
        if plan.intent == "signs":  # so does this, and advice on the room is no answer to it
            return plan, self._carry_out(plan, request, context, on_finding)
        if said := heeding.opinions(plan, context):
            request, context = heeding.steered(said, request, context)
            plan = self.planner.plan(request, context)
        plan, answer = self._answer(plan, request, context, on_finding)
        answer = heeding.explained(answer, plan, said, request, context) if said else answer
        lays_all_out = plan.intent == laying.INTENT and not plan.steps[0].arguments.get("sparing")
        if plan.intent not in ("edit", "what-if") and not lays_all_out:
            offers.add(answer, request, context)
            answer = citing.cited(answer, request.question, context)
        if guessed := guessing.admit(answer.findings, scene, guesses, advised=bool(answer.advice)):
            answer.text += f"\nI guessed {wording.listing(guessed)}."
        answer.text = "\n".join([answer.text, *hedging.hedges(answer, plan.intent, scene)])
        return plan, answer

    def _answer(self, plan: Plan, request: Request, context: Context, on_finding: OnFinding) -> tuple[Plan, Answer]:
        if not self._assistant or plan.intent == "edit":  # what gets stored is never the model's to decide
            return self._helpful(plan, request, context, on_finding)
        try:
            reply = self._assistant.answer(request.question, context, request.history, on_finding)
        except GaveUp as reason:
            plan, answer = self._helpful(plan, request, context, on_finding)
            if plan.steps or plan.intent not in ("greet", "thanks"):
                answer.text += f"\n(Answered without the language model: {str(reason).rstrip('.')}.)"
            return plan, answer
        heard = TOOLS["testimony"](context, {"quality": reply.quality}) if reply.quality else []
        verdict = runner.weigh([*reply.findings, *heard])
        findings, advice = composer.lifted([*reply.findings, *heard])
        said = {name: getattr(reply, name) for name in ("text", "status", "value", "unit", "quality")}
        return Plan("model"), Answer(**said, verdict=verdict, findings=findings, advice=advice)

    def _helpful(self, plan: Plan, request: Request, context: Context, on_finding: OnFinding) -> tuple[Plan, Answer]:
        """A request for help ends in advice, on the whole room if its particular reading gives none."""
        lays_out = plan.intent == laying.INTENT
        if ideas := self._ideas(
            None if lays_out else focusing.plan(plan, request, context), request, context, on_finding
        ):
            return ideas
        answer = self._carry_out(plan, request, context, on_finding)
        if lays_out and not answer.advice:
            return plan, answer
        if answer.status != "answered" and not any(finding.options for finding in answer.findings):
            second = focusing.plan(plan, request, context, answered=False)
            if ideas := self._ideas(second, request, context, on_finding):
                return ideas
        if answer.advice:
            others = (
                self._carry_out(one, request, context, on_finding) for one in focusing.rest(plan, request, context)
            )
            return plan, composer.joined([answer, *(other for other in others if other.advice)])
        settled = any(finding.options for finding in answer.findings)
        if settled or not (wider := advising.fallback(plan, request, context, answer.status == "answered")):
            return plan, answer
        more = self._carry_out(wider, request, context, on_finding)
        if not more.advice:
            return plan, answer
        if answer.status != "answered" or plan.intent not in _WORTH_KEEPING:
            return wider, more
        return plan, composer.followed(answer, more)

    def _ideas(
        self, plan: Plan | None, request: Request, context: Context, on_finding: OnFinding
    ) -> tuple[Plan, Answer] | None:
        answer = self._carry_out(plan, request, context, on_finding) if plan else None
        return (plan, answer) if plan and answer and answer.advice else None

    def _carry_out(self, plan: Plan, request: Request, context: Context, on_finding: OnFinding) -> Answer:
        if not plan.steps:
            return composer.declined(plan.intent)
        if context.scene.is_blank and TOOLS[plan.steps[0].tool].family not in _WITHOUT_A_ROOM:
            guideline = Plan("how-to", (Step("lookup", {"question": request.question, "sure": True}),))
            answer = self._carry_out(guideline, request, context, on_finding)
            return (
                answer
                if answer.status == "answered" and plan.intent not in _OF_ONE_ROOM
                else composer.declined("no-room")
            )
        findings = []
        for finding in runner.run(plan, context, request.question):
            on_finding(finding)
            findings.append(finding)
        if remedy := advising.remedy(plan, findings):
            findings += (finding for finding in runner.run(remedy, context, "What would help?") if finding.advice)
        return composer.compose(plan, findings, context.scene)
