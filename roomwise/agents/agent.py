"""Answers one question that stands on its own: with the model if one is named, else plan, run, compose."""

from dataclasses import replace

from roomwise import wording
from roomwise.agents import citing, composer, hedging, heeding, offers, reviewing
from roomwise.agents.answer import Answer
from roomwise.agents.llm import Assistant, GaveUp
from roomwise.agents.planner import Planner, laying
from roomwise.agents.planner.plan import Plan, Request
from roomwise.agents.runner import OnFinding, Runner
from roomwise.kg.library import Library
from roomwise.tools import TOOLS
from roomwise.tools.classify import guessing
from roomwise.tools.findings import Context


class Agent:
    def __init__(self, planner: Planner, library: Library, assistant: Assistant | None = None) -> None:
        self.planner, self.library, self._assistant = planner, library, assistant

    def answer(self, request: Request, context: Context, on_finding: OnFinding) -> tuple[Plan, Answer]:
        scene, guesses = guessing.filled(context)
        plan = self.planner.plan(request, context := replace(context, scene=scene))
        context = replace(context, units=plan.units or context.units)
        if any(TOOLS[step.tool].quotes for step in plan.steps):  # a model mustn't see it, and advice is no answer to it
            return plan, Runner(request, context, on_finding).answer(plan)
        is_broad = reviewing.is_broad(plan) and request.most == Request.most
        if said := heeding.opinions(plan, context):
            request, context = heeding.steered(said, request, context)
            if plan.intent == "advise":  # the only plan that depends on what was steered
                plan = self.planner.plan(request, context)
        plan, answer = self._answer(plan, runner := Runner(request, context, on_finding))
        answer = heeding.explained(answer, plan, said, request, context) if said else answer
        answer = reviewing.widened(plan, answer, runner) if is_broad else answer
        lays_all_out = plan.intent == laying.INTENT and not plan.steps[0].arguments.get("sparing")
        if not plan.traits.changes and not lays_all_out:
            offers.add(answer, request, context)
            answer = citing.cited(answer, request.question, context)
        if guessed := guessing.admit(answer.findings, scene, guesses, advised=bool(answer.advice)):
            answer.text += f"\nI guessed {wording.listing(guessed)}."
        answer.text = "\n".join([answer.text, *hedging.hedges(answer, plan.intent, scene)])
        return plan, answer

    def _answer(self, plan: Plan, runner: Runner) -> tuple[Plan, Answer]:
        if not self._assistant or plan.intent == "edit":  # what gets stored is never the model's to decide
            return runner.helpful(plan)
        request, context = runner.request, runner.context
        try:
            reply = self._assistant.answer(request.question, context, request.history, runner.on_finding)
        except GaveUp as reason:
            plan, answer = runner.helpful(plan)
            if plan.intent != "greet":
                answer.text += f"\n(Answered without the language model: {str(reason).rstrip('.')}.)"
            return plan, answer
        heard = TOOLS["testimony"](context, {"quality": reply.quality}) if reply.quality else []
        verdict = composer.weigh([*reply.findings, *heard])
        findings, advice = composer.lifted([*reply.findings, *heard])
        said = {name: getattr(reply, name) for name in ("text", "status", "value", "unit", "quality")}
        return Plan("model"), Answer(**said, verdict=verdict, findings=findings, advice=advice)
