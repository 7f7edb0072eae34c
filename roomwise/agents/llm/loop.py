"""The tool-calling loop: the model asks, the tools measure, and its words are checked."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from roomwise.agents.llm import prompt, schemas
from roomwise.agents.llm.client import Client
from roomwise.agents.llm.evidence import Evidence
from roomwise.agents.llm.reply import GaveUp, Reply
from roomwise.agents.llm.veil import Veil
from roomwise.errors import BadInput, NotFound
from roomwise.ontology import Ontology
from roomwise.settings import Settings
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding

_MISTAKES = 2  # steps with a bad call that the model is told of, before it is given up on
_DECLINE = "decline"
_THINKING = re.compile(r"^.*</think>", re.DOTALL)  # some servers leave a model's reasoning in its reply
_CALL_AS_TEXT = re.compile(r'"(?:name|arguments|parameters)"\s*:|<think>')
_REPAIR = "{} Answer again, with only the numbers in the tool results, as digits with their unit symbols."
_TOOLS = {name: tool for name, tool in TOOLS.items() if not tool.quotes}


class Step(NamedTuple):
    tool: str
    arguments: dict[str, Any]
    findings: list[Finding]


def offered(ontology: Ontology) -> list[schemas.Schema]:
    tools = [schemas.function(t.name, t.description, schemas.parameters(t, ontology, True)) for t in _TOOLS.values()]
    nothing = {"type": "object", "properties": {}}
    return [*tools, schemas.function(_DECLINE, "For a message that isn't about rooms or design.", nothing)]


def answer(
    settings: Settings,
    question: str,
    context: Context,
    history: Sequence[tuple[str, str]],
    on_finding: Callable[[Finding], None],
) -> Reply:
    said = [*(asked for asked, _ in history), question]
    veil = Veil(context, said)
    work = _Work(settings, veil, Evidence(said, veil.names), on_finding)
    messages: list[BaseMessage] = [SystemMessage(prompt.system(veil, history)), HumanMessage(question)]
    repaired = False
    with closing(Client(settings, offered(context.scene.ontology))) as client:
        for _ in range(settings.model_steps):
            message = client.send(messages, must_call=not work.steps)
            if message.invalid_tool_calls:
                raise GaveUp("the model's tool call wasn't valid JSON")
            if message.tool_calls:
                messages += [message, *work.run(message)]
                continue
            text = _words(message, bool(work.steps))
            if not (objection := work.evidence.objection(text)):
                return _reply(text, work.steps)
            if repaired:
                raise GaveUp("the model's answer held a link, or a number that nothing supports")
            repaired = True
            messages += [message, HumanMessage(_REPAIR.format(objection))]
    raise GaveUp(f"the model didn't finish in {settings.model_steps} steps")


class _Work:
    """The calls made for one question."""

    def __init__(
        self, settings: Settings, veil: Veil, evidence: Evidence, on_finding: Callable[[Finding], None]
    ) -> None:
        self._settings, self._veil, self._on_finding = settings, veil, on_finding
        self.evidence = evidence
        self.steps: list[Step] = []
        self._mistakes = 0

    def run(self, message: AIMessage) -> list[ToolMessage]:
        if len(message.tool_calls) > self._settings.model_calls:
            raise GaveUp("the model called too many tools at once")
        results = []
        for number, call in enumerate(message.tool_calls):
            id = call["id"] = call["id"] or f"call{len(self.steps)}-{number}"
            try:
                results.append(ToolMessage(self._call(call["name"], call["args"]), tool_call_id=id))
            except (BadInput, NotFound) as error:
                text = f"Error: {error}"[: self._settings.model_result_chars]
                results.append(ToolMessage(text, tool_call_id=id, status="error"))
        self._mistakes += any(result.status == "error" for result in results)
        if self._mistakes > _MISTAKES:
            raise GaveUp("the model kept making bad tool calls")
        return results

    def _call(self, name: str, given: dict[str, Any]) -> str:
        if name == _DECLINE:
            raise GaveUp("the model found no tool for this")
        if name not in _TOOLS:
            raise BadInput(f"There is no such tool. Choose from: {', '.join(_TOOLS)}.")
        arguments = {key: value for key, value in given.items() if value is not None and key not in schemas.OURS}
        if any(step[:2] == (name, arguments) for step in self.steps):
            raise BadInput("You have this result already. Answer the user.")
        if objection := self.evidence.objection_to_arguments(arguments):
            raise BadInput(objection)
        try:
            findings = TOOLS[name](self._veil.context, arguments)
        except (ArithmeticError, LookupError, TypeError, ValueError):  # arguments that the planner never sends
            raise BadInput(f"{name} can't work with those arguments.") from None
        self.evidence.add(findings, arguments)
        self.steps.append(Step(name, arguments, [self._veil.lift(finding) for finding in findings]))
        for finding in self.steps[-1].findings:
            self._on_finding(finding)
        return prompt.results(findings, self._settings.model_result_chars)


def _words(message: AIMessage, has_called: bool) -> str:
    text = "".join(c for c in _THINKING.sub("", message.text) if c.isprintable() or c.isspace()).strip()
    if not text:
        raise GaveUp("the model's reply was empty")
    if not has_called or _CALL_AS_TEXT.search(text):
        raise GaveUp("the model didn't use the tools")
    if message.response_metadata.get("finish_reason") == "length":
        raise GaveUp("the model's reply was cut short")
    return text


def _reply(text: str, steps: Sequence[Step]) -> Reply:
    findings = [finding for step in steps for finding in step.findings]
    quality = next((step.arguments["quality"] for step in reversed(steps) if step.tool == "judge"), None)
    if all(finding.missing for finding in steps[-1].findings):
        return Reply(text, findings, status="needs_input")
    firsts = (step.findings[0] for step in reversed(steps) if step.findings)  # a tool leads with its answer
    direct = next((f for f in firsts if f.value is not None and not (f.criterion or f.advice)), None)
    return Reply(text, findings, direct and direct.value, direct and direct.unit, quality)
